//! Games on disk, and opening any file that the program can be given.

mod atomic;
mod folders;
mod game;
mod open;
mod timing;

pub use atomic::{Staged, folder_of, write_atomically};
pub use folders::{Folders, SavedGame};
pub use game::{Game, Seating};
pub use open::{Document, Unplayed, locate};
