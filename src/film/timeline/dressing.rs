//! What a film adds to the bare table: the exhibit beside it, the odds beneath, and traces on it.

use super::{Chances, Pace};
use crate::{
    engine::{
        geometry::{Base, Point, Sector},
        prose,
        rules::{
            Side, WorksKind,
            blocks::{Fate, Hit},
            brigades::Factor,
        },
        scenario::{Army, MarkerId, PieceId},
        umpire::{Contact, Discovery, Event, Manner, Piece, View},
    },
    render::table::Clash,
};

#[derive(Clone, Debug, Default)]
pub struct Dressing {
    pub exhibit: Option<Exhibit>,
    pub odds: Option<Chances>,
    pub traces: Vec<Trace>,
    /// A piece that has blundered in, and may go on under the same exhibit.
    pub(super) blunderer: Option<PieceId>,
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
    Round(Box<Clash>),
    /// The D10s of a melee, or of a fire phase.
    Rolls {
        heading: &'static str,
        rolls: Vec<Roll>,
    },
}

#[derive(Clone, Debug)]
pub struct Roll {
    pub army: Army,
    pub face: u8,
    pub who: String,
    pub modifiers: Vec<String>,
    pub result: String,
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
    Withdrawal {
        piece: PieceId,
        from: Base,
        manner: Manner,
    },
}

impl Dressing {
    /// None if the event changes nothing. `table` is the view just before it.
    pub(super) fn after(&self, table: View, event: &Event, pace: Pace) -> Option<Self> {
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
            | Event::Overruled { .. }
            | Event::TurnBegan { .. }
            | Event::Ended(_) => Self::default(),
            _ if table.progress().outcome.is_some() => return None,
            Event::Moved { piece, manner: manner @ (Manner::Retreat | Manner::Recoil), .. } => {
                self.with(Trace::Withdrawal { piece, from: table.piece(piece)?.base, manner })
            }
            Event::Discovered { marker, piece, how, .. } => Self {
                blunderer: piece.filter(|_| how == Discovery::Blundered),
                ..showing(Exhibit::Terrain { marker, number: None }, vec![Trace::Ground(marker)])
            },
            Event::Disclosed { marker, number, .. } => {
                Self { exhibit: Some(Exhibit::Terrain { marker, number: Some(number) }), ..self.clone() }
            }
            Event::WorksShown { ref works, ref dice, .. } if !dice.is_empty() && pace == Pace::Lesson => {
                showing(Exhibit::Works { kind: works.kind, dice: dice.clone(), stands: works.stands }, Vec::new())
            }
            Event::TrailShown { marker, hours: Some(hours), ref dice, .. } => {
                showing(Exhibit::Trail { hours, dice: dice.clone() }, vec![Trace::Clock { marker, hours }])
            }
            Event::RoundRolled { pieces, matchup, ref throws } => {
                let both = [table.piece(pieces[0])?, table.piece(pieces[1])?];
                let odds = || Chances::of_round(table, both, &matchup);
                Self {
                    exhibit: Some(Exhibit::Round(Box::new(Clash::new(table, pieces, matchup, throws)))),
                    odds: Some(self.odds_of(pieces, matchup.bombardment, odds)),
                    traces: matchup.bombardment.then(|| fire(both)).into_iter().collect(),
                    blunderer: None,
                }
            }
            Event::HitsTaken { piece, ref walk } => {
                let helped = walk.fate == Fate::Holds || walk.hits.iter().any(|hit| matches!(hit, Hit::Absorbed(_)));
                let mut next = if helped { self.with(Trace::Shield(piece)) } else { self.clone() };
                if let Some(Exhibit::Round(clash)) = &mut next.exhibit {
                    clash.suffer(piece, walk);
                }
                next
            }
            Event::MeleeRolled { .. } => self.melee(table, event)?,
            Event::VolleyFired { .. } => self.volley(table, event, pace)?,
            _ => return None,
        })
    }

    /// `table` must hold the contact, for the odds hang on where the attack came from.
    pub(super) fn with_the_odds_of(&self, table: View, contact: Contact) -> Self {
        Self { odds: Chances::of_contact(table, contact), ..self.clone() }
    }

    fn with(&self, trace: Trace) -> Self {
        Self { traces: self.traces.iter().copied().chain([trace]).collect(), ..self.clone() }
    }

    /// A combat keeps the odds that it began with.
    fn odds_of(&self, pieces: [PieceId; 2], afresh: bool, odds: impl FnOnce() -> Chances) -> Chances {
        let kept = self.odds.clone().filter(|odds| !afresh && odds.fighting == Some(pieces));
        kept.unwrap_or_else(|| Chances { fighting: Some(pieces), ..odds() })
    }

    fn melee(&self, table: View, event: &Event) -> Option<Self> {
        let Event::MeleeRolled { pieces, faces, ref factors, saved_by } = *event else { return None };
        let both = [table.piece(pieces[0])?, table.piece(pieces[1])?];
        let roll = |side: Side| Roll {
            army: both[side].army,
            face: faces[side],
            who: prose::piece(table, pieces[side]),
            modifiers: modifiers(&factors[side]).collect(),
            result: format!("Total {}", Factor::total(faces[side], &factors[side])),
        };
        let odds = || Chances::of_melee(table, both);
        Some(Self {
            exhibit: Some(Exhibit::Rolls { heading: "Melee", rolls: Side::BOTH.map(roll).into() }),
            odds: Some(self.odds_of(pieces, false, odds)),
            traces: saved_by.map(|_| Trace::Shield(pieces[Side::Defender])).into_iter().collect(),
            blunderer: None,
        })
    }

    /// In a battle, the volleys of one phase gather in one list.
    fn volley(&self, table: View, event: &Event, pace: Pace) -> Option<Self> {
        const HEADING: &str = "Fire";
        let Event::VolleyFired { ref shares, target, ref volley, face, effect } = *event else { return None };
        let target = table.piece(target)?;
        let (mut rolls, mut traces) = match &self.exhibit {
            Some(Exhibit::Rolls { heading: HEADING, rolls }) if pace == Pace::Battle => {
                (rolls.clone(), self.traces.clone())
            }
            _ => Default::default(),
        };
        let points = format!("{} fire points", volley.points);
        rolls.push(Roll {
            army: target.army.enemy(),
            face,
            who: format!("On {}", prose::piece(table, target.id)),
            modifiers: [points].into_iter().chain(modifiers(&volley.factors)).collect(),
            result: prose::effect(effect, target.is_battery()),
        });
        traces.extend(shares.iter().filter_map(|share| Some(fire([table.piece(share.piece)?, target]))));
        traces.extend((effect.saved > 0).then_some(Trace::Shield(target.id)));
        let odds = (rolls.len() == 1).then(|| Chances::of_volley(table, target, volley));
        Some(Self { exhibit: Some(Exhibit::Rolls { heading: HEADING, rolls }), odds, traces, blunderer: None })
    }
}

fn modifiers(factors: &[Factor]) -> impl Iterator<Item = String> {
    factors.iter().map(|factor| format!("{} {}", prose::factor(factor.reason), prose::signed(factor.value)))
}

fn fire([shooter, target]: [Piece; 2]) -> Trace {
    let muzzle = shooter.base.edge(Sector::Front).middle;
    Trace::Fire { army: shooter.army, line: [muzzle, target.base.nearest_to(muzzle)] }
}
