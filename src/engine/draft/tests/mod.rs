//! Editing a scenario, quick battles, and recording a lesson.

mod drafts;
mod quick_battles;
mod recording;
