use hitwire_formats::{Config, reply, snapshot};
use hitwire_model::memory::{require_headroom, require_room_for};
use hitwire_model::roll::{Dice, Seed, hex};
use hitwire_model::*;
use hitwire_sim::{Sim, calls};
use hitwire_state::{Saved, SavedEntity};
use serde::Serialize;

/// One game's combat: health, rolls, timers and forms. A call that is refused changes nothing.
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

impl World {
    /// A world with no entities. `spare_seed` is its seed if the config has none.
    pub fn new(config: &Config, spare_seed: u32) -> Self {
        let seed = config.seed().cloned().unwrap_or(Seed::Number(Number::clamped(spare_seed.into())));
        Self { sim: Sim::new(config.rules().clone(), Dice::new(seed)), config: config.clone() }
    }

    /// Adds an entity.
    #[inline]
    pub fn spawn(&mut self, spec: EntitySpec) -> Result<&Output> {
        require_headroom()?;
        calls::spawn(&mut self.sim, spec).map(|()| self.sim.output())
    }

    /// Changes an entity.
    #[inline]
    pub fn update(&mut self, entity: impl Into<EntityRef>, patch: &EntityPatch) -> Result<&Output> {
        require_headroom()?;
        calls::update(&mut self.sim, &entity.into(), patch).map(|()| self.sim.output())
    }

    /// Sets only its position.
    #[inline]
    pub fn move_to(&mut self, entity: impl Into<EntityRef>, position: Position) -> Result<()> {
        calls::move_to(&mut self.sim, &entity.into(), position)
    }

    /// Removes an entity, if it is there.
    #[inline]
    pub fn despawn(&mut self, entity: impl Into<EntityRef>) -> &Output {
        calls::despawn(&mut self.sim, &entity.into());
        self.sim.output()
    }

    /// Despawns all. Time and rolls go on.
    pub fn clear(&mut self) -> &Output {
        calls::clear(&mut self.sim);
        self.sim.output()
    }

    /// Deals a hit, and all that follows from it.
    #[inline]
    pub fn damage(&mut self, hit: Hit) -> Result<DamageResult<'_>> {
        require_headroom()?;
        calls::damage(&mut self.sim, hit).map(|outcome| DamageResult { output: self.sim.output(), outcome })
    }

    /// Deals one swing at many targets.
    pub fn damage_all(&mut self, hit: AreaHit) -> Result<AreaResult<'_>> {
        require_headroom()?;
        calls::damage_all(&mut self.sim, hit).map(|hits| AreaResult { output: self.sim.output(), hits })
    }

    /// Uses an ability, or says why it cannot be used.
    pub fn use_ability(&mut self, request: &Use) -> Result<UseResult<'_>> {
        require_headroom()?;
        calls::use_ability(&mut self.sim, request)
            .map(|refused| UseResult { output: self.sim.output(), refused })
    }

    /// A stat's value in force, or the fallback for a name that is not declared.
    #[inline]
    pub fn stat(&self, entity: impl Into<EntityRef>, name: &str, fallback: Option<Number>) -> Result<f64> {
        calls::stat(&self.sim, &entity.into(), name, fallback)
    }

    /// What [`Self::damage`] would return now, and why. It changes nothing.
    pub fn explain(&mut self, hit: Hit) -> Result<Explanation<'_>> {
        require_headroom()?;
        let (outcome, steps) = calls::explain(&mut self.sim, hit)?;
        Ok(Explanation { result: DamageResult { output: self.sim.output(), outcome }, steps })
    }

    /// Advances time. A negative `dt_ms` counts as 0.
    #[inline]
    pub fn tick(&mut self, dt_ms: Number) -> Result<TickResult<'_>> {
        require_headroom()?;
        calls::tick(&mut self.sim, dt_ms)
            .map(|pending_ms| TickResult { output: self.sim.output(), pending_ms })
    }

    /// Gives back health and stamina.
    #[inline]
    pub fn heal(&mut self, heal: &Heal) -> Result<&Output> {
        calls::heal(&mut self.sim, heal).map(|()| self.sim.output())
    }

    /// Kills past all protection and every second shape.
    pub fn kill(&mut self, entity: impl Into<EntityRef>) -> Result<&Output> {
        calls::kill(&mut self.sim, &entity.into()).map(|()| self.sim.output())
    }

    /// Starts a new life, for the living or the dead.
    pub fn respawn(&mut self, entity: impl Into<EntityRef>, position: Option<Position>) -> Result<&Output> {
        require_headroom()?;
        calls::respawn(&mut self.sim, &entity.into(), position).map(|()| self.sim.output())
    }

    /// Tells of something that happened in the game.
    #[inline]
    pub fn signal(&mut self, signal: &Signal) -> Result<&Output> {
        require_headroom()?;
        calls::signal(&mut self.sim, signal).map(|()| self.sim.output())
    }

    /// The handle of an entity, if it is there.
    #[inline]
    pub fn find(&self, entity: impl Into<EntityRef>) -> Option<Handle> {
        calls::find(&self.sim, &entity.into())
    }

    /// The handle of the entity in a slot.
    #[inline]
    pub fn in_slot(&self, slot: u32) -> Option<Handle> {
        self.sim.state().entities.in_slot(slot)
    }

    /// The id of an entity that is there, or of one that has left, until its slot is reused.
    pub fn id(&self, entity: Handle) -> Option<&Id> {
        self.sim.state().entities.id(entity)
    }

    /// Every id, in spawn order.
    pub fn ids(&self) -> Vec<&Id> {
        self.sim.state().entities.in_spawn_order().filter_map(|entity| self.id(entity)).collect()
    }

    /// All that the world knows of an entity.
    #[inline]
    pub fn get(&mut self, entity: impl Into<EntityRef>) -> Result<EntityState> {
        calls::get(&mut self.sim, &entity.into())
    }

    /// The present state, for a viewer who joins now.
    pub fn sync(&self) -> Result<FullOutput> {
        require_headroom().map(|()| calls::sync(&self.sim))
    }

    /// What the last call that has an Output gave.
    #[inline]
    pub fn last_output(&self) -> &Output {
        self.sim.output()
    }

    /// Forgets that Output, and frees its memory if that was much.
    pub fn trim(&mut self) {
        self.sim.trim();
    }

    /// What each pack has cost of late, by id.
    pub fn usage(&self) -> Vec<PackUsage> {
        calls::usage(&self.sim)
    }

    /// The sum of the ticks.
    #[inline]
    pub fn time_ms(&self) -> f64 {
        self.sim.state().clock.ms
    }

    /// The config in force.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// What every roll follows from.
    pub fn seed(&self) -> &Seed {
        &self.sim.state().dice.seed
    }

    /// Replaces the config, all or nothing, and ignores its seed.
    pub fn configure(&mut self, config: &Config) -> Result<&Output> {
        calls::configure(&mut self.sim, config.rules().clone())?;
        self.config = config.clone();
        Ok(self.sim.output())
    }

    /// JSON text that holds all of the world. Later releases open it.
    pub fn snapshot(&self) -> Result<String> {
        require_headroom()?;
        snapshot::write(self.sim.state(), &self.config)
    }

    /// Becomes the world of a snapshot, and returns the difference. With `config`: as if
    /// [`Self::configure`] followed at once.
    pub fn restore(&mut self, snapshot: &str, config: Option<&Config>) -> Result<&Output> {
        // For the entities, which take more room than their text.
        require_room_for(snapshot.len().saturating_add(snapshot.len() / 2))?;
        let (saved, saved_config) = snapshot::read(snapshot, &self.config)?;
        let next_rules = config.map(|config| config.rules().clone());
        calls::restore(&mut self.sim, &saved, saved_config.rules().clone(), next_rules)?;
        self.config = config.cloned().unwrap_or(saved_config);
        Ok(self.sim.output())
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
        calls::restore(&mut self.sim, saved, config.rules().clone(), None)?;
        self.config = config.clone();
        Ok(self.sim.output())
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
        Checkpoint { saved: self.sim.state().save(room), config: self.config.clone() }
    }

    pub(crate) fn json<T: Serialize + ?Sized>(&self, reply: &T) -> String {
        reply::write(reply, &self.sim.state().entities)
    }

    pub(crate) fn sync_json(&self) -> Result<String> {
        reply::write_large(&self.sync()?, &self.sim.state().entities)
    }
}
