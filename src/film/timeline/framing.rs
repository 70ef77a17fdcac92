//! Where the camera looks.

use std::time::Duration;

use super::{
    FilmPace,
    shot::{CameraAim, Shot},
};
use crate::{
    engine::{
        geometry::{Base, Bounds, Point, Region, Solid},
        rules::{AreaKind, RuleSet},
        scenario::{MarkerId, PieceId, Setting},
        umpire::{Event, Question, Topic, View},
    },
    render::paint::Map,
};

const GLIDE: Duration = Duration::from_millis(650);
/// The camera stays where it is unless it could come so many times nearer.
const WORTH_A_MOVE: f64 = 1.6;
/// In inches.
const LARGEST_FORT: f64 = 8.0;

/// Points that must be in the picture for an event to be followed. `view` is the view just before it.
pub fn spots(view: View, event: &Event) -> Vec<Point> {
    let base = |piece: PieceId| view.piece(piece).map(|piece| piece.base);
    let pieces =
        |all: &[PieceId]| all.iter().filter_map(|&piece| base(piece)).flat_map(Base::corners).collect::<Vec<_>>();
    let disc = |marker: MarkerId| vec![view.setting().marker(marker).at - 0.7, view.setting().marker(marker).at + 0.7];
    // A fight for a fort shows its walls, unless they would dwarf it.
    let fight = |both: [PieceId; 2]| {
        let forts = view.setting().areas.iter().filter(|area| area.kind == AreaKind::Fort).map(|fort| &fort.region);
        let held = forts.filter(|fort| base(both[1]).is_some_and(|it| fort.collider().contains(it.pose.at)));
        let walls = held.map(Region::bounds).filter(|walls| walls.size().max_element() < LARGEST_FORT);
        walls.flat_map(|walls| [walls.min, walls.max]).chain(pieces(&both)).collect()
    };
    match *event {
        Event::Moved { piece, ref route, .. } => {
            let poses = route.legs().iter().flat_map(|leg| [leg.from, leg.to]);
            poses.filter_map(|pose| Some(base(piece)?.placed(pose))).flat_map(Base::corners).collect()
        }
        Event::Overruled { piece, base, .. } => [pieces(&[piece]), base.corners().into()].concat(),
        Event::Arrived { base, .. } => base.corners().into(),
        Event::Discovered { marker, piece, .. } => [disc(marker), pieces(piece.as_slice())].concat(),
        Event::WorksShown { marker, ref works, .. } => [&disc(marker), works.line.points()].concat(),
        Event::TrailShown { marker, ref line, .. } => {
            // The clock face lies round the whole wood.
            let wood =
                view.setting().marker(marker).area.map(|area| view.setting().area(area).region.bounds().grown(1.0));
            wood.iter().flat_map(|wood| [wood.min, wood.max]).chain(line.points().iter().copied()).collect()
        }
        Event::Asked { question: Question { topic: Topic::Trail { towns, .. }, .. }, .. } => towns.into(),
        Event::Contacted(contact) => fight(contact.pieces()),
        Event::RoundRolled { pieces: both, .. } | Event::MeleeRolled { pieces: both, .. } => fight(both),
        Event::VolleyFired { ref shares, target, .. } => {
            pieces(&shares.iter().map(|share| share.piece).chain([target]).collect::<Vec<_>>())
        }
        Event::ObjectiveTaken { objective, .. } => {
            view.setting().objectives.get(objective).map(|it| it.at).into_iter().collect()
        }
        Event::Formed { piece, .. }
        | Event::Reshaped { piece, .. }
        | Event::Entrenched { piece }
        | Event::Rallied { piece }
        | Event::Immobilized { piece }
        | Event::ChargeWrecked { piece }
        | Event::PressedOn { piece }
        | Event::Captured { piece, .. }
        | Event::Eliminated { piece, .. }
        | Event::StandsLost { piece, .. }
        | Event::HitsTaken { piece, .. } => pieces(&[piece]),
        _ => Vec::new(),
    }
}

/// Gives each shot its framing, and time to glide there.
pub fn choose(shots: &mut [Shot], setting: &Setting, pace: FilmPace) {
    // A caption is spoken over all that it leads up to, and a roll is framed with its outcome.
    let belong_together = |a: &Shot, b: &Shot| a.caption.is_some() && a.caption == b.caption || b.aim.follows_on;
    for run in shots.chunk_by_mut(belong_together) {
        let together = run.iter().filter_map(|shot| shot.aim.action).reduce(joined);
        run.iter_mut().for_each(|shot| shot.aim.action = together);
    }
    let (sheet, mut framing) = (Map::sheet_of(setting), Map::sheet_of(setting));
    for shot in &mut *shots {
        framing = shot.aim.held.unwrap_or_else(|| frame(shot.aim, framing, sheet, setting.rule_set, pace));
        shot.framing = framing;
    }
    if pace == FilmPace::Lesson {
        keep_cards_on_the_scene(shots, sheet);
    }
    for run in shots.chunk_by_mut(|a, b| a.framing == b.framing) {
        let needed = |shot: &Shot| match shot.aim {
            _ if shot.card.is_some() => None,
            CameraAim { held: Some(_), .. } | CameraAim { whole_table: true, .. } => Some(shot.framing),
            CameraAim { action, look, .. } => {
                action.map(|it| it.grown(margin(setting.rule_set))).into_iter().chain(look.map(narrowed)).reduce(joined)
            }
        };
        let essential = run.iter().filter_map(needed).reduce(joined);
        run.iter_mut().for_each(|shot| shot.essential = essential);
    }
    for nth in 1..shots.len() {
        shots[nth].glide = glide(&shots[nth - 1], &shots[nth]);
    }
}

/// A card for a lesson whose scenes have their own cameras stays with one, and does not fly out to the whole table.
fn keep_cards_on_the_scene(shots: &mut [Shot], sheet: Bounds) {
    let is_a_strip = sheet.size().y > sheet.size().x;
    let mut coming = shots.iter().rfind(|shot| shot.aim.look.is_some()).map(|shot| (shot.framing, shot.aim.look));
    for shot in shots.iter_mut().rev() {
        match (shot.aim.look, coming) {
            (Some(_), _) => coming = Some((shot.framing, shot.aim.look)),
            (None, Some(scene)) if shot.card.is_some() && is_a_strip => (shot.framing, shot.aim.look) = scene,
            _ => {}
        }
    }
}

/// The middle of an author's look, which was chosen for a wide picture.
fn narrowed(look: Bounds) -> Bounds {
    Bounds { min: look.centre() - look.size() * 0.35, max: look.centre() + look.size() * 0.35 }
}

/// The further the camera goes, the longer it takes. The screen splits, and joins again, with a cut.
fn glide(from: &Shot, to: &Shot) -> Duration {
    let panels = |shot: &Shot| (shot.has_exhibit(), shot.panes.len() > 1 && shot.has_odds());
    if from.panes.len() != to.panes.len() || panels(from) == panels(to) && from.framing == to.framing {
        return Duration::ZERO;
    }
    let width = from.framing.size().max_element().min(to.framing.size().max_element()).max(1.0);
    GLIDE.mul_f64((from.framing.centre().distance(to.framing.centre()) / width + 0.6).clamp(1.0, 2.0))
}

/// Room for names and badges.
fn margin(rule_set: RuleSet) -> f64 {
    if rule_set == RuleSet::Blocks { 0.9 } else { 2.0 }
}

/// None if there are no points.
pub fn around(points: impl IntoIterator<Item = Point>) -> Option<Bounds> {
    Some(Bounds::of(points)).filter(|bounds| bounds.min.is_finite())
}

pub fn joined(a: Bounds, b: Bounds) -> Bounds {
    Bounds { min: a.min.min(b.min), max: a.max.max(b.max) }
}

fn frame(aim: CameraAim, before: Bounds, sheet: Bounds, rule_set: RuleSet, pace: FilmPace) -> Bounds {
    // The least that still shows the ground around.
    let least = if rule_set == RuleSet::Blocks { Point::new(6.5, 3.6) } else { Point::new(13.0, 7.0) };
    // A battle is watched from further off, so that the camera need not chase every move.
    let least = if pace == FilmPace::Battle { least * 1.8 } else { least };
    let centred = |centre: Point, size: Point| Bounds { min: centre - size / 2.0, max: centre + size / 2.0 };
    let needed = aim.action.map(|action| action.grown(margin(rule_set)));
    match (aim.look, needed) {
        // The author's look is widened only as far as keeps the action in it.
        (Some(look), _) => {
            let reach =
                needed.map_or(Point::ZERO, |it| (it.min - look.centre()).abs().max((it.max - look.centre()).abs()));
            centred(look.centre(), look.size().max(reach * 2.0))
        }
        (None, Some(needed)) if !aim.whole_table => {
            let near = centred(needed.centre(), needed.size().max(least).min(sheet.size()));
            let stays = joined(before, needed) == before && (before.size() / near.size()).max_element() < WORTH_A_MOVE;
            if stays { before } else { near }
        }
        _ if aim.whole_table => sheet,
        _ => before,
    }
}
