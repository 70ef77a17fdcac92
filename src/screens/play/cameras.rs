//! Where a player was looking tells what he means to do, so each seat keeps its own camera across the curtain.

use std::collections::HashMap;

use bevy::prelude::*;

use super::{
    hand::{centre_of, still_to_move},
    session::Session,
};
use crate::{
    engine::{
        scenario::Army,
        umpire::{Chit, Seat},
    },
    render::table::{CameraMove, CameraPlace, Phase, Stage, TableCamera},
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (change_over, go_to_the_command)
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
}

fn change_over(session: Res<Session>, mut cameras: ResMut<Cameras>, mut camera: Single<&mut TableCamera>) {
    let now = session.alone_at_screen();
    if now != cameras.in_use {
        let before = std::mem::replace(&mut cameras.in_use, now);
        cameras.kept.insert(before, camera.place());
        match cameras.kept.get(&now) {
            Some(&place) => camera.return_to(place),
            None => camera.look(CameraMove::Fit),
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
