//! The one declaration of each action and of each directive that a pack can emit. The written form,
//! its schema, the compiled form and the compiler all follow from these.
//!
//! `key: Written => Compiled` gives a key's two types, which an impl of `Compile` joins.

/// An action's first key names it. Its others come from `options`, and `aimed` lets it take `to`.
macro_rules! with_actions {
    ($receiver:ident) => {
        $receiver! {
            options {
                /// With `damage` or `heal`: its tags.
                tags: Tags,
                /// With `damage`: whether it skips `defend` and `absorb`.
                raw: bool,
                /// With `heal`: what it fills. By default, health.
                pool: Pool,
                /// With `apply`: how many stacks, by default one. With `remove`: by default all.
                stacks: Written,
                /// With `apply` or `launch`: the lifetime, by default the effect's own. With `push`: how long it takes.
                seconds: Written,
                /// With `event`, `signal` or `damage`: its numbers.
                data: Table<Written>,
                /// With `damage`, `heal`, `kill` or `apply`: who is credited.
                source: Party,
                /// With `damage`: whether it is one swing by the credited party, with its multipliers and rules.
                attack: bool,
                /// With `apply`: the lifetime in turns. By default, the effect's own.
                turns: Written,
                /// With `apply` or `launch`: new values for some of the effect's vars.
                vars: Table<Written>,
                /// With `push`: what it pushes away from. With `launch`: where it starts. By default, the holder.
                from: Place,
                /// With `offer`: the most choices, by default 3. With `launch`: how many, by default 1. At most 64.
                count: Written,
                /// With `launch`: what it is aimed at. By default a shot's heading, or the trigger's `other` or `point`, or the nearest foe.
                toward: Toward,
                /// With `launch`: the degrees over which they fan out. 360 is a ring.
                spread: Written,
                /// With `launch`: degrees to turn them all by.
                angle: Written,
                /// With `revive`: the seconds to wait.
                after: Written,
                /// With `do`: a search, each of whose finds is `it` there.
                each: Box<Near>,
                /// With `do`: how often, at most 64. Each time searches anew.
                times: Written,
            }
            /// Changes the hit or the heal, at once.
            Modify { modify: Box<Modify> => Modification }
            /// Blocks the hit, the heal or the gain, at once.
            Cancel { cancel: bool => Cancellation }
            /// Sets vars, `remaining` or `remainingTurns`, at once and all together.
            Set { set: Table<Written> => Assignments }
            /// Queues a hit of this amount, which is indirect unless it has `attack`.
            Damage aimed { damage: Written => Formula, tags => Tags, raw => bool, source => Party, attack => bool, data => Table<Formula> }
            /// Queues a heal of this amount.
            Heal aimed { heal: Written => Formula, pool => Pool, source => Party, tags => Tags }
            /// Queues giving this effect, or one that is drawn from a pool.
            Apply aimed {
                #[cfg_attr(feature = "schema", schemars(with = "Option<Either<String, FromPool>>"))]
                apply: TextOr<FromPool> => Gift, stacks => Formula, seconds => Formula, turns => Formula, vars => GivenVars, source => Party
            }
            /// Queues an offer from this pool.
            Offer aimed { offer: Name => Offered, count => Formula }
            /// Queues ending this effect; or those with a tag; or with `true`, this instance.
            Remove aimed {
                #[cfg_attr(feature = "schema", schemars(with = "Option<Either<Either<String, bool>, ByTag>>"))]
                remove: PlainOr<ByTag> => Removal, stacks => Formula
            }
            /// Runs one branch, by weight.
            Pick { pick: Vec<Branch> => Vec<Branch> }
            /// Sends a `packEvent` of this name, for game logic such as rewards.
            Event aimed { event: Name => Name, data => Table<Formula> }
            /// Sends a one-shot directive.
            Emit aimed {
                #[serde(serialize_with = "cosmetic")]
                emit: Box<Emit> => Box<Emission>
            }
            /// Queues adding to the bases of these stats, or to stamina, for good.
            Change aimed { change: Table<Written> => Quantities }
            /// In `outgoing`: for this hit, the target's effects with any of these tags neither protect it nor run.
            Ignore { ignore: Tags => Ignored }
            /// Queues a kill, which only the game's protection and a transformation stop.
            Kill aimed { kill: bool => Confirmed, source => Party }
            /// Queues bringing the dead back with this much health.
            Revive aimed { revive: Written => Formula, after => Formula }
            /// Queues a custom signal of this name, with the holder as `other`.
            Signal aimed { signal: Tag => Tag, data => Table<Formula> }
            /// Queues taking this form.
            Shape aimed { shape: Name => Request }
            /// Queues a Digivolution: `true`, or the name of a form.
            Evolve aimed { evolve: Written => Request }
            /// Queues becoming a mimic, or with `false`, ceasing to be one.
            Disguise aimed {
                #[cfg_attr(feature = "schema", schemars(with = "Option<Either<bool, DisguiseSpec>>"))]
                disguise: PlainOr<Box<DisguiseSpec>> => Request
            }
            /// Asks the game to move the target this far away, or by this offset. Negative pulls.
            Push aimed {
                #[cfg_attr(feature = "schema", schemars(with = "Option<Either<Written, Coordinates>>"))]
                push: PlainOr<Box<Coordinates>> => Push, from => Place, seconds => Formula
            }
            /// Asks the game for a creature, which the holder owns.
            Summon aimed { summon: Box<Summon> => Box<Summon> }
            /// Runs these actions for `each` that a search finds, or several `times`.
            Each { r#do: Vec<Action> => Steps }
            /// Queues launching this shot.
            Launch {
                launch: Name => Launched, from => Place, toward => Toward, count => Formula, spread => Formula, angle => Formula,
                vars => GivenVars, seconds => Formula
            }
            /// Queues firing this ability of the holder's, or those with a tag, with no cost or cooldown. `to` is its target.
            Cast aimed {
                #[cfg_attr(feature = "schema", schemars(with = "Option<Either<String, ByTag>>"))]
                cast: TextOr<ByTag> => Abilities
            }
            /// Queues ending the cooldown of this ability, or of those with a tag.
            Refresh aimed {
                #[cfg_attr(feature = "schema", schemars(with = "Option<Either<String, ByTag>>"))]
                refresh: TextOr<ByTag> => Abilities
            }
            /// Queues ending a life with no death, and leaves no corpse for a search to find.
            Vanish aimed { vanish: bool => Confirmed }
        }
    };
}

macro_rules! with_emits {
    ($receiver:ident) => {
        $receiver! {
            /// Plays a sound once. By default its volume is 1.
            Sound { sound: Text => Text; volume: Written => Formula, audience: Party => Party }
            /// A burst of particles. By default one, in white.
            Particles { effect: Text => Text; color: Written => ColorFormula, count: Written => Formula, at: Place => Place }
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
            /// A beam or a missile from a place, by default the holder, to the target or to `at`. By default for 200 ms.
            Bolt {
                effect: Text => Text;
                from: Place => Place, at: Place => Place, color: Written => ColorFormula, duration_ms: Written => Formula
            }
        }
    };
}
