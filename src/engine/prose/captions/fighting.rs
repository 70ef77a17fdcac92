//! The dice and hits in a caption.

use super::{CaptionWriter, Subject};
use crate::engine::{
    prose::{
        blocks::rounds,
        brigades::{rolls, rolls::BrigadesRoll},
    },
    rules::blocks::Fate,
    scenario::PieceId,
    umpire::{Event, View},
};

impl CaptionWriter {
    pub(super) fn fighting(&mut self, view: View, event: &Event) {
        if self.brief { self.in_brief(view, event) } else { self.in_full(view, event) }
    }

    /// Only who fights, and what comes of it.
    fn in_brief(&mut self, view: View, event: &Event) {
        let fight = |[attacker, defender]: [PieceId; 2], verb| {
            format!("{} {}.", Subject::of(view, attacker).does(verb), Subject::of(view, defender).name)
        };
        match *event {
            Event::HitsTaken { piece, ref walk } if walk.fate == Fate::Spent => self.deed(view, piece, "are spent"),
            Event::HitsTaken { piece, ref walk } if walk.fate == Fate::Holds => self.deed(view, piece, "hold on"),
            _ if !self.items.is_empty() => {}
            Event::RoundRolled { pieces, matchup, .. } if matchup.bombardment => self.say(fight(pieces, "bombard")),
            Event::RoundRolled { pieces, .. } | Event::MeleeRolled { pieces, .. } => self.say(fight(pieces, "fight")),
            Event::VolleyFired { target, .. } => {
                if let Some(target) = view.piece(target) {
                    self.say(format!("The {} army fires.", view.setting().armies[target.army.enemy()].name));
                }
            }
            _ => {}
        }
    }

    fn in_full(&mut self, view: View, event: &Event) {
        let rolls = BrigadesRoll::all_in(view, event);
        match (event, &rolls[..]) {
            (Event::RoundRolled { pieces, matchup, throws }, _) => {
                self.say(rounds::round_caption(view, *pieces, matchup, throws))
            }
            (Event::HitsTaken { piece, walk }, _) => {
                self.say(rounds::hits_caption(&Subject::of(view, *piece), walk, !self.items.is_empty()));
                self.has_told_hits = true;
            }
            (Event::Maneuvered { piece, result, .. }, [roll]) => {
                self.deed(view, *piece, format!("roll {} in all", roll.total));
                self.deed(view, *piece, format!("get {}", rolls::allowance(result.allowance)));
            }
            (Event::MeleeRolled { .. }, [attacker, defender]) => {
                self.say(rolls::melee_caption(view, [attacker, defender]))
            }
            (Event::VolleyFired { shares, target, effect, .. }, _) => {
                let deed = format!("fire on {}", Subject::of(view, *target).name);
                shares.iter().for_each(|share| self.deed(view, share.piece, &deed));
                if !effect.disorders {
                    self.say("It has no effect.");
                }
            }
            _ => {}
        }
        rolls.into_iter().filter_map(|roll| roll.saving).for_each(|saving| self.say(saving));
    }
}
