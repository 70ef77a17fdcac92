//! A unit's name as part of a sentence: "the Guards are", "the 9th Line is", "Hays is".

use crate::engine::{prose::names, rules::Fortification, scenario::PieceId, umpire::View};

/// Words that make a name a body of troops, and not its commander's.
const BODIES: [&str; 21] = [
    "artillery",
    "baggage",
    "battalion",
    "battery",
    "block",
    "brigade",
    "cavalry",
    "company",
    "corps",
    "detachment",
    "division",
    "foot",
    "garrison",
    "guard",
    "horse",
    "infantry",
    "legion",
    "levy",
    "line",
    "militia",
    "regiment",
];
/// How the names of many men end. A surname may end in "s" too.
const MANY: [&str; 14] = [
    "ans", "ants", "ars", "ers", "eurs", "guards", "guns", "irish", "legions", "men", "oons", "rifles", "scouts",
    "ulars",
];

#[derive(Clone, Debug, PartialEq)]
pub struct Subject {
    /// The name, with its article if it takes one.
    pub name: String,
    pub plural: bool,
}

impl Subject {
    pub fn of(view: View, id: PieceId) -> Self {
        let name = names::piece(view, id);
        match view.piece(id) {
            Some(piece) if piece.is_blank() => {
                let article = if name.starts_with(['A', 'E', 'I', 'O']) { "an" } else { "a" };
                Self { name: format!("{article} {name}"), plural: false }
            }
            _ => Self::named(name),
        }
    }

    /// What shelters a unit: a fortification, or one that this seat does not know of.
    pub fn shelter(kind: Option<Fortification>) -> Self {
        let name = kind.map_or("cover".to_owned(), |kind| format!("the {}", kind.name()));
        Self { name, plural: matches!(kind, Some(Fortification::Works(_))) }
    }

    pub fn named(name: String) -> Self {
        let lower = name.to_lowercase();
        let last = lower.split_whitespace().next_back().unwrap_or_default();
        // Short names such as "Evans" are surnames.
        let is_many = MANY.iter().any(|&end| last == end || last.ends_with(end) && last.len() > 5);
        let is_body = lower.split_whitespace().any(|word| BODIES.contains(&word));
        let is_common = is_many || is_body || lower.starts_with(|letter: char| letter.is_ascii_digit());
        let is_lettered = last.len() == 1;
        let is_definite = lower.starts_with("the ") || lower.contains(['\'', '’']) || is_lettered;
        let name = if is_common && !is_definite { format!("the {name}") } else { name };
        Self { name, plural: is_many || lower.contains(" and ") }
    }

    pub fn pronoun(&self) -> &'static str {
        if self.plural { "them" } else { "it" }
    }

    /// `deed` starts with a verb as it is after "they".
    pub fn agree(&self, deed: &str) -> String {
        let (verb, rest) = deed.split_at(deed.find(' ').unwrap_or(deed.len()));
        match verb {
            _ if self.plural => deed.to_owned(),
            "are" => format!("is{rest}"),
            "have" => format!("has{rest}"),
            "rally" | "carry" | "try" => format!("{}ies{rest}", verb.trim_end_matches('y')),
            _ if ["o", "ss", "sh", "ch"].iter().any(|end| verb.ends_with(end)) => format!("{verb}es{rest}"),
            _ => format!("{verb}s{rest}"),
        }
    }

    pub fn does(&self, deed: &str) -> String {
        format!("{} {}", self.name, self.agree(deed))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_takes_the_article_and_the_verb_that_suit_it() {
        for sentence in [
            "the Guards are spent",
            "the 9th Line is spent",
            "the Stonewall Brigade is spent",
            "Hays is spent",
            "Battery A is spent",
            "Evans is spent",
            "Byng's Guards are spent",
            "Smith's battery is spent",
            "Kemper and Drayton are spent",
        ] {
            let name = sentence.trim_start_matches("the ").trim_end_matches(" are spent").trim_end_matches(" is spent");
            assert_eq!(Subject::named(name.to_owned()).does("are spent"), sentence);
        }
    }
}
