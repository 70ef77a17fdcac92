//! The end screen: who won and why, what it cost, and how the dice fell.

use bevy_egui::egui::{Align2, Color32, Context, Rect, Sense, Ui, pos2, vec2};

use crate::{
    engine::{
        prose,
        prose::LogLine,
        rules::{Die, State},
        scenario::Army,
        umpire::{Piece, View},
    },
    render::paint::Font,
    screens::{
        Screen,
        play::{context::PanelContext, intent::Intent},
    },
    ui::{
        finger,
        guard::ClickedOnPurpose,
        theme,
        theme::{BRASS, DIM, INK, SMALL, SOFT_INK, bold, font, italic, plain, title},
        widgets,
    },
};

/// Returns whether the player has closed it.
pub fn dialog(context: &Context, panel: &mut PanelContext) -> bool {
    let view = panel.view;
    let Some(outcome) = &view.progress().outcome else { return true };
    let mut closed = false;
    closed |= widgets::dialog(context, &prose::headline(view, outcome), 860.0, |ui| {
        ui.label(plain(prose::reason(view, outcome)).size(18.0));
        ui.add_space(6.0);
        if let Some(graph) = &panel.opinion.graph {
            panel.intents.extend(graph.show(ui, view.setting(), 112.0, None).map(Intent::ReplayFrom));
        }
        widgets::columns::<2>(ui, |ui, column| {
            widgets::card(ui, |ui| account(ui, view, Army::BOTH[column], panel.stage.log()));
        });
        if view.markers().next().is_some() {
            ui.label(title("Under the markers", 22.0, BRASS));
            widgets::columns::<2>(ui, |ui, column| {
                for marker in view.markers().skip(column).step_by(2) {
                    let Some((number, find)) = marker.number.zip(marker.find) else { continue };
                    let place = prose::capitalised(&prose::marker_place(view, marker.id));
                    ui.label(
                        plain(format!("{place}, {number}: {}", prose::find(find, marker.site.ground)))
                            .size(SMALL)
                            .color(DIM),
                    );
                }
            });
        }
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            closed = ui.add(widgets::brass_button("Look at the table", vec2(190.0, 34.0))).clicked_on_purpose();
            panel.on_sure_click(&widgets::wide_button(ui, "Watch it, or make a film", 200.0), Intent::Replay);
            for (label, changes_sides) in
                [("Rematch", false), ("Change sides", true)].into_iter().filter(|_| view.is_match())
            {
                panel.on_sure_click(&widgets::wide_button(ui, label, 130.0), Intent::Rematch { changes_sides });
            }
            panel.on_sure_click(&widgets::wide_button(ui, "Main menu", 130.0), Intent::Leave(Screen::Menu));
        });
    });
    closed
}

fn account(ui: &mut Ui, view: View, army: Army, log: &[LogLine]) {
    let setting = view.setting();
    let listed = |names: Vec<String>| if names.is_empty() { "none".to_owned() } else { names.join(", ") };
    let pieces = |wanted: &dyn Fn(&Piece) -> bool| {
        listed(view.roll().filter(wanted).map(|it| prose::piece(view, it.id)).collect())
    };
    let held = setting.objectives.iter().zip(&view.progress().holders).filter(|(_, holder)| **holder == Some(army));
    widgets::heading(ui, &setting.armies[army].name, &prose::counted(view.score()[army], "point"));
    for (label, names) in [
        ("Holds", listed(held.map(|(objective, _)| objective.name.clone()).collect())),
        ("Lost", pieces(&|piece| piece.army == army && piece.condition.state == State::Eliminated)),
        (
            "Weakened",
            pieces(&|piece| piece.army == army && matches!(piece.condition.state, State::Worn | State::Spent)),
        ),
        ("Stuck guns taken", pieces(&|piece| piece.condition.captured_by == Some(army))),
    ] {
        finger::running_text(ui, |ui| {
            (ui.label(bold(format!("{label}:")).size(SMALL)), ui.label(plain(names).size(SMALL)))
        });
    }
    let (die, faces) = (setting.rule_set.die(), rolls(log, army, setting.rule_set.die()));
    if !faces.is_empty() {
        ui.separator();
        ui.label(
            italic(format!(
                "How its {} fell. Fair dice would reach the line.",
                prose::counted(faces.len() as u64, "roll")
            ))
            .color(SOFT_INK),
        );
        spread(ui, die, &faces, theme::army_colour(setting, army));
    }
}

/// The faces that an army rolled in sight of both.
fn rolls(log: &[LogLine], army: Army, die: Die) -> Vec<u8> {
    let own = log.iter().filter(|line| line.army == Some(army) && !line.secret);
    own.flat_map(|line| &line.dice).filter(|rolled| rolled.die == die).map(|rolled| rolled.face).collect()
}

fn spread(ui: &mut Ui, die: Die, faces: &[u8], tint: Color32) {
    let (place, _) = ui.allocate_exact_size(vec2(ui.available_width(), 76.0), Sense::hover());
    let counts: Vec<_> =
        (1..=die.faces).map(|face| faces.iter().filter(|&&rolled| rolled == face).count() as f32).collect();
    let (foot, step) = (place.bottom() - 20.0, place.width() / counts.len() as f32);
    let height_of = |count: f32| foot - count / counts.iter().copied().fold(1.0, f32::max) * (foot - place.top());
    for (face, &count) in (1_u8..).zip(&counts) {
        let middle = place.left() + step * (f32::from(face) - 0.5);
        ui.painter().rect_filled(
            Rect::from_x_y_ranges(middle - step * 0.3..=middle + step * 0.3, height_of(count)..=foot),
            2.0,
            tint,
        );
        ui.painter().text(
            pos2(middle, foot + 2.0),
            Align2::CENTER_TOP,
            face.to_string(),
            font(Font::Plain, SMALL),
            INK,
        );
    }
    ui.painter().hline(place.x_range(), height_of(faces.len() as f32 / counts.len() as f32), (1.5, BRASS));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{prose::LoggedKnowledge, testing::bench::*, umpire::Seat};

    #[test]
    fn each_army_is_shown_its_own_rolls() {
        let mut play = table().blue(foot("a", (12.0, 7.0), 0)).red(foot("d", (12.0, 9.0), 180)).demonstration();
        play.attack("a", "d").unwrap();
        play.round("a", [1, 2, 6], [3, 3, 1]);
        let log = LoggedKnowledge::after(play.0.setup(), Seat::Shared, play.0.journal()).log.lines;
        assert_eq!(Army::BOTH.map(|army| rolls(&log, army, Die::D6)), [[1, 2, 6], [3, 3, 1]]);
    }
}
