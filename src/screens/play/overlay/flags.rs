//! The objectives, lit for a briefing.

use bevy_egui::egui::{Painter, Rect, Vec2};

use crate::{
    engine::{
        geometry::{Base, Bounds, Point},
        prose,
        rules::Bearing,
    },
    render::paint::{Ghosts, Look, PlaceNames, PlacedSprite},
    screens::play::{context::PanelContext, move_all},
    ui::{
        board,
        chalk::Chalk,
        theme::{AMBER, OCHRE, veil},
    },
};

/// In points, round the foot of a flag's staff.
const FLAG_ROOM: Vec2 = Vec2::splat(56.0);
/// From a flag to its name, in points.
const STAND_OFFS: [f64; 7] = [44.0, 60.0, 80.0, 100.0, 125.0, 150.0, 180.0];
/// In degrees, best first.
const WAYS: [f64; 12] = [180.0, 0.0, 150.0, 210.0, 30.0, 330.0, 120.0, 240.0, 60.0, 300.0, 90.0, 270.0];

/// Rings each objective, and says what it is worth where that covers no piece and no piece's name. Returns where it
/// has written, so that the names of places can give way.
pub fn light_the_flags(painter: &Painter, panel: &PanelContext) -> Vec<Base> {
    let (chalk, view) = (Chalk { painter, camera: panel.camera, weight: 1.0 }, panel.view);
    let (scene, objectives) = (panel.stage.scene(panel.camera), &view.setting().objectives);
    let label = |figure: PlacedSprite| {
        let Look::PieceLabel(label) = &figure.look else { return None };
        let half = label.size() * figure.scale / 2.0;
        Some(Rect::from_two_pos(chalk.at(figure.at - half), chalk.at(figure.at + half)))
    };
    let labels = scene.figures(&Ghosts::default(), &PlaceNames::default()).into_iter().filter_map(label);
    let pieces = view.pieces().map(|piece| scene.footprint(piece)).chain(move_all::handle(view, panel.camera));
    let markers = view.markers().map(|it| Base::level(it.site.at, Point::splat(scene.marker_size(it))));
    let pieces = pieces.chain(markers).map(|base| Rect::from_points(&chalk.all(&base.corners())));
    let flags = objectives.iter().map(|flag| Rect::from_center_size(chalk.at(flag.at), FLAG_ROOM));
    let (mut taken, mut written): (Vec<_>, Vec<_>) = (pieces.chain(flags).chain(labels).collect(), Vec::new());
    let ring = chalk.width(view.rules().movement.objective_range.0, 0.0);
    objectives.iter().for_each(|flag| _ = painter.circle(chalk.at(flag.at), ring, veil(AMBER, 0.1), (2.5, OCHRE)));
    for flag in objectives {
        let away = |off: f64| WAYS.map(|way| Bearing::from(way).direction() * off / panel.camera.points_per_inch());
        let places = STAND_OFFS.into_iter().flat_map(away).map(|by| flag.at + by);
        let places: Vec<Point> = places.filter(|&at| panel.camera.seen().meets(Bounds::of([at]))).collect();
        let words = format!("{}: {}", flag.name, prose::counted(flag.points, "point"));
        let Some(slip) = chalk.label_clear_of(&taken, &places, &words) else { continue };
        let (foot, edge) = (chalk.at(flag.at), slip.clamp(chalk.at(flag.at)));
        if foot.distance(edge) > ring {
            painter.line_segment([foot + (edge - foot).normalized() * ring, edge], (2.5, OCHRE));
        }
        taken.push(slip.expand(2.0));
        let slip = board::bounds(slip);
        written.push(Base::level(panel.camera.to_table(slip.centre()), slip.size() / panel.camera.points_per_inch()));
    }
    written
}
