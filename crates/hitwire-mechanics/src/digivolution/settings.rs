use crate::hooks::{Settings, Tuning};
use hitwire_model::print::quote;
use hitwire_model::read::Read;
use hitwire_model::{
    Amount, Color, Colors, FindingCode, List, Name, Percent, Positive, Report, Seconds, Table, Volume,
    cosmetic, report,
};
use serde::Serialize;

/// Which hits roll for a Digivolution.
#[derive(Clone, Copy, PartialEq, Serialize, Read)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum RollOn {
    /// One that takes it from above the line to at or below it.
    Crossing,
    /// Each that deals damage and leaves it at or below the line.
    EveryHit,
}

/// One form that an enemy may evolve into.
#[derive(Serialize, Read)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct DigivolutionForm {
    /// No other form may have it.
    pub name: Name,
    /// How likely it is, relative to the others.
    #[serde(default = "Amount::one")]
    pub weight: Amount,
    /// Multiplies max health, on top of `healthMultiplier`.
    #[serde(default = "Positive::one")]
    pub health: Positive,
    /// Multiplies size, on top of `evolvedScale`.
    #[serde(default = "Positive::one")]
    pub scale: Positive,
    /// Multiplies speed.
    #[serde(default = "Amount::one")]
    pub speed: Amount,
    /// Multiplies its attacks.
    #[serde(default = "Amount::one")]
    pub damage: Amount,
    /// Its aura and its tint.
    #[serde(default, serialize_with = "cosmetic")]
    pub colors: Colors,
    /// Multiplies those of these stats that the game declares. By default `burst` has `attackSpeed` 1.5 and `dash` 1.6, and `fortress` has `attackSpeed` 0.8.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stat_multipliers: Option<Table<Amount>>,
}

/// Digivolution: a badly hurt enemy may transform, and come back larger and at full health.
#[derive(Serialize, Read)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[serde(default)]
pub struct DigivolutionSettings {
    /// The chance that a roll starts a transformation.
    pub chance_percent: Percent,
    /// The line, as a share of max health, at or below which an enemy rolls.
    pub low_health_percent: Percent,
    /// How long it transforms, protected and standing still.
    pub transformation_seconds: Seconds,
    /// What every form multiplies max health by, before its own factor.
    pub health_multiplier: Positive,
    /// What every form multiplies size by, before its own factor.
    pub evolved_scale: Positive,
    /// The theme's volume, from 0 to 1.
    #[serde(serialize_with = "cosmetic")]
    pub digivolution_music_volume: Volume,
    /// Whether only the hit that crosses the line rolls ("crossing"), or each one below it ("everyHit").
    pub roll_on: RollOn,
    /// Whether a killing blow rolls too. A success leaves the enemy at 1 health.
    pub roll_on_lethal: bool,
    /// The pool of forms. It replaces burst, fortress and speed.
    pub forms: List<DigivolutionForm>,
}

impl Default for DigivolutionSettings {
    fn default() -> Self {
        let form =
            |name: &str, [health, scale, speed, damage]: [f64; 4], colors: [u32; 2]| DigivolutionForm {
                name: Name::clipped(name),
                weight: Amount::clamped(1.0),
                health: Positive::clamped(health),
                scale: Positive::clamped(scale),
                speed: Amount::clamped(speed),
                damage: Amount::clamped(damage),
                colors: Colors(colors.map(Color)),
                stat_multipliers: None,
            };
        Self {
            chance_percent: Percent::clamped(10.0),
            low_health_percent: Percent::clamped(20.0),
            transformation_seconds: Seconds::clamped(10.0),
            health_multiplier: Positive::clamped(2.0),
            evolved_scale: Positive::clamped(2.0),
            digivolution_music_volume: Volume::clamped(0.9),
            roll_on: RollOn::Crossing,
            roll_on_lethal: false,
            forms: List::clipped(vec![
                form("burst", [1.05, 1.04, 1.35, 1.5], [0xff_8c00, 0xff_e600]),
                form("fortress", [1.18, 1.12, 0.9, 1.1], [0x8a_2be2, 0xff_69b4]),
                form("speed", [0.96, 0.98, 1.8, 1.0], [0x1e_64ff, 0x00_ffff]),
            ]),
        }
    }
}

impl Settings for DigivolutionSettings {
    fn tuning(&self, tuning: Tuning) -> Option<f64> {
        matches!(tuning, Tuning::EvolvePercent).then_some(self.chance_percent.get())
    }

    fn check(&self, reports: &mut Vec<Report>) {
        if self.forms.iter().all(|form| form.weight.get() == 0.0) {
            reports.push(report(
                "digivolution.forms",
                "has no form with a weight above 0; give one such a weight".into(),
            ));
        }
        for (index, form) in self.forms.iter().enumerate() {
            if self.forms[..index].iter().any(|earlier| earlier.name == form.name) {
                let predicate =
                    format!("is {}, which an earlier form has too; rename one", quote(&form.name));
                reports.push(report(&format!("digivolution.forms[{index}].name"), predicate));
            }
        }
    }

    fn warn(&self, warnings: &mut Vec<Report>) {
        let line = self.low_health_percent.of(100.0);
        let predicate = if self.roll_on_lethal {
            return;
        } else if line == 0.0 {
            "is 0, so no enemy ever rolls, as it is dead by then; raise it, or turn rollOnLethal on"
        } else if line == 100.0 && self.roll_on == RollOn::Crossing {
            "is 100, so no enemy ever rolls, as no hit crosses that line; lower it, or set rollOn to everyHit"
        } else {
            return;
        };
        warnings
            .push(report("digivolution.lowHealthPercent", predicate.into()).coded(FindingCode::NeverActs));
    }
}
