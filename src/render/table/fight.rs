//! The last dice, which stay on show until play moves on.

use crate::engine::{
    prose,
    prose::LoggedKnowledge,
    rules::{
        Side,
        blocks::{Matchup, Walk},
    },
    scenario::{Army, PieceId},
    umpire::{Event, Throw, View},
};

pub enum LastRoll {
    Blocks(Box<BlocksRound>),
    /// A volley or a melee of Brigades, as it was rolled.
    Brigades(Event),
}

impl LastRoll {
    /// What is on show once this event is. `known` is what was known just before it.
    pub fn after(last: Option<Self>, event: &Event, known: &LoggedKnowledge) -> Option<Self> {
        match (event, last) {
            (&Event::RoundRolled { pieces, matchup, ref throws }, _) => {
                Some(Self::Blocks(Box::new(BlocksRound::new(known.view(), pieces, matchup, throws))))
            }
            (Event::HitsTaken { piece, walk }, Some(Self::Blocks(mut blocks_round))) => {
                blocks_round.suffer(*piece, walk);
                Some(Self::Blocks(blocks_round))
            }
            (Event::VolleyFired { .. } | Event::MeleeRolled { .. }, _) => Some(Self::Brigades(event.clone())),
            (
                Event::CombatOpened { .. } | Event::ChitDrawn { .. } | Event::Exerted { .. } | Event::Maneuvered { .. },
                _,
            ) => None,
            (_, last) => last,
        }
    }

    /// Only blocks in contact can fight another round.
    pub fn may_go_on(&self) -> bool {
        matches!(self, Self::Blocks(blocks_round) if !blocks_round.matchup.bombardment)
    }
}

/// The dice thrown between two blocks, and what came of them.
#[derive(Clone, Debug)]
pub struct BlocksRound {
    pub pieces: [PieceId; 2],
    pub names: [String; 2],
    pub armies: [Army; 2],
    pub matchup: Matchup,
    pub throws: [Throw; 2],
    /// What each side has suffered, once that is shown.
    pub walks: [Option<Walk>; 2],
}

impl BlocksRound {
    pub fn new(view: View, pieces: [PieceId; 2], matchup: Matchup, throws: &[Throw; 2]) -> Self {
        let names = pieces.map(|piece| prose::piece(view, piece));
        let armies = pieces.map(|piece| view.piece(piece).map_or(Army::First, |piece| piece.army));
        Self { pieces, names, armies, matchup, throws: throws.clone(), walks: [None, None] }
    }

    pub fn suffer(&mut self, piece: PieceId, walk: &Walk) {
        self.walks[usize::from(self.pieces[Side::Attacker] != piece)] = Some(walk.clone());
    }
}
