//! What a flash looks and sounds like.

use super::{BlackFlash, BlackFlashSettings, Flash};
use crate::hooks::{Mechanic, Strike};
use hitwire_expr::round;
use hitwire_model::print::{number_text, two_decimals};
use hitwire_model::{Color, Directive, Handle, literal};

const MAX_PARTICLES: f64 = 60.0;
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

/// What each hit of a flashing swing gets.
pub(super) fn splatter(settings: &BlackFlashSettings, time_ms: f64, strike: &Strike) -> Vec<Directive> {
    let (entity, amount, mut directives) = (strike.target, strike.amount, Vec::new());
    let duration_ms = settings.hit_splat_duration_seconds.get() * 1000.0;
    if duration_ms > 0.0 {
        let (text, style) = (two_decimals(amount), literal!(Text, BlackFlash::NAME));
        directives.push(Directive::HitSplat { time_ms, entity, amount, text, style, duration_ms });
    }
    for (color, share) in
        [(RED_BLOOD, settings.red_particle_percent), (BLACK_BLOOD, settings.black_particle_percent)]
    {
        let count = round(share.of(MAX_PARTICLES));
        if count > 0.0 {
            directives.push(Directive::Particles {
                time_ms,
                entity,
                effect: literal!(Text, "blood"),
                color,
                count,
            });
        }
    }
    directives
}

/// What a flashing swing gets once.
pub(super) fn announce(
    settings: &BlackFlashSettings,
    time_ms: f64,
    target: Handle,
    flash: Flash,
    player: &str,
    streak: u64,
) -> Vec<Directive> {
    let (to, mut directives) = (Some(flash.attacker), Vec::new());
    if settings.enable_sound {
        let (sound, volume) = (settings.sound_event_id.clone(), settings.sound_volume.get());
        directives.push(Directive::Sound { time_ms, entity: target, sound, volume, to: None });
    }
    let placeholders = [
        ("player", player),
        ("streak", &streak.to_string()),
        ("multiplier", &number_text(flash.multiplier)),
        ("base", &two_decimals(flash.base)),
        ("damage", &two_decimals(flash.amount)),
        ("chance", &number_text(flash.percent)),
    ];
    if settings.enable_notification && !settings.notification_message.is_empty() {
        directives.push(settings.notice(time_ms, to, fill(&settings.notification_message, &placeholders)));
    }
    if streak > 1 && !settings.streak_chat_message.is_empty() {
        let text = fill(&settings.streak_chat_message, &placeholders);
        directives.push(Directive::Chat { time_ms, to, text, color: STREAK_CHAT });
    }
    directives
}

impl BlackFlashSettings {
    fn notice(&self, time_ms: f64, to: Option<Handle>, text: String) -> Directive {
        if self.use_custom_hud {
            let (icon, layout) = (self.hud_icon_path.non_empty(), self.hud_ui_path.non_empty());
            Directive::Hud {
                time_ms,
                to,
                text,
                icon,
                layout,
                duration_ms: self.hud_duration_seconds.get() * 1000.0,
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
