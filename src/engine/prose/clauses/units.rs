//! A group of tests in words: as a name for the units that pass, or as what is true of one.

use crate::engine::{
    prose::words::{either, listed, number_of},
    rules::{
        Arm, Formation, Inches,
        clause::{CombatResult, Direction, First, GroundKind, Near, Role, Tests, Who},
    },
};

/// Tests, sorted by where they go in a sentence.
#[derive(Default)]
pub struct UnitWords {
    /// Such as "spent".
    adjectives: Vec<String>,
    /// Such as "infantry or cavalry".
    arms: Option<String>,
    /// Such as "in a wood".
    phrases: Vec<String>,
    /// Such as "touching a friendly leader".
    near: Option<String>,
    /// Such as "has moved this turn".
    verbs: Vec<String>,
}

impl UnitWords {
    pub fn of(tests: &Tests) -> Self {
        let flag =
            |value: Option<bool>, yes: &str, no: &str| value.map(|is_so| if is_so { yes } else { no }.to_owned());
        let adjectives = [
            flag(tests.supported, "supported", "unsupported"),
            flag(tests.flanked, "flanked", "unflanked"),
            flag(tests.fortified, "fortified", "unfortified"),
            flag(tests.disordered.filter(|&it| it), "disordered", ""),
            any_of(&tests.state, |state| state.name().to_lowercase()),
            any_of(&tests.quality, |quality| quality.name().to_owned()),
            any_of(&tests.army, String::clone),
        ];
        let phrases = [
            any_of(&tests.tag, |tag| format!("“{tag}”")).map(|tags| format!("tagged {tags}")),
            flag(tests.disordered.filter(|&it| !it), "", "in good order"),
            any_of(&tests.formation, |&it| formation(it).to_owned()),
            any_of(&tests.ground, |&it| place(it)),
            flag(tests.cover, "in cover", "without cover"),
            tests.stands.map(|stands| format!("of {} or more", number_of(stands.into(), "stand"))),
            tests.rating.map(|rating| format!("rated {rating} or better")),
        ];
        let verbs = [
            any_of(&tests.role, |&role| {
                if role == Role::Attacking { "is attacking" } else { "is defending" }.to_owned()
            }),
            any_of(&tests.enters, |&it| ground(it).to_owned()).map(|ground| format!("enters {ground}")),
            movement(tests),
            flag(tests.moved, "has moved this turn", "has not moved this turn"),
            flag(tests.fired, "has fired this turn", "has not fired this turn"),
            flag(tests.pressed_on, "has come through a ditch", "has not come through a ditch"),
            tests.hits.map(|hits| {
                if hits == 1 {
                    "takes any loss".to_owned()
                } else {
                    format!("takes {} or more at once", number_of(hits.into(), "hit"))
                }
            }),
            any_of(&tests.result, |&it| suffered(it).to_owned()),
            any_of(&tests.rolled, u8::to_string).map(|faces| format!("rolls a {faces}")),
            tests.rolled_more.map(|(more, fewer)| format!("rolls more {more}s than {fewer}s")),
            any_of(&tests.first, |&it| {
                if it == First::Round { "is in its first round" } else { "does so for the first time" }.to_owned()
            }),
            any_of(&tests.any, predicate),
            tests.not.as_deref().map(denied),
        ];
        Self {
            adjectives: adjectives.into_iter().flatten().collect(),
            arms: any_of(&tests.arm, |arm: &Arm| arm.name().to_lowercase()),
            phrases: phrases.into_iter().flatten().collect(),
            near: any_of(&tests.near, near),
            verbs: verbs.into_iter().flatten().collect(),
        }
    }

    /// Such as "spent infantry in a wood that has moved". `noun` stands in if no arm is tested, and `more` are further
    /// things that are true of it, each starting with "that".
    pub fn name(&self, noun: &str, more: impl IntoIterator<Item = String>) -> String {
        let own = (!self.verbs.is_empty()).then(|| format!("that {}", listed(&self.verbs)));
        let mut relatives: Vec<_> = more.into_iter().chain(own).collect();
        // Anything that followed a neighbour would seem to be said of him.
        let near =
            self.near.as_ref().map(|near| if relatives.is_empty() { near.clone() } else { format!("that is {near}") });
        relatives.extend(near);
        [self.head(noun), self.phrases.join(" "), relatives.join(" and ").replace(" and that ", " and ")]
            .into_iter()
            .filter(|it| !it.is_empty())
            .collect::<Vec<_>>()
            .join(" ")
    }

    pub fn has_verbs(&self) -> bool {
        !self.verbs.is_empty()
    }

    fn head(&self, noun: &str) -> String {
        let words = self
            .adjectives
            .iter()
            .map(String::as_str)
            .chain([self.arms.as_deref().unwrap_or(noun)])
            .collect::<Vec<_>>()
            .join(" ");
        if self.arms.is_some() { words } else { with_article(&words) }
    }
}

/// Such as "is spent and has moved". It reads on from "it".
pub fn predicate(tests: &Tests) -> String {
    let words = UnitWords::of(tests);
    let kind = if words.arms.is_some() { words.head("") } else { listed(&words.adjectives) };
    let state = [kind, words.phrases.join(" "), words.near.unwrap_or_default()]
        .into_iter()
        .filter(|it| !it.is_empty())
        .collect::<Vec<_>>()
        .join(" ");
    let all: Vec<_> = (!state.is_empty()).then(|| format!("is {state}")).into_iter().chain(words.verbs).collect();
    if all.is_empty() { "is any unit".to_owned() } else { listed(&all) }
}

/// It reads on from "it".
fn denied(tests: &Tests) -> String {
    if let Some(inner) = tests.not.as_deref().filter(|_| Tests { not: None, ..tests.clone() }.is_empty()) {
        return predicate(inner);
    }
    let (said, words) = (predicate(tests), UnitWords::of(tests));
    match said.strip_prefix("is ") {
        Some(rest) if !words.has_verbs() => format!("is not {rest}"),
        _ if tests.any.len() > 1
            && words.verbs.len() == 1
            && words.arms.is_none()
            && words.adjectives.is_empty()
            && words.phrases.is_empty()
            && words.near.is_none() =>
        {
            listed(&tests.any.iter().map(denied).collect::<Vec<_>>())
        }
        _ => format!("is not one that {said}"),
    }
}

pub fn ground(kind: GroundKind) -> &'static str {
    match kind {
        GroundKind::Open => "open ground",
        GroundKind::Field => "a field",
        GroundKind::Wood => "a wood",
        GroundKind::Slope => "a slope",
        GroundKind::Town => "a town",
        GroundKind::Fort => "a fort",
        GroundKind::River => "a river",
    }
}

/// None for a list that is left out.
pub fn any_of<T>(list: &[T], words: impl Fn(&T) -> String) -> Option<String> {
    (!list.is_empty()).then(|| either(&list.iter().map(words).collect::<Vec<_>>()))
}

fn with_article(words: &str) -> String {
    let is_a_vowel = words.starts_with(['a', 'e', 'i', 'o', 'u', 'A', 'E', 'I', 'O']) && !words.starts_with("unit");
    format!("{} {words}", if is_a_vowel { "an" } else { "a" })
}

fn place(kind: GroundKind) -> String {
    match kind {
        GroundKind::Open => "in the open".to_owned(),
        GroundKind::Slope => "on a slope".to_owned(),
        _ => format!("in {}", ground(kind)),
    }
}

fn formation(formation: Formation) -> &'static str {
    match formation {
        Formation::Line => "in line",
        Formation::DoubleLine => "in double line",
        Formation::Column => "in column",
        Formation::Limbered => "limbered up",
        Formation::Unlimbered => "unlimbered",
        Formation::Packed => "packed up",
        Formation::Unpacked => "unpacked",
        Formation::Mounted => "on horseback",
        Formation::Dismounted => "fighting dismounted",
    }
}

fn near(near: &Near) -> String {
    let words = UnitWords::of(&near.is);
    let whom = match near.who {
        Who::Leader => words.name("leader", []).replace(" leader", " friendly leader"),
        Who::Friend if words.arms.is_none() => words.name("friend", []),
        Who::Enemy if words.arms.is_none() => words.name("enemy", []),
        Who::Friend => format!("friendly {}", words.name("", [])),
        Who::Enemy => format!("enemy {}", words.name("", [])),
    };
    if near.within <= Inches(0.1) { format!("touching {whom}") } else { format!("within {} of {whom}", near.within) }
}

fn movement(tests: &Tests) -> Option<String> {
    let way = any_of(&tests.went, |way| {
        match way {
            Direction::Forward => "forward",
            Direction::Sideways => "sideways",
            Direction::Back => "to the rear",
        }
        .to_owned()
    });
    let parts: Vec<_> = tests.distance.map(|least| format!("{least} or more")).into_iter().chain(way).collect();
    (!parts.is_empty()).then(|| format!("moves {}", parts.join(" ")))
}

fn suffered(result: CombatResult) -> &'static str {
    match result {
        CombatResult::Spent => "is left spent",
        CombatResult::Disordered => "is thrown into disorder",
        CombatResult::Holds => "ignores a retreat",
        CombatResult::Retreat => "retreats",
        CombatResult::Eliminated => "is eliminated",
    }
}
