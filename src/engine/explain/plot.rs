//! What happens in one scene, and the small scenario that plays it.

use crate::engine::{
    duel::{Duel, DuelGround, IDS},
    geometry::Point,
    rules::{
        Arm, Bearing, Formation, Inches, MarkerGround, RuleSet, Rules, Side,
        clause::{Direction, GroundKind},
    },
    scenario::{Army, Choice, Finder, Scenario, Step, Terrain, TerrainExample, TerrainKind, Unit},
};

/// The duel's attacker is the unit that acts. Unless it fights, `fires_from` is how far off the enemy stands.
#[derive(Clone, Debug, PartialEq)]
pub struct ScenePlot {
    pub duel: Duel,
    pub action: Action,
    /// How far the unit is from its own HQ, where command range is in question.
    pub headquarters: Option<Inches>,
    /// It turns to face the way that it moves.
    pub turns: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Fight,
    Fire,
    /// The order alone, with no fight.
    Attack,
    /// The defender fires as the attack comes in.
    DefensiveFire,
    Move {
        way: Direction,
        distance: Inches,
        into: Option<TerrainKind>,
    },
    Rally {
        baggage: Inches,
    },
    Entrench,
    Maneuver,
    EndTurn,
    /// It moves onto a marker, and may go on once it has looked.
    Explore {
        ground: MarkerGround,
        number: u8,
        finder: Finder,
        goes_on: bool,
    },
}

/// A plot on a table of its own.
#[derive(Clone)]
pub struct SmallTable {
    pub scenario: Scenario,
    pub prelude: Vec<Step>,
    pub orders: Vec<Step>,
}

/// Inches in that rule set to an inch of Blocks.
pub fn scale(rule_set: RuleSet) -> f64 {
    if rule_set == RuleSet::Blocks { 1.0 } else { 3.0 }
}

impl ScenePlot {
    pub fn new(duel: Duel, action: Action) -> Self {
        Self { duel, action, headquarters: None, turns: false }
    }

    /// A fight or a fire, whichever the duel is.
    pub fn of_duel(duel: Duel) -> Self {
        let action = if duel.fires_from.is_some() { Action::Fire } else { Action::Fight };
        Self::new(duel, action)
    }

    /// With the enemy at that distance.
    pub fn at(duel: &Duel, action: Action, distance: Inches) -> Self {
        Self::new(Duel { fires_from: Some(distance), ..duel.clone() }, action)
    }

    pub fn turning_first(self) -> Self {
        Self { turns: true, ..self }
    }

    pub fn table(&self, rules: &Rules) -> Option<SmallTable> {
        let [unit, target] = IDS.map(str::to_owned);
        let mut scenario = self.duel.scenario(rules);
        let (start, room) = (scenario.armies[0].units[0].at, scale(self.duel.rule_set));
        let orders = match self.action {
            Action::Explore { ground, number, finder, goes_on } => {
                return exploring(TerrainExample { ground, number, finder, rule_set: self.duel.rule_set }, goes_on);
            }
            Action::Fight | Action::Fire => self.duel.attack(),
            Action::Attack => vec![Step::Attack { unit, target }],
            Action::DefensiveFire => {
                vec![
                    Step::Attack { unit: unit.clone(), target: target.clone() },
                    Step::Shoot { unit: target, target: unit },
                ]
            }
            Action::Move { way, distance, into } => {
                let towards = match way {
                    Direction::Forward => Point::Y,
                    Direction::Sideways => -Point::X,
                    Direction::Back => -Point::Y,
                };
                let to = start + towards * distance.0;
                scenario.terrain.extend(into.map(|kind| ground_entered(kind, [start, to], room)));
                vec![Step::Move {
                    unit,
                    to,
                    via: Vec::new(),
                    facing: None,
                    keep_facing: way != Direction::Forward && !self.turns,
                }]
            }
            Action::Rally { baggage } => {
                let at = start - Point::X * (baggage + rules.blocks.base.frontage).0;
                let wagons = Unit::new("baggage".to_owned(), Arm::Baggage, at, Bearing::default());
                scenario.force_mut(Army::First).units.push(Unit { formation: Some(Formation::Unpacked), ..wagons });
                vec![Step::Rally { unit }]
            }
            Action::Entrench => vec![Step::Entrench { unit }],
            Action::Maneuver => vec![Step::Maneuver { unit }],
            Action::EndTurn => vec![Step::EndTurn],
        };
        if let Some((gap, hq)) = self.headquarters.zip(scenario.armies[0].commands.first_mut()) {
            let half_widths = (rules.blocks.base.frontage + rules.movement.headquarters_base.frontage) * 0.5;
            (hq.at, scenario.command_range) = (start + Point::X * (gap + half_widths).0, true);
            hq.tags.clone_from(&self.duel.troops[Side::Attacker].tags);
        }
        Some(SmallTable { scenario, prelude: self.duel.prelude(rules), orders })
    }

    /// Whether `vedette odds` has figures for it.
    pub fn has_odds(&self) -> bool {
        matches!(self.action, Action::Fight | Action::Fire)
    }

    pub fn in_the_open(mut self, side: Side) -> Self {
        match (side, &mut self.action) {
            (Side::Attacker, Action::Move { into: into @ Some(_), .. }) => *into = None,
            (Side::Attacker, _) => self.duel.attackers_ground = GroundKind::Open,
            (Side::Defender, _) => self.duel.ground = DuelGround::Open,
        }
        self
    }
}

/// A road runs the whole way, a ford lies across it, and any other ground is where the move ends.
fn ground_entered(kind: TerrainKind, [from, to]: [Point; 2], room: f64) -> Terrain {
    let (ahead, id) = ((to - from).normalize_or(Point::Y), "ground entered".to_owned());
    let spot = |across: f64, along: f64| to + (ahead.perp() * across + ahead * along) * room;
    match kind {
        TerrainKind::Road => Terrain::new(kind, id, vec![from - ahead * room * 1.5, spot(0.0, 1.0)]),
        TerrainKind::Ford => {
            let line = [-9.0, 9.0].map(|across| from.midpoint(to) + ahead.perp() * across * room).into();
            Terrain::River {
                id,
                name: None,
                smooth: None,
                width: Inches(0.4 * room),
                min_fords: None,
                fordable: Some(true),
                line,
            }
        }
        _ => Terrain::new(
            kind,
            id,
            vec![spot(-2.2, -1.0), spot(0.3, -1.1), spot(2.2, -0.9), spot(2.0, 1.2), spot(-1.9, 1.3)],
        ),
    }
}

fn exploring(example: TerrainExample, goes_on: bool) -> Option<SmallTable> {
    let mut scenario = Scenario::parse(&example.source()).ok()?;
    let mut first = std::mem::take(&mut scenario.script).into_iter().next()?;
    first.pieces_mut().into_iter().zip(IDS).for_each(|(key, id)| *key = id.to_owned());
    scenario.armies.iter_mut().zip(IDS).for_each(|(army, id)| army.units[0].id = id.to_owned());
    let then = if example.finder == Finder::Charge {
        Some(Step::Choose(Choice::Recoil))
    } else {
        goes_on.then(|| first.clone())
    };
    Some(SmallTable { scenario, prelude: Vec::new(), orders: [first].into_iter().chain(then).collect() })
}
