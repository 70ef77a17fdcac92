//! The computer thinks on another thread, and gives each order once the last has been seen.

use std::{sync::Arc, time::Duration};

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
    window::RequestRedraw,
};

use super::{act, session::Session};
use crate::{
    engine::{
        bot::{Bot, NavGrid},
        umpire::Order,
    },
    render::table::{Phase, Stage},
    screens::play::dialogs::Dialogs,
    ui::Notices,
};

/// How long a person has to alter the order of play before the computer begins its move.
const GRACE: Duration = Duration::from_millis(2500);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, play.in_set(Phase::Act).after(act::act).run_if(resource_exists::<Session>));
}

#[derive(Resource, Default)]
pub struct Opponent {
    /// It is away in the task while it thinks.
    bot: Option<Bot>,
    thought: Option<PendingOrder>,
}

impl Opponent {
    pub fn is_thinking(&self) -> bool {
        self.thought.as_ref().is_some_and(|it| !it.task.is_finished())
    }
}

struct PendingOrder {
    /// The length of the journal that it is about.
    entries: usize,
    task: Task<(Bot, Option<Order>)>,
    /// When the table fell still, with the computer's order due.
    due_since: Option<Duration>,
}

fn play(
    (mut opponent, mut session, mut stage): (ResMut<Opponent>, ResMut<Session>, Single<&mut Stage>),
    (dialogs, time): (Res<Dialogs>, Res<Time<Real>>),
    (mut notices, mut redraw): (ResMut<Notices>, MessageWriter<RequestRedraw>),
) {
    let awaited = session.waits_for_computer();
    opponent.thought.take_if(|thought| Some(thought.entries) != awaited);
    let Some(entries) = awaited.filter(|_| !dialogs.are_reading() && !session.is_looking_back()) else { return };
    redraw.write(RequestRedraw);
    let Some(thought) = &mut opponent.thought else {
        opponent.thought =
            think(opponent.bot.take(), &session).map(|task| PendingOrder { entries, task, due_since: None });
        return;
    };
    if !stage.is_still() {
        return;
    }
    let waited = time.elapsed() - *thought.due_since.get_or_insert(time.elapsed());
    if waited < GRACE && session.could_forestall(session.seat()) {
        return;
    }
    if let Some((bot, order)) = check_ready(&mut thought.task) {
        *opponent = Opponent { bot: Some(bot), thought: None };
        if let Err(why) = session.hear_computer(order, &mut stage) {
            notices.tell("The computer is at a loss", format!("{why}\n\nYou can play on, with both armies."));
        }
    }
}

fn think(bot: Option<Bot>, session: &Session) -> Option<Task<(Bot, Option<Order>)>> {
    let ((army, knowledge), skill) = (session.briefing()?, session.skill());
    Some(AsyncComputeTaskPool::get().spawn(async move {
        let mut bot = bot.unwrap_or_else(|| Bot::new(army, skill, Arc::new(NavGrid::of(knowledge.view().setting()))));
        let order = bot.order_in_steps(knowledge.view()).await;
        (bot, order)
    }))
}
