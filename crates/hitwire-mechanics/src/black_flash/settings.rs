use crate::hooks::{Settings, Tuning};
use hitwire_model::read::Read;
use hitwire_model::{Amount, NotificationStyle, Percent, Seconds, Text, Volume, cosmetic};
use serde::Serialize;

/// Black Flash: a rare critical strike for players, which grows on a streak.
#[derive(Serialize, Read)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[serde(default)]
pub struct BlackFlashSettings {
    /// The chance that a player's attack flashes. 0.05 is 1 in 2,000.
    pub chance_percent: Percent,
    /// What a flash multiplies the damage by.
    pub damage_multiplier: Amount,
    /// From the second flash in a row, the damage is also multiplied by the streak times this, or by 1 if that is more.
    pub streak_multiplier: Amount,
    /// Sent to the attacker from the second flash in a row. It takes the placeholders of `notificationMessage`.
    #[serde(serialize_with = "cosmetic")]
    pub streak_chat_message: Text,
    /// Whether the attacker gets a HUD banner or a notification.
    #[serde(serialize_with = "cosmetic")]
    pub enable_notification: bool,
    /// Its text. It takes {player}, {streak}, {multiplier}, {base}, {damage} and {chance}.
    #[serde(serialize_with = "cosmetic")]
    pub notification_message: Text,
    /// The notification's style, when `useCustomHud` is off.
    #[serde(serialize_with = "cosmetic")]
    pub notification_style: NotificationStyle,
    /// The notification's icon, or "" for none.
    #[serde(serialize_with = "cosmetic")]
    pub notification_icon: Text,
    /// Whether a flash plays a sound.
    #[serde(serialize_with = "cosmetic")]
    pub enable_sound: bool,
    /// The sound's key.
    #[serde(serialize_with = "cosmetic")]
    pub sound_event_id: Text,
    /// The sound's volume, from 0 to 1.
    #[serde(serialize_with = "cosmetic")]
    pub sound_volume: Volume,
    /// The share of its max health that the attacker regains.
    pub heal_health_percent: Percent,
    /// The share of its max stamina that the attacker regains.
    pub heal_stamina_percent: Percent,
    /// Red blood particles, as a share of 60.
    #[serde(serialize_with = "cosmetic")]
    pub red_particle_percent: Percent,
    /// Black blood particles, as a share of 60.
    #[serde(serialize_with = "cosmetic")]
    pub black_particle_percent: Percent,
    /// How long the damage floats over the target. 0 shows none.
    #[serde(serialize_with = "cosmetic")]
    pub hit_splat_duration_seconds: Seconds,
    /// Whether the message is a HUD banner rather than a notification.
    #[serde(serialize_with = "cosmetic")]
    pub use_custom_hud: bool,
    /// How long the banner stays.
    #[serde(serialize_with = "cosmetic")]
    pub hud_duration_seconds: Seconds,
    /// The key of the banner's layout.
    #[serde(serialize_with = "cosmetic")]
    pub hud_ui_path: Text,
    /// The key of the banner's icon, or "" for none.
    #[serde(serialize_with = "cosmetic")]
    pub hud_icon_path: Text,
}

impl Default for BlackFlashSettings {
    fn default() -> Self {
        Self {
            chance_percent: Percent::clamped(0.05),
            damage_multiplier: Amount::clamped(100.0),
            streak_multiplier: Amount::clamped(1.0),
            streak_chat_message: Text::clipped("{player} is on a Black Flash streak of: {streak}x"),
            enable_notification: true,
            notification_message: Text::clipped("Black Flash! x{multiplier}"),
            notification_style: NotificationStyle::Danger,
            notification_icon: Text::clipped(""),
            enable_sound: true,
            sound_event_id: Text::clipped("black_flash"),
            sound_volume: Volume::clamped(0.75),
            heal_health_percent: Percent::clamped(25.0),
            heal_stamina_percent: Percent::clamped(25.0),
            red_particle_percent: Percent::clamped(50.0),
            black_particle_percent: Percent::clamped(50.0),
            hit_splat_duration_seconds: Seconds::clamped(0.5),
            use_custom_hud: true,
            hud_duration_seconds: Seconds::clamped(3.0),
            hud_ui_path: Text::clipped("black_flash_notification.ui"),
            hud_icon_path: Text::clipped("icons/black_flash_icon.png"),
        }
    }
}

impl Settings for BlackFlashSettings {
    fn tuning(&self, tuning: Tuning) -> Option<f64> {
        match tuning {
            Tuning::FlashPercent => Some(self.chance_percent.get()),
            Tuning::FlashMultiplier => Some(self.damage_multiplier.get()),
            Tuning::EvolvePercent => None,
        }
    }
}
