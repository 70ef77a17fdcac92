//! What `cargo bench` measures. It is here because the library shows nothing else of its insides.

mod enlarge;
mod orders;
mod saves;

use std::{hint::black_box, sync::Arc, time::Duration};

use crate::engine::{
    bot,
    bot::NavGrid,
    machine::time::Instant,
    rules::RuleSet,
    save::LoadedScenario,
    scenario::{BuiltIn, Overrides},
    umpire::{GameSetup, Mode, Umpire},
};

/// It is given a workload's name, and something that does it once and says how long the part that counts took.
type Measure<'a> = &'a mut dyn FnMut(&str, &mut dyn FnMut() -> Duration);

/// Hands `measure` each workload in turn. Their names and their number may change.
pub fn workloads(measure: Measure) {
    for rule_set in RuleSet::BOTH {
        let battles = battles().filter(|setup| setup.battle.setting.rule_set == rule_set);
        let largest = battles.max_by_key(|setup| setup.battle.listed_pieces.len()).expect("each rule set has a battle");
        let (title, game) = (&largest.battle.setting.title, played(largest.clone()));
        orders::measure(title, &game, measure);
        orders::measure(&format!("{title} x10 size"), &played(enlarge::ten_tables(&largest)), measure);
        saves::measure(&format!("{title} x10 length"), enlarge::ten_times_over(&game), measure);
        saves::measure(title, game, measure);
    }
}

fn battles() -> impl Iterator<Item = GameSetup> {
    let all = BuiltIn::all().into_iter().flat_map(|it| LoadedScenario::read(it.source(), &Overrides::default()));
    all.filter(|it| !it.is_lesson()).map(|it| it.setup(1, Mode::Match))
}

fn played(setup: GameSetup) -> Umpire {
    let chart = Arc::new(NavGrid::of(&setup.battle.setting));
    bot::play_out(setup, &chart).expect("the computer gives only legal orders")
}

fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let started = Instant::now();
    let _kept_until_timed = black_box(work());
    started.elapsed()
}
