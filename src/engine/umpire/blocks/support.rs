//! A friend at the rear of a block that leaves a combat may step into its place.

use serde::{Deserialize, Serialize};

use super::BlocksTask;
use crate::engine::{
    geometry::{Leg, Pose},
    rules::{Arm, Side, blocks::Tally, clause::When},
    scenario::PieceId,
    umpire::{
        Answer, Contact, Event, Manner, Piece, Question, Topic, View,
        agenda::{Ruling, Task as Any},
        ground::{Ground, standing},
    },
};

/// A combat as it stood when one side or both left it, and the places still to be offered.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Regroup {
    /// Every contact on the defender.
    contacts: Vec<Contact>,
    vacancies: Vec<Vacancy>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Vacancy {
    left_by: PieceId,
    place: Pose,
    supports: Vec<PieceId>,
}

impl Regroup {
    /// Taken before anyone has moved. `fought` has the tallies of the round just rolled.
    pub fn new(view: View, fought: Contact, leaves: [bool; 2]) -> Self {
        let fellows = view.progress().contacts.iter().filter(|other| other.defender == fought.defender);
        let contacts = fellows.map(|&other| match other.attacker == fought.attacker {
            true => fought,
            false => Contact { tallies: [other.tallies[Side::Attacker], fought.tallies[Side::Defender]], ..other },
        });
        let leavers =
            Side::BOTH.into_iter().filter(|&side| leaves[side]).filter_map(|side| view.on_table(fought.pieces()[side]));
        let vacancy = |leaver: Piece| {
            let able = supports_of(view, leaver);
            Vacancy { left_by: leaver.id, place: leaver.pose(), supports: able.map(|friend| friend.id).collect() }
        };
        Self { contacts: contacts.collect(), vacancies: leavers.map(vacancy).collect() }
    }

    /// Offers the next vacancy or, with none left, takes the combat up again.
    pub fn go_on(&self, view: View, answer: Option<Answer>) -> Ruling {
        let Some((vacancy, later)) = self.vacancies.split_first() else { return self.resume(view) };
        let supports: Vec<_> = vacancy
            .supports
            .iter()
            .filter_map(|&id| view.on_table(id))
            .filter(|&it| fits(view, it, vacancy.place))
            .collect();
        let mut rest = Self { contacts: self.contacts.clone(), vacancies: later.to_vec() };
        let chosen = supports.iter().find(|support| answer == Some(Answer::Piece(support.id)));
        match (chosen, supports.first(), answer) {
            (Some(support), ..) => {
                rest.replace(vacancy.left_by, *support);
                let route = Leg::shift(support.pose(), vacancy.place).into();
                let stepped_in = Event::Moved { piece: support.id, route, manner: Manner::StepIn };
                Ruling::of([stepped_in]).then([Any::LookAround(vec![support.id]), BlocksTask::Regroup(rest).into()])
            }
            (None, Some(first), None) => {
                let topic = Topic::Support {
                    place: vacancy.place,
                    candidates: supports.iter().map(|it| it.id).collect(),
                    fight: self.fight_of(view, vacancy.left_by),
                };
                Ruling::asking(Question { army: first.army, private: false, topic })
            }
            _ => {
                rest.contacts.retain(|contact| !contact.involves(vacancy.left_by));
                Ruling::doing([BlocksTask::Regroup(rest).into()])
            }
        }
    }

    /// The side that a leaver had, and a contact of its with an enemy who is still there.
    fn fight_of(&self, view: View, leaver: PieceId) -> Option<(Side, Contact)> {
        let has_left = |piece| self.vacancies.iter().any(|it| it.left_by == piece) || view.on_table(piece).is_none();
        let sides = self.contacts.iter().flat_map(|&contact| Side::BOTH.map(|side| (side, contact)));
        sides
            .into_iter()
            .find(|(side, contact)| contact.pieces()[*side] == leaver && !has_left(contact.pieces()[side.other()]))
    }

    /// A supporter starts a tally of its own. Guns and baggage fill an attacker's place, but never attack.
    fn replace(&mut self, leaver: PieceId, support: Piece) {
        self.contacts.retain(|contact| contact.attacker != leaver || support.arm().is_some_and(Arm::can_attack));
        for contact in &mut self.contacts {
            for (side, piece) in Side::BOTH.into_iter().zip([&mut contact.attacker, &mut contact.defender]) {
                if *piece == leaver {
                    (*piece, contact.tallies[side], contact.rounds) = (support.id, Tally::default(), 0);
                }
            }
        }
    }

    fn resume(&self, view: View) -> Ruling {
        let lost = self
            .contacts
            .iter()
            .filter(|contact| !view.progress().contacts.iter().any(|now| now.pieces() == contact.pieces()));
        // A clause may since have driven one of a pair away.
        let still_touch = |contact: &&Contact| {
            view.on_table(contact.attacker)
                .zip(view.on_table(contact.defender))
                .is_some_and(|(a, b)| a.base.touches(b.base))
        };
        let lost = lost.filter(|contact| !view.rules().has_clauses(When::AfterFight) || still_touch(contact));
        let restored = lost.clone().map(|&contact| Event::Contacted(Contact { open: false, ..contact }));
        let next = match lost.clone().find(|contact| contact.open) {
            _ if !view.is_match() => Vec::new(),
            Some(&Contact { attacker, .. }) => {
                vec![BlocksTask::Open { attacker }, BlocksTask::Round { attacker, to_the_end: false }]
            }
            None => vec![BlocksTask::NextCombat],
        };
        Ruling::of(restored).then(next.into_iter().map(Into::into))
    }
}

/// The friends that could step into a block's place.
pub fn supports_of<'w>(view: View<'w>, block: Piece<'w>) -> impl Iterator<Item = Piece<'w>> {
    view.units_near(block.base.bounds())
        .filter(move |friend| friend.supports(block) && !friend.condition.immobilized && !friend.is_unpacked())
}

/// The place must really be empty, and one that this block can stand in.
fn fits(view: View, support: Piece, place: Pose) -> bool {
    let (ground, there) = (Ground::of(view, support), standing(support.base.placed(place)));
    ground.barred(&there).is_empty() && ground.crowded(&there).is_empty()
}
