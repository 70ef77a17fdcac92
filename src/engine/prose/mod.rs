//! The game in words. Everything here reads one seat's view, so it can say only what that seat knows.

mod blocks;
mod briefing;
mod brigades;
mod captions;
mod clauses;
mod condition;
mod deeds;
mod explain;
mod flaw;
mod log;
mod names;
mod odds;
mod outcome;
mod overruling;
mod record;
mod reference;
pub mod report;
mod rule_words;
mod step;
mod terrain;
mod words;

pub use blocks::rounds::{fate, hit};
pub use briefing::{
    arrivals, counted_in, how_it_is_won, joint_attack, maneuver_rolls, near_to_breaking, score, strength, threats,
    unused_chance,
};
pub use brigades::rolls::{BrigadesRoll, allowance, effect, fire_points, multipliers};
pub use captions::{CaptionWriter, Subject};
pub use clauses::{
    clause, contradictions, effect_label, figure_changes, figure_name, house_rules, idle_parts, moment, rule_sheet,
    sentences, sentences_alone, spaced, subjects_of,
};
pub use condition::{harm, standing};
pub use explain::{Explanation, explain_ground, explain_piece, explain_sidestep};
pub use flaw::{flaw, flaws};
pub use log::{LogLine, RolledDie};
pub use names::{abbreviated, chit, piece, piece_among, seating, short_name, the_piece, time_of_day};
pub use odds::{Chances, SideOfAFight, defences_under_fire, uncounted};
pub use outcome::{headline, reason};
pub use record::LoggedKnowledge;
pub use reference::{ReferenceTable, reference_tables};
pub use rule_words::{primer, words_for};
pub use step::step;
pub use terrain::{effects, find, marker_place};
pub use words::{capitalised, counted, listed, modifier, multiple, number_of, percent, signed};

#[cfg(test)]
mod tests;
