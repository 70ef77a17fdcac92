//! The dialog that turns a battle, a lesson, a rule or a replay into a page or a link.

use std::{
    io,
    path::{Path, PathBuf},
    time::Duration,
};

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{ProgressBar, Ui, vec2},
};

use super::rule_film::RuleFilm;
use crate::{
    engine::{
        explain::ExplainJob,
        machine::{IS_A_BROWSER, background::BackgroundJob, places, storage},
        rules::Switch,
        save::{Folders, Parcel},
        scenario::Scenario,
    },
    ui::{
        Pass,
        theme::{AMBER, CREAM, DIM, TEAL, bold, italic, plain},
        widgets,
    },
};

const NO_PAGE: &str =
    "This copy of Vedette has no blank page. The .deb and the tarball carry one, and scripts/web builds it.";

pub fn plugin(app: &mut App) {
    app.add_message::<SaveShared>();
    app.add_systems(EguiPrimaryContextPass, show.in_set(Pass::Dialogs).run_if(resource_exists::<Sharing>));
    app.add_systems(Update, act.run_if(resource_exists::<Sharing>));
}

#[derive(Resource)]
pub struct Sharing {
    stage: SharingStage,
    /// What the sender should know of what is in it.
    note: String,
    /// What came of the last click.
    outcome: Option<Result<String, String>>,
}

enum SharingStage {
    Filming { rule: Switch, steps: u64, job: BackgroundJob<Result<Scenario, String>> },
    Ready { parcel: Parcel, link: Option<String> },
    Failed(String),
}

#[derive(Message, Clone, Copy)]
enum SaveShared {
    Page,
    File,
}

impl Sharing {
    pub fn of(parcel: io::Result<Parcel>, note: impl Into<String>) -> Self {
        let stage = match parcel {
            Ok(parcel) => SharingStage::Ready { link: places::address().and_then(|it| parcel.link(&it)), parcel },
            Err(why) => SharingStage::Failed(format!("It cannot be shared: {why}.")),
        };
        Self { stage, note: note.into(), outcome: None }
    }

    /// Its film is made first.
    pub fn of_rule(job: ExplainJob) -> Self {
        let (rule, steps) = (job.rule.clone(), job.steps());
        Self {
            stage: SharingStage::Filming { rule, steps, job: BackgroundJob::of(RuleFilm(job)) },
            note: String::new(),
            outcome: None,
        }
    }

    fn contents(&mut self, ui: &mut Ui) -> Option<SaveShared> {
        ui.spacing_mut().item_spacing.y = 10.0;
        let mut asked = None;
        match &self.stage {
            SharingStage::Filming { steps, job, .. } => {
                ui.add(ProgressBar::new(job.steps_done() as f32 / *steps as f32).fill(TEAL).text("Making its film"));
                ui.ctx().request_repaint_after(Duration::from_millis(400));
            }
            SharingStage::Failed(why) => _ = ui.label(plain(why).color(AMBER)),
            SharingStage::Ready { parcel, link } => {
                ui.label(bold(&parcel.title).color(CREAM));
                ui.label(plain(format!("The page is one file, which holds all of Vedette and opens on this. Your friend needs only a browser. {}", self.note)));
                ui.horizontal_wrapped(|ui| {
                    if ui.add(widgets::brass_button("Save the page", vec2(200.0, 42.0))).clicked() {
                        asked = Some(SaveShared::Page);
                    }
                    if let Some(link) =
                        link.as_ref().filter(|_| widgets::wide_button(ui, "Copy a link", 140.0).clicked())
                    {
                        ui.ctx().copy_text(link.clone());
                        self.outcome = Some(Ok(
                            "The link is copied. It carries all of this, so no server keeps any of it.".to_owned(),
                        ));
                    }
                    let file = widgets::wide_button(ui, "Save only its file", 180.0);
                    if file.on_hover_text("For a friend who has Vedette. Any picture or sound is left out.").clicked() {
                        asked = Some(SaveShared::File);
                    }
                });
                if link.is_none() && places::address().is_some() {
                    ui.label(italic("It is too large for a link.").color(DIM));
                }
            }
        }
        match &self.outcome {
            Some(Ok(words)) => _ = ui.label(plain(words).color(CREAM)),
            Some(Err(why)) => _ = ui.label(plain(why).color(AMBER)),
            None => {}
        }
        asked
    }
}

fn show(
    mut commands: Commands,
    mut contexts: EguiContexts,
    mut sharing: ResMut<Sharing>,
    mut requests: MessageWriter<SaveShared>,
) -> Result {
    let (context, mut asked) = (contexts.ctx_mut()?, None);
    if widgets::dialog(context, "Share", 620.0, |ui| asked = sharing.contents(ui)) {
        commands.remove_resource::<Sharing>();
    }
    asked.inspect(|_| context.request_repaint());
    requests.write_batch(asked);
    Ok(())
}

fn act(mut sharing: ResMut<Sharing>, mut requests: MessageReader<SaveShared>, folders: Res<Folders>) {
    match &mut sharing.stage {
        SharingStage::Filming { rule, job, .. } => {
            let Some(lesson) = job.result() else { return };
            let lesson = lesson.unwrap_or_else(|_| Err("A game broke down".to_owned()));
            let note = lesson.as_ref().map_or_else(
                |why| format!("It has no film. {why}."),
                |_| "It shows the rule and its film, and lets them play it.".to_owned(),
            );
            *sharing = Sharing::of(Parcel::of_rule(rule, lesson.as_ref().ok()), note);
        }
        SharingStage::Ready { parcel, .. } => {
            let Some(&request) = requests.read().last() else { return };
            let saved = save(parcel, request, &folders);
            sharing.outcome = Some(saved.map(|path| where_it_went(&path)).map_err(|why| why.to_string()));
        }
        SharingStage::Failed(_) => {}
    }
}

fn where_it_went(path: &Path) -> String {
    match path.file_name().filter(|_| IS_A_BROWSER) {
        Some(name) => format!("“{}” is among your downloads.", name.display()),
        None => format!("Saved as {}", path.display()),
    }
}

fn save(parcel: &Parcel, request: SaveShared, folders: &Folders) -> io::Result<PathBuf> {
    let (text, ending) = match request {
        SaveShared::Page => (parcel.in_page(&places::blank_page().ok_or_else(|| io::Error::other(NO_PAGE))?)?, "html"),
        SaveShared::File => (parcel.text().to_owned(), "ron"),
    };
    let path = folders.document(&parcel.title, ending);
    storage::write_in_new_folder(&path, text.as_bytes()).map(|()| path)
}
