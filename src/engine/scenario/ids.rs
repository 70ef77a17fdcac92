//! Stable names for things, the same in every seat's world and in every save.

use serde::{Deserialize, Serialize};

/// An id is stored with its kind, as `Piece(3)`, so that a save can be checked for ones that name nothing.
macro_rules! id {
    ($(#[$meta:meta])* $name:ident, $tag:ident, $stored:literal) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(from = $stored, into = $stored)]
        pub struct $name(u16);

        #[derive(Serialize, Deserialize)]
        enum $tag {
            $tag(u16),
        }

        impl From<$tag> for $name {
            fn from($tag::$tag(index): $tag) -> Self {
                Self(index)
            }
        }

        impl From<$name> for $tag {
            fn from(id: $name) -> Self {
                Self::$tag(id.0)
            }
        }

        impl $name {
            /// The scenario's limits keep every list well short of overflowing this.
            pub fn new(index: usize) -> Self {
                Self(index as u16)
            }

            pub fn index(self) -> usize {
                self.0.into()
            }
        }
    };
}

id! {
    /// A unit or an HQ. Ids follow what anyone can see, the turn and place of arrival, and not
    /// the scenario's list, so a blank block's id gives nothing away.
    PieceId, Piece, "Piece"
}
id!(MarkerId, Marker, "Marker");
id!(CommandId, Command, "Command");

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AreaId(pub usize);

/// One of the two armies, in the scenario's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Army {
    First,
    Second,
}

impl Army {
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    pub fn enemy(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

impl<T> std::ops::Index<Army> for [T; 2] {
    type Output = T;

    fn index(&self, army: Army) -> &T {
        &self[army as usize]
    }
}

impl<T> std::ops::IndexMut<Army> for [T; 2] {
    fn index_mut(&mut self, army: Army) -> &mut T {
        &mut self[army as usize]
    }
}
