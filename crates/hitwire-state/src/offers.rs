use hitwire_model::{Name, Offer};
use std::sync::Arc;

/// The most choices in an offer.
pub const MAX_CHOICES: usize = 64;
/// The most offers that an entity has yet to answer.
pub const MAX_WAITING: usize = 1024;

/// The offers that an entity has yet to answer.
#[derive(Clone, Default)]
pub struct Offers {
    /// Each one's pool and its most choices, oldest first.
    pub queue: Vec<(Name, usize)>,
    /// What has been drawn for the first. It outlasts a change of mods, so that none is a way to draw again.
    pub drawn: Vec<Name>,
    /// Those of them that are loaded and not suspended, if any are.
    pub open: Option<Arc<Offer>>,
    /// The rolls that all of its offers have spent.
    pub rolls: u64,
}
