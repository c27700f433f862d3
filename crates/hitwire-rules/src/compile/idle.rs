//! Finds the rules and actions that can never act. It tells only of what is certain.

use super::Compiler;
use crate::format::{Action, Branch, Emit, Party, Rule, StackPer, Written};
use crate::program::Variable;
use hitwire_expr::{Env, Expr, Fault, Meaning, Scope};
use hitwire_model::print::quote;
use hitwire_model::{FindingCode, PlainOr, TextOr, Topic, Trigger};

pub(super) fn check(compiler: &mut Compiler) {
    let written = compiler.written;
    let mut search = Search { compiler, on: Trigger::Start, has_other: false, may_revive: false };
    // A plain `false` says on purpose what leaving it out says.
    if let Some(Written::Text(_)) = written.attach {
        search.condition("attach", written.attach.as_ref());
    }
    search.each("rules", written.rules.len(), &mut |search, index| search.rule(&written.rules[index]));
}

struct Search<'s, 'c> {
    compiler: &'s mut Compiler<'c>,
    on: Trigger,
    /// Whether `other` can be anyone here.
    has_other: bool,
    /// Whether an earlier action of the effect brings the dead back.
    may_revive: bool,
}

impl Search<'_, '_> {
    fn each(&mut self, field: &str, count: usize, visit: &mut dyn FnMut(&mut Self, usize)) {
        let outer = self.compiler.path.len();
        for index in 0..count {
            self.compiler.path.push_str(&format!("{field}[{index}]."));
            visit(self, index);
            self.compiler.path.truncate(outer);
        }
    }

    fn rule(&mut self, rule: &Rule) {
        use Trigger::*;
        let effect = self.compiler.written;
        let follows_touch = effect.shot.is_some() && rule.on != Start;
        (self.on, self.has_other) = (rule.on, rule.on.topic() != Topic::Nothing || follows_touch);
        let unheard = match rule.on {
            Interval if effect.every.is_none() => "the effect has no `every`; give it one",
            Touch if effect.shot.is_none() => "the effect has no `shot`; give it one",
            Use if effect.r#use.is_none() => "the effect has no `use`; give it one, even {}",
            Reapplied
                if effect.stack.as_ref().is_some_and(|stack| stack.per == Some(StackPer::Application)) =>
            {
                "each application is an instance of its own; use \"start\""
            }

            Defend | Absorb | Lethal | Damaged if effect.protects => {
                "the effect `protects`, so no hit gets that far; move the rule to another effect"
            }
            _ => "",
        };
        if !unheard.is_empty() {
            let predicate = format!("is {}, which never fires, as {unheard}", quote(rule.on.name()));
            self.compiler.never_acts("on", &predicate);
        }
        if rule.r#else.is_empty() {
            if rule.r#do.is_empty() {
                self.compiler
                    .never_acts("do", "is empty, so the rule never acts; add an action, or remove the rule");
            }
        } else if rule.r#if.as_ref().is_none_or(|test| self.constant(test) == Ok(1.0)) {
            self.compiler.never_acts(
                "else",
                "never runs, as the rule has no `if` that can be false; add one, or remove it",
            );
        }
        self.condition("if", rule.r#if.as_ref());
        self.actions("do", &rule.r#do);
        self.actions("else", &rule.r#else);
    }

    fn actions(&mut self, field: &str, actions: &[Action]) {
        self.each(field, actions.len(), &mut |search, index| search.action(&actions[index]));
    }

    fn action(&mut self, action: &Action) {
        self.condition("if", action.r#if.as_ref());
        let party = match &action.to {
            None => "self",
            Some(TextOr::Text(party)) => party,
            Some(TextOr::Object(near)) => {
                self.require(
                    "to.near",
                    near.near.as_ref(),
                    0.0,
                    "so nobody is ever that near; use 0 or more",
                );
                self.require("to.limit", near.limit.as_ref(), 1.0, "so it takes nobody; use 1 or more");
                self.condition("to.if", near.r#if.as_ref());
                ""
            }
        };
        if party == "other" {
            self.require_other("to");
        }
        if action.emit.as_deref().and_then(audience) == Some(Party::Other) {
            self.require_other("emit.audience");
        }

        self.check_target(action, party);
        self.require(
            "heal",
            action.heal.as_ref(),
            f64::MIN_POSITIVE,
            "so it never heals; use more than 0, or `damage` to hurt",
        );
        self.require(
            "damage",
            action.damage.as_ref(),
            0.0,
            "so it never hurts; use more than 0, or `heal` to heal",
        );
        self.require("stacks", action.stacks.as_ref(), 1.0, "so it never changes a stack; use 1 or more");
        if action.set.as_ref().is_some_and(|set| set.is_empty()) {
            self.compiler.never_acts("set", "is empty, so it never acts; name a var, or remove the action");
        }
        self.actions("do", action.r#do.as_deref().unwrap_or_default());
        if let Some(branches) = &action.pick {
            self.pick(branches);
        }
    }

    /// Warns of an action that cannot work on whom it is aimed at.
    fn check_target(&mut self, action: &Action, party: &str) {
        let is_dead = matches!((self.on, party), (Trigger::Death, "self") | (Trigger::Kill, "other"));
        self.may_revive |= action.revive.is_some();
        let finds_living = matches!(&action.to, Some(TextOr::Object(near)) if near.dead != Some(true));
        let predicate = if action.revive.is_some() && finds_living {
            "is aimed by a search, which finds only the living, so it never acts; give the search \"dead\": true, or aim it at a party"
        } else if is_dead
            && !self.may_revive
            && (action.heal.is_some() || action.apply.is_some() || action.damage.is_some())
        {
            "is aimed at the one who died, so it does nothing; change its `to`, `revive` first, or act on \"lethal\""
        } else if matches!(action.remove, Some(PlainOr::Bool(true)))
            && matches!(party, "other" | "owner" | "")
        {
            "is `remove: true`, which ends only the holder's own instance; drop its `to`, or name the effect"
        } else {
            return;
        };
        self.compiler.warn(FindingCode::NeverActs, "", predicate);
    }

    fn pick(&mut self, branches: &[Branch]) {
        let mut weights = branches.iter().map(|branch| branch.weight.as_ref());
        if weights
            .all(|weight| weight.is_some_and(|weight| self.constant(weight).is_ok_and(|value| value <= 0.0)))
        {
            return self.compiler.never_acts(
                "pick",
                "has no branch with a weight above 0, so it never acts; give one such a weight",
            );
        }
        self.each("pick", branches.len(), &mut |search, index| {
            let Branch { weight, r#do } = &branches[index];
            search.require(
                "weight",
                weight.as_ref(),
                f64::MIN_POSITIVE,
                "so the branch never runs; use more than 0, or remove the branch",
            );
            search.actions("do", r#do);
        });
    }

    fn require_other(&mut self, field: &str) {
        if !self.has_other {
            let on = quote(self.on.name());
            let predicate = format!(
                "is \"other\", but {on} has none, so it never acts; use \"self\" or \"source\", or aim with {{\"near\": distance}}"
            );
            self.compiler.never_acts(field, &predicate);
        }
    }

    fn condition(&mut self, field: &str, test: Option<&Written>) {
        self.require(field, test, 1.0, "which is never true here; change it, or remove what it guards");
    }

    /// Tells of a value that is always under `least`, or is never a number at all.
    fn require(&mut self, field: &str, written: Option<&Written>, least: f64, otherwise: &str) {
        let Some(written) = written else { return };
        let why = match self.constant(written) {
            Ok(value) if value < least => otherwise,
            Err(Fault::NotFinite) => {
                "which is never finite, so it is always skipped; check what it divides by"
            }
            _ => return,
        };
        self.compiler.never_acts(field, &format!("is {}, {why}", super::compiler::shown(written)));
    }

    /// Its value, if nothing can change that.
    fn constant(&mut self, written: &Written) -> Result<f64, Fault> {
        match written {
            Written::Number(number) => Ok(*number),
            Written::Bool(value) => Ok(f64::from(*value)),
            Written::Text(text) => Expr::compile(text, self).map_err(|_| Fault::Unavailable)?.eval(self),
        }
    }
}

fn audience(emit: &Emit) -> Option<Party> {
    use Emit::*;
    match emit {
        Sound { audience, .. }
        | Hud { audience, .. }
        | Notification { audience, .. }
        | Chat { audience, .. }
        | Cue { audience, .. } => *audience,
        _ => None,
    }
}

impl Scope<Variable> for Search<'_, '_> {
    fn resolve(&mut self, name: &str, argument: Option<&str>) -> Result<Meaning<Variable>, String> {
        Ok(match self.compiler.meaning(name, argument)? {
            // A param that turns something off is a switch and no slip, so it counts as unknown.
            Meaning::Constant(_, result) => Meaning::Variable(Variable::Time, result),
            variable => variable,
        })
    }

    fn allow_roll(&mut self, _: &str) -> Result<(), String> {
        Ok(())
    }
}

impl Env<Variable> for Search<'_, '_> {
    fn read(&mut self, variable: &Variable) -> Result<f64, Fault> {
        use Variable::*;
        match variable {
            Of(Party::Other, _) | Has(Party::Other, _) | StacksOf(Party::Other, _) if !self.has_other => {
                Ok(0.0)
            }
            _ => Err(Fault::Unavailable),
        }
    }

    /// Any roll gives the same for a chance that is nil or certain.
    fn roll(&mut self, needed: Option<f64>) -> Result<f64, Fault> {
        needed.filter(|&needed| needed <= 0.0 || needed >= 1.0).map(|_| 0.0).ok_or(Fault::Unavailable)
    }
}
