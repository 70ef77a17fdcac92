//! What things are called.

use crate::{
    geometry::Point,
    rules::Bearing,
    scenario::PieceId,
    umpire::{Answer, Chit, View},
};

/// A blank block goes by its army's name.
pub fn piece(table: View, id: PieceId) -> String {
    let Some(piece) = table.piece(id) else { return "A block".to_owned() };
    match (piece.identity, piece.leads) {
        (Some(identity), _) => identity.name.clone(),
        (None, Some(command)) => format!("{} HQ", table.setting().command(command).name),
        (None, None) => format!("{} block", table.setting().armies[piece.army].name),
    }
}

/// With where it stands among the choices, if its name alone would not tell it from another.
pub fn piece_among(table: View, id: PieceId, choices: &[Answer]) -> String {
    let (name, at) = (piece(table, id), |id| table.piece(id).map_or(Point::ZERO, |piece| piece.pose().at));
    let pieces =
        choices.iter().filter_map(|&choice| if let Answer::Piece(piece) = choice { Some(piece) } else { None });
    let namesakes: Vec<_> = pieces.filter(|&other| piece(table, other) == name).map(at).collect();
    if namesakes.len() < 2 {
        return name;
    }
    let bearing = Bearing::of(at(id) - namesakes.iter().sum::<Point>() / namesakes.len() as f64);
    let winds = ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];
    format!("{name} to the {}", winds[(bearing.degrees() / 45.0).round() as usize % winds.len()])
}

pub fn chit(table: View, chit: Chit) -> String {
    let setting = table.setting();
    match chit {
        Chit::Of(command) => setting.command(command).name.clone(),
        Chit::Loose(army) if setting.commands.iter().any(|command| command.army == army) => {
            "Detached blocks".to_owned()
        }
        Chit::Loose(army) => setting.armies[army].name.clone(),
    }
}

/// Such as "1 hit" or "3 hits".
pub fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
