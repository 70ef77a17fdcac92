//! The clocks. Those of `std` panic in a browser.

pub use web_time::{Instant, SystemTime};
