//! The typed API, which no argument can corrupt.

use hitwire_core::*;

/// A player and an enemy, in a world that rolls.
fn duel() -> Result<World> {
    let config = Config::from_json(r#"{"blackFlash": {"chancePercent": 50, "damageMultiplier": 2}}"#)?;
    let mut world = World::new(&config, 7);
    world.spawn(EntitySpec { role: Role::Player, ..plain("hero")? })?;
    world.spawn(EntitySpec { role: Role::Enemy, ..plain("ogre")? })?;
    Ok(world)
}

fn plain(id: &str) -> Result<EntitySpec> {
    Ok(EntitySpec::new(Id::text(id)?, Positive::new(1e6)?))
}

/// What each of some blows deals.
fn fight(world: &mut World) -> Result<Vec<f64>> {
    let blow = Hit::new(Id::text("ogre")?, Amount::one()).by(Id::text("hero")?);
    let turn = |_| {
        world.tick(Number::new(16.7)?)?;
        Ok(world.damage(blow.clone())?.outcome.dealt)
    };
    (0..40).map(turn).collect()
}

fn assert_names_nobody(world: &mut World, handle: Handle) -> Result<()> {
    let (before, one) = (world.snapshot()?, Amount::one());
    let refusals = [
        world.damage(Hit::new(handle, one)).err(),
        world.explain(Hit::new(handle, one)).err(),
        world
            .heal(&Heal {
                target: handle.into(),
                health: one,
                stamina: one,
                source: Nullable(None),
                tags: None,
            })
            .err(),
        world.update(handle, &EntityPatch { protected: Some(true), ..EntityPatch::default() }).err(),
        world.move_to(handle, Position::new(1.0, 2.0, 3.0)?).err(),
        world.signal(&Signal::Freeze { entity: handle.into(), duration_ms: Milliseconds::new(9.0)? }).err(),
        world.kill(handle).err(),
        world.respawn(handle, None).err(),
        world.get(handle).err(),
    ];
    assert_eq!(refusals.map(|error| error.map(|error| error.code())), [Some(Code::UnknownEntity); 9]);
    assert_eq!(world.despawn(handle).count(), 0);
    assert_eq!(world.find(handle), None, "{handle:?}");
    assert_eq!(world.snapshot()?, before);

    let result = world.damage(Hit::new(Id::text("hero")?, one).by(handle))?;
    assert!(matches!(result.output.events[..], [Event::Damaged { source: None, .. }]));
    Ok(())
}

#[test]
fn a_stale_handle_names_nobody_even_once_its_slot_is_reused() -> Result<()> {
    let mut world = duel()?;
    let ogre = world.find(Id::text("ogre")?).unwrap();
    world.despawn(ogre);
    assert_names_nobody(&mut world, ogre)?;
    world.spawn(plain("ogre")?)?;
    assert_eq!(world.find(Id::text("ogre")?).unwrap().slot, ogre.slot);
    assert_names_nobody(&mut world, ogre)
}

#[test]
fn a_handle_from_a_future_that_was_rewound_names_nobody() -> Result<()> {
    let mut world = duel()?;
    let checkpoint = world.checkpoint()?;
    world.spawn(plain("imp")?)?;
    let imp = world.find(Id::text("imp")?).unwrap();
    world.rewind(&checkpoint)?;
    world.spawn(plain("bat")?)?;
    assert_names_nobody(&mut world, imp)
}

#[test]
fn a_forged_handle_names_nobody() -> Result<()> {
    let mut world = duel()?;
    let hero = world.find(Id::text("hero")?).unwrap();
    world.despawn(Id::text("ogre")?);
    for slot in [0, 1, 2, u32::MAX] {
        for generation in [0, 1, 2, 3, u32::MAX] {
            let handle = Handle { slot, generation };
            if handle != hero {
                assert_names_nobody(&mut world, handle)?;
            }
        }
    }
    Ok(())
}

#[test]
fn no_argument_can_hold_nan_or_an_infinity() {
    for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, f64::MAX] {
        let refusals = [
            Number::new(bad).err(),
            Amount::new(bad).err(),
            Positive::new(bad).err(),
            Health::new(bad).err(),
            Milliseconds::new(bad).err(),
            Position::new(0.0, 0.0, bad).err(),
            Id::number(bad).err(),
        ];
        assert_eq!(refusals.map(|error| error.map(|error| error.code())), [Some(Code::InvalidInput); 7]);
        assert!(Number::new(Number::clamped(bad).get()).is_ok());
        assert!(Positive::new(Positive::clamped(bad).get()).is_ok());
    }
}

#[test]
fn a_clone_has_the_same_future_and_shares_no_state() -> Result<()> {
    let mut world = duel()?;
    fight(&mut world)?;
    let (mut clone, before) = (world.clone(), world.hash());
    let dealt = fight(&mut world)?;
    assert!(dealt.contains(&1.0) && dealt.contains(&2.0), "the rolls went one way: {dealt:?}");
    assert_eq!(clone.hash(), before);
    assert_eq!(fight(&mut clone)?, dealt);
    assert_eq!(clone.snapshot()?, world.snapshot()?);
    Ok(())
}

#[test]
fn a_world_and_its_checkpoint_move_to_another_thread() -> Result<()> {
    let mut world = duel()?;
    let checkpoint = world.checkpoint()?;
    let dealt = fight(&mut world)?;
    let elsewhere = std::thread::spawn(move || {
        world.rewind(&checkpoint)?;
        fight(&mut world)
    });
    assert_eq!(elsewhere.join().unwrap()?, dealt);
    Ok(())
}
