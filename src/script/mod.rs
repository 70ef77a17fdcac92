//! Playing a scenario's script on the demonstration table.

use crate::{
    scenario::{Battle, Choice, PieceId, Step},
    text::{Flaw, Place},
    umpire::{Answer, Entry, Event, Manner, Move, Order, Question, Refusal, Seat, Terms, Topic, Umpire},
};

/// A script played through.
pub struct Performance {
    /// The table as the script leaves it.
    pub umpire: Umpire,
    /// All that happened, in order, with what was later rewound.
    pub reel: Vec<Take>,
}

#[derive(Clone)]
pub enum Take {
    Played(Entry),
    /// A step for the audience, such as a caption.
    Shown(Step),
    /// The table went back to how it stood after so many entries.
    Rewound {
        entries: usize,
    },
}

/// Plays the script. A refusal names the step, the unit and the cause.
pub fn perform(terms: Terms) -> Result<Performance, Flaw> {
    let battle = terms.battle.clone();
    let umpire = Umpire::deal(terms);
    let reel = umpire.journal().iter().cloned().map(Take::Played).collect();
    let mut player = Player { battle: &battle, show: Performance { umpire, reel }, chapter_began: 1, fight: None };
    let script = &battle.scenario.script;
    for (index, step) in script.iter().enumerate() {
        let played = player.settle(&script[index..]).and_then(|()| player.play(step));
        played.and_then(|()| player.settle(&script[index + 1..])).map_err(|refusal| {
            let unit = step.pieces().first().map(|(_, unit)| format!(" for \"{unit}\"")).unwrap_or_default();
            let cause = format!("step {} is refused{unit}. {refusal}", index + 1);
            Flaw { place: Place::of("script").then(index), cause, fix: None }
        })?;
    }
    Ok(player.show)
}

struct Player<'a> {
    battle: &'a Battle,
    show: Performance,
    chapter_began: usize,
    /// A `Fight` step that a question has interrupted.
    fight: Option<Fight>,
}

struct Fight {
    /// The defender, and each supporter that has stepped into the combat.
    defenders: Vec<PieceId>,
    rounds_left: Option<u16>,
}

impl Player<'_> {
    /// Declines each option that the steps to come do not choose, and fights on.
    fn settle(&mut self, coming: &[Step]) -> Result<(), Refusal> {
        let next_order = coming.iter().find(|step| !matches!(step, Step::Dice(_)) && !is_for_show(step));
        loop {
            match self.question() {
                Some(question) => {
                    let chosen =
                        matches!(next_order, Some(&Step::Choose(choice)) if answer(choice, &question.topic).is_some());
                    let Some(declined) = question.topic.default_answer().filter(|_| !chosen) else { return Ok(()) };
                    self.order(Order::Answer(declined))?;
                }
                None if self.fight.is_some() => self.fight_a_round(None)?,
                None => return Ok(()),
            }
        }
    }

    fn play(&mut self, step: &Step) -> Result<(), Refusal> {
        let piece = |key: &str| self.battle.piece_named(key).ok_or(Refusal::NotOnTable);
        let marker = |key: &str| self.battle.setting.marker_named(key).ok_or(Refusal::NoSuchMarker);
        let order = match *step {
            Step::Dice(ref faces) => Order::LoadDice(faces.iter().map(|&face| face as u8).collect()),
            Step::Move { ref unit, to, ref via, facing, keep_facing } => {
                Order::Move(Move { piece: piece(unit)?, waypoints: [via, &[to][..]].concat(), facing, keep_facing })
            }
            Step::Attack { ref unit, ref target } => Order::Attack { piece: piece(unit)?, target: piece(target)? },
            Step::Shoot { ref unit, ref target } => Order::Shoot { piece: piece(unit)?, target: piece(target)? },
            Step::BreakOff { ref unit } => Order::BreakOff { piece: piece(unit)? },
            Step::Entrench { ref unit } => Order::Entrench { piece: piece(unit)? },
            Step::Rally { ref unit } => Order::Rally { piece: piece(unit)? },
            Step::Form { ref unit, formation } => Order::Form { piece: piece(unit)?, formation },
            Step::TurnWorks { marker: ref key, facing } => Order::TurnWorks { marker: marker(key)?, facing },
            Step::Marker { ref id, number } => Order::FixMarker { marker: marker(id)?, number: number as u8 },
            Step::With(switch) => Order::Flip { switch, on: true },
            Step::Without(switch) => Order::Flip { switch, on: false },
            Step::Concede(ref name) => Order::Concede(self.battle.setting.army_named(name).ok_or(Refusal::NotOnTable)?),
            Step::Choose(choice) => {
                let answer = self.question().and_then(|question| answer(choice, &question.topic));
                Order::Answer(answer.ok_or(Refusal::NotAnAnswer)?)
            }
            Step::Fight { ref unit, rounds } => {
                let first = piece(unit)?;
                self.fight = Some(Fight { defenders: Vec::new(), rounds_left: rounds });
                return self.fight_a_round(Some(first));
            }
            _ => {
                self.present(step);
                return Ok(());
            }
        };
        self.order(order)
    }

    fn present(&mut self, step: &Step) {
        let Performance { umpire, reel } = &mut self.show;
        match step {
            Step::Rewind => {
                umpire.rewind(self.chapter_began);
                self.fight = None;
                reel.push(Take::Rewound { entries: self.chapter_began });
                return;
            }
            Step::Chapter(_) => self.chapter_began = umpire.journal().len(),
            _ => {}
        }
        reel.push(Take::Shown(step.clone()));
    }

    /// Fights `first`, or else whoever is next in the combat. The fight is over when there is nobody.
    fn fight_a_round(&mut self, first: Option<PieceId>) -> Result<(), Refusal> {
        let Some(fight) = self.fight.as_mut().filter(|fight| fight.rounds_left != Some(0)) else {
            self.fight = None;
            return Ok(());
        };
        let contacts = &self.show.umpire.view(Seat::Umpire).progress().contacts;
        let engaged = contacts.iter().filter(|contact| fight.defenders.contains(&contact.defender));
        let Some(piece) = first.or(engaged.min_by_key(|contact| !contact.open).map(|contact| contact.attacker)) else {
            self.fight = None;
            return Ok(());
        };
        fight.rounds_left = fight.rounds_left.map(|rounds| rounds - 1);
        self.order(Order::Fight { piece, to_the_end: false })
    }

    fn question(&self) -> Option<&Question> {
        self.show.umpire.view(Seat::Umpire).progress().question.as_ref()
    }

    fn order(&mut self, order: Order) -> Result<(), Refusal> {
        self.show.umpire.order(order)?;
        let entry = self.show.umpire.journal().last().cloned();
        if let (Some(fight), Some(entry)) = (&mut self.fight, &entry) {
            fight.defenders.extend(entry.events.iter().filter_map(|event| match *event {
                Event::RoundRolled { pieces: [_, defender], .. } | Event::MeleeRolled { pieces: [_, defender], .. } => {
                    Some(defender)
                }
                Event::Moved { piece, manner: Manner::StepIn, .. } => Some(piece),
                _ => None,
            }));
        }
        self.show.reel.extend(entry.map(Take::Played));
        Ok(())
    }
}

fn is_for_show(step: &Step) -> bool {
    matches!(
        step,
        Step::Say(_)
            | Step::Pause(_)
            | Step::Look { .. }
            | Step::Arrow { .. }
            | Step::Ring { .. }
            | Step::ShowAs(_)
            | Step::ShowAll
    )
}

/// What a choice comes to, if it answers this topic at all.
fn answer(choice: Choice, topic: &Topic) -> Option<Answer> {
    match (choice, topic) {
        (Choice::Recoil, Topic::Ditch { .. }) => Some(Answer::Recoil),
        (Choice::PressOn, Topic::Ditch { .. }) => Some(Answer::PressOn),
        (Choice::Roll, Topic::Trail { .. }) => Some(Answer::Roll),
        (Choice::Link, Topic::Trail { .. }) => Some(Answer::Link),
        (Choice::Breakthrough, Topic::Breakthrough { .. }) => Some(Answer::BreakThrough),
        (Choice::Support, Topic::Support { candidates, .. }) => candidates.first().copied().map(Answer::Piece),
        _ => None,
    }
}
