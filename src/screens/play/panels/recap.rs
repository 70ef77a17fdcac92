//! What has happened since a player last had the screen. It heads the log until he gives an order.

use bevy_egui::egui::{Button, Id, Label, Sides, Ui, vec2};

use crate::{
    engine::{prose, prose::LogLine, umpire::View},
    screens::play::{context::PanelContext, intent::Intent},
    ui::{
        finger, log,
        theme::{BRASS, CREAM, DARK_CARD, DIM, SMALL, italic, plain, title},
        widgets,
    },
};

const FEWEST_LINES: usize = 4;
const MOST_LINES: usize = 6;
/// In points.
const LINE: f32 = 18.5;
const GAP: f32 = 3.0;
const HEADING: f32 = 26.0;
const MARGINS: f32 = 22.0;

/// With too little room for both, it is a page in front of the log. Returns whether it has taken the log's place.
pub fn card(ui: &mut Ui, panel: &mut PanelContext) -> bool {
    let Some(since) = panel.session.missed_since().filter(|_| !panel.session.is_looking_back()) else { return false };
    let missed: Vec<_> = panel.stage.log().iter().filter(|line| line.moment > since).collect();
    let (line, heading) = (finger::at_least(ui, LINE), finger::at_least(ui, HEADING));
    // Its last row has the buttons.
    let fitting = |height: f32| (((height - MARGINS - heading) / (line + GAP)) as usize).saturating_sub(1);
    let wanted = worth_telling(&missed, panel.view, MOST_LINES).len();
    let above_the_log = fitting(ui.available_height() - log::ROOMY).min(wanted);
    let (is_alone, turned) = (above_the_log < wanted.min(FEWEST_LINES), Id::new(("recap", since, missed.len())));
    if wanted == 0 || ui.data(|data| data.get_temp::<bool>(turned).is_some()) {
        return false;
    }
    let room = if is_alone { fitting(ui.available_height()).max(1) } else { above_the_log };
    let lines = worth_telling(&missed, panel.view, room);
    let untold =
        missed.iter().filter(|line| !line.is_routine).count() - lines.iter().filter(|line| !line.is_routine).count();
    widgets::tinted_card(ui, DARK_CARD, BRASS, |ui| {
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().button_padding) = (GAP, vec2(6.0, 0.0));
        is_alone.then(|| ui.set_min_height(ui.available_height()));
        let (_, replay) = Sides::new().height(heading).show(
            ui,
            |ui| ui.label(title("Since your last move", 22.0, BRASS)),
            |ui| ui.add(Button::new(italic("Replay it")).frame(false)),
        );
        panel.on_click(&replay, Intent::Recap);
        for told in lines {
            let label = finger::line(ui, Label::new(plain(&told.headline).size(SMALL).color(CREAM)).truncate())
                .on_hover_text(format!("{told}\nClick to see that moment."));
            panel.on_click(&label, Intent::LookBack(told.moment));
        }
        let more = |ui: &mut Ui| {
            let words = format!("The log has {}.", prose::counted(untold as u64, "more event"));
            (untold > 0).then(|| ui.label(italic(words).color(DIM)))
        };
        let turn = |ui: &mut Ui| is_alone && ui.button(plain("Battle log").size(SMALL)).clicked();
        if (is_alone || untold > 0) && Sides::new().height(line).show(ui, more, turn).1 {
            ui.data_mut(|data| data.insert_temp(turned, true));
        }
    });
    is_alone
}

/// In the order in which they happened. Results are picked first, then the enemy's moves as one line, then the latest.
fn worth_telling(missed: &[&LogLine], view: View, most: usize) -> Vec<LogLine> {
    let is_an_enemys = |line: &&&LogLine| line.is_a_march && line.army.is_some_and(|it| !view.seat().is_privy_to(it));
    let marches = match missed.iter().filter(is_an_enemys).collect::<Vec<_>>()[..] {
        [] => None,
        [only] => Some((*only).clone()),
        ref all @ [.., last] => last.army.map(|army| LogLine {
            headline: format!("{} made {}", view.setting().armies[army].name, prose::counted(all.len() as u64, "move")),
            detail: all.iter().map(|it| it.headline.as_str()).collect::<Vec<_>>().join(". "),
            ..(*last).clone()
        }),
    };
    let mut lines: Vec<_> =
        missed.iter().rev().filter(|it| !it.is_routine).map(|&it| it.clone()).chain(marches).collect();
    lines.sort_by_key(|line| (!line.is_a_result, !line.is_a_march));
    lines.truncate(most);
    lines.reverse();
    lines.sort_by_key(|line| line.moment);
    lines
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{
        testing::bench::{BLUE, RED, foot, table},
        umpire::Seat,
    };

    #[test]
    fn results_are_picked_first_then_the_enemys_moves_as_one_and_all_are_told_in_order() {
        let said = |army, words: &str| LogLine { army: Some(army), headline: words.to_owned(), ..LogLine::default() };
        let march = |army| LogLine { is_routine: true, is_a_march: true, ..said(army, "moved") };
        let result = LogLine { is_a_result: true, ..said(RED, "won") };
        let log = [result, march(RED), march(RED), march(BLUE), said(RED, "fired"), said(RED, "rallied")];
        let log: Vec<_> = log.into_iter().zip(0..).map(|(line, moment)| LogLine { moment, ..line }).collect();
        let game = table().blue(foot("a", (12.0, 6.0), 0)).red(foot("d", (12.0, 15.0), 180)).game().0;
        let known = game.knowledge(Seat::Army(BLUE), game.journal().len());
        let told = |most| {
            let lines = worth_telling(&log.iter().collect::<Vec<_>>(), known.view(), most);
            lines.into_iter().map(|it| it.headline).collect::<Vec<_>>().join(", ")
        };
        assert_eq!(
            [1, 3, 9].map(told),
            ["won", "won, Red made 2 moves, rallied", "won, Red made 2 moves, fired, rallied"]
        );
    }
}
