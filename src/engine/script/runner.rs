//! Turning a script's steps into orders at one table.

use super::{Halt, PlayHistory, PlayedEntries, transcript::defender_in};
use crate::engine::{
    scenario::{Choice, PieceId, Step},
    umpire::{Answer, Event, Manner, Move, Order, Question, Refusal, Seat, Topic, Umpire, Wayfinder},
};

pub struct ScriptRunner {
    pub umpire: Umpire,
    track: usize,
    /// A `Fight` step that a question has interrupted.
    fight: Option<FightInProgress>,
    /// A question that the script ends on is left open, for its author to answer.
    pub is_rehearsing: bool,
}

struct FightInProgress {
    /// The defender, and each supporter that has stepped into the combat.
    defenders: Vec<PieceId>,
    rounds_left: Option<u16>,
}

impl ScriptRunner {
    pub fn new(umpire: Umpire, history: &mut PlayHistory) -> Self {
        Self { track: history.branch(&umpire), umpire, fight: None, is_rehearsing: false }
    }

    pub fn entries(&self) -> usize {
        self.umpire.journal().len()
    }

    /// The set-up itself may raise a question, which is declined like any other.
    pub fn set_up(&mut self, script: &[Step], comparing: bool, history: &mut PlayHistory) -> PlayedEntries {
        _ = self.settle(script, comparing);
        history.film(self.track, &self.umpire, None);
        self.footage_so_far()
    }

    pub fn footage_so_far(&self) -> PlayedEntries {
        PlayedEntries { track: self.track, entries: 0..self.entries(), halt: None }
    }

    pub fn rewind(&mut self, entries: usize, history: &mut PlayHistory) {
        self.umpire.rewind(entries);
        (self.track, self.fight) = (history.branch(&self.umpire), None);
    }

    /// One side of a comparison may be asked what the other is not, so it answers for itself, and skips idle answers.
    pub fn act(&mut self, step: &Step, coming: &[Step], comparing: bool, history: &mut PlayHistory) -> PlayedEntries {
        let is_idle = comparing && matches!(step, Step::Choose(_)) && self.question().is_none();
        let played = if is_idle { Ok(()) } else { self.play(step) };
        self.fight.take_if(|_| played.is_err());
        let refusal = played.and(self.settle(coming, comparing)).err();
        let piece = step.pieces().first().and_then(|(_, key)| self.umpire.setup().battle.piece_named(key));
        history.film(self.track, &self.umpire, refusal.map(|refusal| Halt { piece, refusal }))
    }

    /// Declines each option that the steps to come do not choose, and fights on.
    fn settle(&mut self, coming: &[Step], comparing: bool) -> Result<(), Refusal> {
        loop {
            match self.question() {
                Some(Question { topic, .. }) => {
                    let next_order = coming.iter().find(|step| !matches!(step, Step::Dice(_)) && !step.is_for_show());
                    let chosen = match next_order {
                        Some(Step::Choose(choice)) => self.answer(choice).is_some(),
                        next => next.is_none() && self.is_rehearsing,
                    };
                    let declined = if comparing { topic.plainest_answer() } else { topic.default_answer() };
                    let Some(declined) = declined.filter(|_| !chosen) else { return Ok(()) };
                    self.order(Order::Answer(declined))?;
                }
                None if self.fight.is_some() => self.fight_a_round(None).inspect_err(|_| self.fight = None)?,
                None => return Ok(()),
            }
        }
    }

    fn play(&mut self, step: &Step) -> Result<(), Refusal> {
        let battle = self.umpire.setup().battle.clone();
        let piece = |key: &str| battle.piece_named(key).ok_or(Refusal::NotOnTable);
        let marker = |key: &str| battle.setting.marker_named(key).ok_or(Refusal::NoSuchMarker);
        let order = match *step {
            Step::Dice(ref faces) => Order::LoadDice(faces.iter().map(|&face| face as u8).collect()),
            Step::Move { ref unit, to, ref via, facing, keep_facing } => {
                Order::Move(Move { piece: piece(unit)?, waypoints: [via, &[to][..]].concat(), facing, keep_facing })
            }
            Step::Attack { ref unit, ref target } => Order::Attack { piece: piece(unit)?, target: piece(target)? },
            Step::Shoot { ref unit, ref target } => Order::Shoot { piece: piece(unit)?, target: piece(target)? },
            Step::Support { ref unit, ref friend } => self.support(piece(unit)?, piece(friend)?)?,
            Step::BreakOff { ref unit } => Order::BreakOff { piece: piece(unit)? },
            Step::Entrench { ref unit } => Order::Entrench { piece: piece(unit)? },
            Step::Maneuver { ref unit } => Order::Maneuver { piece: piece(unit)? },
            Step::Rally { ref unit } => Order::Rally { piece: piece(unit)? },
            Step::Form { ref unit, formation } => Order::Form { piece: piece(unit)?, formation },
            Step::TurnWorks { marker: ref key, facing } => Order::TurnWorks { marker: marker(key)?, facing },
            Step::Marker { ref id, number } => Order::FixMarker { marker: marker(id)?, number: number as u8 },
            Step::With(ref switch) => Order::Flip { switch: switch.clone(), on: true },
            Step::Without(ref switch) => Order::Flip { switch: switch.clone(), on: false },
            Step::Turn(turn) => Order::BeginTurn(turn),
            Step::EndTurn => Order::EndTurn,
            Step::Concede(ref name) => Order::Concede(battle.setting.army_named(name).ok_or(Refusal::NotOnTable)?),
            Step::Overrule { ref unit, set } => Order::Overrule { piece: piece(unit)?, set },
            Step::Choose(ref choice) => Order::Answer(self.answer(choice).ok_or(Refusal::NotAnAnswer)?),
            Step::Fight { ref unit, rounds } => {
                let first = piece(unit)?;
                self.fight = Some(FightInProgress { defenders: Vec::new(), rounds_left: rounds });
                return self.fight_a_round(Some(first));
            }
            _ => return Ok(()),
        };
        self.order(order)
    }

    fn support(&self, piece: PieceId, friend: PieceId) -> Result<Order, Refusal> {
        let army = self.umpire.view(Seat::Umpire).on_table(piece).ok_or(Refusal::NotOnTable)?.army;
        let view = self.umpire.view(Seat::Army(army));
        let (piece, friend) = view.on_table(piece).zip(view.on_table(friend)).ok_or(Refusal::NoSuchFriend)?;
        Wayfinder::new(view, piece, &[], false).support(view, piece, friend).map(|way| Order::Move(way.order))
    }

    /// Fights `first`, or else whoever is next in the combat. The fight is over when there is nobody.
    fn fight_a_round(&mut self, first: Option<PieceId>) -> Result<(), Refusal> {
        let Some(fight) = self.fight.as_mut().filter(|fight| fight.rounds_left != Some(0)) else {
            self.fight = None;
            return Ok(());
        };
        let contacts = &self.umpire.view(Seat::Umpire).progress().contacts;
        let engaged = contacts.iter().filter(|contact| fight.defenders.contains(&contact.defender));
        let Some(piece) = first.or(engaged.min_by_key(|contact| !contact.open).map(|contact| contact.attacker)) else {
            self.fight = None;
            return Ok(());
        };
        fight.rounds_left = fight.rounds_left.map(|rounds| rounds - 1);
        self.order(Order::Fight { piece, to_the_end: false })
    }

    /// What a choice comes to, if it answers the open question at all.
    fn answer(&self, choice: &Choice) -> Option<Answer> {
        let topic = &self.question()?.topic;
        let answer = match (choice, topic) {
            (Choice::Recoil, _) => Answer::Recoil,
            (Choice::PressOn, _) => Answer::PressOn,
            (Choice::Roll, _) => Answer::Roll,
            (Choice::Link, _) => Answer::Link,
            (Choice::Breakthrough, _) => Answer::BreakThrough,
            (Choice::Decline, _) => Answer::Decline,
            (Choice::Unit(key), _) => Answer::Piece(self.umpire.setup().battle.piece_named(key)?),
            (Choice::Support, Topic::Support { candidates, .. }) => Answer::Piece(*candidates.first()?),
            (Choice::Support, _) => return None,
        };
        topic.answers().contains(&answer).then_some(answer)
    }

    fn question(&self) -> Option<&Question> {
        self.umpire.view(Seat::Umpire).progress().question.as_ref()
    }

    fn order(&mut self, order: Order) -> Result<(), Refusal> {
        self.umpire.order(order)?;
        if let (Some(fight), Some(entry)) = (&mut self.fight, self.umpire.journal().last()) {
            fight.defenders.extend(entry.events.iter().filter_map(|event| match *event {
                Event::Moved { piece, manner: Manner::StepIn, .. } => Some(piece),
                _ => defender_in(event),
            }));
        }
        Ok(())
    }
}
