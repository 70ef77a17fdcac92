//! Writing the lesson: the rule, each scene with its odds, and the study.

use std::{sync::Arc, time::Duration};

use super::{
    ExplainJob, LENGTH,
    plot::{Action, ScenePlot},
    search::{ExampleScene, ScenePoint},
    staging::{StagedScene, Staging},
    study::{StudyResult, written},
    trial::{Sample, Trial, Trials},
    words,
};
use crate::engine::{
    duel::{DuelOdds, SLIGHT},
    geometry::{Point, rounded},
    prose,
    prose::Subject,
    rules::{Inches, Rules, Switch},
    scenario::{Bar, Battle, Scenario, Step},
    script,
    script::PlayHistory,
    umpire::{GameSetup, Mode, Seat, Umpire},
};

const MOST_SENTENCES: usize = 4;
const MOST_BARS: usize = 5;

pub struct LessonWriter<'a> {
    job: &'a ExplainJob,
    rules: &'a [Arc<Rules>; 2],
    length_of: fn(&PlayHistory) -> Duration,
    chapters: Vec<Vec<Step>>,
}

impl<'a> LessonWriter<'a> {
    pub fn new(job: &'a ExplainJob, rules: &'a [Arc<Rules>; 2], length_of: fn(&PlayHistory) -> Duration) -> Self {
        Self { job, rules, length_of, chapters: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.chapters.is_empty()
    }

    /// A scene that does not make its point on the whole table is left out.
    pub fn add_scenes(&mut self, staging: &Staging, scenes: &[ExampleScene]) {
        let (game, mut dice_before) = (Umpire::deal(staging.setup.clone()), None);
        for (scene, staged) in scenes.iter().zip(&staging.scenes) {
            let trials = Trials { staging, scene: staged, rule: &self.job.rule };
            let names = staged.principals.map(|id| Subject::of(game.view(Seat::Umpire), id));
            let chapter = match (&scene.point, dice_before.take()) {
                (ScenePoint::Acts(sentence), _) => {
                    self.acting(&scene.plot, &trials, &names, sentence).map(|(steps, dice)| {
                        dice_before = Some(dice);
                        steps
                    })
                }
                (ScenePoint::Exception(difference), dice) => {
                    let trial = dice.and_then(|dice: Vec<u8>| trials.replay(&dice)).filter(|it| !it.parts());
                    trial.map(|trial| {
                        let said =
                            [String::new(), words::exception(difference, &names), words::order(&scene.plot, &names)];
                        let mut steps = self.staged("Where it does not apply", staged, said, &trial);
                        steps.push(Step::Say("The rule does not apply, and the two games end alike.".to_owned()));
                        steps
                    })
                }
            };
            self.chapters.extend(chapter);
        }
    }

    /// With the dice that it has chosen.
    fn acting(
        &self,
        plot: &ScenePlot,
        trials: &Trials,
        names: &[Subject; 2],
        sentence: &str,
    ) -> Option<(Vec<Step>, Vec<u8>)> {
        let odds = plot
            .has_odds()
            .then(|| trials.odds(plot.action == Action::Fire))
            .flatten()
            .filter(|[a, b]| a.gap(b) > SLIGHT);

        let sample = trials.sample();
        let trial = sample.typical(odds.as_ref())?;
        let sentence = if self.sentences().len() > 1 { sentence } else { "" };
        let said = [sentence.to_owned(), words::situation(plot, names), words::order(plot, names)];
        let mut steps = self.staged(words::title(plot), trials.scene, said, trial);
        let goal = trials
            .scene
            .orders
            .iter()
            .rev()
            .find_map(|it| if let Step::Move { to, .. } = *it { Some(to) } else { None });
        let place = |id| {
            let start = trials.staging.setup.battle.listed_piece(id).map(|it| it.base.pose.at);
            goal.filter(|_| id == trials.scene.principals[0] && matches!(plot.action, Action::Move { .. })).or(start)
        };
        let changed = trial.differences().into_iter().find_map(|nth| trials.scene.pieces.get(nth.checked_sub(1)?));
        steps
            .extend(place(*changed.unwrap_or(&trials.scene.principals[0])).map(|at| Step::Ring { at: rounded(at, 2) }));
        steps.push(Step::Say(words::parting(trial)));
        steps.push(odds.map_or_else(|| likelihood(plot, &sample, trial), |odds| exact_odds(&odds, trial)));
        Some((steps, trial.dice.clone()))
    }

    /// `said` is the rule's sentence, the situation and the order.
    fn staged(&self, title: &str, scene: &StagedScene, said: [String; 3], trial: &Trial) -> Vec<Step> {
        let [sentence, situation, order] = said.map(|words| (!words.is_empty()).then_some(Step::Say(words)));
        let seen = scene.bounds.grown(1.4 * scene.scale).size();
        let look = Step::Look {
            at: rounded(scene.bounds.centre(), 2),
            width: Inches(seen.max(Point::splat(seen.y * 1.6)).x.ceil()),
        };
        let dice = (!trial.dice.is_empty()).then(|| Step::Dice(trial.dice.iter().map(|&face| face.into()).collect()));
        // Once one side has refused an order, those that follow from it would only be refused again.
        let is_refused = trial.endings.iter().any(|it| !it.facts[0].is_empty());
        let follows = |step: &&Step| !is_refused || !matches!(step, Step::Fight { .. });
        let opening = [
            Some(Step::Chapter(title.to_owned())),
            Some(look),
            sentence,
            situation,
            Some(Step::Compare(self.job.rule.clone())),
        ];
        let opening = opening.into_iter().flatten().chain(scene.prelude.iter().cloned());
        // The camera leaves the run-up behind once the two have met, and keeps room for a retreat.
        let closer = Step::Look {
            at: rounded(scene.foes_place + Point::Y * 0.6 * scene.scale, 2),
            width: Inches(8.0 * scene.scale),
        };
        let orders = scene
            .orders
            .iter()
            .filter(follows)
            .flat_map(|step| [matches!(step, Step::Fight { .. }).then(|| closer.clone()), Some(step.clone())]);
        opening.chain(order).chain(dice).chain(orders.flatten()).collect()
    }

    /// `table` is None if the rule has no scene, and the battle that was studied is then its backdrop.
    pub fn finish(mut self, table: Option<Scenario>, study: StudyResult) -> Scenario {
        let backdrop = || Scenario {
            house_rules: self.rules[0].switches.clone(),
            hints: Vec::new(),
            picture: None,
            ..study.battle.clone()
        };
        let mut lesson = Scenario {
            title: self.job.rule.name().to_owned(),
            about: self.job.rule.about().to_owned(),
            ..table.unwrap_or_else(backdrop)
        };
        let closing = [Step::Chapter("Over whole battles".to_owned()), study.card];
        loop {
            lesson.script =
                [self.rule_card()].into_iter().chain(self.chapters.concat()).chain(closing.clone()).collect();
            match self.length(&lesson) {
                Some(length) if length <= *LENGTH.end() || self.chapters.len() < 2 => {
                    let lacking = LENGTH.start().saturating_sub(length).as_secs_f64().ceil();
                    let before_the_end = lesson.script.len() - closing.len();
                    lesson
                        .script
                        .splice(before_the_end..before_the_end, (lacking > 0.0).then_some(Step::Pause(lacking)));
                    return lesson;
                }
                _ if self.chapters.pop().is_none() => return lesson,
                _ => {}
            }
        }
    }

    fn length(&self, lesson: &Scenario) -> Option<Duration> {
        let battle = Arc::new(Battle::reassemble(lesson.clone(), &self.rules[0], None).ok()?);
        let setup = GameSetup { battle, rules: self.rules[0].clone(), seed: 0, mode: Mode::Demonstration };
        Some((self.length_of)(&script::perform(setup, None).ok()?.history))
    }

    /// Ours change too many figures to read out, and go by their descriptions.
    fn sentences(&self) -> Vec<String> {
        let all = self.job.rule.rule().map(|rule| prose::sentences(rule, &self.rules[0])).unwrap_or_default();
        if all.len() > MOST_SENTENCES && !matches!(self.job.rule, Switch::Own(_)) {
            vec![self.job.rule.about().to_owned(), String::new()]
        } else {
            all
        }
    }

    fn rule_card(&self) -> Step {
        let mut lines = self.sentences();
        let more = lines.len().saturating_sub(MOST_SENTENCES);
        lines.truncate(MOST_SENTENCES);
        lines.retain(|line| !line.is_empty());
        lines.extend((more > 0).then(|| format!("And {}.", prose::number_of(more, "more change"))));
        lines.extend(self.job.rule.rule().filter(|it| !it.credit.is_empty()).map(|it| format!("From {}.", it.credit)));
        Step::Card { title: "The rule".to_owned(), lines, bars: Vec::new() }
    }
}

fn exact_odds([without, with]: &[DuelOdds; 2], shown: &Trial) -> Step {
    let bar = |(&(label, without), &(_, with)): (&(&str, f64), &(&str, f64))| Bar {
        label: label.to_owned(),
        without: written(without),
        with: written(with),
        intervals: None,
    };
    let bars = without.rows.iter().zip(&with.rows).map(bar).filter(|bar| (bar.with - bar.without).abs() > SLIGHT);
    let seen = [("Without the rule", without), ("With it", with)].into_iter().zip(&shown.endings).filter_map(
        |((side, odds), ending)| {
            let (label, chance) = odds.rows.get(ending.row?)?;
            Some(format!("{side} you saw “{label}”, which has a chance of {}.", prose::percent(*chance)))
        },
    );
    Step::Card { title: "The exact odds".to_owned(), lines: seen.collect(), bars: bars.collect() }
}

/// For a scene that the odds of a fight do not cover.
fn likelihood(plot: &ScenePlot, sample: &Sample, shown: &Trial) -> Step {
    let parting = sample.share(Trial::parts);
    if shown.dice.is_empty() && sample.trials.len() == 1 {
        let when = if matches!(plot.action, Action::Explore { .. }) {
            "whenever the marker has that number"
        } else {
            "every time"
        };
        return Step::Say(format!("No die is rolled for this. It is so {when}."));
    }
    if !sample.is_exact {
        return Step::Say(format!(
            "Tried on many other dice, the rule changes this scene {}.",
            words::frequency(parting)
        ));
    }
    let fact = shown.differences().first().copied().unwrap_or(0);
    let mut results: Vec<_> =
        sample.trials.iter().flat_map(|it| &it.endings).map(|it| &it.facts[fact]).filter(|it| !it.is_empty()).collect();
    results.sort();
    results.dedup();
    let chance = |side: usize, result: &String| sample.share(|it| it.endings[side].facts[fact] == *result);
    let bar = |result: &String| Bar {
        label: prose::capitalised(result),
        without: written(chance(0, result)),
        with: written(chance(1, result)),
        intervals: None,
    };
    let mut bars: Vec<_> = results.into_iter().map(bar).collect();
    bars.sort_by(|a, b| (b.with - b.without).abs().total_cmp(&(a.with - a.without).abs()));
    bars.truncate(MOST_BARS);
    let seen = format!(
        "What you saw with the rule has a chance of {}.",
        prose::percent(chance(1, &shown.endings[1].facts[fact]))
    );
    Step::Card { title: "The exact odds".to_owned(), lines: vec![seen], bars }
}
