//! What the game screen's panels are given.

use bevy_egui::egui;

use super::{
    aim::OrderPreview, demonstration::Demonstration, hand::Hand, intent::Intent, second_opinion::SecondOpinion,
    session::Session,
};
use crate::{
    engine::{
        save::{EditedScenario, RuleBook},
        umpire::{UnusedChance, View},
    },
    render::table::{Stage, TableCamera},
    ui::guard::ClickedOnPurpose,
};

/// What every panel reads, and where it leaves what the player asks for.
pub struct PanelContext<'a> {
    pub view: View<'a>,
    pub stage: &'a Stage,
    pub session: &'a Session,
    pub hand: &'a Hand,
    pub preview: &'a OrderPreview,
    pub camera: &'a TableCamera,
    pub hint: Option<&'a str>,
    pub unused: &'a [UnusedChance],
    pub opinion: &'a SecondOpinion,
    /// The computer has yet to choose the order that the game waits for.
    pub is_computer_thinking: bool,
    pub book: &'a RuleBook,
    pub demonstration: Option<&'a Demonstration>,
    /// Whatever is open in the editor.
    pub edited: Option<&'a EditedScenario>,
    pub intents: Vec<Intent>,
}

impl PanelContext<'_> {
    pub fn is_live(&self) -> bool {
        self.session.is_live(self.stage)
    }

    /// For a button that reveals something, or does what cannot be undone.
    pub fn on_sure_click(&mut self, button: &egui::Response, intent: Intent) {
        self.intents.extend(button.clicked_on_purpose().then_some(intent));
    }

    pub fn on_click(&mut self, button: &egui::Response, intent: Intent) {
        self.intents.extend(button.clicked().then_some(intent));
    }
}
