//! A house rule names only the figures that it changes.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;

/// Something that a house rule can change.
pub trait Figure {
    type Patch: DeserializeOwned + Clone;

    fn apply(&mut self, patch: Self::Patch);
}

/// Declares a group of figures, and its twin in which every field is optional.
macro_rules! figures {
    ($(#[$meta:meta])* $name:ident / $patch:ident { $($(#[$field_meta:meta])* $field:ident: $type:ty,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            $($(#[$field_meta])* pub $field: $type,)*
        }

        #[derive(Clone, Default, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct $patch {
            $($field: Option<<$type as $crate::rules::patch::Figure>::Patch>,)*
        }

        impl $crate::rules::patch::Figure for $name {
            type Patch = $patch;

            fn apply(&mut self, patch: $patch) {
                $(if let Some(change) = patch.$field {
                    $crate::rules::patch::Figure::apply(&mut self.$field, change);
                })*
            }
        }
    };
}

/// Declares figures that a patch replaces whole.
macro_rules! plain_figures {
    ($($type:ty),*) => {
        $(impl $crate::rules::patch::Figure for $type {
            type Patch = Self;

            fn apply(&mut self, patch: Self) {
                *self = patch;
            }
        })*
    };
}

pub(super) use {figures, plain_figures};

plain_figures!(bool, u8, i8, u16, f64);

/// A table is patched row by row.
impl<Row: DeserializeOwned + Clone> Figure for BTreeMap<u8, Row> {
    type Patch = Self;

    fn apply(&mut self, patch: Self) {
        self.extend(patch);
    }
}
