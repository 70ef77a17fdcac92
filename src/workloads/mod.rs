//! What `cargo bench` measures. It is here because the library shows nothing else of its insides.

mod enlarge;
mod orders;
mod painting;
mod saves;
mod thinking;

use std::{hint::black_box, sync::Arc, time::Duration};

use crate::{
    engine::{
        bot,
        bot::NavGrid,
        explain::ExplainJob,
        machine::{background::JobProgress, time::Instant},
        rules::{HouseRule, RuleSet, Rules, Switch},
        save::LoadedScenario,
        scenario::{BuiltIn, Overrides},
        umpire::{GameSetup, Mode, Umpire},
    },
    film::timeline::Film,
};

/// It is given a workload's name, and something that does it once and says how long the part that counts took.
type Measure<'a> = &'a mut dyn FnMut(&str, &mut dyn FnMut() -> Duration);

/// Hands `measure` each workload in turn. Their names and their number may change.
pub fn workloads(measure: Measure) {
    battles().take(1).for_each(|setup| painting::measure(&setup, measure));
    for name in ["ridden-down", "dice-for-modifiers", "average-dice"] {
        let job = ExplainJob::new(Switch::Own(HouseRule::from_library(name).expect("it is in the library")));
        measure(&format!("explain/{name}"), &mut || timed(|| job.lesson(Film::length_of, &JobProgress::default())));
    }
    for rule_set in RuleSet::BOTH {
        let battles = battles().filter(|setup| setup.battle.setting.rule_set == rule_set);
        let largest = battles.max_by_key(|setup| setup.battle.listed_pieces.len()).expect("each rule set has a battle");
        let (title, game) = (&largest.battle.setting.title, played(largest.clone()));
        orders::measure(title, &game, measure);
        let enlarged = enlarge::ten_tables(&largest);
        orders::measure(&format!("{title} x10 size"), &played(enlarged.clone()), measure);
        thinking::measure(title, &game, measure);
        let with_rules = under_ten_rules(&largest);
        orders::measure(&format!("{title} with ten rules"), &played(with_rules.clone()), measure);
        for (name, setup) in [
            (title.clone(), &largest),
            (format!("{title} x10 size"), &enlarged),
            (format!("{title} with ten rules"), &with_rules),
        ] {
            let (grid, mut seeds) = (Arc::new(NavGrid::of(&setup.battle.setting)), (0..20).cycle());
            measure(&format!("whole game/{name}"), &mut || {
                timed(|| {
                    bot::play_out(
                        GameSetup { seed: seeds.next().unwrap_or(0), ..setup.clone() },
                        [bot::Skill::Quick; 2],
                        &grid,
                    )
                    .is_ok()
                })
            });
        }
        saves::measure(&format!("{title} x10 length"), enlarge::ten_times_over(&game), measure);
        saves::measure(title, game, measure);
    }
}

fn battles() -> impl Iterator<Item = GameSetup> {
    let all = BuiltIn::all().into_iter().flat_map(|it| LoadedScenario::read(it.source(), &Overrides::default()));
    all.filter(|it| !it.is_lesson()).map(|it| it.setup(1, Mode::Match))
}

/// The first ten of the library's rules that have clauses, those of its own rule set first.
fn under_ten_rules(setup: &GameSetup) -> GameSetup {
    let mut rules: Vec<_> =
        HouseRule::library().iter().map(|(_, rule)| rule).filter(|rule| !rule.clauses.is_empty()).collect();
    rules.sort_by_key(|rule| rule.rule_set() != Some(setup.battle.setting.rule_set));
    let added = rules.into_iter().take(10).cloned().map(Switch::Own);
    GameSetup { rules: Arc::new(Rules::with(setup.rules.switches.iter().cloned().chain(added))), ..setup.clone() }
}

fn played(setup: GameSetup) -> Umpire {
    let chart = Arc::new(NavGrid::of(&setup.battle.setting));
    bot::play_out(setup, [bot::Skill::Quick; 2], &chart).expect("the computer gives only legal orders")
}

fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let started = Instant::now();
    let _kept_until_timed = black_box(work());
    started.elapsed()
}
