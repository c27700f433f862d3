use super::Phase;
use crate::read::Read;
use crate::wire::Encode;
use serde::Serialize;

/// What a trigger is about, which decides what its rules may read.
#[derive(Clone, Copy, PartialEq)]
pub enum Topic {
    /// A hit that its holder deals.
    Source,
    /// A hit that its holder takes.
    Target,
    /// A heal that its holder gives.
    Healer,
    /// A heal that its holder gets.
    Healed,
    /// An effect that its holder is about to get.
    Gain,
    /// An ability, with its target, its point and its data.
    Use,
    /// A custom signal or an event, with its data.
    Signal,
    /// Who has applied the effect again.
    Applier,
    /// Whom a shot has touched, and where.
    Touch,
    /// Only its holder.
    Nothing,
}

macro_rules! triggers {
    ($($(#[$doc:meta])* $trigger:ident $name:literal: $topic:ident, $phase:ident;)*) => {
        /// When a rule is asked.
        #[derive(Clone, Copy, Debug, PartialEq, Serialize, Read, Encode)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(rename_all = "camelCase")]
        pub enum Trigger {
            $($(#[$doc])* $trigger,)*
        }

        impl Trigger {
            /// Every trigger, in the order of their bits.
            pub const ALL: &[Self] = &[$(Self::$trigger),*];

            /// As a pack spells it.
            pub fn name(self) -> &'static str {
                match self { $(Self::$trigger => $name,)* }
            }

            /// What it is about.
            #[inline]
            pub fn topic(self) -> Topic {
                match self { $(Self::$trigger => Topic::$topic,)* }
            }

            /// Where `explain` lists its rules.
            pub fn phase(self) -> Phase {
                match self { $(Self::$trigger => Phase::$phase,)* }
            }
        }
    };
}

triggers! {
    /// Its holder is about to attack. It may cancel.
    Outgoing "outgoing": Source, Block;
    /// Its holder is about to be hit. It may cancel.
    Incoming "incoming": Target, Block;
    /// Its holder attacks. It may modify with add, mul and tag.
    Attack "attack": Source, Attack;
    /// Its holder is hit. It may modify with add, mul and tag.
    Defend "defend": Target, Defend;
    /// Its holder is hit, after `defend`. It may modify with set.
    Absorb "absorb": Target, Absorb;
    /// The hit would kill its holder. It may modify with set.
    Lethal "lethal": Target, Lethal;
    /// Its holder's attack has landed.
    Dealt "dealt": Source, React;
    /// Its holder has been hit.
    Damaged "damaged": Target, React;
    /// Its holder has died.
    Death "death": Target, React;
    /// Its living holder has killed, by any hit.
    Kill "kill": Source, React;
    /// Its holder has gained the effect.
    Start "start": Nothing, React;
    /// The effect's `every` has passed.
    Interval "interval": Nothing, React;
    /// The effect has run out of time.
    Expire "expire": Nothing, React;
    /// The host has sent a custom signal.
    Signal "signal": Signal, React;
    /// Its holder uses this ability. The target is `other`.
    Use "use": Use, React;
    /// Its holder's turn begins.
    TurnStart "turnStart": Nothing, React;
    /// Its holder's turn ends.
    TurnEnd "turnEnd": Nothing, React;
    /// A battle begins.
    BattleStarted "battleStarted": Nothing, React;
    /// A battle is over.
    BattleEnded "battleEnded": Nothing, React;
    /// Its holder is about to get another effect, or a stack of one, from `other`. It may cancel.
    Gaining "gaining": Gain, React;
    /// Its holder has got this effect again.
    Reapplied "reapplied": Applier, React;
    /// Its holder is losing this effect, in any way but a despawn or `configure`.
    End "end": Nothing, React;
    /// Its holder is about to heal `other`. It may cancel, or modify with add and mul.
    OutgoingHeal "outgoingHeal": Healer, React;
    /// Its holder is about to be healed. It may cancel, or modify with add and mul.
    IncomingHeal "incomingHeal": Healed, React;
    /// Its holder has been healed.
    Healed "healed": Healed, React;
    /// Its holder's attack on `other` has flashed.
    BlackFlash "blackFlash": Signal, Attack;
    /// Its holder's streak of Black Flashes has ended.
    StreakEnded "streakEnded": Signal, React;
    /// Its holder has begun to transform.
    DigivolutionStarted "digivolutionStarted": Signal, React;
    /// Its holder has evolved.
    DigivolutionFinished "digivolutionFinished": Signal, React;
    /// Its holder has taken another form.
    ShapeChanged "shapeChanged": Signal, React;
    /// Its holder's prop has gone.
    Revealed "revealed": Signal, React;
    /// Its holder's prop has come back.
    Disguised "disguised": Signal, React;
    /// Its holder has used any ability, whose tags `ability.has` reads.
    Used "used": Use, React;
    /// This shot has touched `other`.
    Touch "touch": Touch, React;
}

impl Trigger {
    /// Whether its rules may read `hit.*`.
    pub fn has_hit(self) -> bool {
        matches!(self.topic(), Topic::Source | Topic::Target)
    }
}

/// A set of triggers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Triggers(u64);

const _: () = assert!(Trigger::ALL.len() <= u64::BITS as usize, "widen Triggers");

impl Triggers {
    /// The set of one trigger.
    #[inline]
    pub const fn of(trigger: Trigger) -> Self {
        Self(1 << trigger as u32)
    }

    /// Whether a trigger is in it.
    #[inline]
    pub fn has(self, trigger: Trigger) -> bool {
        self.0 & Self::of(trigger).0 != 0
    }

    /// Those in either set.
    #[inline]
    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
