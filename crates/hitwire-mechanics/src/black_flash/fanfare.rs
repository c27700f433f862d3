//! What a flash looks and sounds like.

use super::{BlackFlash, BlackFlashSettings, Flash};
use crate::hooks::{Mechanic, Strike};
use hitwire_expr::round;
use hitwire_model::print::{number_text, two_decimals};
use hitwire_model::{Color, Credit, Directive, Handle, Name, Text, Wording, literal};

const MAX_PARTICLES: f64 = 60.0;
const RED_BLOOD: Color = Color(0xff_0000);
const BLACK_BLOOD: Color = Color(0x00_0000);
const STREAK_CHAT: Color = Color(0xff_3030);

/// Fills in one pass, so that a player named `{streak}` stays so.
fn fill(written: &Text, placeholders: &[(&str, &str)], credit: &Credit) -> (String, Wording) {
    let (mut template, mut text, mut args) = (&**written, String::new(), Vec::new());
    while let Some((before, rest)) = template.split_once('{') {
        let known = placeholders
            .iter()
            .find_map(|(name, value)| Some((*name, *value, rest.strip_prefix(name)?.strip_prefix('}')?)));
        args.extend(known.map(|(name, value, _)| (Name::clipped(name), value.into())));
        let (_, filled, after) = known.unwrap_or(("", "{", rest));
        text.extend([before, filled]);
        template = after;
    }
    (
        text + template,
        if credit.r#mod.is_some() { Wording::new(written.clone(), args) } else { Wording::default() },
    )
}

/// What each hit of a flashing swing gets.
pub(super) fn splatter(
    settings: &BlackFlashSettings,
    time_ms: f64,
    strike: &Strike,
    credit: &Credit,
) -> Vec<Directive> {
    let (entity, amount, mut directives) = (strike.target, strike.amount, Vec::new());
    let duration_ms = settings.hit_splat_duration_seconds.get() * 1000.0;
    if duration_ms > 0.0 {
        let (text, wording) = fill(&literal!(Text, "{damage}"), &[("damage", &two_decimals(amount))], credit);
        let (style, credit) = (literal!(Text, BlackFlash::NAME), credit.clone());
        directives.push(Directive::HitSplat {
            time_ms,
            entity: Some(entity),
            position: None,
            amount,
            text,
            style,
            duration_ms,
            credit,
            wording,
        });
    }
    for (color, share) in
        [(RED_BLOOD, settings.red_particle_percent), (BLACK_BLOOD, settings.black_particle_percent)]
    {
        let count = round(share.of(MAX_PARTICLES));
        if count > 0.0 {
            directives.push(Directive::Particles {
                time_ms,
                entity: Some(entity),
                position: None,
                effect: literal!(Text, "blood"),
                color,
                count,
                credit: credit.clone(),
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
    credit: &Credit,
) -> Vec<Directive> {
    let (to, mut directives) = (Some(flash.attacker), Vec::new());
    if settings.enable_sound {
        let (sound, volume) = (settings.sound_event_id.clone(), settings.sound_volume.get());
        directives.push(Directive::Sound {
            time_ms,
            entity: Some(target),
            position: None,
            sound,
            volume,
            to: None,
            credit: credit.clone(),
        });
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
        let (text, wording) = fill(&settings.notification_message, &placeholders, credit);
        directives.push(settings.notice(time_ms, to, text, wording, credit.clone()));
    }
    if streak > 1 && !settings.streak_chat_message.is_empty() {
        let (text, wording) = fill(&settings.streak_chat_message, &placeholders, credit);
        directives.push(Directive::Chat {
            time_ms,
            to,
            text,
            color: STREAK_CHAT,
            credit: credit.clone(),
            wording,
        });
    }
    directives
}

impl BlackFlashSettings {
    fn notice(
        &self,
        time_ms: f64,
        to: Option<Handle>,
        text: String,
        wording: Wording,
        credit: Credit,
    ) -> Directive {
        if self.use_custom_hud {
            let (icon, layout) = (self.hud_icon_path.non_empty(), self.hud_ui_path.non_empty());
            Directive::Hud {
                time_ms,
                to,
                text,
                icon,
                layout,
                duration_ms: self.hud_duration_seconds.get() * 1000.0,
                credit,
                wording,
            }
        } else {
            Directive::Notification {
                time_ms,
                to,
                text,
                icon: self.notification_icon.non_empty(),
                style: self.notification_style,
                credit,
                wording,
            }
        }
    }
}
