//! All that Vedette asks of the computer that it runs on. Nothing else touches a file, a thread or a clock, so another
//! platform need only replace these modules.

pub mod background;
#[cfg(feature = "gui")]
pub mod signals;
pub mod storage;
pub mod time;
