//! Putting scenes on one table, each in a strip of its own, and naming their armies and units.

use std::{collections::HashMap, sync::Arc};

use super::{
    plot::{SmallTable, scale},
    search::ExampleScene,
};
use crate::engine::{
    duel::IDS,
    geometry::{Bounds, Point},
    rules::{Arm, RuleSet, Rules, clause::is_same_name},
    scenario::{Army, Battle, Colour, Flag, PieceId, Scenario, Step, Uniform},
    umpire::{GameSetup, Mode},
};

pub struct Staging {
    /// Under the rules without the one in question.
    pub setup: GameSetup,
    pub scenes: Vec<StagedScene>,
}

pub struct StagedScene {
    pub prelude: Vec<Step>,
    pub orders: Vec<Step>,
    /// The unit that acts, and its foe.
    pub principals: [PieceId; 2],
    pub foes_place: Point,
    pub pieces: Vec<PieceId>,
    /// Where its pieces stand, and are sent.
    pub bounds: Bounds,
    /// Its whole strip of the table.
    pub strip: Bounds,
    /// Inches to an inch of Blocks.
    pub scale: f64,
}

impl Staging {
    /// None if the table would have any fault.
    pub fn of(scenes: &[ExampleScene], rules: &Arc<Rules>, rule_set: RuleSet) -> Option<Self> {
        let tables: Vec<_> = scenes.iter().map(|it| it.plot.table(rules)).collect::<Option<_>>()?;
        let room = |table: &SmallTable| {
            let (used, own) = (extent(table).grown(3.0 * scale(rule_set)), table.scenario.table);
            Bounds { min: used.min.min(Point::ZERO).floor(), max: used.max.max(own).ceil() }
        };
        let sizes = tables.iter().map(|it| room(it).size());
        let size = sizes.fold(Point::ZERO, |all, it| Point::new(all.x.max(it.x), all.y + it.y));
        let mut cast = Cast::new(
            Scenario { house_rules: rules.switches.clone(), ..Scenario::blank("A lesson", rule_set, size) },
            scenes,
        );
        // One scene's turn would otherwise run on into the next.
        let has_turns = tables
            .iter()
            .any(|it| it.prelude.iter().chain(&it.orders).any(|it| matches!(it, Step::Turn(_) | Step::EndTurn)));
        let (mut top, mut placed) = (size.y, Vec::new());
        for (mut table, scene) in tables.into_iter().zip(scenes) {
            let room = room(&table);
            top -= room.size().y;
            shift(&mut table, Point::new((size.x - room.size().x) / 2.0, top) - room.min);
            table.prelude.splice(0..0, (has_turns && scene.plot.duel.turn == 0).then_some(Step::Turn(1)));
            let strip = Bounds { min: Point::Y * top, max: Point::new(size.x, top + room.size().y) };
            placed.push((extent(&table), strip, cast.take_in(&mut table, scene), table));
        }
        let (battle, flaws) = Battle::survey(cast.scenario, rules, None).ok()?;
        let battle = Arc::new(flaws.or(battle).ok()?);
        let staged = |(bounds, strip, keys, table): (_, _, HashMap<String, String>, SmallTable)| {
            let [unit, foe] = IDS.map(|id| battle.piece_named(keys.get(id)?));
            let mut pieces: Vec<_> = keys.values().filter_map(|key| battle.piece_named(key)).collect();
            pieces.sort_by_key(|&id| (Some(id) != foe, Some(id) != unit, id));
            Some(StagedScene {
                prelude: table.prelude,
                orders: table.orders,
                principals: [unit?, foe?],
                foes_place: battle.listed_piece(foe?)?.base.pose.at,
                pieces,
                bounds,
                strip,
                scale: scale(rule_set),
            })
        };
        let scenes = placed.into_iter().map(staged).collect::<Option<_>>()?;
        Some(Self { setup: GameSetup { battle, rules: rules.clone(), seed: 0, mode: Mode::Demonstration }, scenes })
    }

    pub fn scenario(&self) -> &Scenario {
        &self.setup.battle.scenario
    }
}

fn extent(table: &SmallTable) -> Bounds {
    let armies = table.scenario.armies.iter();
    let pieces = armies.flat_map(|army| army.units.iter().map(|it| it.at).chain(army.commands.iter().map(|it| it.at)));
    let goals = table.orders.iter().filter_map(|step| if let Step::Move { to, .. } = *step { Some(to) } else { None });
    Bounds::of(pieces.chain(goals))
}

fn shift(SmallTable { scenario, prelude, orders }: &mut SmallTable, by: Point) {
    for feature in &mut scenario.terrain {
        feature.set_points(feature.points().iter().map(|&point| point + by).collect());
    }
    let armies = scenario.armies.iter_mut();
    let pieces = armies.flat_map(|army| {
        army.units.iter_mut().map(|it| &mut it.at).chain(army.commands.iter_mut().map(|it| &mut it.at))
    });
    let goals = prelude
        .iter_mut()
        .chain(orders)
        .filter_map(|step| if let Step::Move { to, .. } = step { Some(to) } else { None });
    pieces.chain(goals).chain(scenario.markers.iter_mut().map(|it| &mut it.at)).for_each(|at| *at += by);
}

/// The lesson's two armies, as they gather.
struct Cast {
    scenario: Scenario,
}

impl Cast {
    /// An army that a clause asks for by name has that name.
    fn new(mut scenario: Scenario, scenes: &[ExampleScene]) -> Self {
        let mut names: [Option<String>; 2] = Default::default();
        for (side, troops) in scenes.iter().flat_map(|it| it.plot.duel.troops.iter().enumerate()) {
            if !troops.army.is_empty() && !names.iter().flatten().any(|it| is_same_name(it, &troops.army)) {
                let free = [side, 1 - side].into_iter().find(|&it| names[it].is_none());
                free.into_iter().for_each(|it| names[it] = Some(troops.army.trim().to_owned()));
            }
        }
        let usual = if scenario.rules == RuleSet::Blocks { ["Blue", "Red"] } else { ["Union", "Confederate"] };
        for (nth, force) in scenario.armies.iter_mut().enumerate() {
            let is_taken = names[1 - nth].as_ref().is_some_and(|it| is_same_name(it, usual[nth]));
            force.name = names[nth].clone().unwrap_or(usual[if is_taken { 1 - nth } else { nth }].to_owned());
            (force.colour, force.uniform, force.flag) = match force.name.as_str() {
                "Union" => (Some(Colour::Blue), Some(Uniform::Kepi), Flag::Union),
                "Confederate" => (Some(Colour::Grey), Some(Uniform::SlouchHat), Flag::Confederate),
                _ => (None, None, Flag::Plain),
            };
        }
        Self { scenario }
    }

    /// Moves a small table's contents in. Returns each piece's new id, by its old.
    fn take_in(&mut self, table: &mut SmallTable, scene: &ExampleScene) -> HashMap<String, String> {
        let is_called = |side: usize, army: usize| {
            is_same_name(&scene.plot.duel.troops[side].army, &self.scenario.armies[army].name)
        };
        let armies = if is_called(0, 1) || is_called(1, 0) { [Army::Second, Army::First] } else { Army::BOTH };
        let mut keys = HashMap::new();
        for (force, army) in std::mem::take(&mut table.scenario.armies).into_iter().zip(armies) {
            let mut commands = HashMap::new();
            for mut command in force.commands {
                let (name, id) = self.free_name(army, None);
                command.name = Some(name);
                commands.insert(std::mem::replace(&mut command.id, id.clone()), id);
                self.scenario.force_mut(army).commands.push(command);
            }
            for mut unit in force.units {
                let (name, id) = self.free_name(army, Some(unit.arm));
                (unit.name, unit.command) = (Some(name), unit.command.and_then(|it| commands.get(&it).cloned()));
                keys.insert(std::mem::replace(&mut unit.id, id.clone()), id);
                self.scenario.force_mut(army).units.push(unit);
            }
            keys.extend(commands.into_values().map(|id| (id.clone(), id)));
        }
        for key in table.prelude.iter_mut().chain(&mut table.orders).flat_map(Step::pieces_mut) {
            keys.get(key).into_iter().for_each(|new| key.clone_from(new));
        }
        self.take_ground(&mut table.scenario);
        keys
    }

    fn take_ground(&mut self, from: &mut Scenario) {
        let Scenario { terrain, markers, armies, command_range, .. } = &mut self.scenario;
        for mut feature in from.terrain.drain(..) {
            *feature.label_mut().0 = format!("ground-{}", terrain.len() + 1);
            terrain.push(feature);
        }
        for mut marker in from.markers.drain(..) {
            marker.id = format!("marker-{}", markers.len() + 1);
            marker.found.iter_mut().for_each(|found| found.by = armies.iter().map(|it| it.name.clone()).collect());
            markers.push(marker);
        }
        *command_range |= from.command_range;
    }

    /// A name and an id for a unit of that arm or, with None, for a leader.
    fn free_name(&self, army: Army, arm: Option<Arm>) -> (String, String) {
        let forces = self.scenario.armies.iter();
        let taken: Vec<_> =
            forces.flat_map(|it| it.units.iter().map(|it| &it.id).chain(it.commands.iter().map(|it| &it.id))).collect();
        let [first, second] = Army::BOTH.map(|it| self.scenario.force(it).name.as_str());
        let are_swapped =
            is_same_name(first, "Confederate") || is_same_name(second, "Union") || is_same_name(second, "French");
        let listed = names(self.scenario.rules, arm)[if are_swapped { army.enemy() } else { army }].split(", ");
        let numbered = (2..).map(|nth| format!("{} {nth}", listed.clone().next().unwrap_or_default()));
        let with_id = |name: String| (name.to_lowercase().replace("'s", "").replace(' ', "-"), name);
        let free = listed.clone().map(str::to_owned).chain(numbered).map(with_id).find(|(id, _)| !taken.contains(&id));
        free.map(|(id, name)| (name, id)).unwrap_or_default()
    }
}

/// For the first army, and for the second.
fn names(rule_set: RuleSet, arm: Option<Arm>) -> [&'static str; 2] {
    match (rule_set, arm) {
        (RuleSet::Blocks, None) => ["Ney, Soult, Davout, Lannes", "Picton, Hill, Alten, Cole"],
        (RuleSet::Blocks, Some(Arm::Infantry)) => [
            "4th Line, Grenadiers, 57th Line, 18th Line, 24th Line, 33rd Line",
            "9th Foot, Fusiliers, Highlanders, 28th Foot, 44th Foot, 52nd Foot",
        ],
        (RuleSet::Blocks, Some(Arm::Cavalry)) => {
            ["Hussars, Cuirassiers, Lancers, Chasseurs", "Dragoons, Life Guards, Carabineers"]
        }
        (RuleSet::Blocks, Some(Arm::Baggage)) => ["Baggage, Supply train, Caissons", "Wagon train, Stores, Pack mules"],
        (RuleSet::Blocks, Some(_)) => {
            ["1st Battery, 2nd Battery, 3rd Battery, 4th Battery", "Royal Battery, 6th Battery, 7th Battery"]
        }
        (RuleSet::Brigades, None) => ["Hancock, Reynolds, Sedgwick, Meade", "Longstreet, Ewell, Early, Hood"],
        (RuleSet::Brigades, Some(Arm::Cavalry)) => {
            ["Michigan Cavalry, Ohio Cavalry, Maine Cavalry", "Virginia Cavalry, Texas Rangers, Georgia Cavalry"]
        }
        (RuleSet::Brigades, Some(Arm::Artillery | Arm::HorseArtillery)) => [
            "Cushing's battery, Hazlett's battery, Bigelow's battery",
            "Pegram's battery, Poague's battery, Pelham's battery",
        ],
        (RuleSet::Brigades, Some(_)) => [
            "Ohio Brigade, Vermonters, Jersey Brigade, Maine Brigade, Pennsylvanians",
            "Virginians, Georgians, Texas Brigade, Carolinians, Alabamians",
        ],
    }
}
