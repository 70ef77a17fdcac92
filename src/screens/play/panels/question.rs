//! The umpire's question, and what each answer would lead to.

use bevy_egui::egui::Ui;

use crate::{
    engine::{
        prose,
        umpire::{Answer, Order, Question, Topic, View},
    },
    screens::play::{context::PanelContext, intent::Intent},
    ui::{
        theme::{DIM, SMALL, bold, italic, plain},
        widgets,
    },
};

pub fn ask(ui: &mut Ui, panel: &mut PanelContext, question: &Question) {
    let view = panel.view;
    let name = |piece| prose::piece(view, piece);
    let (heading, text) = match question.topic {
        Topic::Ditch { piece, .. } => {
            let price = prose::words_for(view.setting().rule_set).pressing_on(view.rules());
            (
                "Recoil or press on?",
                format!("{} may fall back out of range, or finish the charge {price}.", name(piece)),
            )
        }
        Topic::Breakthrough { piece } => {
            ("Break through?", format!("{} may make a half move, which may be one more charge.", name(piece)))
        }
        Topic::Trail { .. } => {
            ("Where does it run?", "Roll for the trail's two ends, or run it between the two towns.".to_owned())
        }
        Topic::Support { .. } => (
            "Send in support?",
            "A friend behind may step into the empty place, and go on with any fight there.".to_owned(),
        ),
        Topic::NextAttacker { defender, .. } => {
            ("Who goes in next?", format!("They fight {} one after another.", name(defender)))
        }
    };
    widgets::heading(ui, heading, &view.setting().armies[question.army].name);
    ui.label(plain(text).size(SMALL));
    for answer in question.topic.answers() {
        let label = match answer {
            Answer::Recoil => "Recoil".to_owned(),
            Answer::PressOn => "Press on".to_owned(),
            Answer::Roll => "Roll for it".to_owned(),
            Answer::Link => "Link the towns".to_owned(),
            Answer::BreakThrough => "Break through".to_owned(),
            Answer::Decline => "No, stay back".to_owned(),
            Answer::Piece(piece) => format!("Send in {}", prose::piece_among(view, piece, &question.topic.answers())),
        };
        let button =
            ui.add_enabled_ui(panel.is_live(), |ui| widgets::wide_button(ui, bold(label), ui.available_width())).inner;
        panel.on_sure_click(&button, Intent::Order(Order::Answer(answer)));
        ui.label(italic(consequence(view, &question.topic, answer)).color(DIM));
    }
}

fn consequence(view: View, topic: &Topic, answer: Answer) -> String {
    if let Some((enemy, chance)) = view.odds_of_answer(topic, answer) {
        let (chance, enemy) = (prose::percent(chance), prose::the_piece(view, enemy));
        return match topic {
            Topic::Support { .. } | Topic::NextAttacker { .. } => {
                format!("{chance} to hold the spot against {enemy}, with all who can join in.")
            }
            _ => format!("{chance} to beat {enemy}."),
        };
    }
    match (topic, answer) {
        (_, Answer::Recoil) => "There is no fight, and it loses nothing more.",
        (_, Answer::PressOn) => "It goes on, but does not reach the enemy.",
        (_, Answer::BreakThrough) => "No enemy is in reach of a straight charge.",
        (_, Answer::Roll) => "It may come out anywhere on the wood's edge.",
        (_, Answer::Link) => "It runs along the dashed line.",
        (Topic::Support { fight: Some(_), .. }, Answer::Decline) => "The fight for that place is given up.",
        (_, Answer::Decline) => "It stays where it is.",
        (_, Answer::Piece(_)) => "It takes the place, with nobody there to fight.",
    }
    .to_owned()
}
