//! What one piece did, in the words that the log and the captions share.

use super::{
    captions::Subject,
    names,
    words::{multiple, number_of, to_a_tenth},
};
use crate::engine::{
    geometry::Route,
    rules::{Formation, Inches, State},
    scenario::PieceId,
    umpire::{Change, Discovery, Event, Loss, Manner, Piece, View},
};

pub struct Deed {
    pub piece: PieceId,
    /// It starts with a verb as it is after "they". The log puts it in the past.
    pub words: String,
    /// What the log adds.
    pub detail: String,
    pub caption: CaptionUse,
}

/// What a caption makes of a deed.
pub enum CaptionUse {
    Same,
    /// Only a full caption has room for it.
    IfThereIsRoom,
    /// Several units often share a sentence, which figures would prevent.
    Shorter(String),
    Nothing,
}

/// `view` is the view just before the event.
pub fn deed(view: View, event: &Event) -> Option<Deed> {
    let plain =
        |piece, words: &str| Deed { piece, words: words.to_owned(), detail: String::new(), caption: CaptionUse::Same };
    let with = |piece, words: &str, detail: &str| Deed { detail: detail.to_owned(), ..plain(piece, words) };
    let minor = |piece, words| Deed { caption: CaptionUse::IfThereIsRoom, ..plain(piece, words) };
    Some(match *event {
        Event::Moved { piece, ref route, manner } => {
            let (words, caption) = movement(view, piece, route, manner)?;
            Deed { caption, ..plain(piece, &words) }
        }
        Event::Contacted(contact) if !contact.under_way => Deed {
            caption: CaptionUse::Shorter(format!(
                "{} {}",
                attack(view, contact.attacker),
                Subject::of(view, contact.defender).name
            )),
            ..plain(contact.attacker, &format!("close with {}", names::piece(view, contact.defender)))
        },
        Event::Formed { piece, formation } => minor(
            piece,
            match formation {
                Formation::Column => "form column",
                Formation::DoubleLine => "form double line",
                Formation::Limbered => "limber up",
                Formation::Unlimbered => "unlimber",
                Formation::Unpacked => "unpack",
                _ if view.piece(piece)?.is_unpacked() => "pack up",
                _ => "form line",
            },
        ),
        Event::Entrenched { piece } => with(piece, "dig in", "An Improved Position, until it moves."),
        Event::Rallied { piece } => with(piece, "rally", "Fresh again."),
        Event::Immobilized { piece } => with(piece, "are stuck fast", "Immobilized for the rest of the battle."),
        Event::ChargeWrecked { piece } if view.piece(piece)?.condition.state == State::Spent => {
            with(piece, "are checked", "The ground wrecked its charge.")
        }
        Event::ChargeWrecked { piece } => with(piece, "become spent", "The ground wrecked its charge."),
        Event::PressedOn { piece } => plain(piece, "press on"),
        Event::Stalemate { pieces: [attacker, _] } => {
            with(attacker, "give up the attack", "Neither side can hurt the other.")
        }
        Event::BrokeOff { piece } => plain(piece, "break off"),
        Event::Eliminated { piece, loss } => match loss {
            Loss::Hits => plain(piece, "are eliminated"),
            Loss::NoRetreat => plain(piece, "are eliminated, with no room to retreat"),
            Loss::Overrun => with(piece, "are overrun", "Packed baggage cannot fight."),
            Loss::Fell => plain(piece, "fall"),
            Loss::Quit => plain(piece, "quit the field"),
        },
        Event::Captured { piece, by } => {
            with(piece, "are captured", &format!("By the {} army.", view.setting().armies[by].name))
        }
        Event::StandsLost { piece, .. } if view.piece(piece)?.is_battery() => {
            with(piece, "are damaged", &format!("It now has {} fire.", multiple(view.rules().brigades.fire.damaged)))
        }
        Event::StandsLost { piece, lost, stands, state, .. } => {
            let now =
                if state == State::Fresh { String::new() } else { format!(", and is {}", state.name().to_lowercase()) };
            with(piece, &format!("lose {}", number_of(lost.into(), "stand")), &format!("It has {stands} left{now}."))
        }
        Event::Changed { piece, change } => match change {
            Change::Disordered => plain(piece, "fall into disorder"),
            Change::Silenced => plain(piece, "are silenced"),
            Change::BrokeThrough => plain(piece, "break through"),
            Change::LowOnAmmunition => minor(piece, "run low on ammunition"),
            Change::Mounted => minor(piece, "mount"),
            Change::Dismounted => minor(piece, "dismount"),
            Change::Resupplied => Deed { caption: CaptionUse::Nothing, ..plain(piece, "draw ammunition") },
            Change::Reformed | Change::Unsilenced | Change::Fired | Change::Settled => return None,
        },
        _ => return None,
    })
}

/// How a marker was met. It reads on with the marker's place.
pub fn meeting(view: View, how: Discovery) -> &'static str {
    match how {
        Discovery::Stood if view.progress().turn > 0 => "come to stand in",
        Discovery::Stood => "look over",
        Discovery::Scouted => "scout",
        Discovery::Blundered => "blunder into",
        Discovery::Fought => "fight over",
    }
}

fn attack(view: View, piece: PieceId) -> &'static str {
    if view.piece(piece).is_some_and(|piece| piece.is_mounted()) { "charge" } else { "attack" }
}

fn movement(view: View, piece: PieceId, route: &Route, manner: Manner) -> Option<(String, CaptionUse)> {
    let (distance, shorter) = (to_a_tenth(route.length()), |words: &str| CaptionUse::Shorter(words.to_owned()));
    let ends = view.piece(piece).map(|piece| piece.pose()).zip(route.destination());
    let is_ahead =
        ends.is_some_and(|(from, to)| (to.at - from.at).normalize_or_zero().dot(from.facing.direction()) > 0.5);
    let placed =
        view.piece(piece).zip(route.destination()).map(|(it, pose)| Piece { base: it.base.placed(pose), ..it });
    let supported = placed
        .filter(|it| !it.condition.has_stands())
        .and_then(|it| view.units_near(it.base.bounds()).find(|&friend| it.supports(friend)));
    Some(match manner {
        Manner::SquareUp | Manner::Follow => return None,
        Manner::StepIn => ("step into the fight".to_owned(), CaptionUse::Same),
        Manner::March | Manner::Attack if route.length() == Inches::ZERO => ("turn".to_owned(), CaptionUse::Same),
        _ if distance == Inches::ZERO => return None,
        Manner::March if let Some(friend) = supported => (
            format!("move up to support {}", names::piece(view, friend.id)),
            shorter(&format!("support {}", Subject::of(view, friend.id).name)),
        ),
        Manner::March => (format!("move {distance}"), shorter(if is_ahead { "advance" } else { "move" })),
        Manner::Attack => (format!("advance {distance}"), shorter(attack(view, piece))),
        Manner::Recoil => (format!("recoil {distance}"), shorter("recoil")),
        Manner::Retreat => (format!("retreat {}", Inches((route.length().0 * 20.0).round() / 20.0)), CaptionUse::Same),
    })
}
