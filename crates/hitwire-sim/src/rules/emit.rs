//! Builds the directives of `emit`.

use super::context::RuleContext;
use super::search::locate;
use crate::fuel::Cosmetic;
use hitwire_expr::{Type, round};

use hitwire_model::print::{sent_bytes, two_decimals};
use hitwire_model::{Color, Directive, Handle, Milliseconds, Text, Wording, literal};
use hitwire_rules::costs;
use hitwire_rules::format::Party;
use hitwire_rules::program::{ColorFormula, Emission, Formula, Piece, Template};

const MAX_CHARACTERS: usize = 1024;
const MAX_PARTICLES: f64 = 1000.0;

/// With no target, it is at the shot.
#[inline(never)]
pub(super) fn emit(context: &mut RuleContext, target: Option<Handle>, emission: &Emission) -> Option<()> {
    context.burn(costs::EMIT)?;
    let cosmetic = Cosmetic::begin(context.sim, context.effect.pack);
    let shown = context
        .burn(costs::shown(context.effect.pack_id.len()))
        .and_then(|()| show(context, target, emission));
    cosmetic.end(context.sim);
    shown
}

fn show(context: &mut RuleContext, target: Option<Handle>, emission: &Emission) -> Option<()> {
    let (entity, position) = (target.or(context.me), context.point().filter(|_| target.is_none()));
    let (time_ms, credit) = (context.sim.time_ms(), context.sim.credit(&context.effect.pack_id));
    let key = |key: &Option<Text>| key.as_ref().and_then(Text::non_empty);
    let directive = match emission {
        Emission::Sound { sound, volume, audience } => {
            let (to, volume) = (viewer(context, audience)?, context.number_or(volume, 1.0)?.clamp(0.0, 1.0));
            pay(context, &[sound], &[])?;
            Directive::Sound { time_ms, entity, sound: sound.clone(), volume, to, position, credit }
        }
        Emission::Particles { effect, color, count, at } => {
            let position =
                if at.is_some() { Some(locate(context, at.as_ref(), context.holder)?.0) } else { position };
            let (color, count) =
                (paint(context, color)?, round(context.number_or(count, 1.0)?.clamp(0.0, MAX_PARTICLES)));
            pay(context, &[effect], &[])?;
            Directive::Particles { time_ms, entity, effect: effect.clone(), color, count, position, credit }
        }
        Emission::HitSplat { text, amount, style, duration_ms } => {
            let (amount, duration_ms) =
                (context.number_or(amount, 0.0)?, duration(context, duration_ms, 500.0)?);
            let (text, wording) = fill(context, text)?;
            pay(context, &[&text], &[style])?;
            let style = style.clone().unwrap_or_else(|| literal!(Text, "default"));
            Directive::HitSplat {
                time_ms,
                entity,
                amount,
                text,
                style,
                duration_ms,
                position,
                credit,
                wording,
            }
        }
        Emission::Hud { text, icon, layout, duration_ms, audience } => {
            let (to, duration_ms) = (viewer(context, audience)?, duration(context, duration_ms, 3000.0)?);
            let (text, wording) = fill(context, text)?;
            pay(context, &[&text], &[icon, layout])?;
            Directive::Hud {
                time_ms,
                to,
                text,
                icon: key(icon),
                layout: key(layout),
                duration_ms,
                credit,
                wording,
            }
        }
        Emission::Notification { text, icon, style, audience } => {
            let (to, (text, wording)) = (viewer(context, audience)?, fill(context, text)?);
            pay(context, &[&text], &[icon])?;
            Directive::Notification {
                time_ms,
                to,
                text,
                icon: key(icon),
                style: style.unwrap_or_default(),
                credit,
                wording,
            }
        }
        Emission::Chat { text, color, audience } => {
            let (to, color, (text, wording)) =
                (viewer(context, audience)?, paint(context, color)?, fill(context, text)?);
            pay(context, &[&text], &[])?;
            Directive::Chat { time_ms, to, text, color, credit, wording }
        }
        Emission::Spin { degrees_per_second, duration_ms } => {
            let degrees_per_second = context.number_or(degrees_per_second, 1200.0)?;
            let duration_ms = duration(context, duration_ms, 200.0)?;
            Directive::Spin { time_ms, entity: entity?, degrees_per_second, duration_ms, credit }
        }
        Emission::Flip {} => Directive::Flip { time_ms, entity: entity?, credit },
        Emission::Bolt { effect, from, at, color, duration_ms } => {
            let (from_position, from) = locate(context, from.as_ref(), context.holder)?;
            let (position, entity) = locate(context, at.as_ref(), target.unwrap_or(context.holder))?;
            let (color, duration_ms) = (paint(context, color)?, duration(context, duration_ms, 200.0)?);
            pay(context, &[effect], &[])?;
            Directive::Bolt {
                time_ms,
                from,
                entity,
                from_position,
                position,
                effect: effect.clone(),
                color,
                duration_ms,
                credit,
            }
        }
        Emission::Cue { cue, data, audience } => {
            let (to, (data, bytes)) = (viewer(context, audience)?, context.data(data)?);
            context.burn(((sent_bytes(cue) + bytes) / 4) as u32)?;
            Directive::Cue { time_ms, entity, cue: cue.clone(), data, to, position, credit }
        }
    };
    context.sim.show(directive);
    Some(())
}

/// Pays for a directive with these texts and optional keys.
#[inline(never)]
fn pay(context: &mut RuleContext, texts: &[&str], keys: &[&Option<Text>]) -> Option<()> {
    let keys = keys.iter().filter_map(|key| key.as_deref());
    context.burn((texts.iter().copied().chain(keys).map(sent_bytes).sum::<usize>() / 4) as u32)
}

/// The one player who should see a directive, if it is for one.
fn viewer(context: &RuleContext, audience: &Option<Party>) -> Option<Option<Handle>> {
    audience.map_or(Some(None), |party| context.party(party).map(Some))
}

fn paint(context: &mut RuleContext, color: &Option<ColorFormula>) -> Option<Color> {
    let Some(ColorFormula(formula)) = color else { return Some(Color::WHITE) };
    Some(Color((context.number(formula)? as u32).min(Color::WHITE.0)))
}

fn duration(context: &mut RuleContext, ms: &Option<Formula>, default: f64) -> Option<f64> {
    Some(Milliseconds::clamped(context.number_or(ms, default)?).get())
}

#[inline(never)]
fn fill(context: &mut RuleContext, template: &Template) -> Option<(String, Wording)> {
    let (mut text, mut room, mut args) = (String::new(), MAX_CHARACTERS, Vec::new());
    let annotates = context.sim.rules.annotates();
    // With or without `annotate`, so that the same one-shots are left out.
    context.burn((sent_bytes(&template.written) / 2) as u32)?;
    for piece in &template.pieces {
        let start = text.len();
        let mut push = |piece: &str| text.extend(piece.chars().take(room).inspect(|_| room -= 1));
        let key = match piece {
            Piece::Literal(literal) => {
                push(literal);
                continue;
            }
            Piece::Name(key, party) => {
                context.burn(costs::PLACEHOLDER)?;
                push(context.party(*party).map_or("", |party| &context.sim.entities()[party].name));
                key
            }
            Piece::Value(key, formula) => {
                context.burn(costs::PLACEHOLDER)?;
                match (context.number(formula)?, formula.expr().result()) {
                    (value, Type::Number) => push(&two_decimals(value)),
                    (value, Type::Boolean) => push(if value != 0.0 { "true" } else { "false" }),
                }
                key
            }
        };
        context.burn((sent_bytes(&text[start..]) / 4) as u32)?;
        if annotates {
            args.push((key.clone(), text[start..].into()));
        }
    }
    Some((text, if annotates { Wording::new(template.written.clone(), args) } else { Wording::default() }))
}
