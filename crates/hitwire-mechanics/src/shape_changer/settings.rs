use crate::hooks::Settings;
use hitwire_model::print::{number_text, quote};
use hitwire_model::read::Read;
use hitwire_model::{Amount, MAX_PROBLEMS, Name, Positive, Report, Table, Tags, cosmetic, report};
use serde::Serialize;
use std::sync::Arc;

/// A form to take at low health.
#[derive(Serialize, Read)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Shrink {
    /// In the form's own health, before any multiplier.
    pub at_or_below: Amount,
    /// The form's id.
    pub to: Name,
}

/// A form to take at high health.
#[derive(Serialize, Read)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Grow {
    /// In the form's own health, before any multiplier.
    pub at_or_above: Amount,
    /// The form's id.
    pub to: Name,
}

/// One shape. Each link is the id of a form.
#[derive(Serialize, Read)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Form {
    /// For people to read.
    #[serde(serialize_with = "cosmetic")]
    pub name: Option<Name>,
    /// Times the entity's `healthMultiplier`, this is its base max health.
    pub max_health: Positive,
    /// Multiplies the entity's size.
    #[serde(default = "Positive::one")]
    pub scale: Positive,
    /// An entity has these, such as "amphibious", while it is in this form.
    #[serde(default)]
    pub tags: Tags,
    /// How many items fit in each slot, such as {"hand": 2, "head": 1}.
    #[serde(default)]
    pub slots: Table<u64>,
    /// The form that a commander takes when ordered, or instead of dying if that one has more max health.
    pub change_to: Option<Name>,
    /// Taken instead of dying.
    pub wounded: Option<Name>,
    /// Taken instead of dying, but it vanishes after the battle.
    pub dying: Option<Name>,
    /// Taken when the battle ends.
    pub after_battle: Option<Name>,
    /// Taken on reaching home.
    pub at_home: Option<Name>,
    /// The form for each terrain. "*" is any other, and this form's own id means stay.
    #[serde(default)]
    pub terrain: Table<Name>,
    pub shrink: Option<Shrink>,
    pub grow: Option<Grow>,
    /// Whether entering this form heals afflictions.
    #[serde(default)]
    pub heals_afflictions: bool,
    /// Whether entering this form sets experience to 0.
    #[serde(default)]
    pub resets_experience: bool,
}

/// Shape Changer: forms that an entity takes by order, by terrain, by health or instead of dying.
#[derive(Serialize, Read)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[serde(default)]
pub struct ShapeChangerSettings {
    /// By id.
    pub forms: Table<Arc<Form>>,
    /// How many of an entity's actions in a battle can be ordered.
    pub controlled_actions: u64,
    /// Whether a killing blow's excess is spent on the next shape.
    pub overkill_carries: bool,
}

impl Default for ShapeChangerSettings {
    fn default() -> Self {
        Self { forms: Table::default(), controlled_actions: 5, overkill_carries: false }
    }
}

impl Settings for ShapeChangerSettings {
    fn check(&self, reports: &mut Vec<Report>) {
        for (id, form) in self.forms.iter() {
            let mut check = |field: &str, key: &str, link: Option<&Name>| {
                if let Some(to) =
                    link.filter(|to| reports.len() < MAX_PROBLEMS && self.forms.get(to).is_none())
                {
                    reports.push(report(
                        &format!("shapeChanger.forms.{id}.{field}{key}"),
                        self.no_such_form(to),
                    ));
                }
            };
            check("changeTo", "", form.change_to.as_ref());
            check("wounded", "", form.wounded.as_ref());
            check("dying", "", form.dying.as_ref());
            check("afterBattle", "", form.after_battle.as_ref());
            check("atHome", "", form.at_home.as_ref());
            check("shrink.to", "", form.shrink.as_ref().map(|shrink| &shrink.to));
            check("grow.to", "", form.grow.as_ref().map(|grow| &grow.to));
            form.terrain.iter().for_each(|(terrain, to)| check("terrain.", terrain, Some(to)));
        }
    }

    fn warn(&self, warnings: &mut Vec<Report>) {
        for (id, form) in self.forms.iter() {
            let mut warn = |field: &str, value: String, why: &str| {
                if warnings.len() < MAX_PROBLEMS {
                    let predicate = format!("is {value}, so it never acts: {why}");
                    warnings.push(report(&format!("shapeChanger.forms.{id}.{field}"), predicate));
                }
            };
            let (shrink, grow, most) = (form.shrink.as_ref(), form.grow.as_ref(), form.max_health.get());
            if let Some(line) = grow.map(|grow| grow.at_or_above.get()).filter(|&line| line > most) {
                let why = format!("the form's maxHealth is {}; use that or less", number_text(most));
                warn("grow.atOrAbove", number_text(line), &why);
            }
            if shrink.is_some_and(|shrink| shrink.at_or_below.get() == 0.0) {
                warn("shrink.atOrBelow", "0".into(), "the dead do not change form; raise it, or use wounded");
            }
            for (field, link) in [
                ("changeTo", form.change_to.as_ref()),
                ("wounded", form.wounded.as_ref()),
                ("dying", form.dying.as_ref()),
                ("shrink.to", shrink.map(|shrink| &shrink.to)),
                ("grow.to", grow.map(|grow| &grow.to)),
            ] {
                if link == Some(id) {
                    warn(field, quote(id), "that is the form itself; name another");
                }
            }
        }
    }
}

impl ShapeChangerSettings {
    pub(super) fn no_such_form(&self, id: &str) -> String {
        format!("is {}, which is no form's id; {}", quote(id), self.forms.suggest(id))
    }
}
