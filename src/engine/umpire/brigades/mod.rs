//! The Brigades rule set: maneuver, fire, melee and the score.

mod fire;
mod losses;
mod matchup;
mod melee;
mod orders;
mod turn;
mod volley;

pub use fire::{FireAim, FirePhase, volley};
pub use losses::{Change, Losses, resized};
use matchup::MeleeSides;
pub use melee::bout;
use serde::{Deserialize, Serialize};
pub use volley::FireShare;

use super::{
    Contact, Event, Order, Outcome, Piece, Range, RangeShape, Reason, Refusal, View, agenda,
    agenda::{Ruling, Truth},
    bill::MoveCosts,
    check::Checked,
    drill::RuleSystem,
    forecast::{Fight, Precision},
    refusal::require,
};
use crate::engine::{
    geometry::Base,
    rules::{
        Arm, Formation, Inches, Odds, State,
        brigades::{Troops, Withdrawal, share_of},
    },
    scenario::{Army, PieceId},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum BrigadesTask {
    HalfTurn(Army),
    Maneuver(PieceId),
    Withdraw {
        piece: PieceId,
        how: Withdrawal,
    },
    /// The given army fires next.
    OpenFire(Army),
    CloseFire(Army),
    Volley {
        shooters: Vec<PieceId>,
        target: PieceId,
    },
    NextMelee,
    Melee {
        defender: PieceId,
        to_the_end: bool,
    },
    OfferBreakthrough(PieceId),
}

impl From<BrigadesTask> for agenda::Task {
    fn from(task: BrigadesTask) -> Self {
        Self::Brigades(task)
    }
}

/// None for a task of the hits system.
pub fn sequence(truth: &Truth, task: &BrigadesTask) -> Option<Ruling> {
    let table = truth.table();
    let ruling = match *task {
        BrigadesTask::HalfTurn(army) => Some(turn::half_turn(table, army)),
        BrigadesTask::Maneuver(piece) => table.on_table(piece).map(|brigade| turn::maneuver(truth, brigade)),
        BrigadesTask::Withdraw { piece, how } => {
            table.on_table(piece).and_then(|brigade| turn::withdraw(table, brigade, how))
        }
        BrigadesTask::OpenFire(army) => Some(fire::open(table, army)),
        BrigadesTask::CloseFire(army) => Some(fire::close(table, army)),

        BrigadesTask::NextMelee => Some(turn::next_melee(table)),
        BrigadesTask::Volley { .. } | BrigadesTask::Melee { .. } => return None,
        BrigadesTask::OfferBreakthrough(piece) => {
            table.on_table(piece).map(|it| melee::offer_breakthrough(table, it, truth.answer()))
        }
    };
    Some(ruling.unwrap_or_default())
}

pub struct Brigades;

impl<'w> View<'w> {
    pub fn troops(self, piece: Piece) -> &'w Troops {
        self.rules().brigades.troops(piece.arm(), piece.condition.dismounted)
    }

    /// The leaders of a unit's army who touch it.
    pub fn attached_leaders(self, unit: Piece) -> impl Iterator<Item = Piece<'w>> {
        self.leaders_within(Inches::ZERO, unit).filter(move |_| unit.condition.has_stands())
    }

    fn leaders_within(self, range: Inches, unit: Piece) -> impl Iterator<Item = Piece<'w>> {
        self.pieces_near(unit.base.bounds().grown(range.0))
            .filter(move |it| it.leads.is_some() && it.army == unit.army && it.base.is_within(range, unit.base))
    }
}

impl Piece<'_> {
    pub fn is_battery(&self) -> bool {
        self.arm().is_some_and(Arm::is_artillery)
    }

    /// Infantry, or cavalry on foot.
    pub fn has_muskets(&self) -> bool {
        self.arm().is_some_and(Arm::can_attack) && !self.is_mounted()
    }
}

impl RuleSystem for Brigades {
    fn tariff(&self, table: View, piece: Piece) -> MoveCosts {
        let (troops, is_leader) = (table.troops(piece), piece.leads.is_some());
        MoveCosts {
            allowance: troops.full_move * piece.condition.allowance.share(),
            travels: piece.condition.formation != Formation::Unlimbered,
            road_per_inch: 1.0 / troops.road_speed,
            rough_per_inch: troops.rough_inch,
            sidestep_per_inch: if is_leader { 1.0 } else { table.rules().movement.sidestep_cost },
            toll: troops.ford,
            tolls_rough: false,
            free_pivots: 0,
            pivot: Inches::ZERO,
            about_face: table.rules().brigades.about_face,
            per_radian: piece.base.radius(),
        }
    }

    fn may_act(&self, table: View, piece: Piece) -> Result<(), Refusal> {
        table.is_the_turn_of(piece)?;
        require(table.progress().contact_of(piece.id).is_none(), Refusal::Pinned)?;
        require(piece.condition.allowance.share() > 0.0, Refusal::Holds)
    }

    fn may_attack(&self, _: View, _: Piece) -> Result<(), Refusal> {
        Ok(())
    }

    fn keeps_its_distance(&self, table: View, piece: Piece, end: Base) -> Result<(), Refusal> {
        let range = table.rules().brigades.keep_off;
        let bars = |enemy: Piece| end.is_within(range, enemy.base) && end.gap(enemy.base) < range - Inches::SLACK;
        require(!table.enemies_near(piece.army, end, range).any(bars), Refusal::TooNearEnemy(range))
    }

    fn cost_of_forming(&self, table: View, piece: Piece, _: Formation) -> Option<Inches> {
        Some(table.troops(piece).full_move * table.rules().brigades.formation_share)
    }

    fn musketry_range(&self, table: View, enemy: Piece) -> Option<Inches> {
        enemy.has_muskets().then_some(table.rules().brigades.musketry_range)
    }

    fn wreck_charge(&self, table: View, piece: Piece) -> Vec<Event> {
        let stands = share_of(piece.condition.stands, table.rules().variable_terrain.charge_loss).max(1);
        Losses { stands, ..Losses::none(piece.id) }.events(table, piece)
    }

    fn press_on(&self, piece: Piece) -> Vec<Event> {
        vec![Event::PressedOn { piece: piece.id }, Event::Changed { piece: piece.id, change: Change::Disordered }]
    }

    fn riders(&self, table: View, piece: Piece) -> Vec<PieceId> {
        table.attached_leaders(piece).map(|leader| leader.id).collect()
    }

    fn hides_units(&self) -> bool {
        false
    }

    fn check(&self, table: View, order: &Order) -> Checked {
        orders::check(table, order)
    }

    fn open_turn(&self) -> agenda::Task {
        BrigadesTask::HalfTurn(Army::First).into()
    }

    fn points_for_harm(&self, table: View, unit: Piece) -> u32 {
        let score = &table.rules().brigades.score;
        u32::from(match (unit.condition.state, unit.is_battery()) {
            (state, true) if state == State::Eliminated || unit.condition.captured_by.is_some() => score.battery,
            (State::Eliminated, false) => score.destroyed,
            (State::Spent, false) => score.spent,
            (State::Worn, false) => score.worn,
            _ => 0,
        })
    }

    fn odds<'w>(
        &self,
        table: View<'w>,
        pieces: [Piece<'w>; 2],
        contact: Contact,
        precision: Precision,
    ) -> Result<(Fight<'w>, Odds), Refusal> {
        require(pieces[0].arm().is_some_and(Arm::can_attack), Refusal::NeverAttacks)?;
        let mut sides = MeleeSides::joined_by(table, pieces, contact);
        let melee = sides.melee();
        let odds = melee.odds(|harms, next| match precision {
            Precision::Exact => sides.after_a_tie(harms, &next),
            Precision::Estimate => next,
        });
        Ok((Fight::Melee(melee), odds))
    }

    fn ranges(&self, table: View, piece: Piece) -> Vec<Range> {
        let range = |reach, shape| Range { from: piece.id, reach, shape };
        let leads = piece.leads.map(|_| range(table.rules().brigades.maneuver.leader_range, RangeShape::AllRound));
        table
            .bands(piece)
            .iter()
            .map(|band| range(band.range, RangeShape::Ahead(Some(band.points))))
            .chain(leads)
            .collect()
    }

    fn keep_off_zone(&self, table: View, unit: Piece) -> (Base, Inches) {
        (unit.base, table.rules().brigades.keep_off)
    }

    fn verdict(&self, table: View, points: [u32; 2]) -> Option<Outcome> {
        let winner = Army::BOTH.into_iter().find(|&army| points[army] > points[army.enemy()]);
        (table.progress().turn >= table.setting().turns).then_some(Outcome { winner, reason: Reason::Score, points })
    }
}
