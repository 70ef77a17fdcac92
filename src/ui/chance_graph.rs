//! Each army's chance of winning, from move to move, with the biggest swings marked.

use bevy::prelude::Resource;
use bevy_egui::egui::{Align2, Label, Mesh, Pos2, Rect, Sense, Shape, Ui, pos2, vec2};

use super::{
    theme,
    theme::{BRASS, CREAM, DESK, DIM, EDGE, INK, SMALL, font, italic, veil},
    widgets,
};
use crate::{
    engine::{
        bot::{Cause, WinChances},
        machine::background::BackgroundJob,
        prose::percent,
        scenario::{Army, Setting},
        umpire::{Entry, GameSetup},
    },
    render::paint::Font,
};

const SWINGS_MARKED: usize = 4;
const HEADING: f32 = 22.0;
const TURNS: f32 = 17.0;

/// The graph of one finished match, which is worked out in the background.
#[derive(Resource)]
pub struct ChanceGraph {
    job: Option<BackgroundJob<Option<WinChances>>>,
    pub chances: Option<WinChances>,
}

impl ChanceGraph {
    pub fn begin(setup: GameSetup, journal: Vec<Entry>) -> Self {
        let job = BackgroundJob::in_steps(
            async move |progress| WinChances::in_steps(&setup, &journal, progress).await,
            || (),
        );
        Self { job: Some(job), chances: None }
    }

    /// Returns whether it is still being worked out.
    pub fn poll(&mut self) -> bool {
        if let Some(result) = self.job.as_mut().and_then(BackgroundJob::result) {
            (self.job, self.chances) = (None, result.ok().flatten());
        }
        self.job.is_some()
    }

    /// `now` is the entry of the journal that is on show. Returns the entry that has been clicked on.
    pub fn show(&self, ui: &mut Ui, setting: &Setting, height: f32, now: Option<usize>) -> Option<usize> {
        // The scope keeps the ids of later widgets the same when the graph arrives, so no click on them is lost.
        ui.scope(|ui| self.draw(ui, setting, height, now)).inner
    }

    fn draw(&self, ui: &mut Ui, setting: &Setting, height: f32, now: Option<usize>) -> Option<usize> {
        let (place, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
        let Some(chances) = &self.chances else {
            ui.ctx().request_repaint_after_secs(0.25);
            let words = if self.job.is_some() {
                "Working out each army's chances"
            } else {
                "The chances could not be worked out"
            };
            ui.place(place, Label::new(italic(words).color(DIM)));
            return None;
        };
        widgets::name(&response, "Chances of winning");
        let plot = Axes {
            ui,
            setting,
            chances,
            place: Rect::from_min_max(place.min + vec2(0.0, HEADING), place.max - vec2(0.0, TURNS)),
        };
        let mut tags = Vec::new();
        plot.bands(&mut tags);
        plot.turns();
        plot.swings(&mut tags);
        now.inspect(|&entry| {
            _ = ui.painter().vline(plot.x(chances.moment_of(entry)), plot.place.y_range(), (2.5, BRASS))
        });
        let pointed = response.hover_pos().or(response.interact_pointer_pos()).map(|at| plot.moment_at(at));
        let heading = pointed.map_or("Each army's chance of winning. Click to go to a moment.".to_owned(), |it| {
            in_words(setting, chances, it)
        });
        widgets::paint_cut_short(
            ui.painter(),
            pos2(place.left(), place.top() + HEADING / 2.0 - 2.0),
            &heading,
            font(Font::Plain, SMALL),
            CREAM,
            place.width(),
        );
        pointed.inspect(|&moment| _ = ui.painter().vline(plot.x(moment), plot.place.y_range(), (1.0, CREAM)));
        pointed.filter(|_| response.clicked()).map(|moment| chances.moments[moment.saturating_sub(1)].entries)
    }
}

struct Axes<'a> {
    ui: &'a Ui,
    setting: &'a Setting,
    chances: &'a WinChances,
    place: Rect,
}

impl Axes<'_> {
    fn x(&self, moment: usize) -> f32 {
        self.place.left() + self.place.width() * moment as f32 / (self.chances.moments.len() - 1).max(1) as f32
    }

    /// The first army's band rises from the foot, and the second's hangs from the top. Between them is a draw.
    fn edge(&self, moment: usize, army: Army) -> Pos2 {
        let depth = self.place.height() * self.chances.moments[moment].chances[army] as f32;
        pos2(self.x(moment), if army == Army::First { self.place.bottom() - depth } else { self.place.top() + depth })
    }

    /// A swing's mark draws the pointer to it.
    fn moment_at(&self, pointer: Pos2) -> usize {
        let gap = |&moment: &usize| (self.x(moment) - pointer.x).abs();
        let mark = self.chances.biggest_swings(SWINGS_MARKED).into_iter().find(|it| gap(it) < 8.0);
        mark.or((0..self.chances.moments.len()).min_by(|a, b| gap(a).total_cmp(&gap(b)))).unwrap_or(0)
    }

    fn bands(&self, tags: &mut Vec<Rect>) {
        let (painter, moments) = (self.ui.painter(), 0..self.chances.moments.len());
        painter.rect_filled(self.place, 0.0, EDGE);
        for (army, side) in Army::BOTH.into_iter().zip([self.place.bottom(), self.place.top()]) {
            let (mut band, tint) = (Mesh::default(), theme::army_colour(self.setting, army));
            for moment in moments.clone() {
                let (edge, next) = (self.edge(moment, army), band.vertices.len() as u32);
                band.colored_vertex(pos2(edge.x, side), tint);
                band.colored_vertex(edge, tint);
                if next > 0 {
                    band.add_triangle(next - 2, next - 1, next);
                    band.add_triangle(next - 1, next, next + 1);
                }
            }
            painter.add(band);
        }
        painter.hline(self.place.x_range(), self.place.center().y, (1.0, veil(CREAM, 0.35)));
        for (army, corner) in Army::BOTH.into_iter().zip([Align2::LEFT_BOTTOM, Align2::LEFT_TOP]) {
            painter.add(Shape::line(moments.clone().map(|it| self.edge(it, army)).collect(), (1.5, CREAM)));
            self.tag(corner.pos_in_rect(&self.place.shrink(3.0)), corner, &self.setting.armies[army].name, tags);
        }
    }

    fn turns(&self) {
        let (moments, mut free_from) = (&self.chances.moments, f32::MIN);
        for moment in (0..moments.len()).filter(|&it| it == 0 || moments[it].turn != moments[it - 1].turn) {
            let (x, painter) = (self.x(moment), self.ui.painter());
            painter.vline(x, self.place.y_range(), (1.0, veil(DESK, 0.5)));
            if x > free_from && x < self.place.right() - 50.0 {
                let words = format!("Turn {}", moments[moment].turn);
                free_from = painter
                    .text(pos2(x, self.place.bottom()), Align2::LEFT_TOP, words, font(Font::Plain, SMALL - 2.0), DIM)
                    .right()
                    + 6.0;
            }
        }
    }

    /// Each tag goes in the band that has more room there, or else in the other. A mark with no room still tells its cause to the pointer.
    fn swings(&self, tags: &mut Vec<Rect>) {
        for moment in self.chances.biggest_swings(SWINGS_MARKED) {
            let at = self.edge(moment, Army::First);
            let words = if self.chances.moments[moment].cause == Cause::Dice { "Dice" } else { "Orders" };
            let x = at.x.clamp(self.place.left() + 30.0, (self.place.right() - 30.0).max(self.place.left() + 30.0));
            let [high, low] = [self.place.top() + 12.0, self.place.bottom() - 12.0].map(|y| pos2(x, y));
            let places = if at.y > self.place.center().y { [high, low] } else { [low, high] };
            if let Some(tag) = places.into_iter().find_map(|place| self.tag(place, Align2::CENTER_CENTER, words, tags))
            {
                self.ui.painter().line_segment([at, tag.clamp(at)], (1.0, CREAM));
            }
            self.ui.painter().circle(at, 4.5, BRASS, (1.0, INK));
        }
    }

    /// None if it would cover one of those that are there.
    fn tag(&self, at: Pos2, align: Align2, words: &str, tags: &mut Vec<Rect>) -> Option<Rect> {
        let (painter, margin) = (self.ui.painter(), vec2(4.0, 0.0));
        let text = painter.layout_no_wrap(words.to_owned(), font(Font::Bold, SMALL - 2.0), CREAM);
        let place = align.anchor_size(at, text.size() + margin * 2.0);
        if tags.iter().any(|other| other.intersects(place)) {
            return None;
        }
        tags.push(place);
        painter.rect_filled(place, 3.0, veil(DESK, 0.8));
        painter.galley(place.min + margin, text, CREAM);
        Some(place)
    }
}

fn in_words(setting: &Setting, all: &WinChances, moment: usize) -> String {
    let (at, swing) = (all.moments[moment], all.swing(moment));
    let [first, second] = Army::BOTH.map(|army| format!("{} {}", setting.armies[army].name, percent(at.chances[army])));
    let cause = match at.cause {
        Cause::Dice => "The dice".to_owned(),
        Cause::Orders(army) => format!("The {} army's orders", setting.armies[army].name),
    };
    let gainer = &setting.armies[if swing > 0.0 { Army::First } else { Army::Second }].name;
    let change =
        (swing.abs() >= 0.02).then(|| format!(" {cause} moved it {} towards the {gainer} army.", percent(swing.abs())));
    format!("Turn {}: {first}, {second}.{}", all.moments[moment.saturating_sub(1)].turn, change.unwrap_or_default())
}
