//! A turn: chits are drawn one at a time, and then each contact is fought.

use super::{BlocksTask, Chit, orders};
use crate::engine::{
    rules::{Die, State},
    scenario::CommandId,
    umpire::{
        Answer, Event, Question, Topic, View, agenda,
        agenda::{Ruling, Truth},
        dice::Stream,
        pairing::Occasion,
    },
};

/// A command with no block on the table has no chit.
fn chits_in_play(view: View) -> Vec<Chit> {
    let mut chits: Vec<_> = view.units().map(Chit::for_piece).collect();
    chits.dedup();
    chits.sort_unstable();
    chits.dedup();
    chits
}

pub fn fill_cup(view: View) -> Ruling {
    Ruling::of([Event::CupFilled(chits_in_play(view))]).then([BlocksTask::Draw { returned: None }.into()])
}

pub fn draw(truth: &Truth, returned: Option<Chit>) -> Ruling {
    let (view, mut ruling) = (truth.view(), Ruling::default());
    let mut chits = view.progress().cup.waiting.clone();
    let in_play = chits_in_play(view);
    chits.retain(|chit| in_play.binary_search(chit).is_ok());
    if chits.len() > 1 {
        chits.retain(|&chit| Some(chit) != returned);
    }
    if chits.is_empty() {
        return Ruling::doing([BlocksTask::NextCombat.into()]);
    }
    let chit = chits[truth.dice.pick(&mut ruling, Stream::Chits, chits.len())];
    ruling.and([Event::ChitDrawn { chit, alterable: returned.is_none() }])
}

/// On a roll at or under its rating, the drawn command goes back in the cup, or a waiting one takes its place.
pub fn alter(truth: &Truth, command: CommandId) -> Ruling {
    let (view, mut ruling, own) = (truth.view(), Ruling::default(), Chit::Of(command));
    let face = truth.dice.roll_one(&mut ruling, Occasion::Altering(command), Die::D6);
    let success = face <= view.setting().command(command).rating;
    let ruling = ruling.and([Event::AlterRolled { command, face, success }]);
    match (success, view.progress().cup.drawn == Some(own)) {
        (false, _) => ruling,
        (true, true) => ruling.then([BlocksTask::Draw { returned: Some(own) }.into()]),
        (true, false) => ruling.and([Event::ChitDrawn { chit: own, alterable: false }]),
    }
}

/// Each block that has stayed where it can rally does so unasked.
pub fn end_move(view: View) -> Ruling {
    let rallied = view
        .units()
        .filter(|unit| unit.condition.state == State::Spent)
        .filter_map(|unit| orders::rally(view, unit).ok())
        .flatten();
    Ruling::of(rallied).and([Event::MoveEnded]).then([BlocksTask::Draw { returned: None }.into()])
}

/// Contacts are fought in the order that they were made, but all the attackers on one block are one combat.
pub fn next_combat(view: View, answer: Option<Answer>) -> Ruling {
    let contacts = &view.progress().contacts;
    let Some(next) = contacts.iter().find(|contact| contact.under_way).or(contacts.first()) else {
        return Ruling::doing([agenda::Task::EndTurn]);
    };
    let attackers = contacts.iter().filter(|contact| contact.defender == next.defender);
    let candidates: Vec<_> = attackers.clone().map(|contact| contact.attacker).collect();
    let attacker = match (attackers.clone().find(|contact| contact.open), answer, view.on_table(next.attacker)) {
        (Some(fighting), ..) => fighting.attacker,
        (None, Some(Answer::Piece(chosen)), _) => chosen,
        (None, _, Some(first)) if candidates.len() > 1 => {
            let topic = Topic::NextAttacker { defender: next.defender, candidates };
            return Ruling::asking(Question { army: first.army, private: false, topic });
        }
        _ => next.attacker,
    };
    Ruling::doing([BlocksTask::Open { attacker }.into(), BlocksTask::Round { attacker, to_the_end: false }.into()])
}
