use hitwire_formats::snapshot::Opened;
use hitwire_formats::{Config, reply, snapshot};
use hitwire_model::memory::{require_headroom, require_room_for};
use hitwire_model::roll::{Dice, Seed, hex};
use hitwire_model::{Code, Error, Number, Output, RestoreResult, Result};
use hitwire_sim::Sim;
use hitwire_state::{Saved, SavedEntity};
use serde::Serialize;
use std::ops::{Deref, DerefMut};

/// One game's combat: health, rolls, timers and forms. A call that is refused changes nothing.
///
/// The calls of play are those of its [`Sim`]. It adds those that need its config, or text.
#[derive(Clone)]
pub struct World {
    sim: Sim,
    config: Config,
}

/// A world's state and config at one moment, to [rewind](World::rewind) to.
#[derive(Clone)]
pub struct Checkpoint {
    saved: Saved,
    config: Config,
}

const _: () = {
    const fn can_be_sent<T: Send>() {}
    can_be_sent::<(World, Checkpoint)>();
};

impl Deref for World {
    type Target = Sim;

    #[inline]
    fn deref(&self) -> &Sim {
        &self.sim
    }
}

impl DerefMut for World {
    #[inline]
    fn deref_mut(&mut self) -> &mut Sim {
        &mut self.sim
    }
}

impl World {
    /// A world with no entities. `spare_seed` is its seed if the config has none.
    pub fn new(config: &Config, spare_seed: u32) -> Self {
        let seed = config.seed().cloned().unwrap_or(Seed::Number(Number::clamped(spare_seed.into())));
        Self { sim: Sim::new(config.rules().clone(), Dice::new(seed)), config: config.clone() }
    }

    /// The config in force.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// Replaces the config, and ignores its seed.
    pub fn configure(&mut self, config: &Config) -> Result<&Output> {
        require_headroom()?;
        self.sim.set_rules(config.rules().clone());
        self.config = config.clone();
        Ok(self.last_output())
    }

    /// JSON text that holds all of the world. Later releases open it.
    pub fn snapshot(&self) -> Result<String> {
        require_headroom()?;
        snapshot::write(self.sim.state(), &self.config, None)
    }

    /// The same, but it only names the packs, and so needs a config to open. It holds their effects as dormant.
    pub fn snapshot_without_packs(&self) -> Result<String> {
        require_headroom()?;
        let (mut bare, Checkpoint { saved, config }) =
            (Self::new(&self.config.without_packs(), 0), self.save(Vec::new()));
        bare.sim.load(&saved, config.rules(), bare.config.rules());
        snapshot::write(bare.state(), &bare.config, Some((self.sim.state(), &self.config)))
    }

    /// Becomes the world of a snapshot, and returns the difference. With `config`, or under one that is pinned: as if
    /// [`Self::configure`] followed at once.
    pub fn restore(&mut self, snapshot: &str, config: Option<&Config>) -> Result<RestoreResult<'_>> {
        // For the entities, which take more room than their text.
        require_room_for(snapshot.len().saturating_add(snapshot.len() / 2))?;
        let next = config.or(Some(&self.config).filter(|own| own.is_pinned())).cloned();
        let Opened { saved, config, left_out } =
            snapshot::read(snapshot, next.as_ref().unwrap_or(&self.config))?;
        if left_out.is_some() && next.is_none() {
            let predicate =
                "is missing, but this snapshot leaves its packs out; pass the config to play it with";
            return Err(Error::new(Code::InvalidInput, "config", predicate.into()));
        }
        let missing = next.as_ref().map(|next| {
            let mut ids = left_out
                .unwrap_or_else(|| config.rules().library.packs.iter().map(|pack| pack.id.clone()).collect());
            ids.retain(|id| next.rules().library.pack_named(id).is_none());
            ids
        });
        self.config = next.unwrap_or_else(|| config.clone());
        self.sim.load(&saved, config.rules(), self.config.rules());
        Ok(RestoreResult { output: self.last_output(), missing })
    }

    /// Keeps the present state and config in memory.
    pub fn checkpoint(&self) -> Result<Checkpoint> {
        require_headroom().map(|()| self.save(Vec::new()))
    }

    /// The same, in the place and the memory of an old checkpoint.
    pub fn checkpoint_into(&self, old: &mut Checkpoint) -> Result<()> {
        require_headroom().map(|()| *old = self.save(std::mem::take(&mut old.saved.entities)))
    }

    /// [`Self::restore`] without the text.
    pub fn rewind(&mut self, Checkpoint { saved, config }: &Checkpoint) -> Result<&Output> {
        require_headroom()?;
        if !self.config.is_pinned() {
            self.config = config.clone();
        }
        self.sim.load(saved, config.rules(), self.config.rules());
        Ok(self.last_output())
    }

    /// Equal when the gameplay state and the gameplay settings are equal.
    pub fn hash(&self) -> String {
        hex(snapshot::hash(self.sim.state(), &self.config))
    }

    /// Covers the gameplay settings and the rules version, without the seed.
    pub fn config_hash(&self) -> String {
        hex(self.config.hash())
    }

    fn save(&self, room: Vec<SavedEntity>) -> Checkpoint {
        Checkpoint {
            saved: self.sim.state().save(&self.config.rules().library, room),
            config: self.config.clone(),
        }
    }

    pub(crate) fn json<T: Serialize + ?Sized>(&self, reply: &T) -> String {
        reply::write(reply, &self.sim.state().entities)
    }

    pub(crate) fn sync_json(&self) -> Result<String> {
        reply::write_large(&self.sync()?, &self.sim.state().entities)
    }
}
