//! The list of the built-in mechanics, and all that follows from it.

use crate::hooks::Mechanic;
use hitwire_model::read::Read;
use serde::Serialize;
use std::sync::Arc;

/// Gives a macro every mechanic, in the order in which a snapshot holds them.
#[macro_export]
macro_rules! with_mechanics {
    ($($receiver:ident)::+ $(, $($more:tt)*)?) => {
        $($receiver)::+! {
            $($($more)*)?
            black_flash: $crate::black_flash::BlackFlash,
            digivolution: $crate::digivolution::Digivolution,
            disguise: $crate::disguise::Disguise,
            shape_changer: $crate::shape_changer::ShapeChanger,
        }
    };
}

/// Runs a block for each mechanic, the early ones first, with `$M` as its type.
#[macro_export]
macro_rules! each_mechanic {
    (|$M:ident| $body:expr) => { $crate::with_mechanics!($crate::each_mechanic, @ $M { $body }) };
    (@ $M:ident $body:block $($field:ident: $type:ty,)*) => {{
        $(if <$type as $crate::Mechanic>::IS_EARLY { type $M = $type; $body })*
        $(if !<$type as $crate::Mechanic>::IS_EARLY { type $M = $type; $body })*
    }};
}

/// Where a mechanic's parts are, among those of all.
pub trait Registered: Mechanic {
    /// Its place in a set of mechanics.
    const BIT: u8;
    fn of(states: &States) -> &Self;
    fn of_mut(states: &mut States) -> &mut Self;
    fn counters(counters: &Counters) -> &Self::Counters;
    fn counters_mut(counters: &mut Counters) -> &mut Self::Counters;
    fn notes(notes: &mut Notes) -> &mut Self::Notes;
    fn settings(settings: &AllSettings) -> Option<&Arc<Self::Settings>>;
}

macro_rules! register {
    ($($field:ident: $type:ty,)*) => {
        /// An entity's state in every mechanic.
        #[derive(Clone, Default)]
        pub struct States { $(pub $field: $type,)* }

        #[derive(Clone, Default)]
        pub struct Counters { $(pub $field: <$type as Mechanic>::Counters,)* }

        #[derive(Default)]
        pub struct Notes { $($field: <$type as Mechanic>::Notes,)* }

        /// The settings of those that are on.
        #[derive(Clone, Default, Serialize)]
        #[serde(rename_all = "camelCase")]
        pub struct AllSettings { $(pub $field: Option<Arc<<$type as Mechanic>::Settings>>,)* }

        /// One object in a snapshot, with the keys of every mechanic.
        #[derive(Serialize, Read)]
        pub struct Records($(pub <$type as Mechanic>::Record,)*);

        #[allow(non_camel_case_types)]
        enum Place { $($field,)* }

        $(impl Registered for $type {
            const BIT: u8 = 1 << Place::$field as u8;
            #[inline]
            fn of(states: &States) -> &Self { &states.$field }
            #[inline]
            fn of_mut(states: &mut States) -> &mut Self { &mut states.$field }
            #[inline]
            fn counters(counters: &Counters) -> &Self::Counters { &counters.$field }
            #[inline]
            fn counters_mut(counters: &mut Counters) -> &mut Self::Counters { &mut counters.$field }
            #[inline]
            fn notes(notes: &mut Notes) -> &mut Self::Notes { &mut notes.$field }
            #[inline]
            fn settings(settings: &AllSettings) -> Option<&Arc<Self::Settings>> { settings.$field.as_ref() }
        })*
    };
}

with_mechanics!(register);
