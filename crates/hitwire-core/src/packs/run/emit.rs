//! Builds the directives of `emit`.

use super::env::Turn;
use crate::api::Directive;
use crate::mechanics::disguise::{SPIN_DEGREES_PER_SECOND, SPIN_MS};
use crate::packs::format::Emit;
use crate::packs::program::{Emission, Piece};
use crate::time::YEAR_MS;
use crate::values::{Color, Text, Who};
use crate::world::Slot;
use hitwire_expr::{Type, round};
use hitwire_json::{sent_bytes, two_decimals};

const MOST_CHARACTERS: usize = 1024;
const MOST_PARTICLES: f64 = 1000.0;

impl Emit {
    /// The bytes of its asset keys.
    fn key_bytes(&self) -> usize {
        let bytes = |key: &Option<Text>| key.as_ref().map_or(0, |key| sent_bytes(key));
        match self {
            Self::Sound { sound: key, .. }
            | Self::Particles { effect: key, .. }
            | Self::Cue { cue: key, .. } => sent_bytes(key),
            Self::HitSplat { style: key, .. } | Self::Notification { icon: key, .. } => bytes(key),
            Self::Hud { icon, layout, .. } => bytes(icon) + bytes(layout),
            Self::Chat { .. } | Self::Spin { .. } | Self::Flip {} => 0,
        }
    }
}

impl Turn<'_> {
    #[inline(never)]
    pub(super) fn emit(&mut self, target: Slot, emission: &Emission) -> Option<()> {
        let to = if let Some(audience) = emission.audience { Some(Who(self.party(audience)?)) } else { None };
        let mut numbers = [None; 2];
        for (number, formula) in numbers.iter_mut().zip(&emission.numbers) {
            if let Some(formula) = formula {
                *number = Some(self.number(formula)?);
            }
        }
        let text = self.fill(&emission.text)?;
        let data = self.data(&emission.data, sent_bytes(&text) + emission.written.key_bytes())?;

        let [first, second] = numbers;
        let (time_ms, entity) = (self.world.clock.ms, Who(target));
        let color = first.map_or(Color::WHITE, |color| Color((color as u32).min(Color::WHITE.0)));
        let duration = |ms: Option<f64>, default: f64| ms.unwrap_or(default).clamp(0.0, YEAR_MS);
        let key = |key: &Option<Text>| key.as_ref().and_then(Text::non_empty);
        self.world.send_directive(match &*emission.written {
            Emit::Sound { sound, .. } => Directive::Sound {
                time_ms,
                entity,
                sound: sound.clone(),
                volume: first.unwrap_or(1.0).clamp(0.0, 1.0),
                to,
            },
            Emit::Particles { effect, .. } => {
                let count = round(second.unwrap_or(1.0).clamp(0.0, MOST_PARTICLES));
                Directive::Particles { time_ms, entity, effect: effect.clone(), color, count }
            }
            Emit::HitSplat { style, .. } => {
                let style = style.clone().unwrap_or_else(|| "default".into());
                Directive::HitSplat {
                    time_ms,
                    entity,
                    amount: first.unwrap_or(0.0),
                    text,
                    style,
                    duration_ms: duration(second, 500.0),
                }
            }
            Emit::Hud { icon, layout, .. } => Directive::Hud {
                time_ms,
                to,
                text,
                icon: key(icon),
                layout: key(layout),
                duration_ms: duration(first, 3000.0),
            },
            Emit::Notification { icon, style, .. } => Directive::Notification {
                time_ms,
                to,
                text,
                icon: key(icon),
                style: style.unwrap_or_default(),
            },
            Emit::Chat { .. } => Directive::Chat { time_ms, to, text, color },
            Emit::Spin { .. } => {
                let degrees_per_second = first.unwrap_or(SPIN_DEGREES_PER_SECOND);
                Directive::Spin {
                    time_ms,
                    entity,
                    degrees_per_second,
                    duration_ms: duration(second, SPIN_MS),
                }
            }
            Emit::Flip {} => Directive::Flip { time_ms, entity },
            Emit::Cue { cue, .. } => Directive::Cue { time_ms, entity, cue: cue.clone(), data, to },
        });
        Some(())
    }

    fn fill(&mut self, pieces: &[Piece]) -> Option<String> {
        let (mut text, mut room) = (String::new(), MOST_CHARACTERS);
        let mut push = |piece: &str| text.extend(piece.chars().take(room).inspect(|_| room -= 1));
        for piece in pieces {
            match piece {
                Piece::Literal(literal) => push(literal),
                Piece::Name(party) => {
                    self.burn(1)?;
                    push(self.party(*party).map_or("", |slot| &self.world.entities[slot].name));
                }
                Piece::Value(formula) => match (self.number(formula)?, formula.expr().result()) {
                    (value, Type::Number) => push(&two_decimals(value)),
                    (value, Type::Boolean) => push(if value != 0.0 { "true" } else { "false" }),
                },
            }
        }
        Some(text)
    }
}
