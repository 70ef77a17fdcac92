//! What each rule set says of itself. Every figure in it is read from the rules in force.

use super::{
    blocks::BlocksWords,
    brigades::BrigadesWords,
    words::{counted, listed, those_that_hold},
};
use crate::engine::{
    rules::{Formation, Fortification, Going, RuleSet, Rules},
    umpire::{Piece, View},
};

/// A heading of the help page, and its text.
pub type HelpTopic = (String, String);

pub trait RuleWords {
    fn topics(&self, rules: &Rules) -> Vec<(&'static str, String)>;

    /// How the battle is won: by points, and then in any other way.
    fn winning(&self, view: View) -> [String; 2];

    fn leader_name(&self, command: &str) -> String;

    /// For a unit of that army whose own name this seat does not know.
    fn unknown_unit_name(&self, army: &str) -> String;

    fn leader(&self, rules: &Rules, rating: u8) -> String;

    /// What a unit's quality and state do to it, a sentence each.
    fn notes(&self, rules: &Rules, unit: Piece) -> Vec<String>;

    /// What a unit would gain or lose by that formation.
    fn formation(&self, rules: &Rules, unit: Piece, formation: Formation) -> String;

    /// What it costs to wade a ford, or else to cross rough or steep ground. It reads on from "costs".
    fn cost_of(&self, rules: &Rules, going: Going) -> String;

    /// What ground with that bonus gives its defender. It reads on from "has".
    fn bonus(&self, rules: &Rules, bonus: i8) -> String;

    fn road(&self, rules: &Rules) -> String;

    /// The price of pressing on through a ditch. It reads on from "finish the charge".
    fn pressing_on(&self, rules: &Rules) -> String;

    fn fortification(&self, rules: &Rules, kind: Fortification) -> FortificationWords;
}

/// The parts of a fortification's description that differ between the rule sets. Each reads on from "A defender".
pub struct FortificationWords {
    pub cover: Vec<String>,
    /// What it ignores so many of.
    pub unit_of_harm: &'static str,
    pub stands_firm: &'static str,
}

pub fn words_for(rule_set: RuleSet) -> &'static dyn RuleWords {
    match rule_set {
        RuleSet::Blocks => &BlocksWords,
        RuleSet::Brigades => &BrigadesWords,
    }
}

/// All that a fortification does for its defender.
pub fn protection(view: View, kind: Fortification) -> String {
    let (given, own) =
        (view.rules().fortifications.of(kind), words_for(view.setting().rule_set).fortification(view.rules(), kind));
    let limits = those_that_hold([
        (!given.when_spent, " while it is not spent".to_owned()),
        (!given.against_bombardment, " (but none from fire)".to_owned()),
    ]);
    let ignores = format!(
        "ignores {} in each {}{}",
        counted(given.hits_ignored, own.unit_of_harm),
        given.each.name(),
        limits.concat()
    );
    let more = those_that_hold([
        (!given.has_flanks, "cannot be flanked".to_owned()),
        (given.hits_ignored > 0, ignores),
        (given.ignores_retreat, own.stands_firm.to_owned()),
    ]);
    let flank = if given.has_flanks && given.fails_when_flanked {
        " None of that holds against its flank or rear."
    } else {
        ""
    };
    match &[own.cover, more].concat()[..] {
        [] => "It gives nothing under these rules.".to_owned(),
        parts => format!("A defender {}.{flank}", listed(parts)),
    }
}

/// The rules in a few paragraphs.
pub fn primer(view: View) -> Vec<HelpTopic> {
    let (rules, words) = (view.rules(), words_for(view.setting().rule_set));
    let flags = format!(
        "A flag goes to the army with the nearest unit within {} of it when a turn ends.",
        rules.movement.objective_range
    );
    let winning = ("Winning", format!("{} {flags}", words.winning(view).join(" ")));
    words.topics(rules).into_iter().chain([winning]).map(|(topic, text)| (topic.to_owned(), text)).collect()
}
