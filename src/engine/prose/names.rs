//! What things are called.

use super::rule_words::words_for;
use crate::engine::{
    geometry::Point,
    rules::Bearing,
    scenario::{Army, CommandId, Identity, PieceId},
    umpire::{Answer, Chit, Seating, View},
};

pub fn piece(view: View, id: PieceId) -> String {
    view.piece(id).map_or_else(|| "A unit".to_owned(), |piece| of(view, piece.army, piece.leads, piece.identity))
}

/// As it is within a sentence, such as "the Guards".
pub fn the_piece(view: View, id: PieceId) -> String {
    super::captions::Subject::of(view, id).name
}

/// A unit that this seat cannot name goes by its army's.
pub(super) fn of(view: View, army: Army, leads: Option<CommandId>, identity: Option<&Identity>) -> String {
    let setting = view.setting();
    match (identity, leads) {
        (Some(identity), _) => identity.name.clone(),
        (None, Some(command)) => words_for(setting.rule_set).leader_name(&setting.command(command).name),
        (None, None) => words_for(setting.rule_set).unknown_unit_name(&setting.armies[army].name),
    }
}

/// With where it stands among the choices, if its name alone would not tell it from another.
pub fn piece_among(view: View, id: PieceId, choices: &[Answer]) -> String {
    let (name, at) = (piece(view, id), |id| view.piece(id).map_or(Point::ZERO, |piece| piece.pose().at));
    let pieces =
        choices.iter().filter_map(|&choice| if let Answer::Piece(piece) = choice { Some(piece) } else { None });
    let namesakes: Vec<_> = pieces.filter(|&other| piece(view, other) == name).map(at).collect();
    if namesakes.len() < 2 {
        return name;
    }
    let bearing = Bearing::of(at(id) - namesakes.iter().sum::<Point>() / namesakes.len() as f64);
    let winds = ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];
    format!("{name} to the {}", winds[(bearing.degrees() / 45.0).round() as usize % winds.len()])
}

pub fn chit(view: View, chit: Chit) -> String {
    let setting = view.setting();
    match chit {
        Chit::Of(command) => setting.command(command).name.clone(),
        Chit::Loose(army) if setting.commands.iter().any(|command| command.army == army) => {
            "Detached blocks".to_owned()
        }
        Chit::Loose(army) | Chit::Whole(army) => setting.armies[army].name.clone(),
        Chit::Breakthrough(_, brigade) => piece(view, brigade),
    }
}

/// Such as "2:30 p.m.", in a match that has a clock.
pub fn time_of_day(view: View) -> Option<String> {
    let (hour, minute) = view.setting().clock.filter(|_| view.is_match())?.at(view.progress().turn);
    Some(format!("{}:{minute:02} {}", (hour + 11) % 12 + 1, if hour < 12 { "a.m." } else { "p.m." }))
}

/// A seating's name, and what it shows the players.
pub fn seating(seating: Seating) -> (&'static str, &'static str) {
    match seating {
        Seating::TakingTurns => ("Taking turns", "A curtain hides the table while you change places."),
        Seating::SideBySide => {
            ("Side by side", "The screen shows what you both know. Either of you can peek at either army's secrets.")
        }
        Seating::OpenTable => ("An open table", "You both see all that either army knows."),
    }
}

/// "Sandham" for "Sandham's guns", for a place that shows its arm anyway. It stays whole if it could be taken for another.
pub fn short_name(view: View, id: PieceId) -> String {
    let (whole, Some(army)) = (piece(view, id), view.piece(id).map(|it| it.army)) else { return piece(view, id) };
    let shorten = |name: &str| {
        let name =
            name.strip_prefix(&view.setting().armies[army].name).and_then(|it| it.strip_prefix(' ')).unwrap_or(name);
        let first = name
            .split_once(" and ")
            .map(|(first, _)| first)
            .filter(|it| !it.starts_with(char::is_numeric))
            .unwrap_or(name);
        let owner = ["'s", "’s"]
            .into_iter()
            .find_map(|end| first.strip_suffix(end).or_else(|| Some(first.rsplit_once(&[end, " "].concat())?.0)));
        super::capitalised(
            owner.or(first.strip_suffix(" Brigade").filter(|it| !it.starts_with(char::is_numeric))).unwrap_or(first),
        )
    };
    let short = shorten(&whole);
    let units = view
        .roll()
        .filter(|it| it.id != id && it.army == army)
        .filter_map(|it| it.identity)
        .map(|it| shorten(&it.name));
    let mut others = units.chain(view.setting().commands.iter().map(|it| it.name.clone()));
    if short.len() == whole.len() || short.is_empty() || others.any(|it| it == short) { whole } else { short }
}

/// As an order of battle would shorten it.
pub fn abbreviated(name: &str) -> String {
    let short = |word| match word {
        "Hussars" => "Hus",
        "Dragoons" => "Drag",
        "Battery" | "battery" => "Bty",
        "Cavalry" | "cavalry" => "Cav",
        "Infantry" | "infantry" => "Inf",
        "Brigade" | "brigade" => "Bde",
        "Light" | "light" => "Lt",
        "Guard" => "Gd",
        "Reserve" => "Res",
        other => other,
    };
    // One word cut short names nothing.
    if name.contains(' ') { name.split(' ').map(short).collect::<Vec<_>>().join(" ") } else { name.to_owned() }
}
