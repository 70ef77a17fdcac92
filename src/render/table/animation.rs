//! How long each event takes to show, and what moves meanwhile.

use super::TableSound;
use crate::{
    engine::{
        geometry::{Leg, Point, Pose, Route, Stride},
        rules::Degrees,
        scenario::PieceId,
        umpire::{Change, Discovery, Event, Manner, View},
    },
    render::paint::{Motion, VisualEffect},
};

/// Seconds for each hit to walk the track, and to look at the last.
const HIT: f32 = 0.6;
const AFTER_HITS: f32 = 0.45;

/// An event being shown.
#[derive(Clone, Debug)]
pub struct EventAnimation {
    pub event: Event,
    pub seconds: f32,
    pub elapsed: f32,
    pub sound: Option<TableSound>,
}

impl EventAnimation {
    /// `view` is the view just before the event.
    pub fn of(event: Event, view: View) -> Self {
        let seconds = match event {
            Event::Moved { ref route, .. } => route.legs().iter().map(|&leg| seconds_of(leg)).sum(),
            Event::Arrived { .. } | Event::Maneuvered { .. } | Event::FireOpened(_) => 0.25,
            Event::Overruled { .. } => 0.55,
            Event::VolleyFired { .. } => 2.0,
            Event::MeleeRolled { .. } => 2.6,
            Event::Changed { change: Change::Disordered | Change::Silenced | Change::LowOnAmmunition, .. } => 0.6,
            Event::Shown { .. } | Event::TurnedBack { .. } if view.progress().outcome.is_none() => 0.16,
            // Where the seat is told the number, the marker's flip is shown instead.
            Event::Discovered { known_to, how, .. } if !view.seat().hears(known_to) && how != Discovery::Stood => 0.8,
            Event::Disclosed { .. } if view.progress().outcome.is_some() => 0.3,
            Event::Disclosed { .. } => 1.3,
            Event::WorksShown { marker, .. } if view.works().all(|works| works.found_at != Some(marker)) => 1.1,
            Event::HitsTaken { ref walk, .. } => HIT * walk.hits.len() as f32 + AFTER_HITS,
            Event::RoundRolled { .. } | Event::AlterRolled { .. } => 1.5,
            Event::CombatOpened { .. } | Event::ChitDrawn { .. } | Event::TurnBegan { .. } => 0.9,
            Event::TrailShown { .. }
            | Event::Eliminated { .. }
            | Event::StandsLost { .. }
            | Event::ChargeWrecked { .. }
            | Event::Immobilized { .. }
            | Event::ObjectiveTaken { .. }
            | Event::Rallied { .. }
            | Event::Became { .. }
            | Event::Ended(_) => 0.9,
            _ => 0.0,
        };
        Self { sound: TableSound::of(&event, view), event, seconds, elapsed: 0.0 }
    }

    /// How far the animation has gone, from 0 to 1.
    pub fn share(&self) -> f32 {
        (self.elapsed / self.seconds.max(f32::EPSILON)).min(1.0)
    }

    /// How many of the hits being taken have landed.
    pub fn hits_landed(&self) -> usize {
        self.hits_walked() as usize + 1
    }

    /// A film may play an animation at any speed, so this goes by its share.
    fn hits_walked(&self) -> f32 {
        let hits = if let Event::HitsTaken { walk, .. } = &self.event { walk.hits.len() } else { 0 };
        self.share() * (hits as f32 + AFTER_HITS / HIT)
    }

    /// These take effect as they finish, so that the piece is seen to suffer them.
    pub fn tells_at_its_end(&self) -> bool {
        matches!(
            self.event,
            Event::StandsLost { .. }
                | Event::VolleyFired { .. }
                | Event::MeleeRolled { .. }
                | Event::HitsTaken { .. }
                | Event::Eliminated { .. }
                | Event::RoundRolled { .. }
        )
    }

    /// Where it happens, if that is one place.
    pub fn focus(&self, view: View) -> Option<Point> {
        match self.event {
            Event::Moved { ref route, .. } => route.destination().map(|pose| pose.at),
            Event::FireOpened(ref phase) => view.on_table(phase.aims.first()?.target?).map(|piece| piece.pose().at),
            Event::Discovered { marker, .. } | Event::Disclosed { marker, .. } => {
                Some(view.setting().marker(marker).at)
            }
            Event::CombatOpened { defender, .. }
            | Event::VolleyFired { target: defender, .. }
            | Event::RoundRolled { pieces: [_, defender], .. } => view.on_table(defender).map(|piece| piece.pose().at),
            _ => None,
        }
    }

    /// The piece that it harms or moves.
    pub fn sufferer(&self) -> Option<PieceId> {
        match self.event {
            Event::HitsTaken { piece, .. }
            | Event::StandsLost { piece, .. }
            | Event::Eliminated { piece, .. }
            | Event::ChargeWrecked { piece }
            | Event::Immobilized { piece }
            | Event::Moved { piece, .. } => Some(piece),
            _ => None,
        }
    }

    /// Of the piece or the marker, and any smoke or dust.
    pub fn motions(&self) -> Vec<Motion> {
        let effects = match self.event {
            Event::VolleyFired { ref shares, target, .. } => {
                shares.iter().map(|it| VisualEffect::Fire([it.piece, target])).collect()
            }
            Event::RoundRolled { pieces, matchup, .. } if matchup.bombardment => vec![VisualEffect::Fire(pieces)],
            Event::RoundRolled { pieces, .. } | Event::MeleeRolled { pieces, .. } => vec![VisualEffect::Clash(pieces)],
            Event::Moved { piece, ref route, manner: Manner::Attack } => {
                pose_on(route, self.share()).map(|pose| VisualEffect::Rush(piece, pose)).into_iter().collect()
            }
            Event::Moved { piece, ref route, manner: Manner::Retreat | Manner::Recoil } => {
                pose_on(route, 0.0).map(|pose| VisualEffect::Dust(piece, pose)).into_iter().collect()
            }
            _ => Vec::new(),
        };
        self.motion()
            .into_iter()
            .chain(effects.into_iter().map(|effect| Motion::Effect(effect, self.share().into())))
            .collect()
    }

    fn motion(&self) -> Option<Motion> {
        let share = f64::from(self.share());
        let jolt = (share * 2.0).min(1.0);
        Some(match self.event {
            // A piece that is knocked back starts fast, and reels.
            Event::Moved { piece, ref route, manner: Manner::Retreat } => {
                let pose = pose_on(route, self.share().sqrt())?;
                Motion::Moving(
                    piece,
                    Pose { facing: pose.facing + Degrees(9.0 * (share * std::f64::consts::PI).sin()), ..pose },
                )
            }
            Event::Moved { piece, ref route, .. } => Motion::Moving(piece, pose_on(route, self.share())?),
            Event::Arrived { token, .. } => Motion::Fading(token.id, 1.0 - share),
            Event::Shown { piece, .. }
            | Event::TurnedBack { piece }
            | Event::Rallied { piece }
            | Event::Became { piece, .. } => Motion::Turning(piece, share),
            Event::HitsTaken { piece, .. } => {
                Motion::Shaken(piece, f64::from(self.hits_walked().fract() * 2.0).min(1.0))
            }
            Event::ChargeWrecked { piece } | Event::Immobilized { piece } => Motion::Shaken(piece, jolt),
            Event::StandsLost { piece, lost, .. } => Motion::Losing(piece, lost, share),
            Event::Changed { piece, .. } | Event::Maneuvered { piece, .. } => Motion::Shaken(piece, jolt),
            Event::Eliminated { piece, .. } => Motion::Fading(piece, share),
            Event::Discovered { marker, .. } => Motion::Peeked(marker, share),
            Event::Disclosed { marker, .. } => Motion::Flipping(marker, share),
            Event::WorksShown { marker, .. } => Motion::Rising(marker, (share * 8.0).ceil().max(1.0) as u8),
            _ => return None,
        })
    }
}

fn seconds_of(leg: Leg) -> f32 {
    match leg.stride {
        Stride::Slide => 0.14 + 0.075 * leg.length().0.min(12.0) as f32,
        Stride::Pivot | Stride::AboutFace => 0.08 + leg.turn().0.abs() as f32 / 700.0,
        Stride::Shift => 0.2,
    }
}

fn pose_on(route: &Route, share: f32) -> Option<Pose> {
    let mut left = route.legs().iter().map(|&leg| seconds_of(leg)).sum::<f32>() * share;
    let leg = *route.legs().iter().find(|&&leg| {
        left -= seconds_of(leg);
        left < 0.0
    })?;
    let done = f64::from(1.0 + left / seconds_of(leg));
    let eased = done * done * (3.0 - 2.0 * done);
    // An about-face sweeps nothing under the rules, but it is seen to turn.
    Some(Pose { facing: leg.from.facing + Degrees(leg.turn().0 * eased), ..leg.pose_at(eased) })
}
