//! Chalk over the editor's table: the selection and its handles, what is being drawn, and each fault.

use bevy_egui::egui::{Align2, Color32, CursorIcon, Painter, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use super::{panels::EditorContext, pick::Picker};
use crate::{
    engine::{
        draft::ScenarioItem,
        geometry::{Point, distance},
        rules::RuleSet,
    },
    render::paint::{Art, Font},
    screens::editor::state::{EditorGrip, EditorTool},
    ui::{
        chalk::{Chalk, closed, rounded},
        signs::paint_art,
        theme,
        theme::{BRASS, CREAM, INK, REFUSED, SMALL, TEAL, veil},
    },
};

/// More faults than this show their words only under the pointer.
const MOST_TOLD: usize = 3;

struct Overlay<'a> {
    chalk: Chalk<'a>,
    picker: Picker<'a>,
    panel: &'a EditorContext<'a>,
}

pub fn paint(painter: &Painter, panel: &EditorContext) {
    let (state, picker) = (panel.state, Picker { battle: panel.showing.battle(), camera: panel.camera });
    let overlay = Overlay { chalk: Chalk { painter, camera: panel.camera, weight: 1.0 }, picker, panel };
    let selection = panel.showing.selects.as_ref().unwrap_or(&state.selection);
    let pointed =
        state.pointer.filter(|_| state.grip == EditorGrip::Empty).and_then(|at| state.within_reach(at, picker));
    overlay.arrivals();
    pointed.inspect(|&thing| overlay.ground(thing));
    pointed.inspect(|&thing| overlay.outline(thing, Stroke::new(2.0, veil(INK, 0.7))));
    selection.iter().for_each(|&thing| overlay.selected(thing, selection.len() == 1));
    overlay.faults(pointed);
    overlay.handles(selection);
    overlay.drawing();
    if state.pointer.is_some() {
        let icon = if state.tool == EditorTool::Select { CursorIcon::Default } else { CursorIcon::Crosshair };
        painter.ctx().set_cursor_icon(if pointed.is_some() { CursorIcon::Grab } else { icon });
    }
}

impl Overlay<'_> {
    fn centre(&self, thing: ScenarioItem) -> Option<Point> {
        ScenarioItem::centre(&[thing], &self.picker.battle.scenario)
    }

    fn outline(&self, thing: ScenarioItem, stroke: Stroke) {
        match (self.picker.base(thing), self.picker.edge(thing), self.centre(thing)) {
            (Some(base), ..) => self.chalk.halo(base, stroke),
            (_, Some(edge), _) => _ = self.chalk.painter.add(Shape::line(self.chalk.all(edge.points()), stroke)),
            (.., Some(at)) => {
                let (at, radius) = (self.picker.middle_of_sign(thing, at), self.picker.radius().0);
                self.chalk.painter.circle_stroke(self.chalk.at(at), self.chalk.width(radius, 0.0) + 4.0, stroke);
            }
            _ => {}
        }
    }

    fn ground(&self, thing: ScenarioItem) {
        let (at, sites) = (
            self.centre(thing).filter(|_| matches!(thing, ScenarioItem::Marker(_))),
            &self.picker.battle.setting.markers,
        );
        sites.iter().filter(|site| Some(site.at) == at).for_each(|site| self.chalk.unscouted(&site.region));
    }

    /// A command that is selected by itself shows its units, and in Blocks its range. So does one of those units.
    fn selected(&self, thing: ScenarioItem, is_alone: bool) {
        self.ground(thing);
        self.outline(thing, Stroke::new(5.0, INK));
        self.outline(thing, Stroke::new(2.8, CREAM));
        let (battle, base) = (self.picker.battle, self.picker.base(thing).filter(|_| is_alone));
        let Some(piece) = battle.listed_pieces.iter().find(|listed_piece| Some(listed_piece.base) == base) else {
            return;
        };
        let command = piece.leads.or(piece.identity.as_ref().and_then(|it| it.command));
        let Some(hq) =
            battle.listed_pieces.iter().find(|listed_piece| command.is_some() && listed_piece.leads == command)
        else {
            return;
        };
        let own = battle.listed_pieces.iter().filter(|it| it.identity.as_ref().is_some_and(|it| it.command == command));
        for unit in own.filter(|unit| piece.leads.is_some() || unit.id == piece.id) {
            let ends = [hq.base.nearest_to(unit.base.pose.at), unit.base.nearest_to(hq.base.pose.at)];
            self.chalk.painter.add(Shape::line(self.chalk.all(&ends), (1.6, TEAL)));
        }
        if battle.setting.rule_set == RuleSet::Blocks && piece.leads.is_some() {
            let range = self.panel.showing.checked.setup.rules.blocks.command_range;
            self.chalk.dashed(&closed(rounded(hq.base, range)), Stroke::new(1.6, TEAL));
        }
    }

    fn arrivals(&self) {
        for late in self.picker.battle.listed_pieces.iter().filter(|it| it.arrives > 1 && it.leads.is_none()) {
            let (at, words) = (self.chalk.at(late.base.corners()[0]), late.arrives.to_string());
            self.chalk.painter.circle(at, 9.0, TEAL, (1.0, CREAM));
            self.chalk.painter.text(at, Align2::CENTER_CENTER, words, theme::font(Font::Bold, 13.0), CREAM);
        }
    }

    fn faults(&self, pointed: Option<ScenarioItem>) {
        let flaws =
            self.panel.showing.checked.flaws.iter().filter_map(|flaw| Some((ScenarioItem::at(&flaw.place)?, flaw)));
        let is_brief = flaws.clone().count() > MOST_TOLD;
        let mut told = Vec::<Rect>::new();
        for (thing, flaw) in flaws {
            let Some(at) = self.centre(thing).map(|at| self.chalk.at(at)) else { continue };
            self.outline(thing, Stroke::new(3.0, REFUSED));
            let (painter, sign) = (self.chalk.painter, at + vec2(0.0, 48.0));
            if is_brief && pointed != Some(thing) {
                paint_art(painter, Art::named("badge-warning"), at, 24.0);
                continue;
            }
            let words = painter.layout(self.panel.showing.words(flaw), theme::font(Font::Bold, SMALL), REFUSED, 260.0);
            let mut place = Align2::CENTER_TOP.anchor_size(sign, words.size() + vec2(40.0, 8.0));
            let room = painter.clip_rect().shrink(4.0);
            place = place.translate((room.min - place.min).max(Vec2::ZERO) + (room.max - place.max).min(Vec2::ZERO));
            while let Some(other) = told.iter().find(|other| other.intersects(place)) {
                place = place.translate(vec2(0.0, other.bottom() - place.top() + 2.0));
            }
            painter.rect(place, 5.0, CREAM, (1.5, REFUSED), StrokeKind::Inside);
            paint_art(painter, Art::named("badge-warning"), place.left_center() + vec2(17.0, 0.0), 20.0);
            painter.galley(place.min + vec2(33.0, 4.0), words, REFUSED);
            told.push(place);
        }
    }

    fn handles(&self, selection: &[ScenarioItem]) {
        let state = self.panel.state;
        for handle in self.picker.handles(selection).into_iter().filter(|_| state.tool == EditorTool::Select) {
            self.dot(handle.at, if handle.is_new { 3.5 } else { 6.0 }, if handle.is_new { BRASS } else { CREAM });
        }
        let knob = self.picker.knob(selection).filter(|_| state.grip == EditorGrip::Empty);
        knob.inspect(|&[foot, knob]| self.chalk.knob(foot, knob));
    }

    fn drawing(&self) {
        let state = self.panel.state;
        match (&state.grip, state.pointer, &state.scale_bar[..]) {
            (&EditorGrip::Boxing(from), Some(to), _) => self.chalk.selection_box(from, to),
            (EditorGrip::Sketching(_, stroke), ..) if self.panel.showing.selects.is_none() => {
                self.chalk.cased(stroke, 1.5, INK)
            }
            (EditorGrip::Plotting(_, points), pointer, _) => {
                self.chalk.cased(&points.iter().copied().chain(pointer).collect::<Vec<_>>(), 1.2, INK);
                points.iter().for_each(|&point| self.dot(point, 6.0, CREAM));
            }
            (_, _, &[from, to]) | (_, Some(to), &[from]) if state.tool == EditorTool::Picture => {
                self.chalk.ruler(from, to);
                self.chalk.label(
                    from.midpoint(to) + Point::Y * self.panel.camera.nearness().0 * 3.0,
                    &distance(from, to).to_string(),
                );
            }
            _ => {}
        }
    }

    fn dot(&self, at: Point, radius: f32, fill: Color32) {
        self.chalk.painter.circle(self.chalk.at(at), radius, fill, (1.5, INK));
    }
}
