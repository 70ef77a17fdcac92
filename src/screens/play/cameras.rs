//! Where a player was looking tells what he means to do, so each seat keeps its own camera across the curtain.

use std::collections::HashMap;

use bevy::prelude::*;

use super::session::Session;
use crate::{
    engine::scenario::Army,
    render::table::{CameraMove, CameraPlace, Phase, TableCamera},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, change_over.after(Phase::Act).before(Phase::Animate).run_if(resource_exists::<Session>));
}

/// Each is kept by the army whose player has the screen, or by None while both watch.
#[derive(Resource, Default)]
pub struct Cameras {
    in_use: Option<Army>,
    kept: HashMap<Option<Army>, CameraPlace>,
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
