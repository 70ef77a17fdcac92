//! Bringing the journal of an older save up to date. Fields that were only renamed are read by serde's aliases.

use std::sync::Arc;

use crate::engine::{
    rules::{Modifier, Quality, Rules, Side},
    scenario::PieceId,
    umpire::{Entry, Event},
};

/// Format 1 did not record whose quality weighed on a hit, what the hit counted as, or how many stands were saved.
pub fn from_format_1(journal: &mut [Entry], mut rules: Arc<Rules>) {
    for events in journal.iter_mut().map(|entry| &mut entry.events) {
        let mut qualities: Vec<(PieceId, Quality)> = Vec::new();
        for nth in 0..events.len() {
            let (event, later) = events[nth..].split_first_mut().expect("the range is within the list");
            match event {
                Event::RulesChanged(new) => rules = new.clone(),
                Event::RoundRolled { pieces, matchup, .. } => {
                    qualities = Side::BOTH.map(|side| (pieces[side], matchup.fighters[side].quality)).into()
                }
                Event::HitsTaken { piece, walk } => {
                    walk.quality =
                        qualities.iter().find(|(own, _)| own == piece).map(|&(_, quality)| quality).unwrap_or_default();
                    walk.first_hit_counts = rules.blocks.combat.nerve(walk.quality).first_hit_counts;
                }
                Event::MeleeRolled { pieces, faces, modifiers, saved_by: Some(kind), saved, .. } => {
                    let [attack, defence] = Side::BOTH.map(|side| Modifier::total(faces[side], &modifiers[side]));
                    let melee = &rules.brigades.melee;
                    let due = melee.loser(attack - defence).map_or(melee.tie_loses, |(_, defeat)| defeat.loses);
                    let spared = due.saturating_sub(stands_lost(later, pieces[Side::Defender]));
                    *saved = spared.min(rules.fortifications.of(*kind).hits_ignored).max(1);
                }
                _ => {}
            }
        }
    }
}

/// The stands that a unit loses before the next dice of a melee.
fn stands_lost(events: &[Event], unit: PieceId) -> u8 {
    let mut of_this_roll = events.iter().take_while(|event| !matches!(event, Event::MeleeRolled { .. }));
    let lost = of_this_roll.find_map(|event| match *event {
        Event::StandsLost { piece, lost, .. } if piece == unit => Some(lost),
        _ => None,
    });
    lost.unwrap_or(0)
}
