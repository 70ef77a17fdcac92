//! Which sound an event makes. The other player hears it too, so it goes only by what both can see.

use bevy::ecs::message::Message;
use strum::VariantArray;

use crate::engine::{
    scenario::PieceId,
    umpire::{Discovery, Event, Manner, View},
};

#[derive(Message, Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum TableSound {
    Wood,
    Hooves,
    Dice,
    Chit,
    Marker,
    Musketry,
    Gun,
    Drum,
    Bugle,
}

impl TableSound {
    /// `view` is the view just before the event.
    pub fn of(event: &Event, view: View) -> Option<Self> {
        let in_the_open = |id: PieceId| view.piece(id).filter(|it| it.condition.face_up);
        Some(match *event {
            Event::Moved { manner: Manner::SquareUp | Manner::Follow, .. } => return None,
            Event::Moved { piece, .. } if in_the_open(piece).is_some_and(|it| it.is_mounted()) => Self::Hooves,
            Event::Moved { .. } | Event::Eliminated { .. } => Self::Wood,
            Event::RoundRolled { matchup, .. } if matchup.bombardment => Self::Gun,
            Event::RoundRolled { .. } | Event::MeleeRolled { .. } | Event::AlterRolled { .. } => Self::Dice,
            Event::VolleyFired { ref shares, .. }
                if shares.iter().all(|it| in_the_open(it.piece).is_some_and(|it| it.is_battery())) =>
            {
                Self::Gun
            }
            Event::VolleyFired { .. } => Self::Musketry,
            Event::ChitDrawn { .. } => Self::Chit,
            Event::Discovered { how, .. } if how != Discovery::Stood => Self::Marker,
            Event::TurnBegan { .. } => Self::Drum,
            Event::Ended(_) => Self::Bugle,
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{
        scenario::Army,
        testing::random_play::{every_battle, play_out},
        umpire::{Knowledge, Seat},
    };

    #[test]
    fn every_seat_hears_the_same() {
        let mut heard = Vec::new();
        for game in every_battle(1).map(play_out) {
            let [shared, first, second] =
                [Seat::Shared, Seat::Army(Army::First), Seat::Army(Army::Second)].map(|seat| {
                    let mut knowledge = Knowledge::after(game.setup(), seat, &[]);
                    let sound = |event: Event| {
                        let sound = TableSound::of(&event, knowledge.view());
                        knowledge.witness(&event);
                        sound
                    };
                    game.seen_by(seat, 0..game.journal().len()).filter_map(sound).collect::<Vec<_>>()
                });
            assert!(shared == first && shared == second);
            heard.extend(shared);
        }
        assert!(TableSound::VARIANTS.iter().all(|it| heard.contains(it)));
    }
}
