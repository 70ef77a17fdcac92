//! A duel as a scenario. The defender is in the middle, facing south.

use std::sync::Arc;

use super::{Duel, DuelGround, Neighbour};
use crate::engine::{
    geometry::{Base, Point, Pose, Sector},
    ron::Flaws,
    rules::{
        Arm, Bearing, Degrees, Formation, Inches, MarkerGround, RuleSet, Rules, Side, Size, State,
        clause::{GroundKind, Who},
    },
    scenario::{Battle, Command, Found, Marker, Scenario, Step, Terrain, TerrainKind, Unit},
    umpire::{GameSetup, Mode},
};

/// The ids of the attacker and the defender.
pub const IDS: [&str; 2] = ["attacker", "defender"];

struct DuelLayout<'a> {
    duel: &'a Duel,
    rules: &'a Rules,
    scenario: Scenario,
    /// Where each stands as the dice fall.
    bases: [Base; 2],
    /// Inches to a step of the layout.
    scale: f64,
}

impl Duel {
    pub fn setup(&self, rules: &Arc<Rules>, script: Vec<Step>) -> Result<GameSetup, Flaws> {
        let battle = Battle::reassemble(Scenario { script, ..self.scenario(rules) }, rules, None)?;
        Ok(GameSetup { battle: Arc::new(battle), rules: rules.clone(), seed: 0, mode: Mode::Demonstration })
    }

    /// The steps that come before the attack. A unit that has moved has just turned to face the enemy.
    pub fn prelude(&self, rules: &Rules) -> Vec<Step> {
        let layout = DuelLayout::new(self, rules);
        let turned = Side::BOTH.into_iter().filter(|&side| self.turns_first(side)).map(|side| {
            let Pose { at, facing } = layout.bases[side].pose;
            Step::Move { unit: IDS[side].to_owned(), to: at, via: Vec::new(), facing: Some(facing), keep_facing: false }
        });
        (self.turn > 0).then_some(Step::Turn(self.turn)).into_iter().chain(turned).collect()
    }

    /// The steps that fight it out.
    pub fn attack(&self) -> Vec<Step> {
        let [unit, target] = IDS.map(str::to_owned);
        match self.fires_from {
            Some(_) => vec![Step::Shoot { unit, target }],
            None => vec![Step::Attack { unit: unit.clone(), target }, Step::Fight { unit, rounds: None }],
        }
    }

    pub fn scenario(&self, rules: &Rules) -> Scenario {
        let mut layout = DuelLayout::new(self, rules);
        Side::BOTH.into_iter().for_each(|side| layout.place(side));
        layout.lay_the_defenders_ground();
        if let Some(kind) = terrain_of(self.attackers_ground) {
            layout.lay_under(Side::Attacker, kind);
        }
        layout.scenario
    }

    fn turns_first(&self, side: Side) -> bool {
        self.troops[side].moved && (side == Side::Defender || self.fires_from.is_some())
    }
}

pub fn terrain_of(ground: GroundKind) -> Option<TerrainKind> {
    Some(match ground {
        GroundKind::Open => return None,
        GroundKind::Field => TerrainKind::Field,
        GroundKind::Wood => TerrainKind::Wood,
        GroundKind::Slope => TerrainKind::Slope,
        GroundKind::Town => TerrainKind::Town,
        GroundKind::Fort => TerrainKind::Fort,
        GroundKind::River => TerrainKind::Ford,
    })
}

impl<'a> DuelLayout<'a> {
    fn new(duel: &'a Duel, rules: &'a Rules) -> Self {
        let scale = if duel.rule_set == RuleSet::Blocks { 1.0 } else { 3.2 };
        let gaps = duel.troops.iter().flat_map(|it| &it.neighbours).map(|it| it.gap).chain(duel.fires_from);
        let middle = (Point::new(8.0, 5.0) * scale + (gaps.fold(Inches::ZERO, Inches::max).0 - 3.0 * scale).max(0.0))
            .min(Point::splat(120.0));
        let mut scenario = Scenario::blank(&duel.name(), duel.rule_set, middle * 2.0);
        scenario.house_rules.clone_from(&rules.switches);
        let size = |side: Side| size_of(&unit(duel, side, Pose::default(), rules), duel.rule_set, rules);
        let defender = Base { pose: Pose { at: middle, facing: Bearing::from(180.0) }, size: size(Side::Defender) };
        let edge = defender.edge(if duel.in_the_flank { Sector::Right } else { Sector::Front });
        let (size, gap) = (size(Side::Attacker), duel.fires_from.unwrap_or(Inches::ZERO));
        let pose = Pose {
            at: edge.middle + edge.outward.direction() * (gap + size.depth * 0.5).0,
            facing: edge.outward.reversed(),
        };
        Self { duel, rules, scenario, bases: [Base { pose, size }, defender], scale }
    }

    fn place(&mut self, side: Side) {
        let (troops, base) = (&self.duel.troops[side], self.bases[side]);
        let run_up = if side == Side::Attacker && self.duel.fires_from.is_none() { 2.0 * self.scale } else { 0.0 };
        let back = base.pose.facing.reversed().direction();
        let start = Pose {
            at: base.pose.at + back * run_up,
            facing: base.pose.facing + Degrees(if self.duel.turns_first(side) { 4.0 } else { 0.0 }),
        };
        let force = &mut self.scenario.armies[side as usize];
        force.units.push(unit(self.duel, side, start, self.rules));
        force.name = if troops.army.trim().is_empty() { force.name.clone() } else { troops.army.trim().to_owned() };
        if let Some(rating) = troops.rating {
            let at = start.at + back * 1.6 * self.scale + back.perp() * 2.0 * self.scale;
            force.commands.push(Command {
                id: "commander".to_owned(),
                name: Some("Commander".to_owned()),
                rating: rating.into(),
                at,
                tags: Vec::new(),
            });
            force.units[0].command = Some("commander".to_owned());
        }
        if troops.supported {
            let friend = self.bystander(format!("{} support", IDS[side]), &Neighbour::new(Who::Friend, Inches::ZERO));
            let depth = size_of(&friend, self.duel.rule_set, self.rules).depth + base.size.depth;
            let friend = Unit {
                at: base.pose.at + back * depth.0 / 2.0,
                facing: base.pose.facing,
                name: Some("Support".to_owned()),
                ..friend
            };
            self.scenario.armies[side as usize].units.push(friend);
        }
        troops
            .neighbours
            .iter()
            .enumerate()
            .for_each(|(nth, neighbour)| self.place_beside(side, start, nth, neighbour));
    }

    /// Left and right by turns. In Brigades, a leader who touches an attacker starts with it and rides in.
    fn place_beside(&mut self, side: Side, start: Pose, nth: usize, neighbour: &Neighbour) {
        let rides = neighbour.who == Who::Leader
            && self.duel.rule_set == RuleSet::Brigades
            && neighbour.gap.within(Inches::ZERO);
        let base = if rides { self.bases[side].placed(start) } else { self.bases[side] };
        let (edge, id) =
            (base.edge([Sector::Left, Sector::Right][nth % 2]), format!("{} neighbour {}", IDS[side], nth + 1));
        let beside = |size: Size| {
            let behind = base.pose.facing.reversed().direction()
                * ((size.depth - base.size.depth).0.max(0.0) / 2.0 + (nth / 2) as f64 * size.depth.0 * 1.1);
            edge.middle + edge.outward.direction() * (neighbour.gap + size.frontage * 0.5).0 + behind
        };
        if neighbour.who == Who::Leader {
            let (at, tags) = (beside(self.rules.movement.headquarters_base), neighbour.tags.clone());
            let leader = Command { id, name: Some("General".to_owned()), rating: neighbour.rating.into(), at, tags };
            return self.scenario.armies[side as usize].commands.push(leader);
        }
        let unit = self.bystander(id, neighbour);
        let unit =
            Unit { at: beside(size_of(&unit, self.duel.rule_set, self.rules)), facing: base.pose.facing, ..unit };
        self.scenario.armies[if neighbour.who == Who::Friend { side } else { side.other() } as usize].units.push(unit);
    }

    fn bystander(&self, id: String, neighbour: &Neighbour) -> Unit {
        let (is_a_block, &Neighbour { arm, quality, spent, .. }) = (self.duel.rule_set == RuleSet::Blocks, neighbour);
        let (arm, name) = (
            if arm == Arm::Baggage && !is_a_block { Arm::Infantry } else { arm },
            Some(format!("{:?}", neighbour.who)),
        );
        let stands = (!is_a_block && arm.can_attack()).then_some(4);
        let (spent, lost, tags) =
            (spent && is_a_block, if spent && stands.is_some() { 3 } else { 0 }, neighbour.tags.clone());
        Unit { name, quality, spent, stands, lost, tags, ..Unit::new(id, arm, Point::ZERO, Bearing::default()) }
    }

    fn lay_the_defenders_ground(&mut self) {
        let defender = self.bases[Side::Defender];
        let (front, scale) = (defender.edge(Sector::Front).middle, self.scale);
        let across = |half: f64, ahead: f64| vec![front + Point::new(-half, -ahead), front + Point::new(half, -ahead)];
        match self.duel.ground {
            DuelGround::Open | DuelGround::Improved | DuelGround::Find(MarkerGround::Open, _) => {}
            DuelGround::Terrain(kind @ (TerrainKind::Breastworks | TerrainKind::Trenches)) => {
                self.lay(kind, across(defender.size.frontage.0 / 2.0 + 0.5, 0.07 * scale))
            }
            DuelGround::Terrain(kind) => self.lay_under(Side::Defender, kind),
            DuelGround::Find(MarkerGround::Field, _) => self.lay_under(Side::Defender, TerrainKind::Field),
            DuelGround::Find(MarkerGround::Wood, _) => self.lay_under(Side::Defender, TerrainKind::Wood),
            DuelGround::Find(MarkerGround::Slope, _) => self.lay_under(Side::Defender, TerrainKind::Slope),
            DuelGround::Find(MarkerGround::River, _) => {
                self.lay(TerrainKind::River, across(front.x, self.bases[0].size.depth.0 + 0.55 * scale))
            }
        }
        if let DuelGround::Find(ground, number) = self.duel.ground {
            let is_a_river = ground == MarkerGround::River;
            let at = if is_a_river {
                front + Point::new(2.6 * scale, -self.bases[0].size.depth.0 - 0.55 * scale)
            } else {
                defender.pose.at
            };
            let found =
                Found { by: self.scenario.armies.iter().map(|it| it.name.clone()).collect(), works: None, trail: None };
            self.scenario.markers.push(Marker {
                number: Some(number.into()),
                found: Some(found),
                ..Marker::new("marker".to_owned(), at)
            });
        }
    }

    /// An area that holds one side's centre, and stops short of the other's. A ford is a river that can be waded.
    fn lay_under(&mut self, side: Side, kind: TerrainKind) {
        let (base, margin) = (self.bases[side], 0.1 * self.scale.min(2.0));
        let (half, room) = (Point::new(base.size.frontage.0, base.size.depth.0) / 2.0, self.scale);
        let right = half.x + if side == Side::Defender && self.duel.in_the_flank { margin } else { room };
        let (left, front, back) =
            (-half.x - room, half.y + margin, -half.y - room * if side == Side::Defender { 1.1 } else { 0.4 });
        match kind {
            TerrainKind::Ford => {
                self.lay(TerrainKind::River, [left - room, right].map(|x| base.point(Point::new(x, 0.0))).into())
            }
            _ => self.lay(
                kind,
                [(left, front), (right, front), (right, back), (left, back)].map(|it| base.point(it.into())).into(),
            ),
        }
        if let Some(Terrain::River { width, fordable, .. }) = self.scenario.terrain.last_mut() {
            (*width, *fordable) = (base.size.depth, Some(true));
        }
    }

    fn lay(&mut self, kind: TerrainKind, points: Vec<Point>) {
        let mut feature = Terrain::new(kind, format!("ground {}", self.scenario.terrain.len() + 1), points);
        feature.bearing_mut().into_iter().for_each(|bearing| *bearing = Bearing::from(180.0));
        if let Terrain::River { width, .. } = &mut feature {
            *width = Inches(self.scale);
        }
        self.scenario.terrain.push(feature);
    }
}

fn unit(duel: &Duel, side: Side, pose: Pose, rules: &Rules) -> Unit {
    let (troops, is_a_block) = (&duel.troops[side], duel.rule_set == RuleSet::Blocks);
    let is_a_brigade = !is_a_block && troops.arm.can_attack();
    let leaves_it_so =
        |lost: &u8| rules.brigades.state(troops.quality, troops.stands - lost, troops.stands) == troops.state;
    Unit {
        name: Some(format!("{side:?}")),
        quality: troops.quality,
        spent: is_a_block && troops.state == State::Spent,
        improved: side == Side::Defender && duel.ground == DuelGround::Improved,
        stands: is_a_brigade.then_some(troops.stands.into()),
        lost: if is_a_brigade {
            (0..troops.stands).find(leaves_it_so).unwrap_or(0)
        } else {
            u8::from(!is_a_block && troops.state == State::Worn)
        },
        formation: troops.formation,
        dismounted: troops.dismounted,
        disordered: troops.disordered,
        seasoned: troops.seasoned,
        fired: troops.fired,
        pressed_on: troops.pressed_on,
        tags: troops.tags.clone(),
        ..Unit::new(IDS[side].to_owned(), troops.arm, pose.at, pose.facing)
    }
}

fn size_of(unit: &Unit, rule_set: RuleSet, rules: &Rules) -> Size {
    let stands = unit.stands.map_or(1, |stands| stands as u8 - unit.lost);
    match rule_set {
        RuleSet::Blocks => rules.blocks.base,
        RuleSet::Brigades => rules.brigades.size(
            rules.brigades.troops(Some(unit.arm), unit.dismounted),
            stands,
            unit.formation.unwrap_or(Formation::Line),
        ),
    }
}
