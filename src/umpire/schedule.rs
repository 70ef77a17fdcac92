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
    discovery::discovery,
    hits::hits,
    movement::movement,
    recoil::recoil,
    sequence::sequence,
};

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
    while !truth.resource::<Agenda>().tasks.is_empty() {
        schedule.run(truth);
    }
    let agenda = std::mem::take(&mut *truth.resource_mut::<Agenda>());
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
    agenda.events.extend(events.iter().cloned());
    events.into_iter().for_each(|event| apply(world, event));
}
