//! Where a player was looking tells what he means to do, so each seat keeps its own camera across the curtain.

use std::collections::HashMap;

use bevy::prelude::*;

use super::{
    hand::{centre_of, still_to_move},
    session::Session,
};
use crate::{
    engine::{
        geometry::Bounds,
        scenario::Army,
        umpire::{Chit, Seat, View},
    },
    render::table::{CameraPlace, Phase, Stage, TableCamera},
    screens::play::{SidePage, dialogs::Dialogs},
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (change_over, open_on_the_armies, go_to_the_command)
            .chain()
            .after(Phase::Act)
            .before(Phase::Animate)
            .run_if(resource_exists::<Session>),
    );
}

/// Each is kept by the army whose player has the screen, or by None while both watch.
#[derive(Resource, Default)]
pub struct Cameras {
    in_use: Option<Army>,
    kept: HashMap<Option<Army>, CameraPlace>,
    /// The turn, the chit and the seat for which the camera last went looking.
    last_shown: Option<(u16, Chit, Seat)>,
    /// Whether the camera in use has been pointed at the armies yet.
    has_opened: bool,
}

fn change_over(session: Res<Session>, mut cameras: ResMut<Cameras>, mut camera: Single<&mut TableCamera>) {
    let now = session.alone_at_screen();
    if now != cameras.in_use {
        let before = std::mem::replace(&mut cameras.in_use, now);
        cameras.kept.insert(before, camera.place());
        match cameras.kept.get(&now) {
            Some(&place) => camera.return_to(place),
            None => {
                camera.open_on(armies(session.public()));
                cameras.has_opened = false;
            }
        }
    }
}

fn go_to_the_command(mut cameras: ResMut<Cameras>, table: Single<(&Stage, &mut TableCamera)>) {
    let (stage, mut camera) = table.into_inner();
    let (view, progress) = (stage.view(), stage.view().progress());
    let now = progress.cup.drawn.map(|chit| (progress.turn, chit, view.seat())).filter(|_| camera.has_frame());
    if now.is_some() && std::mem::replace(&mut cameras.last_shown, now) != now {
        let waiting = still_to_move(view);
        (!waiting.is_empty()).then(|| camera.reveal(centre_of(waiting.into_iter())));
    }
}

/// It waits for the briefing to close, and for the table to be laid out without it.
fn open_on_the_armies(
    mut cameras: ResMut<Cameras>,
    table: Single<(&Stage, &mut TableCamera)>,
    dialogs: Res<Dialogs>,
    mut last_frame: Local<Option<Bounds>>,
) {
    let (stage, mut camera) = table.into_inner();
    let frame = (dialogs.page == SidePage::Orders && camera.has_frame()).then(|| camera.frame());
    if !cameras.has_opened && frame.is_some() && stage.view().is_match() {
        camera.open_on(armies(stage.view()));
        cameras.has_opened = frame == *last_frame;
    }
    *last_frame = frame;
}

/// With the flags, and room to move.
fn armies(view: View) -> Bounds {
    let flags = view.setting().objectives.iter().map(|flag| flag.at);
    Bounds::of(view.pieces().map(|piece| piece.pose().at).chain(flags))
        .grown(view.setting().table.max_element() * 0.1 + 1.5)
}
