//! Telling of a clause that has acted, without giving a secret away.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Knowing, Situation};
use crate::engine::{
    rules::{
        CoverFrom, Modifier, ModifierSource,
        clause::{Effect, Effects, NamedClause},
    },
    scenario::{Army, PieceId},
    umpire::{Event, Piece},
};

/// One effect of a clause, as it fell on one piece.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RuleUse {
    pub piece: PieceId,
    pub rule: Arc<str>,
    /// None for the roll that decides whether the clause applies.
    pub effect: Option<Effect>,
    /// Any that were rolled for it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub dice: Vec<u8>,
    pub known_to: [bool; 2],
}

impl<'w> Situation<'w> {
    /// Names each of these effects that `acted` gives back, as it acted and with any dice that it rolled.
    pub fn name_each(
        &self,
        effects: &Effects,
        hits: u8,
        events: &mut Vec<Event>,
        acted: impl Fn(&Effect) -> Option<(Effect, Vec<u8>)>,
    ) {
        for (clause, effect) in effects.after_hits(hits) {
            if let Some((effect, dice)) = acted(effect) {
                self.name(clause, self.unit(), Some(effect), dice, events);
            }
        }
    }

    /// Names the clauses that have changed figures or lifted a bar for an order.
    pub fn name_for_an_order(&self, effects: &Effects, events: &mut Vec<Event>) {
        self.name_each(effects, 0, events, |effect| {
            matches!(effect, Effect::Change(_) | Effect::Allow).then(|| (effect.clone(), Vec::new()))
        });
    }

    /// A modifier that only hidden ground can explain is told as cover, like the ground's own.
    pub fn veil(&self, effects: &Effects, modifiers: &mut [Modifier]) {
        for clause in effects.0.iter().filter(|clause| !self.can_tell(clause, None, &self.blanks())) {
            let own = modifiers.iter_mut().filter(|it| it.source == ModifierSource::Rule(clause.name.clone()));
            own.for_each(|it| it.source = ModifierSource::Cover(CoverFrom::Unnamed));
        }
    }

    /// Any blank block whose secret has made the clause act turns face up, unless only its own army sees the effect.
    pub(super) fn name(
        &self,
        clause: &NamedClause,
        subject: Piece,
        effect: Option<Effect>,
        dice: Vec<u8>,
        events: &mut Vec<Event>,
    ) {
        let is_shown = |id: PieceId, events: &[Event]| {
            events.iter().any(|it| matches!(*it, Event::Shown { piece, .. } if piece == id))
        };
        let is_blank =
            |events: &[Event]| subject.leads.is_none() && !subject.condition.face_up && !is_shown(subject.id, events);
        let is_in_the_open = !is_blank(events) || matches!(effect, Some(Effect::Retreat(_) | Effect::LeaderFalls));
        let telling = self.telling_blocks(clause, (!is_in_the_open).then_some(subject.army));
        for block in telling.iter().filter_map(|&id| self.view.piece(id)) {
            events.extend(block.shown().filter(|_| !is_shown(block.id, events)));
        }
        let known_to = Army::BOTH
            .map(|army| (army == subject.army || !is_blank(events)) && self.can_tell(clause, Some(army), &telling));
        events.push(Event::RuleApplied(Box::new(RuleUse {
            piece: subject.id,
            rule: clause.name.clone(),
            effect,
            dice,
            known_to,
        })));
    }

    /// Whether that army, or with None both, would know that the clause holds if those blocks were face up.
    pub(super) fn can_tell(&self, clause: &NamedClause, army: Option<Army>, blocks: &[PieceId]) -> bool {
        self.holds(clause, Knowing::Only { army, blocks }) == Some(true)
    }

    pub(super) fn blanks(&self) -> Vec<PieceId> {
        self.view
            .roll()
            .filter(|it| it.identity.is_some() && !it.condition.face_up && it.due.is_none())
            .map(|it| it.id)
            .collect()
    }

    /// As few blank blocks as must be shown for that army, or with None for both, to know that the clause holds.
    fn telling_blocks(&self, clause: &NamedClause, army: Option<Army>) -> Vec<PieceId> {
        if self.can_tell(clause, army, &[]) {
            return Vec::new();
        }
        // Hidden ground may keep one army from telling at all. It is then shown what the other would need.
        let mut blocks = self.blanks();
        let audience = [army].into_iter().chain(Army::BOTH.map(Some)).find(|&it| self.can_tell(clause, it, &blocks));
        let Some(army) = audience else { return Vec::new() };
        for nth in (0..blocks.len()).rev() {
            let block = blocks.remove(nth);
            if !self.can_tell(clause, army, &blocks) {
                blocks.insert(nth, block);
            }
        }
        blocks
    }
}
