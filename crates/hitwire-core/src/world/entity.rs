use crate::api::{Role, Vitals};
use crate::mechanics::Mechanics;
use crate::packs::Effects;
use crate::time::Time;
use crate::values::{Id, Name, Names, Position, positive, saturate};

/// An entity's numbers with every multiplier. They are always derived again from its bases, and
/// never saved, so no multiplier can apply twice.
#[derive(Clone, Copy)]
pub(crate) struct Stats {
    pub max_health: f64,
    pub scale: f64,
    pub speed: f64,
    pub damage: f64,
    pub healing: f64,
    pub protected: bool,
}

/// In this order, so that all that a plain hit or a move reads lies in its first cache lines.
#[derive(Clone)]
#[repr(C)]
pub(crate) struct Entity {
    pub position: Position,
    /// 0 marks a vacant slot.
    pub life: u64,
    /// It is alive exactly while this is above 0.
    pub health: f64,
    pub role: Role,
    pub host_protected: bool,
    pub effects: Effects,
    pub stats: Stats,
    pub mechanics: Mechanics,
    pub id: Id,
    /// Its first life, which is its place in spawn order.
    pub order: u64,
    pub kind: Option<Name>,
    /// `None` when it is the role.
    team: Option<Name>,
    pub name: Name,
    pub tags: Names,
    pub stamina: f64,
    pub max_stamina: f64,
    pub base_max_health: f64,
    pub base_scale: f64,
}

impl Entity {
    pub fn new(id: Id, role: Role, life: u64) -> Self {
        Self {
            name: id.to_name(),
            id,
            life,
            order: life,
            role,
            kind: None,
            team: None,
            tags: Names::default(),
            position: Position::default(),
            health: 1.0,
            stamina: 0.0,
            max_stamina: 0.0,
            base_max_health: 1.0,
            base_scale: 1.0,
            host_protected: false,
            stats: Stats {
                max_health: 1.0,
                scale: 1.0,
                speed: 1.0,
                damage: 1.0,
                healing: 1.0,
                protected: false,
            },
            mechanics: Mechanics::default(),
            effects: Effects::default(),
        }
    }

    #[inline(always)]
    pub fn is_present(&self) -> bool {
        self.life != 0
    }

    #[inline(always)]
    pub fn is_alive(&self) -> bool {
        self.health > 0.0
    }

    pub fn team(&self) -> &str {
        self.team.as_deref().unwrap_or(self.role.name())
    }

    /// Its team, unless that is its role.
    pub fn own_team(&self) -> Option<Name> {
        self.team.clone()
    }

    pub fn set_team(&mut self, team: Option<Name>) {
        self.team = team.filter(|team| **team != *self.role.name());
    }

    pub fn vitals(&self) -> Vitals {
        let Self { health, stamina, max_stamina, .. } = *self;
        Vitals { alive: self.is_alive(), health, max_health: self.stats.max_health, stamina, max_stamina }
    }

    /// Derives its stats again, as base × form × evolution × pack modifiers, and clamps its health.
    pub fn restat(&mut self) {
        let mut stats = Stats {
            max_health: self.base_max_health,
            scale: self.base_scale,
            speed: 1.0,
            damage: 1.0,
            healing: 1.0,
            protected: self.host_protected,
        };
        self.mechanics.shape_stats(&mut stats);
        stats.max_health = positive(stats.max_health);
        stats.scale = saturate(stats.scale);
        self.effects.shape_stats(&mut stats);
        self.stats = stats;
        self.health = self.health.min(stats.max_health);
    }

    /// When its next timer is due.
    pub fn next_timer(&self) -> Time {
        if self.is_present() {
            self.mechanics.next_timer().min(self.effects.next_timer())
        } else {
            Time::NEVER
        }
    }
}
