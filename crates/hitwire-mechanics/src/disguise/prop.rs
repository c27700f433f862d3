//! The transforms that the known props have by default.

use hitwire_model::{Number, Prop, PropSpec, TextOr, Vec3};

pub(super) fn of(spec: TextOr<PropSpec>) -> Prop {
    let spec = match spec {
        TextOr::Text(name) => PropSpec { name, scale: None, offset: None, rotation: None },
        TextOr::Object(spec) => spec,
    };
    let [scale, offset, rotation] = match &*spec.name {
        "Cactus" => [[70.0, 25.0, 70.0], [0.0; 3], [0.0; 3]],
        "Mushroom" => [[20.0, 15.0, 25.0], [0.0; 3], [0.0; 3]],
        "CursedSkull" => [[0.5; 3], [0.0, 0.0, -0.5], [-90.0, 0.0, 0.0]],
        "Plumpling" => [[0.2; 3], [0.0; 3], [-90.0, 0.0, 180.0]],
        _ => [[1.0; 3], [0.0; 3], [0.0; 3]],
    };
    let or = |given: Option<Vec3>, axes: [f64; 3]| {
        let [x, y, z] = axes.map(Number::clamped);
        given.unwrap_or(Vec3 { x, y, z })
    };
    Prop {
        name: spec.name,
        scale: or(spec.scale, scale),
        offset: or(spec.offset, offset),
        rotation: or(spec.rotation, rotation),
    }
}
