//! The order that the pointer would give, worked out by the umpire's own check on the screen's knowledge.

use bevy::{prelude::*, window::PrimaryWindow};

use super::{
    hand::{Grip, Hand, Tool, centre_of, group_handle, piece_at},
    headquarters::HqComingUp,
    meaning,
    meaning::AimedOrder,
    session::Session,
};
use crate::{
    engine::{
        geometry::{Base, Point, Pose, Ring, Solid},
        rules::{Bearing, Degrees, Formation, Inches},
        scenario::{Amendment, PieceId},
        umpire::{Decision, Knowledge, Move, Order, Piece, Question, Topic, View, Wayfinder},
    },
    render::{
        paint::Ghosts,
        table::{Phase, Stage, TableCamera},
    },
    screens::play::move_all,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, take_aim.in_set(Phase::Aim).run_if(resource_exists::<Session>));
}

/// The corners of the outline of a piece's reach are rounded off over this share of its width.
const REACH_ROUNDING: f64 = 0.045;

#[derive(Resource, Default)]
pub struct OrderPreview {
    /// Whether the panels last found the pointer over the table.
    pub over_table: bool,
    /// Where a briefing has written on the table.
    pub flags_names: Vec<Base>,
    pub pointer: Option<Point>,
    /// The selected piece has just moved, so a new order for it takes that one's place.
    pub replacing: bool,
    /// Each edge of the ground that it can get to, with that ground on its left.
    pub reach: Vec<Vec<Point>>,
    pub aim: Option<AimedOrder>,
    planning: Option<Knowledge>,
    wayfinders: Vec<(PieceId, Wayfinder)>,
    hq: Option<HqComingUp>,
    /// What those three and `reach` were worked out for.
    basis: Option<(u64, Hand)>,
}

impl OrderPreview {
    /// The table on which the selection's orders are planned.
    pub fn view(&self) -> Option<View<'_>> {
        self.planning.as_ref().map(Knowledge::view)
    }

    pub fn refresh(&mut self, hand: &Hand, session: &Session, stage: &Stage) {
        let basis = Some((
            stage.revision(),
            Hand {
                grip: if hand.is_aiming() { Grip::Aiming } else { Grip::Resting },
                turn: Degrees(0.0),
                last_refusal: None,
                last_drop: None,
                ..hand.clone()
            },
        ));
        if self.basis == basis {
            return;
        }
        let army = hand.pieces.first().and_then(|&piece| stage.view().on_table(piece)).map(|piece| piece.army);
        self.basis = basis;
        self.replacing =
            hand.tool == Tool::Orders && hand.single().is_some_and(|piece| session.last_move_of(piece).is_some());
        self.planning = army.map(|army| session.planning(army, self.replacing));
        (self.wayfinders, self.hq, self.reach) = Default::default();
        let Some(view) = self.planning.as_ref().map(Knowledge::view).filter(|_| hand.is_aiming()) else { return };
        for piece in hand.pieces.iter().filter_map(|&piece| view.on_table(piece)) {
            let traveller = ready_to_travel(view, piece);
            let finder = Wayfinder::new(view, traveller, &hand.waypoints, hand.keep_facing);
            if hand.single().is_some() && view.may_move(traveller).is_ok() {
                let reach = finder.reach(view, traveller);
                let rounding = Inches(reach.bounds().size().max_element() * REACH_ROUNDING);
                self.reach = reach.outlines().map(|it| Ring::new(it).rounded(rounding).points().to_vec()).collect();
                self.hq = HqComingUp::to(piece, view, || session.planning(piece.army, self.replacing));
            }
            self.wayfinders.push((piece.id, finder));
        }
    }

    /// None where the pointer asks for nothing.
    pub fn aim_at(&self, at: Point, hand: &Hand, session: &Session, camera: &TableCamera) -> Option<AimedOrder> {
        let view = self.view().filter(|_| hand.is_aiming())?;
        let group: Vec<_> =
            self.wayfinders.iter().filter_map(|(piece, finder)| Some((view.on_table(*piece)?, finder))).collect();
        let to = if let Grip::Dragging(offset) = hand.grip { at - offset } else { at };
        match group[..] {
            [] => None,
            [_] if hand.grip == Grip::Turning => self.turning(hand, session, |pose| Bearing::of(at - pose.at)),
            [(piece, _)] if hand.tool == Tool::Overruling => {
                Some(meaning::overruling(view, piece, Amendment { at: Some(to), ..default() }))
            }
            [(piece, finder)] => single((view, self.hq.as_ref()), (piece, finder), hand, [at, to], camera),
            _ if hand.grip == Grip::Turning => Some(meaning::together(
                view,
                &group,
                centre_of(group.iter().map(|it| it.0)),
                self.wheel_to(at, hand, camera)?,
            )),
            _ => Some(meaning::together(view, &group, to, hand.turn)),
        }
    }

    /// How far the group in hand is wheeled if its handle is dragged there.
    pub fn wheel_to(&self, at: Point, hand: &Hand, camera: &TableCamera) -> Option<Degrees> {
        let view = self.view()?;
        let pieces = hand.pieces.iter().filter_map(|&piece| view.on_table(piece));
        let (centre, handle) = (centre_of(pieces.clone()), group_handle(pieces, Degrees(0.0), camera));
        Some(Bearing::of(handle - centre).turn_to(Bearing::of(at - centre)))
    }

    /// Turns the selected piece where it now stands, amending the move that brought it there if it can.
    pub fn turning(&self, hand: &Hand, session: &Session, facing: impl Fn(Pose) -> Bearing) -> Option<AimedOrder> {
        let view = self.view()?;
        let piece = view.on_table(hand.single()?).filter(|piece| piece.leads.is_none())?;
        if hand.tool == Tool::Overruling {
            return Some(meaning::overruling(
                view,
                piece,
                Amendment { facing: Some(facing(piece.pose())), ..default() },
            ));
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

/// A battery that is told to go somewhere limbers up first.
fn ready_to_travel<'w>(view: View<'w>, piece: Piece<'w>) -> Piece<'w> {
    (!view.can_travel(piece)).then(|| view.after_forming(piece, Formation::Limbered)).flatten().unwrap_or(piece)
}

/// `pointer` picks a target, and `to` is where the piece's centre is wanted.
fn single<'w>(
    (view, hq): (View<'w>, Option<&'w HqComingUp>),
    (piece, finder): (Piece<'w>, &Wayfinder),
    hand: &Hand,
    [pointer, to]: [Point; 2],
    camera: &TableCamera,
) -> Option<AimedOrder> {
    let (near, gap) = (camera.nearness(), |unit: &Piece| unit.base.distance_to(pointer).0);
    let enemies = view.units_of(piece.army.enemy()).filter(|enemy| piece.leads.is_none() && gap(enemy) < near.0 * 1.5);
    if let Some(enemy) = enemies.min_by(|a, b| gap(a).total_cmp(&gap(b))) {
        let strike = |view| meaning::strike(view, piece, finder, enemy, !hand.waypoints.is_empty());
        let commanded =
            hq.map(|hq| hq.before(strike(hq.view()))).filter(|it| it.target.is_some() && it.refusal.is_none());
        return Some(commanded.unwrap_or_else(|| strike(view)));
    }
    if view.progress().fire.is_some() {
        return None;
    }
    let would_pick =
        hand.grip == Grip::Aiming && piece_at(view, pointer, camera).is_some_and(|it| hand.would_pick(view, it));
    let moving = || {
        let traveller = ready_to_travel(view, piece);
        let aim = meaning::go(view, traveller, finder, to, hand.turn);
        if traveller == piece { aim } else { aim.after_limbering(piece.id) }
    };
    let attaching_or_moving = || meaning::attach(view, piece, finder, to).unwrap_or_else(moving);
    meaning::support(view, piece, finder, to).or_else(|| (!would_pick).then(attaching_or_moving))
}

fn take_aim(
    (hand, session, stage, camera): (Res<Hand>, Res<Session>, Single<&Stage>, Single<&TableCamera>),
    (window, touches): (Single<&Window, With<PrimaryWindow>>, Res<Touches>),
    mut preview: ResMut<OrderPreview>,
    mut ghosts: Single<&mut Ghosts>,
) {
    preview.pointer = camera.pointer(&window, &touches).filter(|_| preview.over_table);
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
    let pieces = planned.chain(preview.aim.as_ref().and_then(|aim| aim.placed)).chain(outcomes).collect();
    let kept_clear = move_all::handle(stage.view(), &camera).filter(|_| stage.is_still());
    let kept_clear = kept_clear.into_iter().chain(preview.flags_names.iter().copied()).collect();
    let (view, is_ordering) = (stage.view(), session.is_live(&stage) && stage.is_still() && hand.tool == Tool::Orders);
    let waiting = view.pieces().filter(|&piece| is_ordering && view.is_match() && view.is_surely_waiting(piece));
    let waiting = waiting.map(|piece| piece.id).filter(|piece| !hand.pieces.contains(piece)).collect();
    ghosts.set_if_neq(Ghosts { pieces, kept_clear, waiting });
}
