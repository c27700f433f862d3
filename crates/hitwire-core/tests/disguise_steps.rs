//! The core skips a mimic's plain steps. This plays random scripts against a model that takes them all.

mod support;
use support::*;

/// The step table, line by line, for a mimic whose home is the origin.
#[derive(Default)]
struct Model {
    frame: i64,
    countdown: i64,
    is_hidden: bool,
    mode: &'static str,
    is_in_range: bool,
    is_far: bool,
    is_at_ledge: bool,
    /// Its kind, and the frame at which it ends.
    stun: Option<(&'static str, i64)>,
    gestures: Vec<(&'static str, i64)>,
}

impl Model {
    fn step(&mut self) {
        self.frame += 1;
        self.stun.take_if(|(_, until)| *until <= self.frame);
        (self.mode, self.is_hidden) = ("hold", false);
        match (self.stun, self.countdown) {
            (Some(("freeze", _)), _) => self.countdown = 120,
            (Some(_), _) => {}
            (_, countdown) if self.is_in_range => {
                self.gesture_if(countdown < 120, "spin");
                (self.countdown, self.mode) = (120, "free");
            }
            (_, 1..=19) if self.is_far => self.mode = if self.is_at_ledge { "hold" } else { "walk" },
            (_, 1..) => {
                self.countdown -= 1;
                self.gesture_if([80, 40].contains(&self.countdown), "flip");
                self.is_hidden = self.countdown == 0;
            }
            (_, countdown) => {
                self.gesture_if(countdown == 0, "spin");
                (self.countdown, self.is_hidden) = (-1, true);
            }
        }
    }

    fn gesture_if(&mut self, is_due: bool, gesture: &'static str) {
        self.gestures.extend(is_due.then_some((gesture, self.frame)));
    }
}

fn meddle(game: &mut Game, model: &mut Model, below: &mut impl FnMut(u64) -> i64) {
    match below(8) {
        0..=2 => {
            model.is_in_range = below(3) == 0;
            game.run("move", json!({"id": "hero", "x": if model.is_in_range { 0 } else { 99 }, "y": 0}));
        }
        3 => {
            model.is_far = !model.is_far;
            game.run("move", json!({"id": "mimic", "x": if model.is_far { 3 } else { 0 }, "y": 0}));
        }
        4 => {
            model.is_at_ledge = !model.is_at_ledge;
            game.run("update", json!({"id": "mimic", "disguise": {"groundAhead": !model.is_at_ledge}}));
        }
        5 => {
            let (kind, frames) = (if below(3) == 0 { "freeze" } else { "dizzy" }, 1 + below(40));
            if kind == "freeze" || !matches!(model.stun, Some(("freeze", _))) {
                model.stun = Some((kind, model.frame + frames));
            }
            game.signal(json!({"type": kind, "entity": "mimic", "durationMs": frames as f64 * FRAME_MS}));
        }
        _ => {}
    }
}

#[test]
fn skipping_steps_gives_what_taking_every_step_gives() {
    let mut state = 1_u64;
    let mut below = |bound: u64| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        ((state >> 33) % bound) as i64
    };
    let mut game = Game::new(json!({}));
    game.spawn(json!({"id": "hero", "role": "player", "maxHealth": 1, "position": {"x": 99, "y": 0}}));
    game.spawn(json!({"id": "mimic", "maxHealth": 1, "disguise": {"prop": "Chest", "radius": 5}}));
    let mut model = Model { countdown: -1, ..Model::default() };
    for _ in 0..3000 {
        meddle(&mut game, &mut model, &mut below);
        let frames = 1 + below(50);
        (0..frames).for_each(|_| model.step());
        let output = game.tick(frames as f64 * FRAME_MS);

        let mut gestures = output["directives"].as_array().unwrap().clone();
        gestures.retain(|directive| directive["type"] == "spin" || directive["type"] == "flip");
        let expected = model
            .gestures
            .drain(..)
            .map(|(kind, frame)| json!({"type": kind, "timeMs": frame as f64 * FRAME_MS}));
        assert_like(&gestures.into(), expected.collect());
        // A query brings the countdown up to date, so most rounds go without one.
        if below(3) == 0 {
            assert_like(
                &game.get("mimic"),
                json!({"control": {"mode": model.mode},
                "disguise": {"countdown": model.countdown, "disguised": model.is_hidden}}),
            );
        }
    }
}
