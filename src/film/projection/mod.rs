//! A film's picture: its tables, and all that is painted round them. The player and the video both show this.

mod cards;
mod exhibits;
mod layout;
mod picture;
mod traces;

use std::{sync::Arc, time::Duration};

use bevy::prelude::*;
use bevy_egui::egui;
use layout::PaneLayout;
pub use layout::unit_for;
pub use picture::FramePainter;

use self::layout::Layout;
use crate::{
    engine::{geometry::Point, scenario::Army, umpire::View},
    film::timeline::{Film, SeatTrack},
    render::{
        table,
        table::{Phase, Slot, Stage, TableCamera},
    },
    ui::theme,
};

/// Nobody can point at a video for a closer look.
const EMPHASIS: f64 = 1.45;

pub fn plugin(app: &mut App) {
    let systems = (set_tables, pose_tables).chain().run_if(resource_exists_and_changed::<Projector>);
    app.add_systems(Update, systems.in_set(Phase::Animate));
}

#[derive(Resource, Clone)]
pub struct Projector {
    pub film: Arc<Film>,
    pub time: Duration,
    pub captions: bool,
    /// A video shows how far it has come. The player has its own bar.
    pub progress: bool,
    /// A thumbnail has this across it, in place of any card.
    pub title: Option<String>,
    /// Where the picture goes, in points.
    pub screen: egui::Rect,
    pub pixels_per_point: f32,
}

/// How far through which strip a table's stage is.
#[derive(Component)]
struct StagePosition {
    strip: Arc<SeatTrack>,
    heard: usize,
}

impl Projector {
    /// It shows nothing until it is given a screen.
    pub fn new(film: Arc<Film>, time: Duration) -> Self {
        Self {
            film,
            time,
            captions: true,
            progress: false,
            title: None,
            screen: egui::Rect::ZERO,
            pixels_per_point: 1.0,
        }
    }

    /// Where on the table a point of the picture is. None off the map, or in a comparison.
    pub fn to_table(&self, at: egui::Pos2) -> Option<Point> {
        let layout = Layout::at(self, self.film.at(self.time));
        let [PaneLayout { map, .. }] = layout.panes[..] else { return None };
        let off_centre = Point::new((at.x - map.center().x).into(), (map.center().y - at.y).into());
        map.contains(at).then(|| layout.camera.centre + off_centre / layout.camera.scale)
    }
}

/// One table for each pane.
fn set_tables(mut commands: Commands, projector: Res<Projector>, tables: Query<(Entity, &Slot, &Stage)>) {
    let (panes, mut kept) = (&projector.film.at(projector.time).shot.panes, Vec::new());
    for (table, &slot, stage) in &tables {
        match slot.0 < panes.len() && Arc::ptr_eq(stage.view().setting(), &projector.film.setting) {
            true => kept.push(slot),
            false => commands.entity(table).despawn(),
        }
    }
    for (slot, pane) in (0..).map(Slot).zip(panes).filter(|(slot, _)| !kept.contains(slot)) {
        let threaded = StagePosition { strip: pane.strip.clone(), heard: 0 };
        commands.spawn((table::table(Stage::new(pane.strip.bare()), slot), threaded));
    }
}

fn pose_tables(
    projector: Res<Projector>,
    mut tables: Query<(&Slot, &mut Stage, &mut TableCamera, &mut StagePosition)>,
) {
    let moment = projector.film.at(projector.time);
    let layout = Layout::at(&projector, moment);
    for (slot, mut stage, mut camera, mut threaded) in &mut tables {
        let (Some(pane), Some(place)) = (moment.shot.panes.get(slot.0), layout.panes.get(slot.0)) else { continue };
        let table_moment = moment.table_moment(pane);
        if !Arc::ptr_eq(&threaded.strip, &pane.strip) || table_moment.heard < threaded.heard {
            stage.cut(pane.strip.bare(), []);
            *threaded = StagePosition { strip: pane.strip.clone(), heard: 0 };
        }
        stage.pose(&pane.strip.events[threaded.heard..table_moment.heard], table_moment.motions);
        threaded.heard = table_moment.heard;
        let mut aimed = camera.clone();
        aimed.set_frame(layout::bounds(place.map), projector.pixels_per_point.into());
        aimed.aim(layout.camera.centre, layout.camera.scale, layout.bound_for);
        aimed.emphasis = EMPHASIS * f64::from(layout.unit * projector.pixels_per_point.min(1.0));
        camera.set_if_neq(aimed);
    }
}

fn tint(view: View, army: Army) -> egui::Color32 {
    theme::army_colour(view.setting(), army)
}
