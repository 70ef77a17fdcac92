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
        rules::{Bearing, Degrees, Inches},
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
        turn: Degrees(0.0),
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
    picture.turn = if fits_table { Degrees(0.0) } else { picture.turn };
    picture.at = if fits_table { Point::ZERO } else { rounded(from + (picture.at - from) * factor, 2) };
    scaled.table = if fits_table { size } else { scaled.table };
    Ok(scaled)
}

/// The scenario with its picture slid, turned and scaled so that two points on it come to those two on the table.
pub fn lined_up(scenario: &Scenario, [from, to]: [Point; 2], [first, second]: [Point; 2]) -> Result<Scenario, String> {
    let (mut lined_up, factor) = (scenario.clone(), distance(first, second) / distance(from, to));
    let Some(picture) = &mut lined_up.picture else { return Ok(lined_up) };
    let (width, turn) = (picture.width * factor, Bearing::of(to - from).turn_to(Bearing::of(second - first)));
    if !(1.0..=Picture::WIDEST).contains(&width.0) {
        return Err(format!("It would be {:.1} inches wide, and must be from 1 to {}.", width.0, Picture::WIDEST));
    }
    picture.at = rounded(first + Point::from_angle(-turn.0.to_radians()).rotate(picture.at - from) * factor, 3);
    (picture.width, picture.turn) =
        (width, Bearing::from(0.0).turn_to(Bearing::from((picture.turn.0 + turn.0) % 360.0)));
    Ok(lined_up)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::rules::Degrees;

    #[test]
    fn two_points_scale_it_or_line_it_up() {
        let file = tempfile::Builder::new().suffix(".png").tempfile().unwrap();
        image::RgbImage::new(40, 30).save(file.path()).unwrap();
        let (scan, ends) = (Scan::read(file.path()).unwrap(), [Point::new(2.0, 1.0), Point::new(5.0, 5.0)]);
        let picture =
            Picture { file: "map.png".into(), at: Point::ZERO, width: Inches(20.0), turn: Degrees(0.0), tracing: true };
        let scenario = Scenario { picture: Some(picture), ..Scenario::empty_table() };
        assert_eq!(scaled(&scenario, &scan, ends, Inches(10.0), true).unwrap().table, Point::new(40.0, 30.0));
        let Picture { at, width, .. } = scaled(&scenario, &scan, ends, Inches(10.0), false).unwrap().picture.unwrap();
        assert_eq!((at, width), (Point::new(-2.0, -1.0), Inches(40.0)));
        assert!(scaled(&scenario, &scan, ends, Inches(100.0), true).is_err());
        assert!(scaled(&scenario, &scan, [ends[0]; 2], Inches(10.0), false).is_err());
        let along = [Point::new(2.0, 0.0), Point::new(6.0, 0.0)];
        let turned = lined_up(&scenario, along, [Point::new(5.0, 9.0), Point::new(5.0, 1.0)]).unwrap().picture.unwrap();
        assert_eq!((turned.at, turned.width, turned.turn.0.round()), (Point::new(5.0, 13.0), Inches(40.0), 90.0));
        assert!(lined_up(&scenario, along, [ends[0]; 2]).is_err());
    }
}
