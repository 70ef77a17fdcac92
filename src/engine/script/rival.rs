//! The other side of a script's comparisons: the same steps and the same dice, with one rule the other way.
//!
//! It is played after the script's own side, whose dice it takes. So a comparison never changes the lesson.

use std::{rc::Rc, sync::Arc};

use super::{PlayHistory, PlayedEntries, PlayedStep, runner::ScriptRunner};
use crate::engine::{
    rules::Switch,
    scenario::Step,
    umpire::{Entry, Event, GameSetup, Order, Seat, Umpire},
};

struct ComparisonSide {
    actor: ScriptRunner,
    rule: Switch,
    /// How many entries it had as the chapter began, if it was playing then.
    chapter_began: Option<usize>,
}

/// Gives each compared take its rival.
pub fn play(history: &mut PlayHistory) {
    let (script, spare) = (history.script.clone(), spare_dice(history));
    let (is_of_the_whole, mut playing) = (history.takes[0].compared.is_some(), None::<ComparisonSide>);
    for (index, spare) in spare.into_iter().enumerate() {
        let take = history.takes[index].clone();
        let step = take.step.map(|nth| &script[nth]);
        playing.take_if(|rival| match step {
            _ if take.compared.as_ref() != Some(&rival.rule) => true,
            // A script's own comparison starts afresh from the table as it stands.
            Some(Step::Compare(_)) => !is_of_the_whole,
            Some(Step::Rewind) => rival.chapter_began.is_none(),
            _ => false,
        });
        let Some(rule) = &take.compared else { continue };
        let rival = playing.get_or_insert_with(|| ComparisonSide::fork(history, &take, rule, &spare));
        let footage = match take.step {
            Some(nth) => rival.act(&script[nth..], &take, &spare, history),
            None => rival.actor.footage_so_far(),
        };
        history.takes[index].rival = Some(footage);
    }
}

impl ComparisonSide {
    fn fork(history: &mut PlayHistory, take: &PlayedStep, rule: &Switch, spare: &[u8]) -> Self {
        let journal = if take.step.is_some() { history.past(&take.own) } else { history.entries(&take.own) };
        let umpire = flipped(history.setup(), journal, rule, spare);
        Self { actor: ScriptRunner::new(umpire, history), rule: rule.clone(), chapter_began: None }
    }

    /// The first of these steps, which is the take's.
    fn act(&mut self, steps: &[Step], take: &PlayedStep, spare: &[u8], history: &mut PlayHistory) -> PlayedEntries {
        match (&steps[0], self.chapter_began) {
            (Step::Chapter(_), _) => self.chapter_began = Some(self.actor.entries()),
            (Step::Rewind, Some(entries)) => self.actor.rewind(entries, history),
            _ => {}
        }
        let step = match steps[0] {
            Step::Dice(_) => Step::Dice(spare.iter().copied().map(i64::from).collect()),
            Step::With(ref rule) if *rule == self.rule => Step::Without(rule.clone()),
            Step::Without(ref rule) if *rule == self.rule => Step::With(rule.clone()),
            ref step => step.clone(),
        };
        self.actor.umpire.pair_dice_with(history.entries(&take.own));
        self.actor.act(&step, &steps[1..], true, history)
    }
}

/// That game with the rule the other way. One that is over takes no orders, and then both sides show the same table.
///
/// No rule can change while a question is open, so it changes beforehand, and what raised the question is done again.
fn flipped(setup: &GameSetup, journal: &[Entry], rule: &Switch, spare: &[u8]) -> Umpire {
    let is_asking = |umpire: &Umpire| umpire.view(Seat::Umpire).progress().question.is_some();
    let mut umpire = Umpire::resume(setup.clone(), journal.to_vec());
    while is_asking(&umpire) && umpire.journal().len() > 1 {
        umpire.rewind(umpire.journal().len() - 1);
    }
    let (on, undone) = (!umpire.view(Seat::Umpire).rules().has(rule), &journal[umpire.journal().len()..]);
    let flip = if is_asking(&umpire) {
        umpire = Umpire::deal(GameSetup { rules: Arc::new(setup.rules.flipped(rule, on)), ..setup.clone() });
        None
    } else {
        Some(Order::Flip { switch: rule.clone(), on })
    };
    umpire.pair_dice_with(undone);
    let again = undone.iter().filter_map(|entry| entry.order.clone()).filter(|it| !matches!(it, Order::LoadDice(_)));
    for order in [Order::LoadDice(spare.to_vec())].into_iter().chain(flip).chain(again) {
        _ = umpire.order(order);
    }
    umpire
}

/// For each take, the dice of the last `Dice` step that the script's own side never uses. A rival's extra rounds may.
fn spare_dice(history: &PlayHistory) -> Vec<Rc<[u8]>> {
    let scripted = |event: &Event| if let Event::DiceUsed { scripted, .. } = *event { scripted as usize } else { 0 };
    let runs = history.takes.chunk_by(|_, next| !matches!(history.step(next), Some(Step::Dice(_))));
    let spare = runs.flat_map(|run| {
        let loaded = if let Some(Step::Dice(faces)) = history.step(&run[0]) { &faces[..] } else { &[] };
        let events = run.iter().flat_map(|take| history.entries(&take.own)).flat_map(|entry| &entry.events);
        let unused = loaded.iter().skip(events.map(scripted).sum()).map(|&face| face as u8);
        std::iter::repeat_n(unused.collect::<Rc<[u8]>>(), run.len())
    });
    spare.collect()
}
