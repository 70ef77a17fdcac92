//! The Blocks rule set: chits, orders, combat and victory.

mod combat;
mod matchup;
mod orders;
mod relay;
mod support;
mod turn;
mod victory;

pub use combat::{Throw, bombard, round};
use serde::{Deserialize, Serialize};

use super::{
    Chit, Contact, Event, Order, Outcome, Piece, Range, RangeShape, Refusal, View, agenda,
    agenda::{Ruling, Truth},
    check::Checked,
    forecast::{Fight, Precision},
    refusal::require,
    route_cost::MoveCosts,
    rule_system::RuleSystem,
};
use crate::engine::{
    geometry::{Base, Sector},
    rules::{Arm, Formation, Inches, Odds, State},
    scenario::{CommandId, PieceId},
    umpire::{WholeOdds, ground::Ground},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum BlocksTask {
    FillCup,
    /// Draws any chit but the one that has just gone back.
    Draw {
        returned: Option<Chit>,
    },
    Alter(CommandId),
    EndMove,
    NextCombat,
    Open {
        attacker: PieceId,
    },
    Round {
        attacker: PieceId,
        to_the_end: bool,
    },
    Bombard {
        gun: PieceId,
        target: PieceId,
    },
    Regroup(support::Regroup),
}

impl From<BlocksTask> for agenda::Task {
    fn from(task: BlocksTask) -> Self {
        Self::Blocks(task)
    }
}

/// None for a task of the hits system.
pub fn sequence(truth: &Truth, task: &BlocksTask) -> Option<Ruling> {
    let view = truth.view();
    let ruling = match *task {
        BlocksTask::FillCup => Some(turn::fill_cup(view)),
        BlocksTask::Draw { returned } => Some(turn::draw(truth, returned)),
        BlocksTask::Alter(command) => Some(turn::alter(truth, command)),
        BlocksTask::EndMove => Some(turn::end_move(view)),
        BlocksTask::NextCombat => Some(turn::next_combat(view, truth.answer())),
        BlocksTask::Open { attacker } => combat::open(view, attacker),
        BlocksTask::Round { .. } | BlocksTask::Bombard { .. } => return None,
        BlocksTask::Regroup(ref regroup) => Some(regroup.go_on(view, truth.answer())),
    };
    Some(ruling.unwrap_or_default())
}

pub struct Blocks;

impl RuleSystem for Blocks {
    fn move_costs(&self, view: View, piece: Piece) -> MoveCosts {
        let figures = &view.rules().blocks;
        let third = figures.third(piece.arm());
        MoveCosts {
            allowance: third * f64::from(figures.thirds),
            travels: true,
            road_per_inch: if piece.leads.is_some() { 1.0 } else { 1.0 / figures.column_road_speed },
            rough_per_inch: 1.0,
            sidestep_per_inch: if piece.leads.is_some() { 1.0 } else { view.rules().movement.sidestep_cost },
            toll: third,
            tolls_rough: true,
            free_pivots: figures.free_pivots,
            pivot: third,
            about_face: third,
            per_radian: Inches::ZERO,
        }
    }

    fn may_act(&self, view: View, piece: Piece) -> Result<(), Refusal> {
        view.is_the_turn_of(piece)
    }

    /// A scout that has halted is in command if it began its move so, or is so now.
    fn may_attack(&self, view: View, piece: Piece) -> Result<(), Refusal> {
        let Some(command) = piece.command().filter(|_| view.is_match() || view.setting().command_range) else {
            return Ok(());
        };
        let hq = view.headquarters(command);
        let range = hq.map_or(view, |hq| view.for_a_leader(hq)).rules().blocks.command_range;
        let mut starts =
            [Some(piece.pose()), piece.effort.began].into_iter().flatten().map(|pose| piece.base.placed(pose));
        let in_range = hq.is_some_and(|hq| starts.any(|start| start.is_within(range, hq.base)));
        require(in_range, Refusal::OutOfCommand(range))
    }

    /// A block that ends in support of a friend may stand anywhere.
    fn keeps_its_distance(&self, ground: Ground, end: Base) -> Result<(), Refusal> {
        let Ground { view, piece, .. } = ground;
        let depth = view.rules().blocks.front_zone;
        let bars =
            |enemy: Piece| end.core().overlaps(&enemy.base.beyond(Sector::Front, depth)) && !end.touches(enemy.base);
        let supports = || ground.friends(end.bounds()).any(|friend| Piece { base: end, ..piece }.supports(friend));
        require(!view.enemies_near(piece.army, end, depth).any(bars) || supports(), Refusal::InFrontOfEnemy(depth))
    }

    fn cost_of_forming(&self, view: View, piece: Piece, formation: Formation) -> Option<Inches> {
        (formation != Formation::Unpacked && !piece.is_unpacked()).then(|| view.rules().blocks.third(piece.arm()))
    }

    fn musketry_range(&self, view: View, _: Piece) -> Option<Inches> {
        Some(view.rules().blocks.musketry_range)
    }

    /// A fresh block becomes spent, and a spent one loses nothing more.
    fn wreck_charge(&self, _: View, piece: Piece) -> Vec<Event> {
        piece.shown().into_iter().chain([Event::ChargeWrecked { piece: piece.id }]).collect()
    }

    fn press_on(&self, piece: Piece) -> Vec<Event> {
        vec![Event::PressedOn { piece: piece.id }]
    }

    fn riders(&self, _: View, _: Piece) -> Vec<PieceId> {
        Vec::new()
    }

    fn hides_units(&self) -> bool {
        true
    }

    fn points_for_harm(&self, _: View, _: Piece) -> u32 {
        0
    }

    /// A blank block is taken for infantry.
    fn odds<'w>(&self, view: View<'w>, pieces: [Piece<'w>; 2], contact: Contact) -> Result<(Fight<'w>, Odds), Refusal> {
        let is_engaged = view.progress().contacts.contains(&contact);
        let (fight, odds) = match pieces[0].arm() {
            _ if !is_engaged && view.would_fire(pieces[0], pieces[1]) => view.bombardment(pieces).odds(),
            Some(Arm::Baggage) if view.may_attack(pieces[0]) == Err(Refusal::NeverAttacks) => {
                return Err(Refusal::NeverAttacks);
            }
            _ => view.combat(pieces, contact).odds(),
        };
        Ok((Fight::Blocks(Box::new(fight)), odds))
    }

    fn estimate<'w>(&self, view: View<'w>, pieces: [Piece<'w>; 2], contact: Contact, precision: Precision) -> Odds {
        view.combat_with(precision, pieces, contact).estimate()
    }

    fn estimate_fire<'w>(&self, view: View<'w>, pieces: [Piece<'w>; 2]) -> Option<Odds> {
        self.could_fire_on(view, pieces).then(|| view.bombardment(pieces).estimate())
    }

    fn has_cover_from_fire<'w>(&self, view: View<'w>, pieces: [Piece<'w>; 2]) -> bool {
        view.bombardment(pieces).has_cover()
    }

    fn could_fire_on<'w>(&self, view: View<'w>, [gun, target]: [Piece<'w>; 2]) -> bool {
        gun.is_battery() && gun.condition.state == State::Fresh && orders::has_in_its_sights(view, gun, target).is_ok()
    }

    fn whole_odds<'w>(&self, view: View<'w>, pieces: [Piece<'w>; 2], contact: Contact) -> Option<WholeOdds> {
        relay::whole_odds(view, pieces, contact)
    }

    fn ranges(&self, view: View, piece: Piece) -> Vec<Range> {
        if piece.is_battery() {
            return vec![Range { from: piece.id, reach: view.bombard_range(piece), shape: RangeShape::Ahead(None) }];
        }
        let hq = piece
            .command()
            .and_then(|command| view.headquarters(command))
            .filter(|_| view.is_match() || view.setting().command_range);
        hq.map(|hq| Range {
            from: hq.id,
            reach: view.for_a_leader(hq).rules().blocks.command_range,
            shape: RangeShape::AllRound,
        })
        .into_iter()
        .collect()
    }

    fn keep_off_zone(&self, view: View, unit: Piece) -> (Base, Inches) {
        (unit.base.beyond(Sector::Front, view.rules().blocks.front_zone), Inches::ZERO)
    }

    fn check(&self, view: View, order: &Order) -> Checked {
        orders::check(view, order)
    }

    fn open_turn(&self) -> agenda::Task {
        BlocksTask::FillCup.into()
    }

    fn verdict(&self, view: View, points: [u32; 2]) -> Option<Outcome> {
        victory::verdict(view, points)
    }
}
