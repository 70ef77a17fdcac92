//! Keeping the times of a recording in a lesson's own file, with the rest of it just as its author wrote it.

use std::{
    ops::Range,
    path::{Path, PathBuf},
    time::Duration,
};

use super::LoadedScenario;
use crate::engine::{
    machine::{storage, storage::folder_of},
    ron::{Faults, Place, Source, name_within},
    scenario::{Battle, Step},
};

impl LoadedScenario {
    /// Gives each of those steps its time, in place of any older times, and returns the file that now has them.
    /// A built-in lesson, or one that has been edited since it was opened, is written as a new file.
    pub fn keep_times(&self, times: &[(usize, Duration)], recording: &Path) -> Result<PathBuf, Faults> {
        let is_as_opened =
            |path: &&PathBuf| Source::read(path, Battle::LIMIT).is_ok_and(|now| now.text() == self.source.text());
        let path = self.source.path.as_ref().filter(is_as_opened).cloned().unwrap_or_else(|| {
            let (folder, name) =
                (folder_of(self.source.path.as_deref().unwrap_or(recording)), Path::new(&self.source.name));
            let stem = name.file_stem().unwrap_or_default().to_string_lossy();
            storage::free_name(&folder.join(format!("{stem}.ron")))
        });
        let text = self.with_times(times, name_within(folder_of(&path), recording).as_deref());
        Battle::read(&Source::at(&path, &text), &self.overrides)?;
        let written = storage::write(&path, text.as_bytes());
        written.map_err(|error| Faults::whole(path.display(), format!("cannot be written: {error}")))?;
        Ok(path)
    }

    fn with_times(&self, times: &[(usize, Duration)], audio: Option<&str>) -> String {
        let (text, scenario) = (self.source.text(), &self.battle.scenario);
        let steps = (0..scenario.script.len()).map(|nth| Place::of("script").then(nth));
        let spans = self.source.spans(steps.chain([Place::of("script"), Place::of("audio")]));
        let (steps, fields) = spans.split_at(scenario.script.len());
        // The step's text takes in the comma and the spaces that follow.
        let whole =
            |span: &Range<usize>| span.start..text.len() - text[span.end..].trim_start_matches([' ', '\t']).len();
        let indent = |at: usize| {
            text[..at].rsplit('\n').next().filter(|line| line.trim().is_empty()).map(|it| format!("\n{it}"))
        };
        let mut edits = Vec::new();
        let field = audio.map(|name| format!("audio: {},", ron::to_string(name).unwrap_or_default()));
        match (&scenario.audio, field) {
            (Some(_), field) => edits.push((fields[1].clone(), field.unwrap_or_default())),
            (None, Some(field)) => {
                edits.push((fields[0].start..fields[0].start, field + &indent(fields[0].start).unwrap_or(" ".into())))
            }
            (None, None) => {}
        }
        edits.extend(
            scenario
                .script
                .iter()
                .zip(steps)
                .filter(|(step, _)| matches!(step, Step::At(_)))
                .map(|(_, span)| (whole(span), String::new())),
        );
        edits.extend(
            times.iter().map(|&(step, time)| {
                (steps[step].start..steps[step].start, format!("At({:.2}), ", time.as_secs_f64()))
            }),
        );
        edits.sort_by_key(|(span, _)| span.start);
        let (mut edited, mut copied) = (String::new(), 0);
        for (span, new) in edits {
            edited.extend([&text[copied..span.start], &new]);
            copied = span.end;
        }
        edited + &text[copied..]
    }
}
