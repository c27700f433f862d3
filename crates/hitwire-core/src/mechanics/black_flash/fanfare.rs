//! What a flash looks and sounds like.

use super::{BlackFlashSettings, Flash, NAME};
use crate::api::Directive;
use crate::hit::Strike;
use crate::values::{Color, Who};
use crate::world::{Slot, World};
use hitwire_expr::round;
use hitwire_json::{number_text, two_decimals};

const MOST_PARTICLES: f64 = 60.0;
const RED_BLOOD: Color = Color(0xff_0000);
const BLACK_BLOOD: Color = Color(0x00_0000);
const STREAK_CHAT: Color = Color(0xff_3030);

/// Fills in one pass, so that a player named `{streak}` stays so.
fn fill(mut template: &str, placeholders: &[(&str, &str)]) -> String {
    let mut text = String::new();
    while let Some((before, rest)) = template.split_once('{') {
        let known = placeholders
            .iter()
            .find_map(|(name, value)| Some((*value, rest.strip_prefix(name)?.strip_prefix('}')?)));
        let (filled, after) = known.unwrap_or(("{", rest));
        text.extend([before, filled]);
        template = after;
    }
    text + template
}

impl World {
    /// What each hit of a flashing swing gets.
    pub(super) fn splatter(&mut self, settings: &BlackFlashSettings, strike: &Strike) {
        let (target, amount) = (strike.hit.target, strike.amount);
        let duration_ms = settings.hit_splat_duration_seconds.0 * 1000.0;
        if duration_ms > 0.0 {
            let (text, style) = (two_decimals(amount), NAME.into());
            self.direct(target, |time_ms, entity| Directive::HitSplat {
                time_ms,
                entity,
                amount,
                text,
                style,
                duration_ms,
            });
        }
        for (color, share) in
            [(RED_BLOOD, settings.red_particle_percent), (BLACK_BLOOD, settings.black_particle_percent)]
        {
            let count = round(share.of(MOST_PARTICLES));
            if count > 0.0 {
                self.direct(target, |time_ms, entity| Directive::Particles {
                    time_ms,
                    entity,
                    effect: "blood".into(),
                    color,
                    count,
                });
            }
        }
    }

    /// What a flashing swing gets once.
    pub(super) fn announce(&mut self, settings: &BlackFlashSettings, target: Slot, flash: Flash) {
        if settings.enable_sound {
            let (sound, volume) = (settings.sound_event_id.clone(), settings.sound_volume.0);
            self.direct(target, |time_ms, entity| Directive::Sound {
                time_ms,
                entity,
                sound,
                volume,
                to: None,
            });
        }
        let attacker = &self.entities[flash.attacker];
        let (player, streak) = (attacker.name.clone(), attacker.mechanics.black_flash.streak);
        let placeholders = [
            ("player", &*player),
            ("streak", &streak.to_string()),
            ("multiplier", &number_text(settings.damage_multiplier.0)),
            ("base", &two_decimals(flash.base)),
            ("damage", &two_decimals(flash.amount)),
            ("chance", &number_text(settings.chance_percent.0)),
        ];
        if settings.enable_notification && !settings.notification_message.is_empty() {
            let text = fill(&settings.notification_message, &placeholders);
            self.direct(flash.attacker, |time_ms, to| settings.notice(time_ms, Some(to), text));
        }
        if streak > 1 && !settings.streak_chat_message.is_empty() {
            let text = fill(&settings.streak_chat_message, &placeholders);
            self.direct(flash.attacker, |time_ms, to| Directive::Chat {
                time_ms,
                to: Some(to),
                text,
                color: STREAK_CHAT,
            });
        }
    }
}

impl BlackFlashSettings {
    fn notice(&self, time_ms: f64, to: Option<Who>, text: String) -> Directive {
        if self.use_custom_hud {
            let (icon, layout) = (self.hud_icon_path.non_empty(), self.hud_ui_path.non_empty());
            Directive::Hud {
                time_ms,
                to,
                text,
                icon,
                layout,
                duration_ms: self.hud_duration_seconds.0 * 1000.0,
            }
        } else {
            Directive::Notification {
                time_ms,
                to,
                text,
                icon: self.notification_icon.non_empty(),
                style: self.notification_style,
            }
        }
    }
}
