//! Whether two clauses could both hold, and ask for different things.

use super::{Clause, Effect, Tests, is_same_name};

impl Clause {
    /// The first pair of their effects that cannot both have their way.
    pub fn contradiction_with<'a>(&'a self, other: &'a Self) -> Option<[&'a Effect; 2]> {
        let share_a_turn =
            |own: &Self, other: &Self| own.turns.is_empty() || own.turns.iter().any(|&turn| other.holds_in_turn(turn));
        let may_meet = self.when == other.when
            && share_a_turn(self, other)
            && share_a_turn(other, self)
            && !self.unit.rules_out(&other.unit)
            && !self.foe.rules_out(&other.foe);
        let mut pairs = self.then.iter().flat_map(|own| other.then.iter().map(move |theirs| [own, theirs]));
        pairs.find(|pair| {
            may_meet
                && match *pair {
                    [Effect::Forbid, Effect::Allow] | [Effect::Allow, Effect::Forbid] => true,
                    [Effect::Change(own), Effect::Change(theirs)] => !own.disagreements(theirs).is_empty(),
                    [own, theirs] => own != theirs && own.competes_with(theirs),
                }
        })
    }
}

impl Tests {
    /// Whether it is plain that no piece could pass both.
    fn rules_out(&self, other: &Self) -> bool {
        fn apart<T: PartialEq>(own: &[T], theirs: &[T]) -> bool {
            !own.is_empty() && !theirs.is_empty() && !own.iter().any(|item| theirs.contains(item))
        }
        let flags = |it: &Self| {
            [it.flanked, it.fortified, it.cover, it.disordered, it.supported, it.moved, it.fired, it.pressed_on]
        };
        let is_opposed =
            flags(self).into_iter().zip(flags(other)).any(|(own, theirs)| own.zip(theirs).is_some_and(|(a, b)| a != b));
        let same_army = self.army.iter().any(|own| other.army.iter().any(|theirs| is_same_name(own, theirs)));
        is_opposed
            || apart(&self.arm, &other.arm)
            || apart(&self.quality, &other.quality)
            || apart(&self.state, &other.state)
            || apart(&self.role, &other.role)
            || apart(&self.formation, &other.formation)
            || !self.army.is_empty() && !other.army.is_empty() && !same_army
            || self.not.as_deref() == Some(other)
            || other.not.as_deref() == Some(self)
    }
}
