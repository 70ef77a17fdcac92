//! All that Vedette asks of the computer that it runs on. Nothing else touches a file, a thread or a clock, and each of
//! these modules has one side for the desktop and one for a browser.

pub mod background;
#[cfg(target_family = "wasm")]
pub mod browser;
pub mod memo;
pub mod places;
#[cfg(not(target_family = "wasm"))]
pub mod signals;
pub mod storage;
pub mod time;

pub const IS_A_BROWSER: bool = cfg!(target_family = "wasm");
