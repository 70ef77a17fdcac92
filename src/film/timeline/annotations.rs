//! What a film adds to the bare table: the exhibit beside it, the odds beneath, and traces on it.

use std::sync::Arc;

use super::{
    FilmPace,
    odds::{LazyOdds, TrackPlace},
};
use crate::{
    engine::{
        geometry::{Base, Point, Sector},
        prose::{BrigadesRoll, Chances, report::ReportedMarch},
        rules::{
            Side, WorksKind,
            blocks::{Fate, Hit},
        },
        scenario::{Army, MarkerId, PieceId},
        umpire::{Contact, Discovery, Event, Manner, Piece, Uncounted, View},
    },
    render::table::BlocksRound,
};

#[derive(Clone, Debug, Default)]
pub struct Annotations {
    pub exhibit: Option<Exhibit>,
    pub odds: LazyOdds,
    pub traces: Vec<Trace>,
    /// A piece that has blundered in, and may go on under the same exhibit.
    pub(super) blunderer: Option<PieceId>,
    /// The pair whose dice have begun to fall.
    pub(super) fighting: Option<[PieceId; 2]>,
}

#[derive(Clone, Debug)]
pub enum Exhibit {
    /// The terrain table. The cell is lit once the seat knows the number.
    Terrain {
        marker: MarkerId,
        number: Option<u8>,
    },
    Works {
        kind: WorksKind,
        dice: Vec<u8>,
        stands: u16,
    },
    Trail {
        hours: [u8; 2],
        dice: Vec<u8>,
    },
    Round(Box<BlocksRound>),
    /// The D10s of a melee, or of a fire phase.
    Rolls {
        heading: &'static str,
        rolls: Vec<Arc<BrigadesRoll>>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trace {
    /// The ground of a marker that has just been found.
    Ground(MarkerId),
    Clock {
        marker: MarkerId,
        hours: [u8; 2],
    },
    Fire {
        army: Army,
        line: [Point; 2],
    },
    /// A fortification has just done something for this piece.
    Shield(PieceId),
    /// A broad arrow, for quiet moves that pass together.
    March(ReportedMarch),
    Withdrawal {
        piece: PieceId,
        from: Base,
        manner: Manner,
    },
}

impl Annotations {
    /// None if the event changes nothing. `view` and `place` are those just before it.
    pub(super) fn after(&self, (view, place): (View, TrackPlace), event: &Event, pace: FilmPace) -> Option<Self> {
        let showing = |exhibit, traces| Self { exhibit: Some(exhibit), traces, ..Self::default() };
        Some(match *event {
            Event::Moved { piece, manner: Manner::March | Manner::Attack, .. } if self.blunderer == Some(piece) => {
                Self { blunderer: None, ..self.clone() }
            }
            Event::Moved { manner: Manner::March | Manner::Attack, .. }
            | Event::Formed { .. }
            | Event::Entrenched { .. }
            | Event::ChitDrawn { .. }
            | Event::HalfTurnBegan(_)
            | Event::FireClosed
            | Event::Captured { .. }
            | Event::ObjectiveTaken { .. }
            | Event::Rallied { .. }
            | Event::Arrived { .. }
            | Event::RulesChanged(_)
            | Event::Overruled { .. }
            | Event::TurnBegan { .. }
            | Event::Ended(_) => Self::default(),
            _ if view.progress().outcome.is_some() => return None,
            Event::Moved { piece, manner: manner @ (Manner::Retreat | Manner::Recoil), .. } => {
                self.with(Trace::Withdrawal { piece, from: view.piece(piece)?.base, manner })
            }
            Event::Discovered { marker, piece, how, .. } => Self {
                blunderer: piece.filter(|_| how == Discovery::Blundered),
                ..showing(Exhibit::Terrain { marker, number: None }, vec![Trace::Ground(marker)])
            },
            Event::Disclosed { marker, number, .. } => {
                Self { exhibit: Some(Exhibit::Terrain { marker, number: Some(number) }), ..self.clone() }
            }
            Event::WorksShown { ref works, ref dice, .. } if !dice.is_empty() && pace == FilmPace::Lesson => {
                showing(Exhibit::Works { kind: works.kind, dice: dice.clone(), stands: works.stands }, Vec::new())
            }
            Event::TrailShown { marker, hours: Some(hours), ref dice, .. } => {
                showing(Exhibit::Trail { hours, dice: dice.clone() }, vec![Trace::Clock { marker, hours }])
            }
            Event::RoundRolled { pieces, matchup, ref throws } => {
                let both = [view.piece(pieces[0])?, view.piece(pieces[1])?];
                let exhibit = Exhibit::Round(Box::new(BlocksRound::new(view, pieces, matchup, throws)));
                self.fight(place, pieces, matchup.bombardment, exhibit, matchup.bombardment.then(|| fire(both)))
            }
            Event::HitsTaken { piece, ref walk } => {
                let helped = walk.fate == Fate::Holds || walk.hits.iter().any(|hit| matches!(hit, Hit::Absorbed(_)));
                let mut next = if helped { self.with(Trace::Shield(piece)) } else { self.clone() };
                if let Some(Exhibit::Round(blocks_round)) = &mut next.exhibit {
                    blocks_round.suffer(piece, walk);
                }
                next
            }
            Event::MeleeRolled { pieces, saved_by, .. } => {
                let exhibit = Exhibit::Rolls { heading: "Melee", rolls: rolls_in(view, event) };
                self.fight(place, pieces, false, exhibit, saved_by.map(|_| Trace::Shield(pieces[Side::Defender])))
            }
            Event::Maneuvered { .. } if !view.is_match() => {
                showing(Exhibit::Rolls { heading: "Maneuver", rolls: rolls_in(view, event) }, Vec::new())
            }
            Event::VolleyFired { .. } => self.volley((view, place), event, pace)?,
            _ => return None,
        })
    }

    /// The contact must have been made by then. The odds are shown only if this seat knows both units and the target's ground.
    pub(super) fn with_the_odds_of(&self, place: TrackPlace, contact: Contact) -> Self {
        let is_a_guess = |odds: &Chances| {
            odds.uncounted.iter().any(|it| matches!(it, Uncounted::BlankBlock | Uncounted::TargetsGround))
        };
        let odds = LazyOdds::at(place, move |view| chances(view, contact.pieces()).filter(|odds| !is_a_guess(odds)));
        Self { odds, fighting: None, ..self.clone() }
    }

    fn with(&self, trace: Trace) -> Self {
        Self { traces: self.traces.iter().copied().chain([trace]).collect(), ..self.clone() }
    }

    /// The annotations for a roll between these two. A combat keeps the odds that it began with.
    fn fight(
        &self,
        place: TrackPlace,
        pieces: [PieceId; 2],
        afresh: bool,
        exhibit: Exhibit,
        trace: Option<Trace>,
    ) -> Self {
        let kept = if !afresh && self.fighting == Some(pieces) { self.odds.clone() } else { LazyOdds::default() };
        Self {
            exhibit: Some(exhibit),
            odds: LazyOdds::at(place, move |view| kept.get().cloned().or_else(|| chances(view, pieces))),
            traces: trace.into_iter().collect(),
            blunderer: None,
            fighting: Some(pieces),
        }
    }

    /// In a battle, the volleys of one phase gather in one list.
    fn volley(&self, (view, place): (View, TrackPlace), event: &Event, pace: FilmPace) -> Option<Self> {
        const HEADING: &str = "Fire";
        let Event::VolleyFired { ref shares, target, effect, .. } = *event else { return None };
        let target = view.piece(target)?;
        let (mut rolls, mut traces) = match &self.exhibit {
            Some(Exhibit::Rolls { heading: HEADING, rolls }) if pace == FilmPace::Battle => {
                (rolls.clone(), self.traces.clone())
            }
            _ => Default::default(),
        };
        rolls.extend(rolls_in(view, event));
        traces.extend(shares.iter().filter_map(|share| Some(fire([view.piece(share.piece)?, target]))));
        traces.extend((effect.saved > 0).then_some(Trace::Shield(target.id)));
        // The odds are those that this seat could have worked out before the die fell.
        let firers: Vec<_> = shares.iter().map(|share| share.piece).collect();
        let target = target.id;
        let foreseen = move |view: View| {
            let (chief, target) = (view.piece(*firers.first()?)?, view.piece(target)?);
            Some(Chances::of_volley(view, [chief, target], &view.volley(&firers, target)?.1))
        };
        let odds = if rolls.len() == 1 { LazyOdds::at(place, foreseen) } else { LazyOdds::default() };
        Some(Self { exhibit: Some(Exhibit::Rolls { heading: HEADING, rolls }), odds, traces, ..Self::default() })
    }
}

fn rolls_in(view: View, event: &Event) -> Vec<Arc<BrigadesRoll>> {
    BrigadesRoll::all_in(view, event).into_iter().map(Arc::new).collect()
}

fn chances(view: View, pieces: [PieceId; 2]) -> Option<Chances> {
    let forecast = view.forecast(view.on_table(pieces[0])?, view.on_table(pieces[1])?).ok()?;
    Some(Chances::of(view, &forecast))
}

fn fire([shooter, target]: [Piece; 2]) -> Trace {
    let muzzle = shooter.base.edge(Sector::Front).middle;
    Trace::Fire { army: shooter.army, line: [muzzle, target.base.nearest_to(muzzle)] }
}
