//! Telling of dice, hits and losses.

use super::{Item, Subject, Telling};
use crate::engine::{
    prose::words::{capitalised, number_of},
    rules::{
        Fortification, Inches, RuleSet, Side,
        blocks::{Fate, Hit, Notch, Walk},
        brigades::Factor,
    },
    scenario::PieceId,
    umpire::{Change, Event, Loss, Manner, View},
};

impl Telling {
    pub(super) fn fighting(&mut self, table: View, event: &Event) {
        self.dice(table, event);
        self.losses(table, event);
    }

    fn dice(&mut self, table: View, event: &Event) {
        let both = |pieces: [PieceId; 2]| pieces.map(|piece| Subject::of(table, piece));
        match *event {
            Event::RoundRolled { pieces, matchup, .. } if self.brief && self.items.is_empty() => {
                let [attacker, defender] = both(pieces);
                self.say(format!(
                    "{} {}.",
                    attacker.does(if matchup.bombardment { "bombard" } else { "fight" }),
                    defender.name
                ));
            }
            Event::MeleeRolled { pieces, .. } if self.brief && self.items.is_empty() => {
                let [attacker, defender] = both(pieces);
                self.say(format!("{} {}.", attacker.does("fight"), defender.name));
            }
            Event::VolleyFired { target, .. } if self.brief && self.items.is_empty() => {
                let army = table.piece(target).map(|target| &table.setting().armies[target.army.enemy()].name);
                army.into_iter().for_each(|army| self.say(format!("The {army} army fires.")));
            }
            _ if self.brief => {}
            Event::RoundRolled { pieces, matchup, ref throws } => {
                let [attacker, defender] = both(pieces);
                let [scored, reply] = throws.each_ref().map(|throw| number_of(throw.hits().into(), "hit"));
                self.say(match matchup.bombardment {
                    true => format!(
                        "{} {}, and {} {scored}.",
                        attacker.does("bombard"),
                        defender.name,
                        attacker.agree("score")
                    ),
                    false => format!(
                        "{} {scored}, and {} {}.",
                        attacker.does("score"),
                        defender.name,
                        reply.replace("no hits", "none")
                    ),
                });
            }
            Event::MeleeRolled { pieces, faces, ref factors, saved_by } => {
                let (subjects, totals) =
                    (both(pieces), Side::BOTH.map(|side| Factor::total(faces[side], &factors[side])));
                self.say(match table.rules().brigades.melee.lead_of(Side::Attacker, totals) {
                    0 if totals[0] == totals[1] => format!("The melee is tied at {}.", totals[0]),
                    0 => format!("At {} to {}, the melee is a tie.", totals[0], totals[1]),
                    lead => format!("{} the melee by {}.", subjects[usize::from(lead < 0)].does("win"), lead.abs()),
                });
                saved_by.into_iter().for_each(|kind| self.say(format!("{} a stand.", walls(kind).does("save"))));
            }
            Event::VolleyFired { ref shares, target, ref volley, effect, .. } => {
                let deed = format!("fire on {}", Subject::of(table, target).name);
                shares.iter().for_each(|share| self.deed(table, share.piece, &deed));
                match volley.shelter.filter(|_| effect.saved > 0) {
                    Some(shelter) => self.say(format!("{} a stand.", walls(shelter.kind).does("save"))),
                    None if effect.stands == 0 && !effect.disorders => self.say("It has no effect."),
                    None => {}
                }
            }
            _ => {}
        }
    }

    fn losses(&mut self, table: View, event: &Event) {
        let is_battery = |piece| table.piece(piece).is_some_and(|piece| piece.is_battery());
        // Told hit by hit, a block's fate needs no second telling.
        let is_told = !self.brief && table.setting().rule_set == RuleSet::Blocks && !self.items.is_empty();
        let (piece, deed) = match *event {
            Event::HitsTaken { piece, ref walk } if !self.brief => {
                return self.say(hits(&Subject::of(table, piece), walk, !self.items.is_empty()));
            }
            Event::HitsTaken { piece, ref walk } if walk.fate == Fate::Spent => (piece, "are spent".into()),
            Event::HitsTaken { piece, ref walk } if walk.fate == Fate::Holds => (piece, "hold on".into()),
            Event::Eliminated { loss: Loss::Hits, .. } | Event::Moved { manner: Manner::Retreat, .. } if is_told => {
                return;
            }
            Event::Eliminated { piece, loss, .. } => {
                *self.deeds_of(table, piece) = vec![ending(loss).to_owned()];
                // A brief telling has room for little, so the worst comes first.
                let is_lost = |item: &Item| matches!(item, Item::Deeds { piece: own, .. } if *own == piece);
                return self.items.sort_by_key(|item| matches!(item, Item::Deeds { .. }) && !is_lost(item));
            }
            Event::Moved { piece, ref route, manner: Manner::Retreat } => {
                self.deeds_of(table, piece).retain(|deed| deed != "hold on");
                (piece, format!("retreat {}", Inches((route.length().0 * 4.0).round() / 4.0)))
            }
            Event::Moved { piece, manner: Manner::Recoil, .. } => (piece, "recoil".into()),
            Event::Moved { piece, manner: Manner::StepIn, .. } => (piece, "step into the fight".into()),
            Event::BrokeOff { piece } => (piece, "break off".into()),
            Event::PressedOn { piece } => (piece, "press on".into()),
            Event::ChargeWrecked { piece } => (piece, "are left spent".into()),
            Event::Immobilized { piece } => (piece, "are stuck for the rest of the battle".into()),
            Event::Captured { piece, .. } => (piece, "are captured".into()),
            Event::StandsLost { piece, .. } if is_battery(piece) => (piece, "are damaged".into()),
            Event::StandsLost { piece, lost, .. } => (piece, format!("lose {}", number_of(lost.into(), "stand"))),
            Event::Changed { piece, change: Change::Disordered } => (piece, "fall into disorder".into()),
            Event::Changed { piece, change: Change::Silenced } => (piece, "are silenced".into()),
            Event::Changed { piece, change: Change::BrokeThrough } => (piece, "break through".into()),
            Event::Changed { piece, change: Change::LowOnAmmunition } if !self.brief => {
                (piece, "run low on ammunition".into())
            }
            _ => return,
        };
        self.deed(table, piece, deed);
    }
}

fn walls(kind: Fortification) -> Subject {
    Subject { name: format!("the {}", kind.name()), plural: matches!(kind, Fortification::Works(_)) }
}

fn ending(loss: Loss) -> &'static str {
    match loss {
        Loss::Hits => "are eliminated",
        Loss::NoRetreat => "are lost, with no room to retreat",
        Loss::Overrun => "are overrun",
        Loss::Quit => "quit the field",
    }
}

/// A sentence for each hit. The block is named once, and is "it" or "them" after that.
fn hits(block: &Subject, walk: &Walk, in_return: bool) -> String {
    let mut named = false;
    let sentence = |(nth, hit): (usize, &Hit)| {
        let which = match ["the first hit", "the second", "the third", "the fourth"].get(nth) {
            _ if walk.hits.len() == 1 => {
                if matches!(hit, Hit::Taken { .. }) {
                    "one hit"
                } else {
                    "the hit"
                }
            }
            which => which.unwrap_or(&"the next"),
        };
        let mut whom = || if std::mem::replace(&mut named, true) { block.pronoun() } else { &block.name };
        let text = match *hit {
            Hit::Absorbed(kind) => format!("{} {which}.", walls(kind).does("absorb")),
            Hit::Shrugged => format!("being Elite, {} {which}.", block.does("ignore")),
            Hit::Lost => return None,
            Hit::Taken { to, doubled } => {
                let twice = if doubled { " counts double on Militia, and" } else { "" };
                let effect = match to {
                    Notch::Fresh | Notch::Spent => format!("leaves {} spent", whom()),
                    Notch::Retreat if walk.fate == Fate::Holds => {
                        format!("would drive {} back, but the retreat is ignored", whom())
                    }
                    Notch::Retreat if walk.fate == Fate::Eliminated => format!("would drive {} back", whom()),
                    Notch::Retreat => format!("drives {} back", whom()),
                    Notch::Eliminated => format!("eliminates {}", whom()),
                };
                format!("{which}{twice} {effect}.")
            }
        };
        Some(if in_return && nth == 0 { format!("In return, {text}") } else { capitalised(&text) })
    };
    walk.hits.iter().enumerate().filter_map(sentence).collect::<Vec<_>>().join(" ")
}
