use crate::values::{Amount, Percent, Seconds, Text, Volume};
use serde::{Deserialize, Serialize};

/// How a notification is coloured.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum NotificationStyle {
    #[default]
    Default,
    Success,
    Warning,
    Danger,
}

/// Black Flash: a rare critical strike for players, which grows on a streak.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[serde(default)]
pub(crate) struct BlackFlashSettings {
    /// The chance that a player's attack flashes. 0.05 is 1 in 2,000.
    pub chance_percent: Percent,
    /// What a flash multiplies the damage by.
    pub damage_multiplier: Amount,
    /// From the second flash in a row, the damage is also multiplied by the streak times this, or by 1 if that is more.
    pub streak_multiplier: Amount,
    /// Sent to the attacker from the second flash in a row. It takes the placeholders of `notificationMessage`.
    pub streak_chat_message: Text,
    /// Whether the attacker gets a HUD banner or a notification.
    pub enable_notification: bool,
    /// Its text. It takes {player}, {streak}, {multiplier}, {base}, {damage} and {chance}.
    pub notification_message: Text,
    /// The notification's style, when `useCustomHud` is off.
    pub notification_style: NotificationStyle,
    /// The notification's icon, or "" for none.
    pub notification_icon: Text,
    /// Whether a flash plays a sound.
    pub enable_sound: bool,
    /// The sound's key.
    pub sound_event_id: Text,
    /// The sound's volume, from 0 to 1.
    pub sound_volume: Volume,
    /// The share of its max health that the attacker regains.
    pub heal_health_percent: Percent,
    /// The share of its max stamina that the attacker regains.
    pub heal_stamina_percent: Percent,
    /// Red blood particles, as a share of 60.
    pub red_particle_percent: Percent,
    /// Black blood particles, as a share of 60.
    pub black_particle_percent: Percent,
    /// How long the damage floats over the target. 0 shows none.
    pub hit_splat_duration_seconds: Seconds,
    /// Whether the message is a HUD banner rather than a notification.
    pub use_custom_hud: bool,
    /// How long the banner stays.
    pub hud_duration_seconds: Seconds,
    /// The key of the banner's layout.
    pub hud_ui_path: Text,
    /// The key of the banner's icon, or "" for none.
    pub hud_icon_path: Text,
}

impl Default for BlackFlashSettings {
    fn default() -> Self {
        Self {
            chance_percent: Percent(0.05),
            damage_multiplier: Amount(100.0),
            streak_multiplier: Amount(1.0),
            streak_chat_message: "{player} is on a Black Flash streak of: {streak}x".into(),
            enable_notification: true,
            notification_message: "Black Flash! x{multiplier}".into(),
            notification_style: NotificationStyle::Danger,
            notification_icon: "".into(),
            enable_sound: true,
            sound_event_id: "black_flash".into(),
            sound_volume: Volume(0.75),
            heal_health_percent: Percent(25.0),
            heal_stamina_percent: Percent(25.0),
            red_particle_percent: Percent(50.0),
            black_particle_percent: Percent(50.0),
            hit_splat_duration_seconds: Seconds(0.5),
            use_custom_hud: true,
            hud_duration_seconds: Seconds(3.0),
            hud_ui_path: "black_flash_notification.ui".into(),
            hud_icon_path: "icons/black_flash_icon.png".into(),
        }
    }
}
