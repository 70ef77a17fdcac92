//! What things are called.

use crate::{
    scenario::PieceId,
    umpire::{Chit, View},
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
