//! Laying the author's own map under the table, and scaling it.

use std::{
    path::PathBuf,
    sync::{Arc, OnceLock},
};

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task},
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};

use crate::{
    engine::{
        geometry::{Point, distance, rounded},
        rules::Inches,
        save::EditedScenario,
        scenario::{Picture, Scan, Scenario},
    },
    render::table::Phase,
    screens::editor::state::{EditorState, EditorTool},
    ui::Notices,
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        lay.in_set(Phase::Act).run_if(resource_exists::<PictureLoading>.and_then(resource_exists::<EditorState>)),
    );
}

/// A large picture takes seconds, so the window stays live meanwhile.
#[derive(Resource)]
pub struct PictureLoading {
    pub path: PathBuf,
    task: Option<Task<()>>,
    result: Arc<OnceLock<Result<Arc<Scan>, String>>>,
}

impl PictureLoading {
    pub fn start(path: PathBuf) -> Self {
        Self { path, task: None, result: default() }
    }
}

/// It starts as large as fits on the table, to be traced.
fn lay(
    mut commands: Commands,
    (mut unpacking, event_loop): (ResMut<PictureLoading>, Res<EventLoopProxyWrapper>),
    (mut edited, mut state, mut notices): (ResMut<EditedScenario>, ResMut<EditorState>, ResMut<Notices>),
) {
    let PictureLoading { path, task, result } = &mut *unpacking;
    task.get_or_insert_with(|| {
        let (path, result, proxy) = (path.clone(), result.clone(), (**event_loop).clone());
        AsyncComputeTaskPool::get().spawn(async move {
            result.get_or_init(|| {
                Scan::read(&path).and_then(|scan| scan.levels().map(|_| scan.clone()).map_err(Into::into))
            });
            _ = proxy.send_event(WinitUserEvent::WakeUp);
        })
    });
    let Some(unpacked) = result.get().cloned() else { return };
    commands.remove_resource::<PictureLoading>();
    let scan = match unpacked {
        Ok(scan) => scan,
        Err(why) => return notices.tell("That picture cannot be used", format!("{}: {why}.", path.display())),
    };
    let width = (edited.scenario().table / scan.size_at(Inches(1.0))).min_element().max(1.0);
    let picture = Picture {
        file: scan.unique_name(),
        at: Point::ZERO,
        width: Inches((width * 100.0).floor() / 100.0),
        tracing: true,
    };
    edited.lend(picture.file.clone(), scan);
    _ = edited.draft.change(None, |scenario| scenario.picture = Some(picture));
    *state = EditorState { tool: EditorTool::Picture, army: state.army, ..default() };
}

/// The scenario with its picture so large that those two points are so far apart. The first stays where it is,
/// unless the table is to fit the picture.
pub fn scaled(
    scenario: &Scenario,
    scan: &Scan,
    [from, to]: [Point; 2],
    apart: Inches,
    fits_table: bool,
) -> Result<Scenario, String> {
    let (mut scaled, factor) = (scenario.clone(), apart / distance(from, to));
    let Some(picture) = &mut scaled.picture else { return Ok(scaled) };
    let size = rounded(scan.size_at(picture.width * factor), 2);
    let most = if fits_table { Scenario::LARGEST_TABLE } else { Picture::WIDEST };
    if !(size.min_element() >= 1.0 && size.max_element() <= most) {
        return Err(format!(
            "It would be {:.1} x {:.1} inches, and each side must be from 1 to {most}.",
            size.x, size.y
        ));
    }
    picture.width = Inches(size.x);
    picture.at = if fits_table { Point::ZERO } else { rounded(from + (picture.at - from) * factor, 2) };
    scaled.table = if fits_table { size } else { scaled.table };
    Ok(scaled)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_points_and_their_distance_scale_it() {
        let file = tempfile::Builder::new().suffix(".png").tempfile().unwrap();
        image::RgbImage::new(40, 30).save(file.path()).unwrap();
        let (scan, ends) = (Scan::read(file.path()).unwrap(), [Point::new(2.0, 1.0), Point::new(5.0, 5.0)]);
        let picture = Picture { file: "map.png".into(), at: Point::ZERO, width: Inches(20.0), tracing: true };
        let scenario = Scenario { picture: Some(picture), ..Scenario::empty_table() };
        assert_eq!(scaled(&scenario, &scan, ends, Inches(10.0), true).unwrap().table, Point::new(40.0, 30.0));
        let Picture { at, width, .. } = scaled(&scenario, &scan, ends, Inches(10.0), false).unwrap().picture.unwrap();
        assert_eq!((at, width), (Point::new(-2.0, -1.0), Inches(40.0)));
        assert!(scaled(&scenario, &scan, ends, Inches(100.0), true).is_err());
        assert!(scaled(&scenario, &scan, [ends[0]; 2], Inches(10.0), false).is_err());
    }
}
