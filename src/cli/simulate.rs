//! `vedette simulate`

use std::{
    io,
    io::Write,
    num::NonZeroUsize,
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Map, Value, json};

use super::{Failure, json, options, options::FileArgs, tell};
use crate::engine::{
    bot::{CAVEAT, Proportion, RuleStudy, Skill, Study, StudyError, StudyPlan},
    machine::{signals, time::Instant},
    prose::{counted, percent},
    rules::Switch,
    save::{Document, Game, locate},
    scenario::{Army, Overrides, Setting},
    umpire::{GameSetup, Mode, Seating, Umpire},
};

/// The first Ctrl+C ends the study with the games that it has, and a second ends the program.
static STOPPED: AtomicBool = AtomicBool::new(false);

#[derive(Args)]
pub struct SimulateArgs {
    #[command(flatten)]
    subject: FileArgs,
    /// How many, each with the next seed
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    games: u64,
    /// Play every seed without this rule and with it
    #[arg(long, value_name = "RULE", value_parser = options::rule)]
    compare: Option<Switch>,
    /// Who plays the first army, and who the second. Each is quick or strong, and one word sets both
    #[arg(long, value_name = "FIRST,SECOND", default_value = "quick,quick", value_parser = players)]
    players: [Skill; 2],
    /// Keep each game in this folder
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// Play so many at once. The default is one for each core, and the figures are the same for any
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
}

impl SimulateArgs {
    pub fn execute(self, out: &mut impl Write) -> Result<(), Failure> {
        let (setup, compared) =
            (self.setup(&self.subject.overrides()?)?, self.compare.as_ref().map(options::read).transpose()?);
        let style = ProgressStyle::with_template("{wide_bar} game {pos} of {len}, {eta} to go. {msg}");
        let bar = ProgressBar::new(self.games << u8::from(compared.is_some()))
            .with_style(style.unwrap_or(ProgressStyle::default_bar()));
        let (started, setting) = (Instant::now(), &setup.battle.setting);
        signals::on_interrupt(|| {
            if STOPPED.swap(true, Ordering::Relaxed) {
                std::process::exit(130)
            }
        })
        .map_err(|why| Failure::Other(why.to_string()))?;
        let goes_on = |study: &Study| {
            if study.is_due_to_be_shown() {
                let wins = Army::BOTH
                    .map(|army| format!("{} {}", setting.armies[army].name, percent(study.wins(Some(army)).share)));
                bar.set_message(wins.join(", "));
            }
            !STOPPED.load(Ordering::Relaxed)
        };
        let Some(rule) = compared else {
            let study =
                Study::of(&setup, self.plan(), |game| self.keep(game, "game", &bar), goes_on).map_err(failure)?;
            return Ok(match self.finish(&bar, started) {
                Some(speed) => json::print(out, &figures(setting, &study, speed)),
                None => {
                    report(out, setting, &setting.title, &study).and(writeln!(out, "\n{}", self.plan().caveat(setting)))
                }
            }?);
        };
        let [without, with] = [false, true].map(|on| {
            let mut overrides = self.subject.overrides()?;
            overrides.set(&rule, on);
            self.setup(&overrides)
        });
        let setups = [without?, with?];
        options::warn_of_rules("", &setups[1].battle.scenario, &setups[1].rules);
        let keep = |series: usize, game| self.keep(game, ["without", "with"][series], &bar);
        let study = RuleStudy::of(&setups, self.plan(), keep, |so_far| goes_on(&so_far.studies[1])).map_err(failure)?;
        let (studies, comparison, is_on) = (&study.studies, study.comparison(), setup.rules.has(&rule));
        let Some(speed) = self.finish(&bar, started) else {
            return Ok(compare(out, setting, &rule, &study).and(writeln!(out, "\n{}", self.plan().caveat(setting)))?);
        };
        let mut all = figures(setting, &studies[usize::from(is_on)], speed);
        all["compare"] = json!({
            "rule": rule.name(),
            "without": figures(setting, &studies[0], speed),
            "with": figures(setting, &studies[1], speed),
            "seeds_gained": by_army(setting, |army| json!(comparison.gained[army])),
            "games_touched": study.touched.len(),
            "times_in_a_game": study.mean_times(),
            "p_value": comparison.chance,
            "more_than_chance": comparison.is_more_than_chance(),
        });
        Ok(json::print(out, &all)?)
    }

    /// A save's battle is played afresh, by the rules that it carries.
    fn setup(&self, overrides: &Overrides) -> Result<GameSetup, Failure> {
        let seed = self.subject.seed.unwrap_or(0);
        Ok(match Document::read(locate(&self.subject.file)?, overrides)? {
            Document::Scenario(battle) => battle.setup(seed, Mode::Match),
            Document::Save(game) => {
                let GameSetup { battle, rules, .. } = game.umpire.setup().clone();
                let is_as_saved = overrides.with.is_empty() && overrides.without.is_empty();
                GameSetup {
                    battle,
                    rules: if is_as_saved { rules } else { Arc::new(overrides.rules(&rules.switches)) },
                    seed,
                    mode: Mode::Match,
                }
            }
        })
    }

    fn plan(&self) -> StudyPlan {
        StudyPlan {
            games: self.games,
            players: self.players,
            threads: self.threads.and_then(|it| NonZeroUsize::new(it.into())),
        }
    }

    fn keep(&self, game: Umpire, name: &str, bar: &ProgressBar) -> io::Result<()> {
        bar.inc(1);
        let Some(folder) = &self.save else { return Ok(()) };
        let path = folder.join(format!("{name}-{}.ron", game.setup().seed));
        let written = Game::new(game, Seating::OpenTable).store_without_replacing(&path);
        let written = written.map_err(|why| io::Error::other(format!("cannot write {}: {why}", path.display())))?;
        if written != path {
            bar.suspend(|| {
                tell(format_args!(
                    "vedette: {} holds something else, so this game is {}",
                    path.display(),
                    written.display()
                ))
            });
        }
        Ok(())
    }

    /// Returns the players and the games a second, if they are to be printed as JSON.
    fn finish(&self, bar: &ProgressBar, started: Instant) -> Option<([Skill; 2], f64)> {
        bar.finish_and_clear();
        self.json.then(|| (self.players, bar.position() as f64 / started.elapsed().as_secs_f64()))
    }
}

fn players(text: &str) -> Result<[Skill; 2], String> {
    let skill = |name: &str| {
        name.trim()
            .parse()
            .map_err(|_| format!("there is no player called \"{}\". There are quick and strong", name.trim()))
    };
    let skills: Vec<_> = text.split(',').map(skill).collect::<Result<_, _>>()?;
    match skills[..] {
        [both] => Ok([both; 2]),
        [first, second] => Ok([first, second]),
        _ => Err("there are two armies, so name one player or two, as in quick,strong".to_owned()),
    }
}

fn failure(why: StudyError<io::Error>) -> Failure {
    Failure::Other(why.to_string())
}

fn by_army(setting: &Setting, figure: impl Fn(Army) -> Value) -> Value {
    Army::BOTH.into_iter().map(|army| (setting.armies[army].name.clone(), figure(army))).collect::<Map<_, _>>().into()
}

fn figures(setting: &Setting, study: &Study, (players, speed): ([Skill; 2], f64)) -> Value {
    let interval = |Proportion { interval, .. }| json!([interval.start, interval.end]);
    json!({
        "games": study.0.len(),
        "players": by_army(setting, |army| json!(players[army].to_string())),
        "wins": by_army(setting, |army| json!(study.wins(Some(army)).count)),
        "draws": study.wins(None).count,
        "win_intervals": by_army(setting, |army| interval(study.wins(Some(army)))),
        "mean_turns": study.mean(|trial| trial.turns.into()),
        "mean_losses": by_army(setting, |army| json!(study.mean(|trial| trial.losses[army]))),
        "mean_blunders": by_army(setting, |army| json!(study.mean(|trial| trial.blunders[army]))),
        "games_with_finds": study.share(|trial| trial.markers_found > 0).count,
        "games_with_combat": study.share(|trial| trial.combats > 0).count,
        "games_per_second": speed,
        "note": CAVEAT,
    })
}

fn report(out: &mut impl Write, setting: &Setting, heading: &str, study: &Study) -> io::Result<()> {
    let percent = |Proportion { count, share, interval }| {
        format!(
            "{count} ({:.1}%, 95% interval {:.1}% to {:.1}%)",
            share * 100.0,
            interval.start * 100.0,
            interval.end * 100.0
        )
    };
    writeln!(out, "{heading}: {}", counted(study.0.len() as u64, "game"))?;
    for army in Army::BOTH {
        writeln!(out, "  {} won {}", setting.armies[army].name, percent(study.wins(Some(army))))?;
        let (losses, blunders) = (study.mean(|trial| trial.losses[army]), study.mean(|trial| trial.blunders[army]));
        writeln!(out, "    In a game it lost {losses:.1} units, and blundered {blunders:.2} times")?;
    }
    writeln!(out, "  Drawn: {}", percent(study.wins(None)))?;
    let [turns, found, combats] =
        [study.mean(|it| it.turns.into()), study.mean(|it| it.markers_found), study.mean(|it| it.combats)];
    writeln!(out, "  A game lasted {turns:.1} turns, with {found:.1} markers found and {combats:.1} combats")
}

fn compare(out: &mut impl Write, setting: &Setting, rule: &Switch, compared: &RuleStudy) -> io::Result<()> {
    for (word, study) in ["without", "with"].into_iter().zip(&compared.studies) {
        report(out, setting, &format!("{} {word} {}", setting.title, rule.name()), study).and(writeln!(out))?;
    }
    writeln!(out, "{}", compared.in_words(setting).join("\n"))
}
