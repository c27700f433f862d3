//! The one declaration of each action and of each directive that a pack can emit. The written form,
//! its schema, the compiled form and the compiler all follow from these.
//!
//! `key: Written => Compiled` gives a key's two types, which an impl of `Compile` joins.

/// An action's first key names it. Its others come from `options`, and `aimed` lets it take `to`.
macro_rules! with_actions {
    ($receiver:ident) => {
        $receiver! {
            options {
                /// With `damage`: the hit's tags.
                tags: Tags,
                /// With `damage`: whether it skips `defend` and `absorb`.
                raw: bool,
                /// With `heal`: what it fills. By default, health.
                pool: Pool,
                /// With `apply`: how many stacks, by default one. With `remove`: by default all.
                stacks: Written,
                /// With `apply`: the lifetime. By default, the effect's own.
                seconds: Written,
                /// With `event`: its numbers.
                data: Table<Written>,
            }
            /// Changes the hit, at once.
            Modify { modify: Box<Modify> => Modification }
            /// Blocks the hit, at once.
            Cancel { cancel: bool => Cancellation }
            /// Sets vars, at once and all together.
            Set { set: Table<Written> => Assignments }
            /// Queues an indirect hit of this amount.
            Damage aimed { damage: Written => Formula, tags => Tags, raw => bool }
            /// Queues a heal of this amount.
            Heal aimed { heal: Written => Formula, pool => Pool }
            /// Queues giving this effect.
            Apply aimed { apply: Name => EffectId, stacks => Formula, seconds => Formula }
            /// Queues ending this effect.
            Remove aimed { remove: Name => EffectId, stacks => Formula }
            /// Runs one branch, by weight.
            Pick { pick: Vec<Branch> => Vec<Branch> }
            /// Sends a `packEvent` of this name, for game logic such as rewards.
            Event aimed { event: Name => Name, data => Table<Formula> }
            /// Sends a one-shot directive.
            Emit aimed {
                #[serde(serialize_with = "cosmetic")]
                emit: Box<Emit> => Box<Emission>
            }
        }
    };
}

macro_rules! with_emits {
    ($receiver:ident) => {
        $receiver! {
            /// Plays a sound once. By default its volume is 1.
            Sound { sound: Text => Text; volume: Written => Formula, audience: Party => Party }
            /// A burst of particles. By default one, in white.
            Particles { effect: Text => Text; color: Written => ColorFormula, count: Written => Formula }
            /// Text that floats over an entity. By default for 500 ms.
            HitSplat { text: Template => Template; amount: Written => Formula, style: Text => Text, duration_ms: Written => Formula }
            /// A banner. By default for 3,000 ms.
            Hud {
                text: Template => Template;
                icon: Text => Text, layout: Text => Text, duration_ms: Written => Formula, audience: Party => Party
            }
            /// A toast.
            Notification {
                text: Template => Template;
                icon: Text => Text, style: NotificationStyle => NotificationStyle, audience: Party => Party
            }
            /// A line of chat. By default in white.
            Chat { text: Template => Template; color: Written => ColorFormula, audience: Party => Party }
            /// A spin. By default 1,200 degrees a second for 200 ms.
            Spin { ; degrees_per_second: Written => Formula, duration_ms: Written => Formula }
            /// Turns an entity to face the other way.
            Flip { ; }
            /// A directive of the pack's own, for a host that knows it.
            Cue { cue: Text => Text; data: Table<Written> => Table<Formula>, audience: Party => Party }
        }
    };
}
