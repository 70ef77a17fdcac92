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
pub use picture::{FramePainter, paint_frame};

use self::layout::Layout;
use crate::{
    engine::{
        geometry::{Bounds, Point},
        scenario::Army,
        umpire::View,
    },
    film::timeline::{Film, Pane, SeatTrack},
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
pub struct StagePosition {
    strip: Arc<SeatTrack>,
    heard: usize,
}

/// Where a table's camera is to be.
pub struct CameraSetting {
    frame: Bounds,
    camera: layout::Camera,
    bound_for: f64,
    pixels_per_point: f32,
    unit: f32,
}

impl StagePosition {
    pub fn start_of(pane: &Pane) -> Self {
        Self { strip: pane.strip.clone(), heard: 0 }
    }
}

impl CameraSetting {
    pub fn apply(&self, camera: &mut TableCamera) {
        camera.set_frame(self.frame, self.pixels_per_point.into());
        camera.aim(self.camera.centre, self.camera.scale, self.bound_for);
        camera.emphasis = EMPHASIS * f64::from(self.unit * self.pixels_per_point.min(1.0));
    }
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

    /// Brings the table of that number to this moment. None if the shot has no such table.
    pub fn pose(&self, slot: usize, stage: &mut Stage, position: &mut StagePosition) -> Option<CameraSetting> {
        let moment = self.film.at(self.time);
        let (layout, pane) = (Layout::at(self, moment), moment.shot.panes.get(slot)?);
        let table_moment = moment.table_moment(pane);
        if !Arc::ptr_eq(&position.strip, &pane.strip) || table_moment.heard < position.heard {
            stage.cut(pane.strip.bare(), []);
            *position = StagePosition::start_of(pane);
        }
        stage.pose(&pane.strip.events[position.heard..table_moment.heard], table_moment.motions);
        position.heard = table_moment.heard;
        let Layout { camera, bound_for, unit, .. } = layout;
        Some(CameraSetting {
            frame: layout::bounds(layout.panes.get(slot)?.map),
            camera,
            bound_for,
            pixels_per_point: self.pixels_per_point,
            unit,
        })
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
        commands.spawn((table::table(Stage::new(pane.strip.bare()), slot), StagePosition::start_of(pane)));
    }
}

fn pose_tables(
    projector: Res<Projector>,
    mut tables: Query<(&Slot, &mut Stage, &mut TableCamera, &mut StagePosition)>,
) {
    for (slot, mut stage, mut camera, mut position) in &mut tables {
        let mut aimed = camera.clone();
        projector.pose(slot.0, &mut stage, &mut position).into_iter().for_each(|aim| aim.apply(&mut aimed));
        camera.set_if_neq(aimed);
    }
}

fn tint(view: View, army: Army) -> egui::Color32 {
    theme::army_colour(view.setting(), army)
}
