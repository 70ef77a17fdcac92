//! The lab's screen: the rule at the left, and its charts at the right.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass, egui,
    egui::{
        Align, Button, ComboBox, Id, Image, Layout, Margin, Panel, Popup, PopupCloseBehavior, ProgressBar, Ui, vec2,
    },
};

use super::{Experiment, Lab, LabRequest, Page, choices};
use crate::{
    engine::{
        bot::Skill,
        duel::Duel,
        rules::{RuleSet, Switch},
        save::{Folders, RuleBook},
    },
    screens::Screen,
    ui,
    ui::{
        FileBrowser, Pass, finger, guard,
        rule_form::{RuleContext, RuleDraft},
        signs,
        theme::{AMBER, BRASS, CREAM, DIM, EDGE, TEAL, italic, plain, title},
        widgets,
        widgets::bare,
    },
};

const MAIN_BUTTON: egui::Vec2 = vec2(190.0, 36.0);
const STUDY_SIZES: [u64; 7] = [4, 20, 100, 400, 1000, 4000, 10_000];

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.in_set(Pass::Screen).run_if(in_state(Screen::Lab)));
}

fn show(
    mut contexts: EguiContexts,
    (mut lab, mut work): (ResMut<Lab>, ResMut<RuleDraft>),
    (book, folders, mut files): (Res<RuleBook>, Res<Folders>, Local<Option<FileBrowser>>),
    mut requests: MessageWriter<LabRequest>,
) -> Result {
    let (context, lab, mut asked) = (contexts.ctx_mut()?, &mut *lab, Vec::new());
    let files = files.get_or_insert_with(|| FileBrowser::new("Save the chart as a PNG"));
    let (mut screen, offered) = (ui::screen(context), book.offered(&lab.variants));
    let top = Panel::top("top")
        .exact_size(finger::at_least(&screen, 36.0) + 20.0)
        .show_separator_line(false)
        .frame(bare(Margin::symmetric(14, 10)));
    top.show(&mut screen, |ui| top_bar(ui, lab, &mut work, &mut asked));
    let left = Panel::left("rule").exact_size(440.0).resizable(false).show_separator_line(false);
    left.frame(bare(Margin { left: 14, right: 12, top: 0, bottom: 12 })).show(&mut screen, |ui| {
        widgets::dark_card(ui, |ui| {
            shelf(ui, &offered, &mut asked);
            work.heading(ui);
            work.body(
                ui,
                &RuleContext { others: &lab.groundwork(), rule_set: lab.duel.rule_set, battles: &lab.battles },
            );
        })
    });
    egui::CentralPanel::default().frame(bare(Margin { left: 0, right: 14, top: 0, bottom: 12 })).show(
        &mut screen,
        |ui| {
            finger::set_row_height(ui, 30.0);
            ui.spacing_mut().button_padding.y = 3.0;
            ui.spacing_mut().item_spacing = vec2(6.0, 5.0);
            ui.horizontal_wrapped(|ui| measure(ui, lab, (&work, &offered, &book), &mut asked));
            match lab.page {
                Page::OneFight => {
                    let before = lab.duel.clone();
                    choices::duel(ui, &mut lab.duel);
                    lab.is_duel_chosen |= lab.duel != before;
                }
                Page::WholeBattles => _ = ui.horizontal_wrapped(|ui| battle(ui, lab)),
            }
            let foot = Panel::bottom("foot").resizable(false).show_separator_line(false).frame(bare(Margin::ZERO));
            foot.show(ui, |ui| ui.horizontal(|ui| actions(ui, lab, (files, &folders), &mut asked)));
            chart(ui, lab);
        },
    );
    asked.extend(files.show(context).map(LabRequest::SaveChart));
    let is_stale = lab.experiment.as_ref() != Some(&lab.experiment_for(&work));
    (is_stale || !asked.is_empty()).then(|| context.request_repaint());
    requests.write_batch(asked);
    Ok(())
}

fn top_bar(ui: &mut Ui, lab: &mut Lab, work: &mut RuleDraft, asked: &mut Vec<LabRequest>) {
    ui.horizontal_centered(|ui| {
        asked.extend(
            finger::add_sized(ui, [116.0, 36.0], Button::new("Main menu")).clicked().then_some(LabRequest::Back),
        );
        finger::add_sized(ui, [258.0, 36.0], egui::Label::new(title("The Lab", 34.0, BRASS)));
        for (page, name) in [(Page::OneFight, "One fight"), (Page::WholeBattles, "Whole battles")] {
            let tint = if lab.page == page { CREAM } else { BRASS };
            ui.selectable_value(&mut lab.page, page, title(name, 23.0, tint));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let share = ui.add_enabled(!work.is_blank(), Button::new("Share").min_size(vec2(90.0, 36.0)));
            asked.extend(
                share
                    .on_hover_text("Make a page where a friend can watch it and play it.")
                    .clicked()
                    .then_some(LabRequest::Share),
            );
            for set in RuleSet::BOTH.into_iter().rev() {
                if ui.radio(lab.duel.rule_set == set, format!("{set:?}")).clicked() && lab.duel.rule_set != set {
                    (lab.duel, lab.is_duel_chosen, work.rule.rules) = (Duel::plain(set), false, Some(set));
                    lab.battle =
                        lab.battles.iter().position(|it| it.battle.setting.rule_set == set).unwrap_or(lab.battle);
                }
            }
        });
    });
}

fn shelf(ui: &mut Ui, offered: &[Switch], asked: &mut Vec<LabRequest>) {
    ui.horizontal(|ui| {
        ui.label(title("Your rule", 24.0, BRASS));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            Popup::menu(&ui.button("Open ⏷").on_hover_text("Start from one of ours, or one that you saved."))
                .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
                .show(|ui| {
                    asked.extend(
                        ui::rule_list(ui, offered, None, |ui, switch| ui.button(switch.name()).clicked())
                            .map(|it| LabRequest::Open(Some(it))),
                    );
                    (!asked.is_empty()).then(|| ui.close());
                });
            asked.extend(ui.button("New").clicked().then_some(LabRequest::Open(None)));
        });
    });
}

/// What the rule is measured against.
fn measure(
    ui: &mut Ui,
    lab: &mut Lab,
    (work, offered, book): (&RuleDraft, &[Switch], &RuleBook),
    asked: &mut Vec<LabRequest>,
) {
    choices::caption(ui, "Beside");
    let name = |rival: Option<&Switch>| rival.map_or("Play without it", Switch::name).to_owned();
    ComboBox::from_id_salt("rival")
        .width(240.0)
        .height(520.0)
        .truncate()
        .selected_text(name(lab.rival.as_ref()))
        .show_ui(ui, |ui| {
            // The user's own versions come before the whole library.
            for rival in [None]
                .into_iter()
                .chain(lab.variants.iter().chain(offered.iter().filter(|it| !lab.variants.contains(it))).map(Some))
            {
                ui.selectable_value(&mut lab.rival, rival.cloned(), name(rival));
            }
        });
    let keep = ui.add_enabled(!work.is_blank(), Button::new("Keep as a variant"));
    let keep = keep.on_hover_text("Measure your next changes against the rule as it stands now.");
    asked.extend(keep.clicked().then_some(LabRequest::KeepVariant));
    if lab.rival.as_ref().is_some_and(|rival| lab.variants.contains(rival)) {
        asked.extend(
            guard::twice(ui, Id::new(lab.rival.as_ref().map(Switch::name)), "Delete variant")
                .then_some(LabRequest::DeleteVariant),
        );
    }
    let others = ui.button("Other rules in force ⏷").on_hover_text("These hold on both sides.");
    Popup::menu(&others).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        if let Some((switch, is_on)) = ui::switches(ui, &lab.groundwork().switches, book, None) {
            lab.original.take_if(|original| *original == switch);
            lab.others.retain(|other| *other != switch);
            lab.others.extend(is_on.then_some(switch));
        }
    });
}

fn battle(ui: &mut Ui, lab: &mut Lab) {
    choices::caption(ui, "Battle");
    let name = |nth: usize| lab.battles.get(nth).map_or("", |it| &it.battle.setting.title).to_owned();
    ComboBox::from_id_salt("battle").width(240.0).height(520.0).truncate().show_index(
        ui,
        &mut lab.battle,
        lab.battles.len(),
        name,
    );
    let each_way = |games: u64| format!("{games} games each way");
    ComboBox::from_id_salt("games").selected_text(each_way(lab.plan.games)).show_ui(ui, |ui| {
        for games in STUDY_SIZES {
            ui.selectable_value(&mut lab.plan.games, games, each_way(games));
        }
    });
    let player = |skill| if skill == Skill::Quick { "Quick player" } else { "Strong player" };
    let list = ComboBox::from_id_salt("player").selected_text(player(lab.plan.players[0])).show_ui(ui, |ui| {
        for skill in [Skill::Quick, Skill::Strong] {
            ui.selectable_value(&mut lab.plan.players, [skill; 2], player(skill));
        }
    });
    list.response.on_hover_text("The strong player adapts to a rule, but its games take far longer.");
}

fn actions(ui: &mut Ui, lab: &mut Lab, (files, folders): (&mut FileBrowser, &Folders), asked: &mut Vec<LabRequest>) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let (label, is_possible, request) = match (lab.page, &lab.study) {
            (Page::OneFight, _) if lab.film.is_some() => ("Stop", true, LabRequest::Stop),
            (Page::OneFight, _) => ("Make the film", true, LabRequest::MakeFilm),
            (Page::WholeBattles, None) => ("Simulate", true, LabRequest::Simulate),
            (Page::WholeBattles, Some(_)) => ("Stop", true, LabRequest::Stop),
        };
        asked.extend(widgets::brass_if(ui, is_possible, label, MAIN_BUTTON).clicked().then_some(request));
        let (label, is_offered) = if lab.page == Page::OneFight {
            ("Find a fight", lab.is_duel_chosen)
        } else {
            ("Watch it come into play", lab.example.is_some())
        };
        if is_offered && ui.add(Button::new(label).min_size(vec2(0.0, 36.0))).clicked() {
            if lab.page == Page::OneFight { lab.is_duel_chosen = false } else { asked.push(LabRequest::Watch) }
        }
        let painted = lab.painted().and_then(|painted| painted.as_ref().ok());
        if let (true, Some(painted)) =
            (ui.add_enabled(painted.is_some(), Button::new("Save as PNG").min_size(vec2(0.0, 36.0))).clicked(), painted)
        {
            files.ask_where(&folders.picture(&painted.title));
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| status(ui, lab));
    });
}

/// The window is woken seldom, since the games need the processor more than the bar does.
fn progress_bar(ui: &mut Ui, share: f32, words: String) {
    ui.visuals_mut().extreme_bg_color = EDGE;
    ui.add(ProgressBar::new(share).fill(TEAL).text(words));
    ui.ctx().request_repaint_after(Duration::from_millis(500));
}

fn status(ui: &mut Ui, lab: &Lab) {
    if let Some(film) = &lab.film {
        return progress_bar(ui, film.progress(), "Finding scenes, and playing games".to_owned());
    }
    if lab.replaying.is_some() {
        return progress_bar(ui, 0.0, "Playing that game again".to_owned());
    }
    let words = match (lab.page, &lab.study, lab.tells) {
        (Page::WholeBattles, Some(study), _) => {
            let (played, games) = study.progress();
            return progress_bar(ui, played as f32 / games as f32, format!("Game {played} of {games}"));
        }
        (Page::WholeBattles, None, _) => {
            let is_stale =
                lab.simulated.as_ref().map(|(rivals, ..)| rivals) != lab.experiment.as_ref().map(|it| &it.rivals);
            let warning = plain("The rules have changed since these games. Simulate again.").color(AMBER);
            (is_stale && lab.results.is_some()).then(|| ui.label(warning));
            return;
        }
        (_, _, false) => lab.experiment.as_ref().map(Experiment::why_no_fight).unwrap_or_default(),
        (_, _, true) => "The film plays it both ways, on the same dice.".to_owned(),
    };
    ui.add(egui::Label::new(italic(words).color(DIM)).wrap());
}

fn chart(ui: &mut Ui, lab: &mut Lab) {
    let is_for_battles = lab.page == Page::WholeBattles;
    ui.centered_and_justified(|ui| match lab.painted() {
        Some(Ok(painted)) => {
            let texture = painted.texture.get_or_insert_with(|| signs::texture(ui.ctx(), &painted.pixmap));
            ui.add(Image::new(&*texture).corner_radius(6).fit_to_exact_size(ui.available_size() - vec2(0.0, 6.0)))
        }
        Some(Err(why)) => ui.label(plain(format!("This cannot be played.\n{why}")).color(AMBER)),
        None if is_for_battles => ui.label(
            italic("The computer plays both armies, and each seed is played under both sets of rules.").color(DIM),
        ),
        None => ui.label(""),
    });
}
