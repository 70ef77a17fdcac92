//! Playing a script on the demonstration table, or going over a saved game, alone or beside a rival.

mod actor;
mod reel;
mod rematch;
mod rival;

pub use reel::{Footage, Halt, Reel, Take};
pub use rematch::replay;

use self::actor::Actor;
use crate::{
    rules::Switch,
    scenario::Step,
    text::{Flaw, Place},
    umpire::{Terms, Umpire},
};

/// A script played through.
pub struct Performance {
    /// The table as the script leaves it.
    pub umpire: Umpire,
    pub reel: Reel,
}

/// Plays the script, comparing all of it with and without a rule if one is given.
/// A refusal names the step, the unit and the cause. In a comparison, only an order that both sides refuse is one.
pub fn perform(terms: Terms, compare: Option<Switch>) -> Result<Performance, Flaw> {
    let battle = terms.battle.clone();
    let script = &battle.scenario.script;
    let mut reel = Reel { tracks: Vec::new(), takes: Vec::new(), script: script.clone() };
    let mut actor = Actor::new(Umpire::deal(terms), &mut reel);
    let (mut chapter_began, mut compared) = (1, compare);
    let own = actor.set_up(script, compared.is_some(), &mut reel);
    reel.takes.push(Take { step: None, own, compared, rival: None });
    for (index, step) in script.iter().enumerate() {
        match *step {
            Step::Chapter(_) => (chapter_began, compared) = (actor.entries(), compare),
            Step::Compare(rule) => compared = compare.or(Some(rule)),
            Step::Rewind => actor.rewind(chapter_began, &mut reel),
            _ => {}
        }
        let own = actor.act(step, &script[index + 1..], compared.is_some(), &mut reel);
        if let Some(halt) = own.halt.as_ref().filter(|_| compared.is_none()) {
            return Err(refused(script, index, halt));
        }
        reel.takes.push(Take { step: Some(index), own, compared, rival: None });
    }
    rival::play(&mut reel);
    let hopeless = reel.takes.iter().find_map(|take| {
        take.rival.as_ref()?.halt.as_ref()?;
        Some(refused(script, take.step?, take.own.halt.as_ref()?))
    });
    hopeless.map_or(Ok(Performance { umpire: actor.umpire, reel }), Err)
}

fn refused(script: &[Step], index: usize, halt: &Halt) -> Flaw {
    let unit = script[index].pieces().first().map(|(_, unit)| format!(" for \"{unit}\"")).unwrap_or_default();
    let cause = format!("step {} is refused{unit}. {}", index + 1, halt.refusal);
    Flaw { place: Place::of("script").then(index), cause, fix: None }
}
