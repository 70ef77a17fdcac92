//! What the computer thinks of a person's game: the order that it would give now and, at the end, the graph of the chances.

use std::sync::Arc;

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
    window::RequestRedraw,
};

use super::{act, intent::Intent, session::Session};
use crate::{
    engine::{
        bot::{Advice, NavGrid},
        umpire::{Order, Seat},
    },
    render::table::Phase,
    ui::chance_graph::ChanceGraph,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (suggest, graph).in_set(Phase::Act).after(act::act).run_if(resource_exists::<Session>));
}

#[derive(Resource, Default)]
pub struct SecondOpinion {
    /// The length of the journal that the advice is about.
    entries: usize,
    asking: Option<Task<Option<Advice>>>,
    pub advice: Option<Advice>,
    pub graph: Option<ChanceGraph>,
}

/// The entry of the journal at which the replay that has been asked for is to open.
#[derive(Resource)]
pub struct ReplayStart(pub usize);

impl SecondOpinion {
    pub fn is_thinking(&self) -> bool {
        self.asking.is_some()
    }
}

fn suggest(
    mut intents: MessageReader<Intent>,
    mut opinion: ResMut<SecondOpinion>,
    session: Res<Session>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    // Whoever takes the advice wants the next order too.
    let is_taken = |order: &Order| opinion.advice.as_ref().is_some_and(|it| it.order == *order);
    let asks =
        |intent: &&Intent| matches!(intent, Intent::Order(order) if is_taken(order)) || **intent == Intent::Suggest;
    let is_asked = intents.read().filter(asks).count() > 0;
    if opinion.entries != session.entries() {
        (opinion.entries, opinion.asking, opinion.advice) = (session.entries(), None, None);
    }
    if let (true, Seat::Army(army)) = (is_asked, session.seat()) {
        let knowledge = session.planning(army, false);
        opinion.asking = Some(AsyncComputeTaskPool::get().spawn(async move {
            Advice::for_army(army, knowledge.view(), Arc::new(NavGrid::of(knowledge.view().setting()))).await
        }));
    }
    let Some(task) = &mut opinion.asking else { return };
    redraw.write(RequestRedraw);
    if let Some(advice) = check_ready(task) {
        (opinion.asking, opinion.advice) = (None, advice);
    }
}

fn graph(
    mut commands: Commands,
    mut intents: MessageReader<Intent>,
    mut opinion: ResMut<SecondOpinion>,
    session: Res<Session>,
) {
    for intent in intents.read() {
        if let Intent::ReplayFrom(entry) = *intent {
            commands.insert_resource(ReplayStart(entry));
        }
    }
    match (session.finished_match(), &mut opinion.graph) {
        (Some(game), None) => opinion.graph = Some(ChanceGraph::begin(game.setup().clone(), game.journal().to_vec())),
        (Some(_), Some(graph)) => _ = graph.poll(),
        (None, _) => opinion.graph = None,
    }
}
