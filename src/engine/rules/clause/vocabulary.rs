//! The words of clauses as data: for checking a file, for the lab's menus, and for making clauses at random.

use super::{CombatResult, Effect, Keep, NewState, When};
use crate::engine::rules::{Inches, Quality, RuleSet};

/// One field of [`Tests`](super::Tests).
pub struct TestWord {
    pub field: &'static str,
    /// What a menu calls it.
    pub label: &'static str,
    pub takes: Takes,
}

/// What a test is given.
#[derive(Clone, Copy, PartialEq)]
pub enum Takes {
    Words(&'static [&'static str]),
    Names,
    Flag,
    /// A number, which starts as this.
    Count(u8),
    Length,
    Faces,
    TwoFaces,
    Neighbours,
    Group,
    Groups,
}

/// Whom a group of tests is about.
#[derive(Clone, Copy, PartialEq)]
pub enum Tested {
    Unit,
    /// The unit, within `not` or `any`.
    UnitInAGroup,
    Foe,
    Neighbour,
}

const GROUNDS: &[&str] = &["Open", "Field", "Wood", "Slope", "Town", "Fort", "River"];
const FORMATIONS: &[&str] =
    &["Line", "DoubleLine", "Column", "Limbered", "Unlimbered", "Packed", "Unpacked", "Mounted", "Dismounted"];

const fn word(field: &'static str, label: &'static str, takes: Takes) -> TestWord {
    TestWord { field, label, takes }
}

pub static TEST_WORDS: [TestWord; 29] = [
    word("arm", "Arm", Takes::Words(&["Infantry", "Cavalry", "Artillery", "HorseArtillery", "Baggage"])),
    word("quality", "Quality", Takes::Words(&["Elite", "Regular", "Militia"])),
    word("state", "State", Takes::Words(&["Fresh", "Worn", "Spent"])),
    word("formation", "Formation", Takes::Words(FORMATIONS)),
    word("ground", "Stands in", Takes::Words(GROUNDS)),
    word("enters", "Enters", Takes::Words(GROUNDS)),
    word("role", "Role", Takes::Words(&["Attacking", "Defending"])),
    word("first", "For its first", Takes::Words(&["Round", "Time"])),
    word("went", "Goes", Takes::Words(&["Forward", "Sideways", "Back"])),
    word("result", "Has suffered", Takes::Words(&["Spent", "Disordered", "Holds", "Retreat", "Eliminated"])),
    word("flanked", "Flanked", Takes::Flag),
    word("fortified", "Fortified", Takes::Flag),
    word("cover", "In cover", Takes::Flag),
    word("disordered", "Disordered", Takes::Flag),
    word("supported", "Supported", Takes::Flag),
    word("moved", "Has moved", Takes::Flag),
    word("fired", "Has fired", Takes::Flag),
    word("pressed_on", "Pressed on", Takes::Flag),
    word("near", "Near", Takes::Neighbours),
    word("tag", "Has the tag", Takes::Names),
    word("army", "Army", Takes::Names),
    word("stands", "Stands, at least", Takes::Count(6)),
    word("rating", "HQ rated at least", Takes::Count(5)),
    word("distance", "Goes at least", Takes::Length),
    word("hits", "Takes hits, at least", Takes::Count(2)),
    word("rolled", "Rolled a", Takes::Faces),
    word("rolled_more", "Rolled more of one face", Takes::TwoFaces),
    word("not", "Unless", Takes::Group),
    word("any", "Any of", Takes::Groups),
];

impl Tested {
    /// For a group within `not` or `any`.
    pub fn grouped(self) -> Self {
        if self == Self::Unit { Self::UnitInAGroup } else { self }
    }
}

/// Whether a test, or one of the words that it takes, can be told of that piece at that moment.
pub fn fits(word: &str, when: When, whom: Tested) -> bool {
    let follows_a_roll = matches!(when, When::AfterFire | When::AfterFight) && whom != Tested::Neighbour;
    match word {
        "enters" | "went" | "distance" => {
            matches!(when, When::Move | When::Attack | When::AfterMove)
                && matches!(whom, Tested::Unit | Tested::UnitInAGroup)
        }
        "hits" => follows_a_roll || matches!(when, When::Fight | When::UnderFire) && whom == Tested::Unit,
        "result" | "rolled" | "rolled_more" => follows_a_roll,
        "Round" => when.has_foe() && when != When::Attack,
        _ => true,
    }
}

/// The only rule set that has such a moment, test or word, if there is just one.
pub fn only_in(word: &str) -> Option<RuleSet> {
    match word {
        "Entrench" | "Baggage" | "Packed" | "Unpacked" | "pressed_on" | "rolled_more" => Some(RuleSet::Blocks),
        "Maneuver" | "Worn" | "DoubleLine" | "Limbered" | "Unlimbered" | "Dismounted" | "Disordered" | "disordered"
        | "stands" => Some(RuleSet::Brigades),
        _ => None,
    }
}

/// Whether a single item does for a list, in the field that these fields of a file lead to.
pub fn takes_a_list(fields: &[&str]) -> bool {
    let [outer @ .., field] = fields else { return false };
    let is_a_list = |word: &TestWord| {
        word.field == *field
            && matches!(word.takes, Takes::Words(_) | Takes::Names | Takes::Faces | Takes::Neighbours | Takes::Groups)
    };
    let is_in_a_clause = outer.contains(&"clauses") && !outer.contains(&"then");
    matches!(*field, "clauses" | "tags")
        || is_in_a_clause && (matches!(*field, "then" | "turns" | "except_turns") || TEST_WORDS.iter().any(is_a_list))
}

/// One of each effect, with figures to start from.
pub fn effects() -> Vec<Effect> {
    let after = [
        Effect::Become(NewState::Spent),
        Effect::Become(NewState::Disordered),
        Effect::Become(NewState::Fresh),
        Effect::Retreat(Inches(2.0)),
        Effect::Lose(1),
        Effect::Tag("tired".to_owned()),
        Effect::Untag("tired".to_owned()),
        Effect::LeaderFalls,
    ];
    let before = [
        Effect::Roll(1),
        Effect::Roll(-1),
        Effect::MoreDice(1),
        Effect::MoreDice(-1),
        Effect::Dice(2),
        Effect::RerollMisses,
        Effect::Reroll(1),
        Effect::RollTwice(Keep::Higher),
        Effect::FireTimes(2.0),
        Effect::MostHits(1),
        Effect::IgnoreHits(1),
        Effect::CountsAs(Quality::Elite),
        Effect::NoFlanks,
        Effect::Instead(CombatResult::Retreat, CombatResult::Eliminated),
        Effect::Instead(CombatResult::Retreat, CombatResult::Holds),
        Effect::Instead(CombatResult::Eliminated, CombatResult::Retreat),
        Effect::Forbid,
        Effect::Allow,
        Effect::Change(Box::default()),
    ];
    let on_the_foe = after.clone().map(|effect| Effect::Foe(Box::new(effect)));
    before.into_iter().chain(after).chain(on_the_foe).collect()
}
