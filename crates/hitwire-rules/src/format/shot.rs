use super::Written;
use super::action::Place;
use hitwire_model::TextOr;
use hitwire_model::read::Read;
#[cfg(feature = "schema")]
use hitwire_model::schema::Either;
use serde::Serialize;

/// How a shot moves and whom it touches. Its numbers are read at launch.
#[derive(Serialize, Read)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "ShotSettings"))]
pub struct Shot {
    /// Distance a second. By default 0, which is a zone.
    pub speed: Option<Written>,
    /// That of a disc, or half the width of a beam. With `arc` and no `length`, how far the cone reaches.
    pub radius: Option<Written>,
    /// Makes it a beam, which starts at the shot.
    pub length: Option<Written>,
    /// Makes it a cone of this many degrees.
    pub arc: Option<Written>,
    /// Touches before it ends: by default 1, and 0 is no limit.
    pub hits: Option<Written>,
    /// Seconds before it touches the same entity again. By default, never.
    pub rehit: Option<Written>,
    /// Degrees a second toward the party that it was launched toward, or else the nearest that it could touch.
    pub seek: Option<Written>,
    /// Degrees a second, regardless.
    pub turn: Option<Written>,
    /// Keeps it this far from its shooter, circling by `turn`. 0 follows the shooter.
    pub orbit: Option<Written>,
    /// Whom it touches, as `it`. By default, "!it.ally". It never touches its shooter.
    pub r#if: Option<Written>,
    /// By default, "stop".
    pub walls: Option<AtWall>,
}

/// What a shot does at a wall.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Read)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(rename_all = "camelCase")]
pub enum AtWall {
    #[default]
    Stop,
    Bounce,
    Pass,
}

/// A place, or the first that a search finds.
#[derive(Serialize, Read)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(transparent)]
pub struct Toward(
    #[cfg_attr(feature = "schema", schemars(with = "Either<Place, super::Near>"))]
    pub  TextOr<Box<PlaceOrSearch>>,
);

/// The keys of both, as only they tell one from the other.
#[derive(Serialize, Read)]
pub struct PlaceOrSearch {
    pub x: Option<Written>,
    pub y: Option<Written>,
    pub z: Option<Written>,
    pub near: Option<Written>,
    pub r#if: Option<Written>,
    pub limit: Option<Written>,
    pub around: Option<Place>,
    pub sort: Option<Written>,
    pub dead: Option<bool>,
}
