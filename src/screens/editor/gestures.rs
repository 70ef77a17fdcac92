//! What the mouse does on the table. Each returns the edit that it completes, if any.

use super::{pick::Picker, sketch};
use crate::{
    engine::{
        draft::{Edit, ScenarioItem},
        geometry::Point,
        scenario::{FeatureShape, Scenario},
    },
    screens::editor::state::{EditorGrip, EditorState, EditorTool},
    ui::board::Gesture,
};

impl EditorState {
    pub fn gesture(&mut self, gesture: Gesture, scenario: &Scenario, picker: Picker) -> Option<Edit> {
        let removes_a_point = std::mem::take(&mut self.removes_a_point);
        match (gesture, &self.grip) {
            (Gesture::Click { at, .. }, EditorGrip::Empty) if removes_a_point => {
                self.without_point(at, scenario, picker)
            }
            // A click that slips a little is still a click.
            (Gesture::Click { at, .. } | Gesture::Drop { at, .. }, EditorGrip::Plotting(..)) => {
                self.plot(at, scenario, picker)
            }
            (Gesture::Grab { .. }, EditorGrip::Plotting(..)) => None,
            (Gesture::Click { at, shift }, _) => self.click(at, shift, scenario, picker),
            (Gesture::Grab { at, shift }, _) => {
                self.grip = self.grab(at, shift, picker);
                None
            }
            (Gesture::Drop { at, shift }, &EditorGrip::Boxing(from)) => {
                let boxed = picker.things_within([from, at]);
                self.selection.retain(|thing| shift && !boxed.contains(thing));
                self.selection.extend(boxed);
                self.grip = EditorGrip::Empty;
                None
            }
            (Gesture::Drop { at, .. }, _) => {
                let edit = self.pending(scenario, at, picker.camera.nearness());
                self.let_go(edit)
            }
        }
    }

    /// Removes a point, or else ends the shape, or else puts the tool down.
    pub fn right_click(&mut self, scenario: &Scenario, picker: Picker) -> Option<Edit> {
        let is_a_point = |at: &Point| picker.handle_at(&self.selection, *at).is_some_and(|handle| !handle.is_new);
        if let Some(at) = self.pointer.filter(is_a_point).filter(|_| self.grip == EditorGrip::Empty) {
            return self.without_point(at, scenario, picker);
        }
        self.finish().or_else(|| {
            self.cancel();
            None
        })
    }

    /// None if there is none there, or its shape cannot spare it.
    fn without_point(&self, at: Point, scenario: &Scenario, picker: Picker) -> Option<Edit> {
        let corner = picker.handle_at(&self.selection, at).filter(|handle| !handle.is_new)?;
        let feature = scenario.terrain.get(corner.feature)?;
        let points = [feature.points().get(..corner.nth)?, feature.points().get(corner.nth + 1..)?].concat();
        (points.len() >= feature.kind().figure().fewest_points()).then_some(Edit::Reshape(corner.feature, points))
    }

    pub fn finish(&mut self) -> Option<Edit> {
        let EditorGrip::Plotting(kind, points) = &self.grip else { return None };
        let edit = sketch::plotted(*kind, points.clone())?;
        self.let_go(Some(edit))
    }

    pub fn take_back_a_point(&mut self) {
        if let EditorGrip::Plotting(_, points) = &mut self.grip
            && points.pop().is_some()
            && points.is_empty()
        {
            self.grip = EditorGrip::Empty;
        }
    }

    /// One thing at a time: the drag, the tool, and then the selection.
    pub fn cancel(&mut self) {
        if std::mem::take(&mut self.grip) == EditorGrip::Empty
            && std::mem::replace(&mut self.tool, EditorTool::Select) == EditorTool::Select
        {
            self.selection.clear();
        }
    }

    /// A shape that has been drawn is ready to be reshaped. Any other tool stays in hand.
    fn let_go(&mut self, edit: Option<Edit>) -> Option<Edit> {
        if matches!(std::mem::take(&mut self.grip), EditorGrip::Plotting(..) | EditorGrip::Sketching(..))
            && edit.is_some()
        {
            self.tool = EditorTool::Select;
        }
        edit
    }

    fn plot(&mut self, at: Point, scenario: &Scenario, picker: Picker) -> Option<Edit> {
        let (EditorGrip::Plotting(kind, points), near) = (&mut self.grip, picker.camera.nearness()) else {
            return None;
        };
        if sketch::closes(*kind, points, at, near) {
            return self.finish();
        }
        points.push(sketch::onto_the_edge(at, scenario.table, near));
        None
    }

    fn click(&mut self, at: Point, shift: bool, scenario: &Scenario, picker: Picker) -> Option<Edit> {
        match (self.tool, self.within_reach(at, picker)) {
            (EditorTool::Picture, _) => {
                self.scale_bar =
                    self.scale_bar.iter().copied().filter(|_| self.scale_bar.len() < 2).chain([at]).collect();
            }
            (EditorTool::Terrain(kind), _) if kind.figure() != FeatureShape::Spot => {
                self.grip = EditorGrip::Plotting(
                    kind,
                    vec![sketch::onto_the_edge(at, scenario.table, picker.camera.nearness())],
                );
            }
            (EditorTool::Select, _)
                if picker.handle_at(&self.selection, at).is_some() || picker.is_on_the_knob(&self.selection, at) => {}
            (_, Some(thing)) if shift && self.selection.contains(&thing) => self.selection.retain(|&it| it != thing),
            (_, Some(thing)) if shift => self.selection.push(thing),
            (_, Some(thing)) => self.selection = vec![thing],
            (EditorTool::Select, None) => self.selection.retain(|_| shift),
            (_, None) => return self.placing(at),
        }
        None
    }

    fn grab(&mut self, at: Point, shift: bool, picker: Picker) -> EditorGrip {
        let (handle, thing) = (picker.handle_at(&self.selection, at), self.within_reach(at, picker));
        match (self.tool, handle, thing) {
            (EditorTool::Picture, ..) => EditorGrip::SlidingPicture(at),
            (EditorTool::Terrain(kind), ..) if kind.figure() != FeatureShape::Spot => {
                EditorGrip::Sketching(kind, vec![at])
            }
            (EditorTool::Select, Some(handle), _) => {
                let mut points = picker.battle.scenario.terrain[handle.feature].points().to_vec();
                handle.is_new.then(|| points.insert(handle.nth, at));
                EditorGrip::Corner { feature: handle.feature, points, nth: handle.nth }
            }
            _ if picker.is_on_the_knob(&self.selection, at) => {
                EditorGrip::Turning(at, picker.with_dependants(&self.selection))
            }
            (_, _, Some(thing)) if !shift => {
                if !self.selection.contains(&thing) {
                    self.selection = vec![thing];
                }
                EditorGrip::Moving(at, picker.with_dependants(&self.selection))
            }
            (EditorTool::Select, ..) => EditorGrip::Boxing(at),
            (EditorTool::Unit(arm), ..) => EditorGrip::Facing(arm, at),
            _ => EditorGrip::Placing,
        }
    }

    /// A tool that puts things down also picks up things of its own kind, so that a slip is quickly mended.
    pub fn within_reach(&self, at: Point, picker: Picker) -> Option<ScenarioItem> {
        picker.thing_at(at).filter(|&thing| match (self.tool, thing) {
            (EditorTool::Terrain(kind), ScenarioItem::Terrain(nth)) => {
                kind.figure() == FeatureShape::Spot && picker.battle.scenario.terrain[nth].kind() == kind
            }
            (EditorTool::Select, _)
            | (EditorTool::Marker, ScenarioItem::Marker(_))
            | (EditorTool::Objective, ScenarioItem::Objective(_)) => true,
            (EditorTool::Unit(_), ScenarioItem::Unit(..) | ScenarioItem::Command(..))
            | (EditorTool::Command, ScenarioItem::Command(..)) => true,
            _ => false,
        })
    }
}
