//! One clause as one sentence: who, on what occasion, and what then.

use super::{
    effects::predicate_of,
    figures,
    units::{UnitWords, any_of, predicate},
};
use crate::engine::{
    prose::{
        captions::Subject,
        words::{capitalised, either, listed},
    },
    rules::clause::{Clause, Effect, First, Role, Tests, When},
};

/// The parts of a clause that the sentence does not tell as tests of the unit or its foe.
struct ClauseWords<'a> {
    clause: &'a Clause,
    unit: UnitWords,
    /// The unit's role, whichever of the two it is given for.
    role: Option<Role>,
    foe: Option<String>,
}

pub fn clause(clause: &Clause) -> String {
    let one_role = |tests: &Tests| {
        Some(&tests.role).filter(|roles| roles.len() == 1 && is_a_fight(clause.when)).map(|roles| roles[0])
    };
    let opposite = |role| if role == Role::Attacking { Role::Defending } else { Role::Attacking };
    let role = one_role(&clause.unit).or(one_role(&clause.foe).map(opposite));
    let without_role = |tests: &Tests| Tests {
        role: if one_role(tests).is_some() { Vec::new() } else { tests.role.clone() },
        ..tests.clone()
    };
    let (unit, foe) = (Tests { first: Vec::new(), not: None, ..without_role(&clause.unit) }, without_role(&clause.foe));
    let foe = (!foe.is_empty()).then(|| UnitWords::of(&foe).name("unit", []));
    let words = ClauseWords { clause, unit: UnitWords::of(&unit), role, foe };
    let (bars, others): (Vec<_>, Vec<_>) =
        clause.then.iter().partition(|it| matches!(it, Effect::Forbid | Effect::Allow));
    let main = if bars.is_empty() {
        words.statement(&others)
    } else {
        words.permission(&unit, !bars.contains(&&Effect::Forbid), &others)
    };
    capitalised(&format!("{}{main}{}.", words.opening(), words.ending()))
}

fn is_a_fight(when: When) -> bool {
    matches!(when, When::Fight | When::AfterFight)
}

impl ClauseWords<'_> {
    /// "Unsupported infantry that cavalry attacks is eliminated when it would retreat".
    fn statement(&self, effects: &[&Effect]) -> String {
        let subject = self.unit.name(if self.clause.when == When::Lead { "leader" } else { "unit" }, self.occasion());
        let (deeds, figures) = (self.deeds(effects), self.figures(effects));
        match (deeds.is_empty(), figures.is_empty()) {
            (true, true) => format!("{subject} is not affected yet"),
            (true, false) => format!("for {subject}, {}", listed(&figures)),
            (false, true) => format!("{subject} {}", listed(&deeds)),
            (false, false) => format!("{subject} {}, and for it {}", listed(&deeds), listed(&figures)),
        }
    }

    /// "Cavalry may not enter a wood".
    fn permission(&self, unit: &Tests, is_allowed: bool, others: &[&Effect]) -> String {
        let enters =
            any_of(&unit.enters, |&it| super::units::ground(it).to_owned()).filter(|_| self.clause.when == When::Move);
        let subject = UnitWords::of(&Tests {
            enters: if enters.is_some() { Vec::new() } else { unit.enters.clone() },
            ..unit.clone()
        })
        .name("unit", []);
        let verb = match self.clause.when {
            When::Fire => format!("fire{}", self.on_the_foe(" on ")),
            When::UnderFire => format!("be fired on{}", self.on_the_foe(" by ")),
            When::Attack => format!("attack{}", self.on_the_foe(" ")),
            When::Rally => "rally".to_owned(),
            When::Entrench => "dig in".to_owned(),
            _ => enters.map_or("move".to_owned(), |ground| format!("enter {ground}")),
        };
        let figures = self.figures(others).into_iter().map(|it| format!("for it {it}"));
        let rest: Vec<_> = self.deeds(others).into_iter().chain(figures).collect();
        let rest = if rest.is_empty() { String::new() } else { format!(", and {}", listed(&rest)) };
        format!("{subject} may {}{verb}{}{rest}", if is_allowed { "" } else { "not " }, self.range())
    }

    /// What the unit is doing, starting with "that".
    fn occasion(&self) -> Option<String> {
        let is_plain = self.foe.as_ref().is_none_or(|foe| foe.split(' ').count() <= 3);
        let occasion = match (self.clause.when, self.role, &self.foe) {
            (When::Fight | When::AfterFight, Some(Role::Defending), Some(foe))
                if is_plain && !self.unit.has_verbs() =>
            {
                format!("{foe} attacks")
            }
            (When::Fight | When::AfterFight, Some(Role::Defending), _) => {
                format!("is attacked{}", self.on_the_foe(" by "))
            }
            (When::Fight | When::AfterFight, Some(Role::Attacking), _) | (When::Attack, ..) => {
                format!("attacks{}", self.on_the_foe(" "))
            }
            (When::Fight | When::AfterFight, None, Some(foe)) => format!("fights {foe}"),
            (When::AfterFire, _, None) if self.unit.has_verbs() && self.clause.within.is_none() => return None,
            (When::Fire | When::AfterFire, ..) => format!("fires{}", self.on_the_foe(" on ")),
            (When::UnderFire, ..) => format!("is fired on{}", self.on_the_foe(" by ")),
            (When::Move | When::AfterMove, ..) if !self.tells_of_its_move() => "moves".to_owned(),
            (When::Rally, ..) => "rallies".to_owned(),
            (When::Entrench, ..) => "digs in".to_owned(),
            _ => return None,
        };
        Some(format!("that {occasion}{}", self.range()))
    }

    fn opening(&self) -> String {
        let (clause, numbers) = (self.clause, |turns: &[u16]| turns.iter().map(u16::to_string).collect::<Vec<_>>());
        let turns =
            |turns: &[u16]| format!("turn{} {}", if turns.len() == 1 { "" } else { "s" }, listed(&numbers(turns)));
        let moment = match clause.when {
            When::Fight if self.role.is_none() && self.foe.is_none() => Some("in a fight".to_owned()),
            When::AfterFight => Some("after a fight".to_owned()),
            When::AfterFire if self.occasion().is_none() => Some("after firing".to_owned()),
            When::TurnEnd => Some("at the end of a turn".to_owned()),
            _ => None,
        };
        let parts = [
            (!clause.turns.is_empty()).then(|| format!("on {}", turns(&clause.turns))),
            (!clause.except_turns.is_empty()).then(|| format!("except on {}", turns(&clause.except_turns))),
            moment,
        ];
        parts.into_iter().flatten().map(|part| part + ", ").collect()
    }

    fn ending(&self) -> String {
        let first = |&first: &First| {
            match (first, self.clause.when) {
                (First::Round, _) => "in the first round",
                (First::Time, When::Fight | When::AfterFight) => "in its first fight of the battle",
                (First::Time, _) => "the first time in the battle",
            }
            .to_owned()
        };
        let parts = [
            Some(&self.clause.unit.first)
                .filter(|it| !it.is_empty())
                .map(|it| format!("but only {}", either(&it.iter().map(first).collect::<Vec<_>>()))),
            self.clause.roll.map(|least| format!("on a roll of {least} or more")),
            self.clause.unit.not.as_deref().map(|tests| format!("unless it {}", predicate(tests))),
        ];
        parts.into_iter().flatten().map(|part| format!(", {part}")).collect()
    }

    fn deeds(&self, effects: &[&Effect]) -> Vec<String> {
        let unit = Subject { name: String::new(), plural: false };
        let foe = if self.clause.when == When::AfterFire { "its target" } else { "its foe" };
        let deed = |effect: &&Effect| match effect {
            Effect::Change(_) => None,
            Effect::Foe(effect) => {
                Some(format!("makes {foe} {}", predicate_of(effect, self.clause.when, false).replace(" its ", " the ")))
            }
            _ => Some(unit.agree(&predicate_of(effect, self.clause.when, false))),
        };
        let swaps_alike = |a: &&Effect, b: &&Effect| matches!((a, b), (Effect::Instead(_, one), Effect::Instead(_, other)) if one == other);
        let joined = |run: &[&Effect]| {
            let more = run[1..].iter().filter_map(|it| Some(deed(it)?.split_once(" would ")?.1.to_owned()));
            Some(either(&[deed(&run[0])?].into_iter().chain(more).collect::<Vec<_>>()))
        };
        effects.chunk_by(swaps_alike).filter_map(joined).collect()
    }

    fn figures(&self, effects: &[&Effect]) -> Vec<String> {
        effects
            .iter()
            .flat_map(|effect| if let Effect::Change(patch) = effect { figures::statements(patch) } else { Vec::new() })
            .collect()
    }

    fn tells_of_its_move(&self) -> bool {
        let unit = &self.clause.unit;
        !unit.enters.is_empty() || !unit.went.is_empty() || unit.distance.is_some()
    }

    fn on_the_foe(&self, link: &str) -> String {
        self.foe.as_ref().map(|foe| format!("{link}{foe}")).unwrap_or_default()
    }

    fn range(&self) -> String {
        self.clause.within.map(|range| format!(" at {range} or less")).unwrap_or_default()
    }
}
