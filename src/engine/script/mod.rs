//! Playing a script on the demonstration table, or going over a saved game, alone or beside a rival.

mod commentary;
mod history;
mod rematch;
mod rival;
mod runner;
#[cfg(test)]
mod tests;
mod transcript;

pub use commentary::{Commentary, Interest, Remark};
pub use history::{Halt, PlayHistory, PlayedEntries, PlayedStep};
pub use rematch::replay;
pub use transcript::{dice_of, transcribe, writable};

use self::runner::ScriptRunner;
use crate::engine::{
    ron::{Flaw, Place},
    rules::Switch,
    scenario::Step,
    umpire::{Event, GameSetup, Umpire},
};

/// Each rewind and each comparison copies the game so far. A script may copy so many events and loaded dice in all.
const MOST_COPIED: usize = 1_000_000;

/// A script played through.
pub struct ScriptRun {
    /// The table as the script leaves it.
    pub umpire: Umpire,
    pub history: PlayHistory,
}

/// Plays the script, comparing all of it with and without a rule if one is given.
/// A refusal names the step, the unit and the cause. In a comparison, only an order that both sides refuse is one.
pub fn perform(setup: GameSetup, compare: Option<&Switch>) -> Result<ScriptRun, Flaw> {
    let battle = setup.battle.clone();
    perform_steps(setup, &battle.scenario.script, compare)
}

/// The same, with these steps in place of the scenario's own.
pub fn perform_steps(setup: GameSetup, script: &[Step], compare: Option<&Switch>) -> Result<ScriptRun, Flaw> {
    let (actor, mut history, refusal) = act_out(setup, script, compare, false);
    refusal.map_or(Ok(()), Err)?;
    rival::play(&mut history);
    let hopeless = history.takes.iter().find_map(|take| {
        take.rival.as_ref()?.halt.as_ref()?;
        Some(refused(script, take.step?, take.own.halt.as_ref()?))
    });
    hopeless.map_or(Ok(ScriptRun { umpire: actor.umpire, history }), Err)
}

/// The table after so many steps, or else before the first that is refused. A question is left for the author.
pub fn rehearse(setup: GameSetup, steps: usize) -> Umpire {
    let battle = setup.battle.clone();
    let script = &battle.scenario.script;
    act_out(setup, &script[..steps.min(script.len())], None, true).0.umpire
}

/// The script's own side, as far as its first refusal.
fn act_out(
    setup: GameSetup,
    script: &[Step],
    compare: Option<&Switch>,
    is_rehearsing: bool,
) -> (ScriptRunner, PlayHistory, Option<Flaw>) {
    let mut history =
        PlayHistory { tracks: Vec::new(), takes: Vec::new(), script: script.to_vec(), chances: Default::default() };
    let mut actor = ScriptRunner::new(Umpire::deal(setup), &mut history);
    actor.is_rehearsing = is_rehearsing;
    let (mut chapter_began, mut compared, mut copied) = (1, compare, 0);
    let own = actor.set_up(script, compared.is_some(), &mut history);
    history.takes.push(PlayedStep { step: None, own, compared: compared.cloned(), rival: None });
    for (index, step) in script.iter().enumerate() {
        if step.branches() {
            copied += bulk(&actor.umpire);
        }
        if copied > MOST_COPIED {
            return (actor, history, Some(too_many_branches(index)));
        }
        match *step {
            Step::Chapter(_) => (chapter_began, compared) = (actor.entries(), compare),
            Step::Compare(ref rule) => compared = compare.or(Some(rule)),
            Step::Rewind => actor.rewind(chapter_began, &mut history),
            _ => {}
        }
        let own = actor.act(step, &script[index + 1..], compared.is_some(), &mut history);
        if let Some(halt) = own.halt.as_ref().filter(|_| compared.is_none()) {
            return (actor, history, Some(refused(script, index, halt)));
        }
        history.takes.push(PlayedStep { step: Some(index), own, compared: compared.cloned(), rival: None });
    }
    (actor, history, None)
}

fn refused(script: &[Step], index: usize, halt: &Halt) -> Flaw {
    let unit = script[index].pieces().first().map(|(_, unit)| format!(" for \"{unit}\"")).unwrap_or_default();
    let cause = format!("step {} is refused{unit}. {}", index + 1, halt.refusal);
    Flaw { place: Place::of("script").then(index), cause, fix: None }
}

fn bulk(game: &Umpire) -> usize {
    let events = game.journal().iter().flat_map(|entry| &entry.events);
    events.map(|event| if let Event::DiceLoaded(faces) = event { 1 + faces.len() } else { 1 }).sum()
}

fn too_many_branches(index: usize) -> Flaw {
    let cause = format!("step {} is refused. The script rewinds or compares too often for its length", index + 1);
    Flaw { place: Place::of("script").then(index), cause, fix: Some("split it into several lessons".into()) }
}
