//! The umpire's systems, in the one place where they are declared.

use bevy::ecs::{
    prelude::*,
    schedule::{ScheduleConfigs, SingleThreadedExecutor},
    system::{ReadOnlySystem, ScheduleSystem},
};

use super::{
    Answer, Event, Refusal,
    agenda::{Agenda, Ruling, Task},
    apply::apply,
    dice::Dice,
    discovery::discovery,
    hits::hits,
    movement::movement,
    recoil::recoil,
    refusal::require,
    sequence::sequence,
};

/// Far more than any order needs. The tasks of a damaged save could otherwise call one another for ever.
const MOST_PASSES: usize = 100_000;

/// Each system takes the top task of the agenda if it is of its kind.
pub fn umpire() -> Schedule {
    let mut schedule = Schedule::default();
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.add_systems((judge(movement), judge(discovery), judge(recoil), judge(hits), judge(sequence)).chain());
    schedule
}

/// Reruns the schedule until the tasks are done or a question opens, and returns what happened.
pub fn run(
    schedule: &mut Schedule,
    truth: &mut World,
    mut tasks: Vec<Task>,
    answer: Option<Answer>,
) -> Result<Vec<Event>, Refusal> {
    tasks.reverse();
    truth.insert_resource(Agenda { tasks, answer, ..Agenda::default() });
    let mut passes = 0;
    while !truth.resource::<Agenda>().tasks.is_empty() && passes < MOST_PASSES {
        schedule.run(truth);
        passes += 1;
    }
    let agenda = std::mem::take(&mut *truth.resource_mut::<Agenda>());
    require(agenda.tasks.is_empty(), Refusal::Endless)?;
    agenda.fault.map_or(Ok(agenda.events), Err)
}

/// The bound has the compiler hold each system to reading: only its ruling can change the world.
fn judge<M>(system: impl IntoSystem<(), Option<Ruling>, M, System: ReadOnlySystem>) -> ScheduleConfigs<ScheduleSystem> {
    system.pipe(enact).into_configs()
}

fn enact(In(ruling): In<Option<Ruling>>, world: &mut World) {
    let Some(Ruling { mut events, next, question, fault }) = ruling else { return };
    let mut agenda = world.resource_mut::<Agenda>();
    if let Some(question) = question {
        let pending = agenda.tasks.drain(..).rev().collect();
        events.push(Event::Asked { question, pending });
    } else if fault.is_some() {
        (agenda.fault, agenda.tasks) = (fault, Vec::new());
    } else {
        // An answer is for the task that asked, which comes straight after the announcement of it.
        if !matches!(agenda.tasks.pop(), Some(Task::Announce(_))) {
            agenda.answer = None;
        }
        agenda.tasks.extend(next.into_iter().rev());
    }
    if events.iter().any(|event| matches!(event, Event::Ended(_))) {
        agenda.tasks.clear();
    }
    for event in &events {
        world.resource_mut::<Dice>().pairing.follow(event);
        apply(world, event);
    }
    world.resource_mut::<Agenda>().events.extend(events);
}
