//! The language's own names.

use crate::format::Party;
use crate::program::{Attribute, Variable};
use hitwire_expr::Type::{self, Boolean, Number};

pub(super) const IN_BRIEF: &str =
    "self.* (the holder), other.*, source.*, hit.*, v.*, p.*, data.*, stacks, time";

pub(super) const PARTIES: [(&str, Party); 5] = [
    ("self", Party::Holder),
    ("other", Party::Other),
    ("source", Party::Source),
    ("owner", Party::Owner),
    ("it", Party::It),
];

pub(super) const ATTRIBUTES: [(&str, Attribute, Type); 15] = [
    ("exists", Attribute::Exists, Boolean),
    ("alive", Attribute::Alive, Boolean),
    ("ally", Attribute::Ally, Boolean),
    ("health", Attribute::Health, Number),
    ("maxHealth", Attribute::MaxHealth, Number),
    ("stamina", Attribute::Stamina, Number),
    ("maxStamina", Attribute::MaxStamina, Number),
    ("x", Attribute::Axis(0), Number),
    ("y", Attribute::Axis(1), Number),
    ("z", Attribute::Axis(2), Number),
    ("life", Attribute::Life, Number),
    ("held", Attribute::Held, Boolean),
    ("evolved", Attribute::Evolved, Boolean),
    ("disguised", Attribute::HasProp, Boolean),
    ("streak", Attribute::Streak, Number),
];

/// A party's members that take a name in quotes, each with what that names.
const CALLS: [(&str, &str); 10] = [
    ("has", "tag"),
    ("stacks", "effect"),
    ("stat", "name"),
    ("base", "name"),
    ("inShape", "form"),
    ("isKind", "kind"),
    ("is", "party"),
    ("ownedBy", "party"),
    ("allyOf", "party"),
    ("distanceTo", "party"),
];

pub(super) static PLAIN_NAMES: [(&str, Variable, Type); 17] = [
    ("stacks", Variable::Stacks, Number),
    ("time", Variable::Time, Number),
    ("hit.base", Variable::HitBase, Number),
    ("hit.amount", Variable::HitAmount, Number),
    ("hit.dealt", Variable::HitDealt, Number),
    ("hit.healthBefore", Variable::HitHealthBefore, Number),
    ("hit.depth", Variable::HitDepth, Number),
    ("hit.isAttack", Variable::HitIsAttack, Boolean),
    ("hit.isFirst", Variable::HitIsFirst, Boolean),
    ("heal.amount", Variable::HitAmount, Number),
    ("heal.gained", Variable::HitDealt, Number),
    ("gain.stacks", Variable::HitAmount, Number),
    ("remaining", Variable::Remaining, Number),
    ("remainingTurns", Variable::RemainingTurns, Number),
    ("point.x", Variable::Point(0), Number),
    ("point.y", Variable::Point(1), Number),
    ("point.z", Variable::Point(2), Number),
];

pub(super) fn party_named(name: &str) -> Option<Party> {
    PARTIES.iter().find(|party| party.0 == name).map(|party| party.1)
}

pub(super) fn parties() -> impl Iterator<Item = &'static str> {
    PARTIES.iter().map(|party| party.0)
}

/// What a member takes in quotes, if it takes anything.
pub(super) fn example_for(member: &str) -> Option<&'static str> {
    CALLS.iter().find(|call| call.0 == member).map(|call| call.1)
}

/// Whether a party's member depends on where it is, or on others.
pub(super) fn looks_around(member: &str) -> bool {
    matches!(member, "x" | "y" | "z" | "count") || example_for(member) == Some("party")
}

/// Every name as it is used, such as `self.has('tag')`.
pub(super) fn usages() -> Vec<String> {
    let mut usages = Vec::new();
    for (party, _) in PARTIES {
        usages.extend(ATTRIBUTES.iter().map(|known| format!("{party}.{}", known.0)));
        usages.extend(CALLS.iter().map(|(member, argument)| format!("{party}.{member}('{argument}')")));
        usages.extend([format!("{party}.count(radius, condition)"), format!("{party}.name")]);
    }
    let others = [
        "hit.has('tag')",
        "heal.has('tag')",
        "gain.has('tag')",
        "ability.has('tag')",
        "data('name', default)",
    ];
    usages.extend(PLAIN_NAMES.iter().map(|known| known.0).chain(others).map(String::from));

    usages
}
