//! The system that acts on the player's intents at the table.

mod mouse;

use bevy::{ecs::system::SystemParam, prelude::*, window::RequestRedraw};

use super::{
    OpenGame,
    aim::OrderPreview,
    dialogs::Dialogs,
    hand::{Grip, Hand, Tool, still_to_move},
    hints::Hints,
    intent::Intent,
    meaning::AimedOrder,
    reminder::Reminder,
    session::Session,
};
use crate::{
    engine::{
        host::OrderError,
        rules::Degrees,
        scenario::PieceId,
        umpire::{Order, Piece},
    },
    render::table::{Phase, Stage, TableCamera},
    screens::{Screen, seeds::Seeds},
    ui::{Notices, Settings, board::Gesture},
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (act, give_forced_order.after(act), rematch).in_set(Phase::Act).run_if(resource_exists::<Session>),
    );
}

#[derive(SystemParam)]
pub struct PlayParams<'w, 's> {
    session: ResMut<'w, Session>,
    stage: Single<'w, 's, &'static mut Stage>,
    hand: ResMut<'w, Hand>,
    preview: ResMut<'w, OrderPreview>,
    camera: Single<'w, 's, &'static mut TableCamera>,
}

pub fn act(
    mut intents: MessageReader<Intent>,
    mut player: PlayParams,
    (mut hints, mut reminder, settings): (ResMut<Hints>, ResMut<Reminder>, Res<Settings>),
    mut screen: ResMut<NextState<Screen>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    for intent in intents.read().cloned() {
        redraw.write(RequestRedraw);
        let PlayParams { session, stage, hand, camera, preview } = &mut player;
        match intent {
            Intent::Look(look) => camera.look(look),
            Intent::Skip => stage.skip(),
            Intent::Ready => session.lift_curtain(stage),
            Intent::Recap => session.replay_recap(stage),
            Intent::LookBack(moment) => session.look_back(moment, stage),
            Intent::Peek(army) => session.peek(army, stage),
            Intent::Sit(seating) => session.sit(seating, stage),
            Intent::Replay | Intent::ReplayFrom(_) => screen.set(Screen::Player),
            Intent::DismissHint => hints.dismiss(),
            Intent::ToggleKeepFacing => hand.keep_facing ^= true,
            Intent::ToggleWaypoints => hand.lays_waypoints ^= true,
            Intent::ToggleRuler => hand.ruler = hand.ruler.xor(Some(preview.pointer)),
            Intent::Toggle(tool) => {
                **hand = Hand { tool: if hand.tool == tool { Tool::Orders } else { tool }, ..default() }
            }
            Intent::Cancel => player.cancel(),
            Intent::Find(piece) => player.find(piece),
            Intent::Order(order @ (Order::Alter { .. } | Order::Concede(_))) if !session.is_looking_back() => {
                player.give(order)
            }
            Intent::Suggest | Intent::Rematch { .. } | Intent::SaveAs(_) | Intent::Leave(_) | Intent::Quit => {}
            // The demonstration table has a system of its own for these, as saving has for those.
            Intent::Direct(_) => {}
            Intent::Undo if session.demonstration().is_some() => {}
            Intent::Gesture(_) if matches!(hand.tool, Tool::Arrow | Tool::Ring) => {}
            Intent::Order(order @ Order::LoadDice(_)) if !session.is_looking_back() => {
                _ = session.order(vec![order], stage)
            }
            Intent::Gesture(Gesture::Click { .. }) if !stage.is_ready() => stage.skip(),
            _ if !session.is_live(stage) => {}
            Intent::Order(order) => player.give(order),
            Intent::Undo => {
                session.undo(stage);
                hints.dismiss();
                hand.take(Vec::new(), Grip::Resting);
            }
            Intent::EndMove => {
                stage.skip();
                if !(settings.warns_of_unused_chances && reminder.raise(stage)) {
                    player.give(Order::EndMove)
                }
            }
            Intent::SelectNext => player.select_next(),
            Intent::Select(pieces) => player.select(pieces),
            Intent::Turn(by) => player.turn(by),
            Intent::Gesture(gesture) => player.gesture(gesture),
        }
    }
}

/// The game never stops for a decision that has only one answer.
fn give_forced_order(mut player: PlayParams, dialogs: Res<Dialogs>, mut redraw: MessageWriter<RequestRedraw>) {
    let PlayParams { session, stage, .. } = &player;
    let is_waiting = stage.is_still()
        && !session.is_looking_back()
        && session.waits_for_computer().is_none()
        && !dialogs.are_reading();
    if let Some(order) = is_waiting.then(|| session.forced_order()).flatten() {
        player.give(order);
        redraw.write(RequestRedraw);
    }
}

fn rematch(
    mut commands: Commands,
    mut intents: MessageReader<Intent>,
    session: Res<Session>,
    (mut seeds, mut notices): (ResMut<Seeds>, ResMut<Notices>),
) {
    let asked = intents
        .read()
        .filter_map(|it| if let Intent::Rematch { changes_sides } = *it { Some(changes_sides) } else { None });
    let Some(changes_sides) = asked.last() else { return };
    if changes_sides && session.computer().is_none() {
        let [first, second] = &session.public().setting().armies;
        notices.tell(
            "Change sides",
            format!("Whoever had the {} army now has the {}, and the other way round.", first.name, second.name),
        );
    }
    commands
        .queue(OpenGame::Game { game: Box::new(session.rematch(seeds.for_a_game(), changes_sides)), autosave: None });
}

impl PlayParams<'_, '_> {
    fn cancel(&mut self) {
        if self.session.is_looking_back() {
            self.session.return_to_present(&mut self.stage);
        } else if self.hand.tool != Tool::Orders && self.hand.pieces.is_empty() {
            *self.hand = Hand::default();
        } else if self.hand.ruler.take().is_none() {
            // The first press drops only the waypoints.
            let keeps = !self.hand.waypoints.is_empty();
            let pieces = if keeps { self.hand.pieces.clone() } else { Vec::new() };
            self.hand.take(pieces, if keeps { Grip::Aiming } else { Grip::Resting });
            self.stage.dismiss_news();
        }
    }

    /// Whether a piece can be given a move now, if only in place of its last.
    fn can_move(&self, piece: Piece) -> bool {
        let view = self.stage.view();
        let fires = view.progress().aims().any(|aim| aim.piece == piece.id);
        self.hand.tool == Tool::Overruling
            || fires
            || view.has_orders_left(piece)
            || self.session.last_move_of(piece.id).is_some()
    }

    fn select(&mut self, pieces: Vec<PieceId>) {
        self.stage.skip();
        self.stage.dismiss_news();
        let found: Vec<_> = pieces.iter().filter_map(|&piece| self.stage.view().on_table(piece)).collect();
        let aims = self.hand.tool == Tool::Orders && found.iter().all(|&piece| self.can_move(piece));
        let grip = if aims { Grip::Aiming } else { Grip::Resting };
        found.first().inspect(|piece| self.camera.reveal(piece.pose().at));
        self.hand.take(pieces, grip);
    }

    fn select_next(&mut self) {
        let mut waiting = still_to_move(self.stage.view());
        waiting.sort_by_key(|piece| (self.hand.single().is_some_and(|held| piece.id <= held), piece.id));
        self.select(waiting.first().map(|piece| piece.id).into_iter().collect());
    }

    fn find(&mut self, piece: PieceId) {
        /// In points. A base so wide has a name that can be read.
        const LEGIBLE: f64 = 90.0;
        if let Some(found) = self.stage.view().on_table(piece) {
            self.camera.find(found.pose().at, LEGIBLE / found.base.size.frontage.0.max(2.0));
            self.hand.take(vec![piece], Grip::Resting);
        }
    }

    /// Turns the ghost if there is one, and otherwise the piece itself.
    fn turn(&mut self, by: Degrees) {
        self.stage.skip();
        self.preview.refresh(&self.hand, &self.session, &self.stage);
        if self.hand.is_aiming() && (self.preview.aim.is_some() || self.hand.single().is_none()) {
            self.hand.turn = Degrees((self.hand.turn.0 + by.0) % 360.0);
        } else if let Some(aim) = self.preview.turning(&self.hand, &self.session, |pose| pose.facing + by) {
            self.commit(aim);
        }
    }

    fn commit(&mut self, AimedOrder { orders, refusal, note, .. }: AimedOrder) {
        // A group goes whole or not at all. A lone order goes to the umpire, who may know better than the screen.
        if let Some(why) = refusal.filter(|_| orders.len() != 1) {
            self.hand.last_refusal = Some((why, self.preview.pointer));
            return;
        }
        let given = if self.preview.replacing {
            self.session.replace(orders, &mut self.stage)
        } else {
            self.session.order(orders, &mut self.stage)
        };
        // A group is put down, so that the next drag takes only the piece that is dragged.
        let (pieces, is_given) = (self.hand.single().into_iter().collect(), given.is_ok());
        self.settle(given, pieces);
        self.hand.last_drop = is_given.then_some((note, self.preview.pointer));
    }

    fn give(&mut self, order: Order) {
        let names_a_piece = order.piece().is_some() || matches!(order, Order::Overrule { .. });
        let keeps_selection = names_a_piece && !matches!(order, Order::Fight { .. } | Order::BreakOff { .. });
        let pieces = if keeps_selection { self.hand.pieces.clone() } else { Vec::new() };
        if order == Order::EndMove {
            self.hand.tool = Tool::Orders;
        }
        self.stage.skip();
        self.stage.dismiss_news();
        let given = self.session.order(vec![order], &mut self.stage);
        self.settle(given, pieces);
    }

    /// A piece with some of its move left, such as a scout that has halted, stays in hand.
    fn settle(&mut self, given: Result<(), OrderError>, pieces: Vec<PieceId>) {
        if let Err(last_refusal) = given {
            self.hand.last_refusal = Some((last_refusal.to_string(), self.preview.pointer));
            return;
        }
        let goes_on = self.hand.tool == Tool::Orders && matches!(pieces[..], [piece] if self.session.may_go_on(piece));
        self.hand.take(pieces, if goes_on { Grip::Aiming } else { Grip::Resting });
    }
}
