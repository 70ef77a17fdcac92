//! A move or an attack worked out on one seat's knowledge. The preview and the check are both this.

use super::{
    Move, Piece, Refusal, View,
    clauses::{Journey, OrderClauses},
    ground::{Ground, Obstacle, RouteTerrain},
    refusal::require,
    route_cost::RouteCost,
    squaring,
};
use crate::engine::{
    geometry::{Base, Leg, Pose, Route, Span, Spans, Stride, distance},
    rules::{
        Arm, Bearing, Degrees, Inches, Rules,
        clause::{Effect, When},
    },
    scenario::{MarkerId, PieceId},
};

/// Less than this is no move, or no turn, at all.
const NO_DISTANCE: Inches = Inches(0.001);
const NO_TURN: Degrees = Degrees(0.05);

#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub piece: PieceId,
    pub route: Route,
    /// Where it would stand at last, squared up if it attacks.
    pub end: Pose,
    pub target: Option<PieceId>,
    pub cost: Inches,
    /// The cost includes something for bad going.
    pub tolled: bool,
    /// What it had to spend.
    pub left: Inches,
    /// Where the route is over unscouted ground, which the plan takes for nothing.
    pub unknown: Vec<(MarkerId, Spans)>,
    pub refusal: Option<Refusal>,
}

/// An order that is laid out, but not yet priced. Pricing is the dear part, and most illegal orders can be told without it.
struct UnpricedOrder<'w> {
    ground: Ground<'w>,
    clauses: OrderClauses<'w>,
    route: Route,
    end: Pose,
    target: Option<Piece<'w>>,
    squares_up: bool,
    /// Why it could not end there.
    at_the_end: Result<(), Refusal>,
}

impl<'w> View<'w> {
    /// `supposed` are friends as they will stand once they have moved first.
    pub fn plan_move(self, piece: Piece<'w>, order: &Move, supposed: &[Piece<'w>]) -> Plan {
        self.lay_move(piece, order, supposed).plan()
    }

    /// The piece goes straight at the target's centre, and squares up on touching it.
    pub fn plan_attack(self, piece: Piece<'w>, target: Piece<'w>) -> Plan {
        self.lay_attack(piece, target).plan()
    }

    /// The same plan, if it is legal. It is quicker at finding that it is not.
    pub fn legal_move(self, piece: Piece<'w>, order: &Move) -> Option<Plan> {
        self.lay_move(piece, order, &[]).legal_plan()
    }

    pub fn legal_attack(self, piece: Piece<'w>, target: Piece<'w>) -> Option<Plan> {
        self.lay_attack(piece, target).legal_plan()
    }

    fn lay_move(self, piece: Piece<'w>, order: &Move, supposed: &'w [Piece<'w>]) -> UnpricedOrder<'w> {
        let route = lay_route(piece, order, self.for_a_move(piece).rules());
        let end = piece.base.placed(route.destination().unwrap_or(piece.pose()));
        // To close with an enemy is to attack it, however the move was ordered.
        let closes = |enemy: &Piece| enemy.base.touches(end) && !enemy.base.touches(piece.base) && !enemy.is_unpacked();
        let target = self.enemies_near(piece.army, end, Inches::ZERO).filter(|_| piece.leads.is_none()).find(closes);
        let clauses = self.clauses_along(piece, &route, end.pose, target);
        let view = self.changed_by(clauses.effects.changes());
        let ground = Ground { supposed, ..Ground::of(view, piece) };
        let at_the_end =
            ground.may_stand(end).and_then(|()| target.map_or(Ok(()), |_| view.may_attack_under(piece, &clauses)));
        UnpricedOrder { ground, clauses, route, end: end.pose, target, squares_up: false, at_the_end }
    }

    /// What the way through these waypoints costs, if it is open and within the piece's means. It need not be able to stop there.
    pub(super) fn cost_of_passing(self, piece: Piece<'w>, order: &Move) -> Option<Inches> {
        let route = lay_route(piece, order, self.for_a_move(piece).rules());
        let clauses = self.clauses_along(piece, &route, route.destination()?, None);
        let ground = Ground::of(self.changed_by(clauses.effects.changes()), piece);
        clauses.permit().and_then(|()| is_open(ground, &route, &clauses)).ok()?;
        let plan = Plan::priced(ground, route);
        plan.is_affordable().ok().map(|()| plan.cost)
    }

    /// What the way through these waypoints costs, whether or not it is open.
    pub fn cost_of(self, piece: Piece<'w>, order: &Move) -> Inches {
        let route = lay_route(piece, order, self.for_a_move(piece).rules());
        let clauses = self.clauses_along(piece, &route, route.destination().unwrap_or(piece.pose()), None);
        let ground = Ground::of(self.changed_by(clauses.effects.changes()), piece);
        route_cost(ground, &route, &ground.known_terrain(&route)).spending_at(route.end()).spent
            - piece.effort.spending.spent
    }

    fn lay_attack(self, piece: Piece<'w>, target: Piece<'w>) -> UnpricedOrder<'w> {
        let (ground, size) = (Ground::of(self, piece), piece.base.size);
        let straight = Move { piece: piece.id, waypoints: vec![target.pose().at], facing: None, keep_facing: false };
        let whole = lay_route(piece, &straight, self.for_a_move(piece).rules());
        let touch = whole.swept(size, &target.base).first_from(0.0).filter(|_| !piece.base.touches(target.base));
        let route = whole.between(0.0, touch.map_or(0.0, |touch| whole.nudged(touch, -Inches::STOP_SHORT, size)));
        let mut spot = squaring::spot(ground, target, piece.pose().at);
        let clauses =
            self.clauses_along(piece, &route, spot.or(route.destination()).unwrap_or(piece.pose()), Some(target));
        let view = self.changed_by(clauses.effects.changes());
        let ground = Ground::of(view, piece);
        if view.is_changed() {
            spot = squaring::spot(ground, target, piece.pose().at);
        }
        let end = spot.or(route.destination()).unwrap_or(piece.pose());
        let at_the_end = require(spot.is_some(), Refusal::NoRoom);
        UnpricedOrder { ground, clauses, route, end, target: Some(target), squares_up: true, at_the_end }
    }

    /// The clauses that hold for a move that has been planned.
    pub(super) fn clauses_of(self, piece: Piece<'w>, plan: &Plan) -> OrderClauses<'w> {
        self.clauses_along(piece, &plan.route, plan.end, plan.target.and_then(|target| self.on_table(target)))
    }

    pub(super) fn clauses_along(
        self,
        piece: Piece<'w>,
        route: &Route,
        end: Pose,
        target: Option<Piece<'w>>,
    ) -> OrderClauses<'w> {
        self.clauses_for_a_move(
            piece,
            || Some(Journey::Along { from: piece.pose(), route: route.clone(), end }),
            target.map(Some),
        )
    }

    /// Whether it may make any move at all.
    pub fn may_move(self, piece: Piece<'w>) -> Result<(), Refusal> {
        self.may_move_under(piece, &self.clauses_for_a_move(piece, || None, None))
    }

    fn may_move_under(self, piece: Piece, clauses: &OrderClauses) -> Result<(), Refusal> {
        self.rule_system().may_act(self, piece)?;
        require(!piece.condition.immobilized, Refusal::Immobilized)?;
        require(!piece.is_unpacked() || clauses.lifts_the_bar_on_its_formation(), Refusal::Unpacked)?;
        require(!piece.effort.done, Refusal::Done)?;
        clauses.permit()
    }

    /// Whether it may yet do anything at all, such as move, fire or pack.
    pub fn has_orders_left(self, piece: Piece) -> bool {
        self.rule_system().may_act(self, piece).is_ok() && !piece.effort.done && self.progress().outcome.is_none()
    }

    /// Whether it may attack anybody at all.
    pub fn may_attack(self, piece: Piece<'w>) -> Result<(), Refusal> {
        let clauses = self.clauses_for_a_move(piece, || None, Some(None));
        self.changed_by(clauses.effects.changes()).may_attack_under(piece, &clauses)
    }

    pub(super) fn may_attack_under(self, piece: Piece, clauses: &OrderClauses) -> Result<(), Refusal> {
        let is_allowed = || {
            clauses.effects.0.iter().any(|it| {
                it.when == When::Attack
                    && it.then.contains(&Effect::Allow)
                    && it.unit.asks(&|tests| !tests.arm.is_empty())
            })
        };
        require(
            piece.leads.is_none() && (piece.arm().is_none_or(Arm::can_attack) || is_allowed()),
            Refusal::NeverAttacks,
        )?;
        require(!(piece.is_mounted() && piece.effort.scouted), Refusal::HasScouted)?;
        clauses.permit()?;
        self.rule_system().may_attack(self, piece)
    }

    /// A whole move. For a blank block it is the longest that any block has.
    pub fn allowance(self, piece: Piece<'w>) -> Inches {
        self.rule_system().move_costs(self.for_a_move(piece), piece).allowance
    }

    pub fn allowance_left(self, piece: Piece<'w>) -> Inches {
        (self.allowance(piece) - piece.effort.spending.spent).max(Inches::ZERO)
    }
}

impl Ground<'_> {
    /// Whether a move may end there, clear of friends and far enough from the enemy.
    pub(super) fn may_stand(self, end: Base) -> Result<(), Refusal> {
        require(!self.friends(end.bounds()).any(|friend| end.core().overlaps(&friend.base)), Refusal::OnAFriend)?;
        self.may_halt(end)
    }
}

impl UnpricedOrder<'_> {
    fn plan(self) -> Plan {
        let (on_the_way, at_the_end) = (self.may_go(), self.at_the_end.clone());
        let plan = self.priced();
        Plan { refusal: on_the_way.and(plan.is_affordable()).and(at_the_end).err(), ..plan }
    }

    fn legal_plan(self) -> Option<Plan> {
        (self.at_the_end.is_ok() && self.may_go().is_ok())
            .then(|| self.priced())
            .filter(|it| it.is_affordable().is_ok())
    }

    fn may_go(&self) -> Result<(), Refusal> {
        let Ground { view, piece, .. } = self.ground;
        if self.squares_up {
            view.may_attack_under(piece, &self.clauses)?;
        }
        view.may_move_under(piece, &self.clauses)?;
        match self.target.filter(|_| self.squares_up) {
            Some(target) => require(target.army != piece.army && target.leads.is_none(), Refusal::NoSuchTarget)?,
            None => require(!self.route.legs().is_empty(), Refusal::NothingToDo)?,
        }
        is_open(self.ground, &self.route, &self.clauses)
    }

    fn priced(self) -> Plan {
        let Self { ground, route, end, target, .. } = self;
        let mut plan = Plan { target: target.map(|it| it.id), end, ..Plan::priced(ground, route) };
        if self.squares_up && self.at_the_end.is_ok() {
            let beneath = ground.unknown_under(ground.piece.base.placed(end));
            plan.unknown.extend(beneath.into_iter().map(|marker| (marker, Spans::default())));
        }
        plan
    }
}

impl Plan {
    fn priced(ground: Ground, route: Route) -> Self {
        let Ground { view, piece, .. } = ground;
        let route_terrain = ground.route_terrain(&route);
        let (before, after) =
            (piece.effort.spending, route_cost(ground, &route, &route_terrain).spending_at(route.end()));
        Self {
            piece: piece.id,
            end: route.destination().unwrap_or(piece.pose()),
            target: None,
            cost: after.spent - before.spent,
            tolled: !before.toll_paid && (after.toll_paid || !route_terrain.rough.is_empty()),
            left: (view.rule_system().move_costs(view, piece).allowance - before.spent).max(Inches::ZERO),
            unknown: route_terrain.unknown,
            refusal: None,
            route,
        }
    }

    fn is_affordable(&self) -> Result<(), Refusal> {
        require(self.cost.within(self.left), Refusal::TooFar { cost: self.cost, left: self.left })
    }
}

fn is_open(ground: Ground, route: &Route, clauses: &OrderClauses) -> Result<(), Refusal> {
    let travels = ground.view.rule_system().move_costs(ground.view, ground.piece).travels
        || clauses.lifts_the_bar_on_its_formation();
    require(travels || route.length() == Inches::ZERO, Refusal::Unlimbered)?;
    let on_table = |leg: &Leg| ground.view.setting().is_on_table(leg.to.at);
    require(route.legs().iter().all(on_table), Refusal::OffTable)?;
    first_bar(ground, route).map_or(Ok(()), |(_, refusal)| Err(refusal))
}

pub(super) fn route_cost(ground: Ground, route: &Route, route_terrain: &RouteTerrain) -> RouteCost {
    let Ground { view, piece, .. } = ground;
    RouteCost::new(
        view.rule_system().move_costs(view, piece),
        piece.effort.spending,
        route,
        0.0,
        route_terrain,
        view.rules(),
    )
}

/// The first place at which a route enters what it may not, and why not.
pub(super) fn first_bar(ground: Ground, route: &Route) -> Option<(f64, Refusal)> {
    let barring = ground.obstacles(route).into_iter().filter_map(|obstacle| {
        let span = obstacle.spans.iter().find(|&span| !only_overhangs(route, span, &obstacle))?;
        Some((span.from, obstacle.refusal))
    });
    barring.min_by(|a, b| a.0.total_cmp(&b.0))
}

/// A pivot may overhang an obstacle if the slide after it only draws clear.
fn only_overhangs(route: &Route, span: Span, obstacle: &Obstacle) -> bool {
    const LOOKS: u8 = 8;
    let in_a_pivot = route.leg_at(span.from).is_some_and(|(leg, _)| leg.stride == Stride::Pivot);
    let next_slide = route.placed_legs().find(|(start, leg)| leg.stride == Stride::Slide && start + 1.0 > span.from);
    // A piece that is already on an obstacle, which only a flipped rule can bring about, may draw clear too.
    let Some((start, slide)) = next_slide.filter(|_| in_a_pivot || span.from == 0.0) else { return false };
    let overhung = (span.to - start).max(0.0);
    let gap = |look: u8| {
        obstacle.shape.solid().distance_to(slide.pose_at(overhung * f64::from(look) / f64::from(LOOKS)).at).0
    };
    overhung < 1.0 && (0..LOOKS).all(|look| gap(look + 1) >= gap(look) - 1e-4)
}

/// The turns and slides that take a piece through its waypoints.
pub(super) fn lay_route(piece: Piece, order: &Move, rules: &Rules) -> Route {
    let (mut legs, mut pose) = (Vec::new(), piece.pose());
    let mut add = |leg: Leg| legs.push_mut(leg).to;
    // An HQ has no front.
    let turns = piece.leads.is_none();
    for &waypoint in &order.waypoints {
        if distance(pose.at, waypoint) < NO_DISTANCE {
            continue;
        }
        let heading = Bearing::of(waypoint - pose.at);
        let is_ahead_of = |facing: Bearing| facing.turn_to(heading).within(rules.movement.oblique);
        if turns && !order.keep_facing && !is_ahead_of(pose.facing) {
            pose = add(if is_ahead_of(pose.facing.reversed()) {
                Leg::about_face(pose)
            } else {
                Leg::pivot(pose, heading)
            });
        }
        pose = add(Leg::slide(pose, waypoint));
    }
    match order.facing.filter(|&facing| turns && !pose.facing.turn_to(facing).within(NO_TURN)) {
        Some(facing) if pose.facing.reversed().turn_to(facing).within(NO_TURN) => _ = add(Leg::about_face(pose)),
        Some(facing) => _ = add(Leg::pivot(pose, facing)),
        None => {}
    }
    legs.into()
}
