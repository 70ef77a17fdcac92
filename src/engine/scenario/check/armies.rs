//! Checking the armies, and listing their pieces.

use super::{Ids, finite, finite_bearing};
use crate::engine::{
    geometry::{Base, Pose},
    ron::{Flaws, Place},
    rules::{Arm, Die, Formation, RuleSet, Rules, State},
    scenario::{
        Army, Colour, CommandId, Identity, ListedPiece, PieceId, Scenario, Setting, Uniform,
        file::{Force, Unit},
        setting::{ArmyInfo, CommandInfo},
    },
};

fn place_of(army: Army) -> Place {
    Place::of("armies").then(army as usize)
}

pub fn banners(scenario: &Scenario, flaws: &mut Flaws) -> [ArmyInfo; 2] {
    let forces = Army::BOTH.map(|army| &scenario.armies[army as usize]);
    let [first, second] = forces.map(|force| force.colour);
    let first = first.unwrap_or(if second == Some(Colour::Blue) { Colour::Red } else { Colour::Blue });
    let colours = [first, second.unwrap_or(if first == Colour::Red { Colour::Blue } else { Colour::Red })];
    let place = place_of(Army::Second);
    flaws.require(colours[0] != colours[1], &place.then("colour"), || "both armies have the same colour".into());
    flaws.require(forces[0].name != forces[1].name, &place.then("name"), || "both armies have the same name".into());
    Army::BOTH.map(|army| ArmyInfo {
        name: forces[army].name.clone(),
        colour: colours[army],
        uniform: forces[army].uniform.unwrap_or([Uniform::Shako, Uniform::Bicorne][army]),
        flag: forces[army].flag,
        wins_with: forces[army].wins_with,
        ferocious: forces[army].ferocious,
    })
}

/// Where the file lists a piece.
pub fn place_of_listed_piece(scenario: &Scenario, listed_piece: &ListedPiece) -> Place {
    let force = &scenario.armies[listed_piece.army as usize];
    let (field, index) = match listed_piece.leads {
        Some(_) => ("commands", force.commands.iter().position(|command| command.id == listed_piece.key)),
        None => ("units", force.units.iter().position(|unit| unit.id == listed_piece.key)),
    };
    place_of(listed_piece.army).then(field).then(index.unwrap_or(0))
}

pub fn muster(scenario: &Scenario, rules: &Rules, setting: &mut Setting, flaws: &mut Flaws) -> Vec<ListedPiece> {
    let (mut headquarters, mut units) = (Vec::new(), Vec::new());
    let mut unit_ids = Ids::default();
    for (army, force) in Army::BOTH.into_iter().zip(&scenario.armies) {
        let first_command = setting.commands.len();
        headquarters.extend(commands(army, force, rules, setting, flaws));
        for (index, unit) in force.units.iter().enumerate() {
            let place = place_of(army).then("units").then(index);
            unit_ids.claim(&unit.id, &place, flaws);
            let command = command_of(unit, force, &place, flaws).map(|index| CommandId::new(first_command + index));
            units.extend(listed_piece(unit, army, command, rules, setting, &place, flaws));
        }
    }
    let mut listed_pieces: Vec<_> = headquarters.into_iter().chain(units).collect();
    let mut by_arrival: Vec<_> = listed_pieces.iter_mut().collect();
    by_arrival.sort_by(|a, b| {
        let (first, second) = (a.base.pose.at, b.base.pose.at);
        (a.arrives, a.army)
            .cmp(&(b.arrives, b.army))
            .then(first.x.total_cmp(&second.x))
            .then(first.y.total_cmp(&second.y))
    });
    setting.arrivals =
        by_arrival.iter().filter(|it| it.arrives > 1 && it.leads.is_none()).map(|it| (it.army, it.arrives)).collect();
    setting.set_up = by_arrival.iter().map(|listed_piece| listed_piece.base).collect();
    by_arrival.into_iter().enumerate().for_each(|(index, listed_piece)| listed_piece.id = PieceId::new(index));
    listed_pieces
}

/// Adds an army's commands to the setting, and returns their HQs.
fn commands(army: Army, force: &Force, rules: &Rules, setting: &mut Setting, flaws: &mut Flaws) -> Vec<ListedPiece> {
    let names: Vec<_> = force.commands.iter().map(|command| command.name.as_ref().unwrap_or(&command.id)).collect();
    let (mut ids, mut headquarters) = (Ids::default(), Vec::new());
    for (index, command) in force.commands.iter().enumerate() {
        let place = place_of(army).then("commands").then(index);
        ids.claim(&command.id, &place, flaws);
        let rated = (0..=Die::D6.faces.into()).contains(&command.rating);
        flaws.require(rated, &place.then("rating"), || format!("a rating is from 0 to 6, not {}", command.rating));
        let leads = Some(CommandId::new(setting.commands.len()));
        let (name, initials) = (names[index].clone(), initials(index, &names));
        setting.commands.push(CommandInfo {
            name,
            initials,
            army,
            rating: command.rating as u8,
            tags: command.tags.clone(),
        });
        if finite(command.at, &place.then("at"), flaws) {
            let own = force.units.iter().filter(|unit| unit.command.as_ref() == Some(&command.id));
            headquarters.push(ListedPiece {
                id: PieceId::new(0),
                key: command.id.clone(),
                army,
                identity: None,
                leads,
                base: Base { pose: Pose { at: command.at, ..Pose::default() }, size: rules.movement.headquarters_base },
                arrives: own.map(|unit| unit.arrives.unwrap_or(1)).min().unwrap_or(1),
                formation: Formation::Line,
                state: State::Fresh,
                improved: false,
                stands: 0,
                mustered: 0,
                dismounted: false,
                immobilized: false,
                disordered: false,
                silenced: false,
                low_on_ammunition: false,
                seasoned: false,
                fired: false,
                pressed_on: false,
            });
        }
    }
    headquarters
}

/// One letter if that tells a command from its fellows, or else two, or else its number.
fn initials(index: usize, names: &[&String]) -> String {
    let start = |name: &str, letters: usize| -> String {
        let from = name.find(|letter: char| letter.is_uppercase() || letter.is_numeric()).unwrap_or(0);
        name[from..].chars().filter(|letter| letter.is_alphanumeric()).take(letters).collect()
    };
    let is_unique = |&letters: &usize| {
        let own = start(names[index], letters);
        !own.is_empty() && names.iter().filter(|name| start(name, letters) == own).count() == 1
    };
    (1..=2).find(is_unique).map_or_else(|| (index + 1).to_string(), |letters| start(names[index], letters))
}

fn command_of(unit: &Unit, force: &Force, place: &Place, flaws: &mut Flaws) -> Option<usize> {
    let id = unit.command.as_deref()?;
    let index = force.commands.iter().position(|command| command.id == id);
    if index.is_none() {
        let flaw = flaws.add(place.then("command"), format!("unknown command \"{id}\" in the army \"{}\"", force.name));
        flaw.suggest(id, force.commands.iter().map(|command| command.id.as_str()));
    }
    index
}

fn listed_piece(
    unit: &Unit,
    army: Army,
    command: Option<CommandId>,
    rules: &Rules,
    setting: &Setting,
    place: &Place,
    flaws: &mut Flaws,
) -> Option<ListedPiece> {
    let (arrives, turns) = (unit.arrives.unwrap_or(1), setting.turns.max(1));
    let late = || format!("\"{}\" arrives on turn {arrives}, but the turns are 1 to {turns}", unit.id);
    flaws.require((1..=turns).contains(&arrives), &place.then("arrives"), late);
    let (formation, mustered, (stands, state), size) = match setting.rule_set {
        RuleSet::Blocks => {
            let state = if unit.spent { State::Spent } else { State::Fresh };
            (block_formation(unit, place, flaws), 0, (0, state), rules.blocks.base)
        }
        RuleSet::Brigades => {
            let (formation, mustered) = (brigade_formation(unit, place, flaws), stands(unit, rules, place, flaws));
            let (stands, state) = after_losses(unit, mustered, rules, place, flaws);
            let troops = rules.brigades.troops(Some(unit.arm), unit.dismounted);
            (formation, mustered, (stands, state), rules.brigades.size(troops, stands, formation))
        }
    };
    (finite(unit.at, &place.then("at"), flaws) & finite_bearing(unit.facing, &place.then("facing"), flaws)).then(|| {
        let (key, name) = (unit.id.clone(), unit.name.clone().unwrap_or_else(|| unit.id.clone()));
        let tags = unit.tags.iter().chain(command.iter().flat_map(|&it| &setting.command(it).tags)).cloned().collect();
        ListedPiece {
            id: PieceId::new(0),
            key: unit.id.clone(),
            army,
            identity: Some(Identity {
                key,
                name,
                arm: unit.arm,
                quality: unit.quality,
                command,
                light: unit.light,
                tags,
            }),
            leads: None,
            base: Base { pose: Pose { at: unit.at, facing: unit.facing }, size },
            arrives,
            formation,
            state,
            improved: unit.improved,
            stands,
            mustered,
            dismounted: unit.dismounted,
            immobilized: unit.immobilized,
            disordered: unit.disordered,
            silenced: unit.silenced,
            low_on_ammunition: unit.low_on_ammunition,
            seasoned: unit.seasoned,
            fired: unit.fired,
            pressed_on: unit.pressed_on,
        }
    })
}

fn block_formation(unit: &Unit, place: &Place, flaws: &mut Flaws) -> Formation {
    flaws.require(!unit.dismounted, &place.then("dismounted"), || "only Brigades has dismounted cavalry".into());
    for (field, given) in [
        ("lost", unit.lost > 0),
        ("disordered", unit.disordered),
        ("silenced", unit.silenced),
        ("low_on_ammunition", unit.low_on_ammunition),
    ] {
        flaws.require(!given, &place.then(field), || format!("only Brigades has `{field}`"));
    }
    let formation = unit.formation.map_or(Some(Formation::Line), |formation| formation.of_block(unit.arm));
    let choices = if unit.arm == Arm::Baggage { "Packed, Unpacked or Column" } else { "Line or Column" };
    flaws.require(formation.is_some(), &place.then("formation"), || unsuitable(unit, choices));
    formation.unwrap_or_default()
}

fn brigade_formation(unit: &Unit, place: &Place, flaws: &mut Flaws) -> Formation {
    for (field, given) in [("arm", unit.arm == Arm::Baggage), ("spent", unit.spent), ("improved", unit.improved)] {
        let what = if field == "arm" { "baggage".to_owned() } else { format!("`{field}`") };
        flaws.require(!given, &place.then(field), || format!("only Blocks has {what}"));
    }
    flaws.require(!unit.dismounted || unit.arm == Arm::Cavalry, &place.then("dismounted"), || {
        "only cavalry dismounts".into()
    });
    let is_battery = unit.arm.is_artillery();
    flaws.require(is_battery || !unit.silenced, &place.then("silenced"), || "only a battery is silenced".into());
    flaws
        .require(!is_battery || !unit.disordered, &place.then("disordered"), || "a battery is never disordered".into());
    let (usual, choices) = match is_battery {
        true => (Formation::Unlimbered, "Limbered or Unlimbered"),
        false => (Formation::Line, "Line, DoubleLine or Column"),
    };
    let suits = unit.formation.is_none_or(|formation| formation.suits_brigades(unit.arm));
    flaws.require(suits, &place.then("formation"), || unsuitable(unit, choices));
    unit.formation.filter(|_| suits).unwrap_or(usual)
}

fn unsuitable(unit: &Unit, choices: &str) -> String {
    format!("\"{}\" cannot take that formation: give {choices}", unit.id)
}

/// The stands that it has left, and its state. A battery survives one loss.
fn after_losses(unit: &Unit, mustered: u8, rules: &Rules, place: &Place, flaws: &mut Flaws) -> (u8, State) {
    let most = if unit.arm.is_artillery() { 1 } else { mustered - 1 };
    flaws.require(unit.lost <= most, &place.then("lost"), || format!("\"{}\" can have lost at most {most}", unit.id));
    let left = mustered.saturating_sub(unit.lost).max(1);
    match unit.arm.is_artillery() {
        true => (left, if unit.lost > 0 { State::Worn } else { State::Fresh }),
        false => (left, rules.brigades.state(unit.quality, left, mustered)),
    }
}

/// A battery is one stand.
fn stands(unit: &Unit, rules: &Rules, place: &Place, flaws: &mut Flaws) -> u8 {
    let most = if unit.arm.can_attack() { rules.brigades.most_stands } else { 1 };
    let stands = unit.stands.or((most == 1).then_some(1)).filter(|stands| (1..=most.into()).contains(stands));
    flaws.require(stands.is_some(), &place.then("stands"), || match most {
        1 => format!("\"{}\" is a battery, which is always one stand", unit.id),
        _ => format!("\"{}\" needs `stands`, from 1 to {most}", unit.id),
    });
    stands.unwrap_or(1) as u8
}
