//! One attack, set on a small table of its own so that the umpire's own odds and dice decide it.

use std::sync::Arc;

use crate::engine::{
    geometry::Point,
    ron::Flaws,
    rules::{Arm, Bearing, Formation, Inches, MarkerGround, Odds, Quality, RuleSet, Rules, Side},
    scenario::{Battle, Found, Marker, Scenario, Step, Terrain, TerrainKind, Unit},
    umpire::{GameSetup, Mode, Seat, Umpire},
};

const IDS: [&str; 2] = ["attacker", "defender"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Duel {
    pub rule_set: RuleSet,
    pub troops: [DuelTroops; 2],
    pub ground: DuelGround,
    pub in_the_flank: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DuelTroops {
    pub arm: Arm,
    pub quality: Quality,
    /// In Blocks.
    pub spent: bool,
    /// In Brigades.
    pub stands: u8,
}

/// What the defender holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DuelGround {
    Open,
    Improved,
    Terrain(TerrainKind),
    /// A marker of that number, which both armies know.
    Find(MarkerGround, u8),
}

impl Default for Duel {
    fn default() -> Self {
        let troops = DuelTroops { arm: Arm::Infantry, quality: Quality::Regular, spent: false, stands: 6 };
        let ground = DuelGround::Terrain(TerrainKind::Fort);
        Self { rule_set: RuleSet::Blocks, troops: [troops; 2], ground, in_the_flank: false }
    }
}

impl DuelGround {
    /// Open ground, to measure by, and then each kind.
    const FORTIFICATIONS: [Self; 5] = [
        Self::Open,
        Self::Terrain(TerrainKind::Fort),
        Self::Improved,
        Self::Terrain(TerrainKind::Breastworks),
        Self::Terrain(TerrainKind::Trenches),
    ];
    pub const OTHERS: [Self; 3] =
        [Self::Terrain(TerrainKind::Wood), Self::Terrain(TerrainKind::Town), Self::Terrain(TerrainKind::Slope)];

    pub fn name(self) -> String {
        match self {
            Self::Open => "Open ground".to_owned(),
            Self::Improved => "Improved Position".to_owned(),
            Self::Terrain(kind) => kind.name(),
            Self::Find(ground, number) => format!("{ground:?} marker {number}"),
        }
    }
}

impl Duel {
    pub fn name(self) -> String {
        let [attacker, defender] = Side::BOTH.map(|side| self.name_of(side));
        format!("{attacker} against {defender}: {}", self.ground.name())
    }

    fn name_of(self, side: Side) -> String {
        let DuelTroops { arm, quality, spent, .. } = self.troops[side];
        let state = if spent && self.rule_set == RuleSet::Blocks { "Spent " } else { "" };
        format!("{state}{} {}", quality.name(), arm.name().to_lowercase())
    }

    /// Guns attack only in Blocks, where they bombard.
    pub fn arms(self, side: Side) -> &'static [Arm] {
        match (self.rule_set, side) {
            (RuleSet::Brigades, Side::Attacker) => &[Arm::Infantry, Arm::Cavalry],
            _ => &[Arm::Infantry, Arm::Cavalry, Arm::Artillery],
        }
    }

    /// Only Blocks has Improved Positions.
    pub fn fortifications(self) -> impl Iterator<Item = DuelGround> {
        DuelGround::FORTIFICATIONS
            .into_iter()
            .filter(move |&it| it != DuelGround::Improved || self.rule_set == RuleSet::Blocks)
    }

    /// The nearest fight that its rule set has.
    pub fn made_possible(mut self) -> Self {
        if !self.arms(Side::Attacker).contains(&self.troops[Side::Attacker].arm) {
            self.troops[Side::Attacker].arm = Arm::Infantry;
        }
        if self.ground == DuelGround::Improved && self.rule_set != RuleSet::Blocks {
            self.ground = DuelGround::Terrain(TerrainKind::Breastworks);
        }
        self
    }

    pub fn odds(self, rules: &Arc<Rules>) -> Result<Odds, Flaws> {
        let setup = self.setup(rules, Vec::new())?;
        let ids = IDS.map(|key| setup.battle.piece_named(key));
        let game = Umpire::deal(setup);
        let view = game.view(Seat::Umpire);
        let [Some(attacker), Some(defender)] = ids.map(|id| view.piece(id?)) else { return Err(Flaws::default()) };
        view.forecast(attacker, defender).map(|forecast| forecast.odds).map_err(|_| Flaws::default())
    }

    pub fn setup(self, rules: &Arc<Rules>, script: Vec<Step>) -> Result<GameSetup, Flaws> {
        let battle = Battle::reassemble(Scenario { script, ..self.scenario(rules) }, rules, None)?;
        Ok(GameSetup { battle: Arc::new(battle), rules: rules.clone(), seed: 0, mode: Mode::Demonstration })
    }

    /// The steps that fight it out.
    pub fn script(self) -> Vec<Step> {
        let [unit, target] = IDS.map(str::to_owned);
        match self.bombards() {
            true => vec![Step::Shoot { unit, target }],
            false => vec![Step::Attack { unit: unit.clone(), target }, Step::Fight { unit, rounds: None }],
        }
    }

    /// The side that a unit's id stands for.
    pub fn id_of(side: Side) -> &'static str {
        IDS[side]
    }

    fn bombards(self) -> bool {
        self.troops[Side::Attacker].arm.is_artillery()
    }

    /// The defender is in the middle, facing south.
    pub fn scenario(self, rules: &Rules) -> Scenario {
        let scale = if self.rule_set == RuleSet::Blocks { 1.0 } else { 3.2 };
        let at = |x: f64, y: f64| Point::new(x + 8.0, y + 5.0) * scale;
        let mut scenario = Scenario::blank(&self.name(), self.rule_set, at(8.0, 5.0));
        scenario.house_rules.clone_from(&rules.switches);
        let start = if self.in_the_flank { (at(-3.2, 0.0), 90.0) } else { (at(0.0, -2.4), 0.0) };
        for (side, (at, facing)) in Side::BOTH.into_iter().zip([start, (at(0.0, 0.0), 180.0)]) {
            scenario.armies[side as usize].units.push(self.unit(side, at, Bearing::from(facing)));
        }
        let area = || [(-1.9, -0.7), (1.9, -0.7), (1.9, 1.3), (-1.9, 1.3)].map(|(x, y)| at(x, y)).to_vec();
        let line = |half: f64, y: f64| vec![at(-half, y), at(half, y)];
        let kind = match self.ground {
            DuelGround::Terrain(kind) => Some(kind),
            DuelGround::Find(MarkerGround::Field, _) => Some(TerrainKind::Field),
            DuelGround::Find(MarkerGround::Wood, _) => Some(TerrainKind::Wood),
            DuelGround::Find(MarkerGround::Slope, _) => Some(TerrainKind::Slope),
            DuelGround::Find(MarkerGround::River, _) => Some(TerrainKind::River),
            DuelGround::Open | DuelGround::Improved | DuelGround::Find(MarkerGround::Open, _) => None,
        };
        scenario.terrain.extend(kind.map(|kind| {
            let points = match kind {
                TerrainKind::Breastworks | TerrainKind::Trenches => line(1.5, -0.26),
                TerrainKind::River => line(8.0, -1.0),
                _ => area(),
            };
            let mut feature = Terrain::new(kind, "ground".to_owned(), points);
            feature.bearing_mut().into_iter().for_each(|bearing| *bearing = Bearing::from(180.0));
            if let Terrain::River { width, .. } = &mut feature {
                *width = Inches(scale);
            }
            feature
        }));
        if let DuelGround::Find(ground, number) = self.ground {
            let place = if ground == MarkerGround::River { at(2.6, -1.0) } else { at(0.0, -0.3) };
            let found =
                Found { by: scenario.armies.iter().map(|it| it.name.clone()).collect(), works: None, trail: None };
            let marker =
                Marker { number: Some(number.into()), found: Some(found), ..Marker::new("marker".to_owned(), place) };
            scenario.markers.push(marker);
        }
        scenario
    }

    fn unit(self, side: Side, at: Point, facing: Bearing) -> Unit {
        let (DuelTroops { arm, quality, spent, stands }, is_block) =
            (self.troops[side], self.rule_set == RuleSet::Blocks);
        Unit {
            name: Some(format!("{side:?}")),
            quality,
            spent: spent && is_block,
            improved: side == Side::Defender && self.ground == DuelGround::Improved,
            stands: (!is_block && arm.can_attack()).then_some(stands.into()),
            formation: (!is_block && arm.is_artillery()).then_some(Formation::Unlimbered),
            ..Unit::new(IDS[side].to_owned(), arm, at, facing)
        }
    }
}
