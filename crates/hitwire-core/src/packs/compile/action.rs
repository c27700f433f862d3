use super::Compiler;
use super::scope::{PARTIES, Sight, party_named};
use crate::packs::format::{self, Emit, Modify, Party, Pool, Trigger, Written};
use crate::packs::program::{Action, Aim, Data, Deed, Emission, Formula, Piece};
use crate::values::Color;
use hitwire_expr::{Expr, Type};
use hitwire_json::{Table, TextOr, quote, suggest, to_json};
use std::rc::Rc;

/// Each deed's key, and the keys that may go with it besides `if`.
const VERBS: [(&str, &[&str]); 10] = [
    ("modify", &[]),
    ("cancel", &[]),
    ("set", &[]),
    ("damage", &["to", "tags", "raw"]),
    ("heal", &["to", "pool"]),
    ("apply", &["to", "stacks", "seconds"]),
    ("remove", &["to", "stacks"]),
    ("pick", &[]),
    ("event", &["to", "data"]),
    ("emit", &["to"]),
];

fn keys_of(action: &format::Action) -> Vec<&'static str> {
    macro_rules! present {
        ($($key:ident)*) => { [$((stringify!($key), action.$key.is_some())),*] };
    }
    let keys = present!(modify cancel set damage heal apply remove pick event emit to tags raw pool stacks seconds data);
    keys.iter().filter(|key| key.1).map(|key| key.0).collect()
}

/// Such as "#ff8800", or "red" and "ff8800", which are no expressions.
fn is_meant_as_color(text: &str) -> bool {
    let is_word = text.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let is_number = text.bytes().all(|byte| byte.is_ascii_digit());
    text.starts_with('#') || is_word && !is_number && !matches!(text, "stacks" | "time")
}

impl Compiler<'_> {
    pub(super) fn actions(&mut self, field: &str, actions: &[format::Action], on: Trigger) -> Vec<Action> {
        self.each(field, actions, |compiler, _, action| Action {
            verb: compiler.verb(action),
            condition: compiler.condition("if", &action.r#if),
            aim: compiler.aim(action),
            deed: compiler.deed(action, on),
        })
    }

    fn verb(&mut self, action: &format::Action) -> &'static str {
        let keys = keys_of(action);
        let Some((verb, companions)) = VERBS.iter().find(|verb| keys.first() == Some(&verb.0)) else {
            self.refuse("", &format!("does nothing; {}", suggest("", &mut VERBS.iter().map(|verb| verb.0))));
            return "";
        };
        for key in keys[1..].iter().filter(|key| !companions.contains(key)) {
            self.refuse(
                key,
                &format!("does not go with `{verb}`; remove it, or give it an action of its own"),
            );
        }
        verb
    }

    fn aim(&mut self, action: &format::Action) -> Aim {
        match &action.to {
            None => Aim::At(Party::Holder),
            Some(TextOr::Text(name)) => Aim::At(party_named(name).unwrap_or_else(|| {
                let mend = suggest(name, &mut PARTIES.iter().map(|party| party.0));
                self.refuse(
                    "to",
                    &format!(
                        "is {}, which is neither a party nor {{\"near\": distance}}; {mend}",
                        quote(name)
                    ),
                );
                Party::Holder
            })),
            Some(TextOr::Object(near)) => Aim::Near {
                radius: self.formula("to.near", &near.near, Type::Number),
                condition: self.condition("to.if", &near.r#if),
                limit: near.limit.unwrap_or(u64::MAX),
            },
        }
    }

    fn deed(&mut self, action: &format::Action, on: Trigger) -> Deed {
        use format::Action as A;
        match action {
            A { modify: Some(modify), .. } => self.modify(modify, on),
            A { cancel: Some(cancels), .. } => {
                if !cancels {
                    self.refuse("cancel", "is false, which does nothing; write true, or remove the action");
                }
                self.require_trigger("cancel", on, [Trigger::Outgoing, Trigger::Incoming]);
                Deed::Cancel
            }
            A { set: Some(vars), .. } => {
                Deed::Set(vars.iter().map(|(name, value)| self.assignment(name, value)).collect())
            }
            A { damage: Some(amount), .. } => Deed::Damage {
                amount: self.formula("damage", amount, Type::Number),
                tags: action.tags.clone().unwrap_or_default(),
                is_raw: action.raw.unwrap_or(false),
            },
            A { heal: Some(amount), .. } => Deed::Heal {
                amount: self.formula("heal", amount, Type::Number),
                pool: action.pool.unwrap_or(Pool::Health),
            },
            A { apply: Some(name), .. } => Deed::Apply {
                effect: self.linked_effect("apply", name),
                stacks: self.number("stacks", &action.stacks),
                seconds: self.number("seconds", &action.seconds),
            },
            A { remove: Some(name), .. } => Deed::Remove {
                effect: self.linked_effect("remove", name),
                stacks: self.number("stacks", &action.stacks),
            },
            A { pick: Some(branches), .. } => {
                Deed::Pick(self.each("pick", branches, |compiler, _, branch| {
                    (compiler.number("weight", &branch.weight), compiler.actions("do", &branch.r#do, on))
                }))
            }
            A { event: Some(name), .. } => {
                Deed::Event { name: name.clone(), data: self.data("data", &action.data) }
            }
            A { emit: Some(emit), .. } => {
                self.sight = Sight::Rule { on, may_roll: false };
                let emission = self.emission(emit);
                self.sight = Sight::Rule { on, may_roll: true };
                Deed::Emit(Box::new(emission))
            }
            _ => Deed::Cancel,
        }
    }

    fn require_trigger(&mut self, field: &str, on: Trigger, able: [Trigger; 2]) {
        if !able.contains(&on) {
            let [on, first, second] = [on, able[0], able[1]].map(|trigger| to_json(&trigger));
            self.refuse(field, &format!("cannot be done on {on}; do it on {first} or {second}"));
        }
    }

    fn modify(&mut self, Modify { add, mul, set, tag }: &Modify, on: Trigger) -> Deed {
        let (summed, in_turn) = ([Trigger::Attack, Trigger::Defend], [Trigger::Absorb, Trigger::Lethal]);
        let keys = [
            ("modify.add", add.is_some(), summed),
            ("modify.mul", mul.is_some(), summed),
            ("modify.tag", tag.is_some(), summed),
            ("modify.set", set.is_some(), in_turn),
        ];
        keys.iter().filter(|key| key.1).for_each(|&(field, _, able)| self.require_trigger(field, on, able));
        if keys.iter().all(|key| !key.1) {
            self.refuse("modify", "is empty; give it add, mul, set or tag");
        }
        let (add, mul, set) =
            (self.number("modify.add", add), self.number("modify.mul", mul), self.number("modify.set", set));
        Deed::Modify { add, mul, set, tag: tag.clone() }
    }

    fn assignment(&mut self, name: &str, value: &Written) -> (usize, Formula) {
        let (vars, field) = (&self.written.vars, format!("set.{name}"));
        if vars.position(name).is_none() && !self.is_hopeless() {
            let mend = if vars.is_empty() { "declare it there".into() } else { vars.suggest(name) };
            self.refuse(&field, &format!("is not in the effect's vars; {mend}"));
        }
        (vars.position(name).unwrap_or_default(), self.formula(&field, value, Type::Number))
    }

    fn linked_effect(&mut self, field: &str, name: &str) -> usize {
        self.effect_named(name)
            .map_err(|cause| self.refuse(field, &format!("is wrong: {cause}")))
            .unwrap_or_default()
    }

    fn data(&mut self, field: &str, data: &Option<Table<Written>>) -> Data {
        let rows = data.as_deref().unwrap_or_default();
        self.check_count(field, rows.len(), 256);
        rows.iter()
            .map(|(key, value)| (key.clone(), self.formula(&format!("{field}.{key}"), value, Type::Number)))
            .collect()
    }

    fn emission(&mut self, emit: &Rc<Emit>) -> Emission {
        const NONE: (&str, &Option<Written>) = ("", &None);
        let (numbers, text, audience) = match &**emit {
            Emit::Sound { volume, audience, .. } => ([("emit.volume", volume), NONE], None, *audience),
            Emit::Particles { color, count, .. } => {
                ([("emit.color", color), ("emit.count", count)], None, None)
            }
            Emit::HitSplat { text, amount, duration_ms, .. } => {
                ([("emit.amount", amount), ("emit.durationMs", duration_ms)], Some(text), None)
            }
            Emit::Hud { text, duration_ms, audience, .. } => {
                ([("emit.durationMs", duration_ms), NONE], Some(text), *audience)
            }
            Emit::Notification { text, audience, .. } => ([NONE; 2], Some(text), *audience),
            Emit::Chat { text, color, audience } => ([("emit.color", color), NONE], Some(text), *audience),
            Emit::Spin { degrees_per_second, duration_ms } => (
                [("emit.degreesPerSecond", degrees_per_second), ("emit.durationMs", duration_ms)],
                None,
                None,
            ),
            Emit::Flip {} => ([NONE; 2], None, None),
            Emit::Cue { audience, .. } => ([NONE; 2], None, *audience),
        };
        Emission {
            written: emit.clone(),
            numbers: numbers.map(|(field, written)| self.number_or_color(field, written)),
            text: text.map(|text| self.template(text)).unwrap_or_default(),
            data: if let Emit::Cue { data, .. } = &**emit {
                self.data("emit.data", data)
            } else {
                Vec::new()
            },
            audience,
        }
    }

    fn number_or_color(&mut self, field: &str, written: &Option<Written>) -> Option<Formula> {
        match written {
            Some(Written::Text(text)) if field == "emit.color" && is_meant_as_color(text) => {
                let color = Color::parse(text);
                if color.is_none() {
                    self.refuse(
                        field,
                        &format!("is {}, but must be a colour such as \"#ff8800\"", quote(text)),
                    );
                }
                Some(self.placed(field, Expr::constant(color?.0.into(), Type::Number)))
            }
            _ => self.number(field, written),
        }
    }

    /// Splits text at each `{expression}`. `{{` and `}}` stand for the braces themselves.
    fn template(&mut self, text: &str) -> Vec<Piece> {
        const FIELD: &str = "emit.text";
        let (mut pieces, mut literal, mut at) = (Vec::new(), String::new(), 0);
        while let Some(next) = text[at..].chars().next() {
            let is_doubled = text[at..].starts_with("{{") || text[at..].starts_with("}}");
            at += next.len_utf8() + usize::from(is_doubled);
            if next != '{' || is_doubled {
                literal.push(next);
                continue;
            }
            let Some(length) = text[at..].find('}') else {
                let column = text[..at].chars().count();
                self.refuse(FIELD, &format!("is {}, and the {{ at column {column} is never closed; add }}, or write {{{{ for a brace", quote(text)));
                break;
            };
            pieces.push(Piece::Literal(std::mem::take(&mut literal)));
            pieces.extend(match text[at..at + length].trim().strip_suffix(".name").and_then(party_named) {
                Some(party) => Some(Piece::Name(party)),
                None => self
                    .expression(FIELD, text, at..at + length)
                    .map(|expr| Piece::Value(self.placed(FIELD, expr))),
            });
            at += length + 1;
        }
        pieces.push(Piece::Literal(literal));
        pieces
    }
}
