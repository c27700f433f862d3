use crate::Entity;
use hitwire_mechanics::{Look, Mechanic, Registered, each_mechanic};
use hitwire_model::{Appearance, Control, Mode, Name, Offer, Tags, Vitals, sort_by};
use hitwire_rules::stats::SharedStats;
use std::sync::Arc;

/// On one entity: of other packs, and of mods. More could not be told apart, and each must be sent whatever it costs.
const MAX_SHOWS: [usize; 2] = [32, 12];

/// What a viewer holds of an entity.
#[derive(Clone)]
pub struct Lasting {
    pub name: Name,
    pub tags: Tags,
    pub vitals: Vitals,
    pub stats: Option<Arc<SharedStats>>,
    pub offer: Option<Arc<Offer>>,
    /// With what is playing in the order of its handles.
    pub look: Look,
}

impl Lasting {
    #[inline(always)]
    pub(crate) fn of(entity: &Entity, vitals: Vitals) -> Self {
        let (name, tags, stats) = (entity.name.clone(), entity.tags.clone(), entity.named_stats.clone());
        Self { name, tags, vitals, stats, offer: entity.offer().cloned(), look: entity.look(vitals.alive) }
    }
}

impl Entity {
    pub fn look(&self, is_alive: bool) -> Look {
        let stats = self.stats();
        let mut look = Look {
            appearance: Appearance {
                scale: stats.scale,
                shape: None,
                evolution: None,
                colors: None,
                prop: None,
                height: 0.0,
                sprite: None,
            },
            control: Control { mode: Mode::Free, target: None, speed_multiplier: stats.speed },
            playing: Vec::new(),
        };
        // Effects go first, as a Digivolution's colours cover theirs.
        let mut spare = MAX_SHOWS;
        self.effects.instances.iter().for_each(|instance| instance.look(&mut look, &mut spare));
        each_mechanic!(|M| M::of(&self.mechanics).look(&mut look));
        if !is_alive {
            look.hold();
        }
        sort_by(&mut look.playing, |a, b| a.handle.cmp(&b.handle));
        look
    }
}
