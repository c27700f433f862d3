use hitwire_mechanics::Chain;
use hitwire_rules::program::{Effect, Standing};

/// Stands for no pack: the game, or a pack that is no longer there.
pub const NOBODY: u16 = u16::MAX;

/// Whose work it is, and who answers for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Account {
    /// The pack whose rule runs.
    pub pack: u16,
    /// That pack; or for the game's own, the last mod that led to the work.
    pub payer: u16,
    /// The first mod that led to the work, which pays for an ordinary answer in the payer's place.
    pub cause: u16,
}

impl Account {
    pub(super) const CLOSED: Self = Self { pack: NOBODY, payer: NOBODY, cause: NOBODY };

    /// `giver` is the mod that gave the instance, if any did.
    #[inline]
    pub fn new(effect: &Effect, giver: Option<u16>, chain: Chain) -> Self {
        let pack = effect.pack as u16;
        let payer =
            if effect.standing == Standing::Own { chain.author.or(giver).unwrap_or(pack) } else { pack };
        Self { pack, payer, cause: chain.cause.or(giver).unwrap_or(payer) }
    }
}
