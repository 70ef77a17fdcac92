//! The order that the pointer would give, worked out by the umpire's own check on the screen's knowledge.

use bevy::{prelude::*, window::PrimaryWindow};

use super::{
    hand::{Grip, Hand, Tool, centre_of},
    session::Session,
};
use crate::{
    engine::{
        geometry::{Point, Pose, Solid},
        prose,
        rules::{Bearing, Degrees, Inches},
        scenario::{Amendment, PieceId},
        umpire::{Decision, Knowledge, Move, Order, Piece, Plan, Question, Refusal, Topic, View},
    },
    render::table::{Ghosts, Phase, Stage, TableCamera},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, take_aim.in_set(Phase::Aim).run_if(resource_exists::<Session>));
}

#[derive(Clone, Debug, Default)]
pub struct AimedOrder {
    /// In an order in which they can be given.
    pub orders: Vec<Order>,
    /// None for a bombardment.
    pub plans: Vec<Plan>,
    pub target: Option<PieceId>,
    pub refusal: Option<String>,
    /// Where a piece would be put, in overruling the umpire.
    pub placed: Option<(PieceId, Pose)>,
}

#[derive(Resource, Default)]
pub struct OrderPreview {
    /// Whether the panels last found the pointer over the table.
    pub over_table: bool,
    pub pointer: Option<Point>,
    /// The selected piece has just moved, so a new order for it takes that one's place.
    pub replacing: bool,
    pub reach: Vec<Point>,
    pub aim: Option<AimedOrder>,
    planning: Option<Knowledge>,
    /// What `planning` and `reach` were worked out for.
    basis: Option<(u64, Vec<PieceId>, Vec<Point>, bool)>,
}

impl OrderPreview {
    /// The table on which the selection's orders are planned.
    pub fn view(&self) -> Option<View<'_>> {
        self.planning.as_ref().map(Knowledge::view)
    }

    pub fn refresh(&mut self, hand: &Hand, session: &Session, stage: &Stage) {
        let basis = Some((stage.revision(), hand.pieces.clone(), hand.waypoints.clone(), hand.is_aiming()));
        if self.basis == basis {
            return;
        }
        let army = hand.pieces.first().and_then(|&piece| stage.view().on_table(piece)).map(|piece| piece.army);
        self.basis = basis;
        self.replacing =
            hand.tool == Tool::Orders && hand.single().is_some_and(|piece| session.last_move_of(piece).is_some());
        self.planning = army.map(|army| session.planning(army, self.replacing));
        let mover = self.view().zip(hand.single()).and_then(|(view, piece)| Some((view, view.on_table(piece)?)));
        let mover = mover.filter(|&(view, piece)| hand.is_aiming() && view.may_move(piece).is_ok());
        self.reach = mover.map(|(view, piece)| view.reach(piece, &hand.waypoints)).unwrap_or_default();
    }

    /// None where the pointer asks for nothing.
    pub fn aim_at(&self, at: Point, hand: &Hand, session: &Session, camera: &TableCamera) -> Option<AimedOrder> {
        let view = self.view().filter(|_| hand.is_aiming())?;
        let pieces: Vec<_> = hand.pieces.iter().filter_map(|&piece| view.on_table(piece)).collect();
        let to = if let Grip::Dragging(offset) = hand.grip { at - offset } else { at };
        match pieces[..] {
            [] => None,
            [_] if hand.grip == Grip::Turning => self.turning(hand, session, |pose| Bearing::of(at - pose.at)),
            [piece] if hand.tool == Tool::Overruling => {
                Some(overruling(view, piece, Amendment { at: Some(to), ..default() }))
            }
            [piece] => single(view, piece, hand, [at, to], camera.nearness()),
            _ => Some(together(view, &pieces, to, hand.turn)),
        }
    }

    /// Turns the selected piece where it now stands, amending the move that brought it there if it can.
    pub fn turning(&self, hand: &Hand, session: &Session, facing: impl Fn(Pose) -> Bearing) -> Option<AimedOrder> {
        let view = self.view()?;
        let piece = view.on_table(hand.single()?).filter(|piece| piece.leads.is_none())?;
        if hand.tool == Tool::Overruling {
            return Some(overruling(view, piece, Amendment { facing: Some(facing(piece.pose())), ..default() }));
        }
        let so_far = match session.last_move_of(piece.id) {
            Some(Order::Move(made)) => made.clone(),
            Some(_) => return None,
            None => Move { piece: piece.id, waypoints: Vec::new(), facing: None, keep_facing: false },
        };
        let order = Move { facing: Some(facing(view.plan_move(piece, &so_far, &[]).end)), ..so_far };
        let plan = view.plan_move(piece, &order, &[]);
        Some(AimedOrder::of(Order::Move(order), plan))
    }
}

impl AimedOrder {
    fn of(order: Order, plan: Plan) -> Self {
        let refusal = plan.refusal.as_ref().map(Refusal::to_string);
        // A ghost that merely lands on an enemy is no attack.
        let target = plan.target.filter(|_| refusal.is_none() || matches!(order, Order::Attack { .. }));
        Self { orders: vec![order], target, plans: vec![plan], refusal, placed: None }
    }
}

fn overruling(view: View, piece: Piece, set: Amendment) -> AimedOrder {
    let pose = Pose { at: set.at.unwrap_or(piece.pose().at), facing: set.facing.unwrap_or(piece.pose().facing) };
    let order = Order::Overrule { piece: piece.id, set };
    let refusal = view.check(&order).err().map(|refusal| refusal.to_string());
    AimedOrder { orders: vec![order], refusal, placed: Some((piece.id, pose)), ..default() }
}

fn single(view: View, piece: Piece, hand: &Hand, [pointer, to]: [Point; 2], near: Inches) -> Option<AimedOrder> {
    let gap = |unit: &Piece| unit.base.distance_to(pointer).0;
    let enemies = view.units_of(piece.army.enemy()).filter(|enemy| piece.leads.is_none() && gap(enemy) < near.0 * 1.5);
    if let Some(enemy) = enemies.min_by(|a, b| gap(a).total_cmp(&gap(b))) {
        return Some(strike(view, piece, enemy, hand));
    }
    if view.progress().fire.is_some()
        || hand.grip == Grip::Aiming && hand.waypoints.is_empty() && piece.base.distance_to(pointer) < near
    {
        return None;
    }
    let waypoints = [&hand.waypoints[..], &[to]].concat();
    let mut order = Move { piece: piece.id, waypoints, facing: None, keep_facing: hand.keep_facing };
    if hand.turn != Degrees(0.0) {
        order.facing = Some(view.plan_move(piece, &order, &[]).end.facing + hand.turn);
    }
    let plan = view.plan_move(piece, &order, &[]);
    Some(AimedOrder::of(Order::Move(order), plan))
}

fn strike(view: View, piece: Piece, enemy: Piece, hand: &Hand) -> AimedOrder {
    if !hand.waypoints.is_empty() {
        return AimedOrder {
            refusal: Some("An attack goes straight at its target. Press Esc to drop the waypoints.".into()),
            ..default()
        };
    }
    if view.would_fire(piece, enemy) || view.progress().fire.is_some() {
        let order = Order::Shoot { piece: piece.id, target: enemy.id };
        let refusal = view.check(&order).err().map(|refusal| refusal.to_string());
        return AimedOrder { orders: vec![order], target: Some(enemy.id), refusal, ..default() };
    }
    AimedOrder::of(Order::Attack { piece: piece.id, target: enemy.id }, view.plan_attack(piece, enemy))
}

/// A selection moves and turns about its own centre, each piece by its cheaper way.
fn together(view: View, pieces: &[Piece], to: Point, turn: Degrees) -> AimedOrder {
    let (centre, ids) = (centre_of(pieces.iter().copied()), pieces.iter().map(|piece| piece.id).collect::<Vec<_>>());
    let planned = |piece: Piece, keep_facing| {
        let at = to + Point::from_angle(-turn.0.to_radians()).rotate(piece.pose().at - centre);
        let order =
            Move { piece: piece.id, waypoints: vec![at], facing: Some(piece.pose().facing + turn), keep_facing };
        (view.plan_move(piece, &order, &ids), order)
    };
    let best = |&piece: &Piece| {
        let [wheeled, stepped] = [false, true].map(|keep_facing| planned(piece, keep_facing));
        let rank = |(plan, _): &(Plan, Move)| (plan.refusal.is_some(), plan.cost);
        (piece.base, if rank(&stepped) < rank(&wheeled) { stepped } else { wheeled })
    };
    let (mut waiting, mut aim): (Vec<_>, _) = (pieces.iter().map(best).collect(), AimedOrder::default());
    while !waiting.is_empty() {
        // Whoever is going where another now stands waits for it to leave.
        let is_free = |index: &usize| {
            let (base, (plan, _)) = &waiting[*index];
            let is_block = |id| view.on_table(id).is_some_and(|piece| piece.leads.is_none());
            let mut others =
                waiting.iter().filter(|(_, (other, _))| other.piece != plan.piece && is_block(other.piece));
            !is_block(plan.piece) || !others.any(|(other, _)| base.placed(plan.end).core().overlaps(other))
        };
        let free = (0..waiting.len()).find(is_free);
        let (_, (mut plan, order)) = waiting.remove(free.unwrap_or(0));
        plan.refusal = plan.refusal.or(free.is_none().then_some(Refusal::OnAFriend));
        aim.refusal = aim
            .refusal
            .or(plan.refusal.as_ref().map(|refusal| format!("{}: {refusal}", prose::piece(view, plan.piece))));
        aim.orders.push(Order::Move(order));
        aim.plans.push(plan);
    }
    aim
}

fn take_aim(
    (hand, session, stage, camera): (Res<Hand>, Res<Session>, Single<&Stage>, Single<&TableCamera>),
    window: Single<&Window, With<PrimaryWindow>>,
    mut preview: ResMut<OrderPreview>,
    mut ghosts: Single<&mut Ghosts>,
) {
    preview.pointer = camera.pointer(&window).filter(|_| preview.over_table);
    preview.refresh(&hand, &session, &stage);
    let pointer = preview.pointer.filter(|_| session.is_live(&stage) && hand.ruler.is_none());
    preview.aim = pointer.and_then(|at| preview.aim_at(at, &hand, &session, &camera));
    let planned = preview.aim.iter().flat_map(|aim| &aim.plans).map(|plan| (plan.piece, plan.end));
    let outcomes = match stage.view().decision() {
        Decision::Question(&Question { topic: Topic::Ditch { piece, ends }, .. }) => {
            ends.map(|end| (piece, end)).into()
        }
        _ => Vec::new(),
    };
    ghosts.set_if_neq(Ghosts(planned.chain(preview.aim.as_ref().and_then(|aim| aim.placed)).chain(outcomes).collect()));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::testing::bench::{foot, table};

    #[test]
    fn a_selection_wheels_about_its_own_centre() {
        let mut play = table().blue(foot("left", (11.0, 6.0), 0)).blue(foot("right", (13.0, 6.0), 0)).game();
        let aim =
            together(play.truth(), &["left", "right"].map(|key| play.piece(key)), Point::new(12.0, 8.0), Degrees(90.0));
        aim.orders.into_iter().for_each(|order| play.order(order).unwrap());
        for (key, y) in [("left", 9.0), ("right", 7.0)] {
            play.assert_at(key, (12.0, y));
            play.assert_facing(key, 90.0);
        }
    }
}
