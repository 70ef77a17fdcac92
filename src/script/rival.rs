//! The other side of a script's comparisons: the same steps and the same dice, with one rule the other way.
//!
//! It is played after the script's own side, whose dice it takes. So a comparison never changes the lesson.

use super::{Reel, actor::Actor};
use crate::{
    rules::Switch,
    scenario::Step,
    umpire::{Event, Order, Seat, Umpire},
};

/// Gives each compared take its rival.
pub fn play(reel: &mut Reel) {
    let (script, spare) = (reel.script.clone(), spare_dice(reel));
    // With the rule, and the track of the script's own side that it follows.
    let mut rival: Option<(Actor, Switch, usize)> = None;
    for (index, spare) in spare.into_iter().enumerate() {
        let take = reel.takes[index].clone();
        rival.take_if(|(_, rule, track)| take.compared.as_ref() != Some(rule) || take.own.track != *track);
        // A script's own comparison starts afresh from the table as it stands.
        let is_in_force = reel.takes[0].compared.is_some();
        rival.take_if(|_| matches!(reel.step(&take), Some(Step::Compare(_))) && !is_in_force);
        let Some(rule) = &take.compared else { continue };
        let (actor, ..) = rival.get_or_insert_with(|| {
            let journal = if take.step.is_some() { reel.past(&take.own) } else { reel.entries(&take.own) };
            let umpire = flipped(Umpire::resume(reel.terms().clone(), journal.to_vec()), rule, &spare);
            (Actor::new(umpire, reel), rule.clone(), take.own.track)
        });
        let Some(nth) = take.step else {
            reel.takes[index].rival = Some(actor.footage_so_far());
            continue;
        };
        let step = match script[nth] {
            Step::Dice(_) => Step::Dice(spare.into_iter().map(i64::from).collect()),
            Step::With(ref flipped) if flipped == rule => Step::Without(rule.clone()),
            Step::Without(ref flipped) if flipped == rule => Step::With(rule.clone()),
            ref step => step.clone(),
        };
        actor.umpire.pair_dice_with(reel.entries(&take.own));
        reel.takes[index].rival = Some(actor.act(&step, &script[nth + 1..], true, reel));
    }
}

/// A game that is over takes no orders, and then both sides show the same table.
fn flipped(mut umpire: Umpire, switch: &Switch, spare: &[u8]) -> Umpire {
    let on = !umpire.view(Seat::Umpire).rules().has(switch);
    [Order::LoadDice(spare.to_vec()), Order::Flip { switch: switch.clone(), on }]
        .into_iter()
        .for_each(|order| _ = umpire.order(order));
    umpire
}

/// For each take, the dice of the last `Dice` step that the script's own side never uses. A rival's extra rounds may.
fn spare_dice(reel: &Reel) -> Vec<Vec<u8>> {
    let scripted = |event: &Event| if let Event::DiceUsed { scripted, .. } = *event { scripted as usize } else { 0 };
    let runs = reel.takes.chunk_by(|_, next| !matches!(reel.step(next), Some(Step::Dice(_))));
    let spare = runs.flat_map(|run| {
        let loaded = if let Some(Step::Dice(faces)) = reel.step(&run[0]) { &faces[..] } else { &[] };
        let events = run.iter().flat_map(|take| reel.entries(&take.own)).flat_map(|entry| &entry.events);
        let unused = loaded.iter().skip(events.map(scripted).sum()).map(|&face| face as u8);
        std::iter::repeat_n(unused.collect(), run.len())
    });
    spare.collect()
}
