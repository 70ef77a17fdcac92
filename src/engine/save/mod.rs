//! Games and drafts on disk, and opening any file that the program can be given.

mod attachments;
mod autosave;
mod edited;
mod folders;
mod game;
mod housekeeping;
mod migration;
mod open;
mod parcel;
mod recovery;
mod redaction;
mod rule_book;
#[cfg(test)]
pub mod tests;
mod timing;

pub use autosave::{Autosave, AutosaveError};
pub use edited::{EditedScenario, OverwriteWarning};
pub use folders::{Folders, StoredFile};
pub use game::Game;
pub use open::{Document, LoadedScenario, every_scenario, locate};
pub use parcel::{Parcel, Unpacked};
pub use recovery::RecoverableWork;
pub use rule_book::RuleBook;
