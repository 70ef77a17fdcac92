//! Games and drafts on disk, and opening any file that the program can be given.

mod autosave;
mod belongings;
mod folders;
mod game;
mod housekeeping;
mod manuscript;
mod migration;
mod open;
mod rule_book;
mod spare;
#[cfg(test)]
pub mod tests;
mod timing;

pub use autosave::{Autosave, AutosaveError};
pub use folders::{Folders, StoredFile};
pub use game::Game;
pub use manuscript::{EditedScenario, OverwriteWarning};
pub use open::{Document, LoadedScenario, every_scenario, locate};
pub use rule_book::RuleBook;
pub use spare::RecoverableWork;
