//! The Brigades rule set: maneuver, fire, melee and the score.

mod charge;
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
    check::Checked,
    forecast::{Fight, Precision},
    refusal::require,
    route_cost::MoveCosts,
    rule_system::RuleSystem,
};
use crate::engine::{
    geometry::{Base, Sector},
    rules::{
        Arm, Cover, Formation, Inches, Odds, State,
        brigades::{Troops, Withdrawal, share_of},
    },
    scenario::{Army, PieceId},
    umpire::{WholeOdds, ground::Ground},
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
    let view = truth.view();
    let ruling = match *task {
        BrigadesTask::HalfTurn(army) => Some(turn::half_turn(view, army)),
        BrigadesTask::Maneuver(piece) => view.on_table(piece).map(|brigade| turn::maneuver(truth, brigade)),
        BrigadesTask::Withdraw { piece, how } => {
            view.on_table(piece).and_then(|brigade| turn::withdraw(view, brigade, how))
        }
        BrigadesTask::OpenFire(army) => Some(fire::open(view, army)),
        BrigadesTask::CloseFire(army) => Some(fire::close(view, army)),

        BrigadesTask::NextMelee => Some(turn::next_melee(view)),
        BrigadesTask::Volley { .. } | BrigadesTask::Melee { .. } => return None,
        BrigadesTask::OfferBreakthrough(piece) => Some(melee::offer_breakthrough(view, piece, truth.answer())),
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

    /// The HQs or leaders of a unit's army who touch it, under either rule set.
    pub fn leaders_touching(self, unit: Piece) -> impl Iterator<Item = Piece<'w>> {
        self.leaders_within(Inches::ZERO, unit)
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
    fn move_costs(&self, view: View, piece: Piece) -> MoveCosts {
        let (troops, is_leader) = (view.troops(piece), piece.leads.is_some());
        MoveCosts {
            allowance: troops.full_move * piece.condition.allowance.share(),
            travels: piece.condition.formation != Formation::Unlimbered,
            road_per_inch: 1.0 / troops.road_speed,
            rough_per_inch: troops.rough_inch,
            sidestep_per_inch: if is_leader { 1.0 } else { view.rules().movement.sidestep_cost },
            toll: troops.ford,
            tolls_rough: false,
            free_pivots: 0,
            pivot: Inches::ZERO,
            about_face: view.rules().brigades.about_face,
            per_radian: piece.base.radius(),
        }
    }

    fn may_act(&self, view: View, piece: Piece) -> Result<(), Refusal> {
        view.is_the_turn_of(piece)?;
        require(view.progress().contact_of(piece.id).is_none(), Refusal::Pinned)?;
        require(piece.condition.allowance.share() > 0.0, Refusal::Holds)
    }

    fn may_attack(&self, _: View, _: Piece) -> Result<(), Refusal> {
        Ok(())
    }

    fn keeps_its_distance(&self, Ground { view, piece, .. }: Ground, end: Base) -> Result<(), Refusal> {
        let range = view.rules().brigades.keep_off;
        let bars = |enemy: Piece| end.is_within(range, enemy.base) && end.gap(enemy.base) < range - Inches::SLACK;
        require(!view.enemies_near(piece.army, end, range).any(bars), Refusal::TooNearEnemy(range))
    }

    fn cost_of_forming(&self, view: View, piece: Piece, _: Formation) -> Option<Inches> {
        Some(view.troops(piece).full_move * view.rules().brigades.formation_share)
    }

    fn musketry_range(&self, view: View, enemy: Piece) -> Option<Inches> {
        enemy.has_muskets().then_some(view.rules().brigades.musketry_range)
    }

    fn wreck_charge(&self, view: View, piece: Piece) -> Vec<Event> {
        let stands = share_of(piece.condition.stands, view.rules().variable_terrain.charge_loss).max(1);
        Losses { stands, ..Losses::none(piece.id) }.events(view, piece)
    }

    fn press_on(&self, piece: Piece) -> Vec<Event> {
        vec![Event::PressedOn { piece: piece.id }, Event::Changed { piece: piece.id, change: Change::Disordered }]
    }

    fn riders(&self, view: View, piece: Piece) -> Vec<PieceId> {
        view.attached_leaders(piece).map(|leader| leader.id).collect()
    }

    fn hides_units(&self) -> bool {
        false
    }

    fn check(&self, view: View, order: &Order) -> Checked {
        orders::check(view, order)
    }

    fn open_turn(&self) -> agenda::Task {
        BrigadesTask::HalfTurn(Army::First).into()
    }

    fn points_for_harm(&self, view: View, unit: Piece) -> u32 {
        let score = &view.rules().brigades.score;
        u32::from(match (unit.condition.state, unit.is_battery()) {
            _ if unit.leads.is_some() => 0,
            (state, true) if state == State::Eliminated || unit.condition.captured_by.is_some() => score.battery,
            (State::Eliminated, false) => score.destroyed,
            (State::Spent, false) => score.spent,
            (State::Worn, false) => score.worn,
            _ => 0,
        })
    }

    fn odds<'w>(&self, view: View<'w>, pieces: [Piece<'w>; 2], contact: Contact) -> Result<(Fight<'w>, Odds), Refusal> {
        let is_engaged = view.progress().contacts.contains(&contact);
        require(
            is_engaged || pieces[0].arm().is_some_and(Arm::can_attack) || !view.would_fire(pieces[0], pieces[1]),
            Refusal::NeverAttacks,
        )?;
        let sides = MeleeSides::joined_by(view, pieces, contact, Precision::Exact);
        let melee = sides.melee();
        let odds = melee.odds(&sides, &|sides, harms, next| sides.after(harms, &next));
        Ok((Fight::Melee(Box::new(melee)), odds))
    }

    fn estimate<'w>(&self, view: View<'w>, pieces: [Piece<'w>; 2], contact: Contact, precision: Precision) -> Odds {
        MeleeSides::joined_by(view, pieces, contact, precision).melee().estimate()
    }

    fn estimate_fire<'w>(&self, view: View<'w>, [firer, target]: [Piece<'w>; 2]) -> Option<Odds> {
        (firer.base.sector_of(target.pose().at) == Sector::Front).then_some(())?;
        view.volley_by(&[firer], target).map(|(_, firing)| firing.estimate())
    }

    fn has_cover_from_fire<'w>(&self, view: View<'w>, [firer, target]: [Piece<'w>; 2]) -> bool {
        let from = firer.pose().at;
        view.cover_from_fire(&view.defence(target, from, None), target.base.sector_of(from) != Sector::Front)
            != Cover::Bare
    }

    fn could_fire_on<'w>(&self, view: View<'w>, [firer, target]: [Piece<'w>; 2]) -> bool {
        view.share(firer, target).is_ok()
    }

    fn whole_odds<'w>(&self, view: View<'w>, pieces: [Piece<'w>; 2], contact: Contact) -> Option<WholeOdds> {
        charge::whole_odds(view, pieces, contact)
    }

    fn ranges(&self, view: View, piece: Piece) -> Vec<Range> {
        let range = |reach, shape| Range { from: piece.id, reach, shape };
        let leads = piece
            .leads
            .map(|_| range(view.for_a_leader(piece).rules().brigades.maneuver.leader_range, RangeShape::AllRound));
        view.bands_under(piece, &view.clauses_for_fire(piece, None))
            .iter()
            .map(|band| range(band.range, RangeShape::Ahead(Some(band.points))))
            .chain(leads)
            .collect()
    }

    fn keep_off_zone(&self, view: View, unit: Piece) -> (Base, Inches) {
        (unit.base, view.rules().brigades.keep_off)
    }

    fn verdict(&self, view: View, points: [u32; 2]) -> Option<Outcome> {
        let winner = Army::BOTH.into_iter().find(|&army| points[army] > points[army.enemy()]);
        (view.progress().turn >= view.setting().turns).then_some(Outcome { winner, reason: Reason::Score, points })
    }
}
