//! Two sets of rules, tried on one fight: the exact odds under each, and the fight that tells them apart best.

use std::sync::Arc;

use super::duel::{Duel, DuelTroops};
use crate::{
    engine::{
        ron::Flaws,
        rules::{HouseRule, Odds, Quality, Rules, Side, Switch},
        scenario::{Scenario, Step},
        script,
        umpire::{GameSetup, Seat},
    },
    render::paint::chart::{Bars, Cell, Chart, ChartTable, Section},
};

/// How many sets of dice are looked through for a fight that ends otherwise under the two.
const SEEDS: u64 = 300;
/// Odds that are closer than this look the same on the chart, and no few dice would part them.
const SLIGHT: f64 = 5e-4;

/// The rules to measure by, and then those with the user's rule.
#[derive(Clone, Debug, PartialEq)]
pub struct ComparedRules {
    pub rules: [Arc<Rules>; 2],
    pub names: [String; 2],
    /// What the second has and the first has not.
    pub change: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Experiment {
    pub rivals: ComparedRules,
    pub duel: Duel,
}

pub struct Findings {
    pub chart: Chart,
    /// The chosen fight if the rule changes it, or else that of the grid which it changes most.
    pub telling: Option<Duel>,
}

impl Experiment {
    pub fn odds(&self, duel: Duel) -> Result<[Odds; 2], Flaws> {
        let [before, after] = &self.rivals.rules;
        Ok([duel.odds(before)?, duel.odds(after)?])
    }

    pub fn findings(&self) -> Result<Findings, Flaws> {
        let (chosen, mut widest, mut rows) = (self.odds(self.duel)?, (SLIGHT, None), Vec::new());
        for ground in self.duel.fortifications() {
            let [attacker, defender] = self.duel.troops;
            let duels = Quality::ALL.map(|quality| Duel {
                troops: [attacker, DuelTroops { quality, ..defender }],
                ground,
                ..self.duel
            });
            let row = duels.iter().map(|&duel| self.odds(duel)).collect::<Result<Vec<_>, _>>()?;
            for (duel, &odds) in duels.into_iter().zip(&row) {
                widest = if gap(odds) > widest.0 { (gap(odds), Some(duel)) } else { widest };
            }
            rows.push((
                ground.name(),
                row.iter().map(|odds| Cell::Chances(odds.map(|it| it.holds[Side::Defender]))).collect(),
            ));
        }
        let bars = ENDS.into_iter().map(|(label, chance)| Bars {
            label: label.to_owned(),
            chances: chosen.map(chance),
            intervals: None,
        });
        let table = ChartTable { columns: Quality::ALL.map(|it| it.name().to_owned()).into(), rows };
        let chart = Chart {
            title: self.duel.name(),
            series: self.rivals.names.clone(),
            bars: Section { heading: "How this fight ends".to_owned(), content: bars.collect() },
            table: Section { heading: "How often a defender holds, against this attack".to_owned(), content: table },
            footnotes: vec!["Exact odds for a fight to the end, with no support and no breaking off.".to_owned()],
        };
        Ok(Findings { chart, telling: if gap(chosen) > SLIGHT { Some(self.duel) } else { widest.1 } })
    }

    /// A lesson that plays the fight under both with the same dice, and the seed of those dice. They are the first
    /// that bring about the end which the rule makes likelier, where it would not have come otherwise.
    pub fn showing(&self, duel: Duel) -> Result<(Scenario, u64), Flaws> {
        let ([before, after], odds) = (&self.rivals.rules, self.odds(duel)?);
        let gain = |chance: fn(Odds) -> f64| chance(odds[1]) - chance(odds[0]);
        let likelier = ENDS.map(|(_, chance)| chance).into_iter().max_by(|&a, &b| gain(a).total_cmp(&gain(b)));
        let tables = [duel.setup(before, duel.script())?, duel.setup(after, duel.script())?];
        let ends = |seed| {
            tables
                .clone()
                .map(|setup| ending(GameSetup { seed, ..setup }).zip(likelier).map(|(end, chance)| chance(end)))
        };
        let seed = (0..SEEDS).find(|&seed| ends(seed) == [Some(0.0), Some(1.0)]).unwrap_or(0);
        let rule = Switch::Own(Arc::new(HouseRule::between(&self.rivals.change, before, after)));
        let script = [vec![Step::Compare(rule)], duel.script()].concat();
        Ok((Scenario { script, ..duel.scenario(before) }, seed))
    }
}

type ChanceOf = fn(Odds) -> f64;

const ENDS: [(&str, ChanceOf); 5] = [
    ("The attacker takes the spot", |odds| odds.holds[Side::Attacker]),
    ("The defender holds it", |odds| odds.holds[Side::Defender]),
    ("Neither is left on it", |odds| odds.neither),
    ("The attacker is eliminated", |odds| odds.eliminated[Side::Attacker]),
    ("The defender is eliminated", |odds| odds.eliminated[Side::Defender]),
];

fn gap([before, after]: [Odds; 2]) -> f64 {
    ENDS.into_iter().map(|(_, chance)| (chance(after) - chance(before)).abs()).fold(0.0, f64::max)
}

/// How the fight ends with these dice, as odds that are all 0 or 1.
fn ending(setup: GameSetup) -> Option<Odds> {
    let ids = Side::BOTH.map(|side| setup.battle.piece_named(Duel::id_of(side)));
    let spot = setup.battle.listed_piece(ids[Side::Defender]?)?.base;
    let game = script::perform(setup, None).ok()?.umpire;
    let pieces = ids.map(|id| game.view(Seat::Umpire).on_table(id?));
    let holds = pieces.map(|piece| piece.is_some_and(|it| it.base.overlaps(&spot.core())));
    Some(Odds::certain(holds, pieces.map(|piece| piece.is_none())))
}
