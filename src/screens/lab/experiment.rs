//! Two sets of rules, tried on one fight: the exact odds under each.

use serde::{Deserialize, Serialize};
use std::sync::Arc;

use crate::{
    engine::{
        duel::{Duel, DuelOdds, DuelTroops, SLIGHT, telling_duel},
        prose,
        ron::Flaws,
        rules::{HouseRule, Quality, Rules, Side, Switch},
    },
    render::paint::chart::{Bars, Cell, Chart, ChartTable, Section},
    screens::lab::RuleSet,
};

/// The rules to measure by, and then those with the user's rule.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
    /// The user has set the fight by hand, so no other is looked for.
    pub is_chosen: bool,
}

pub struct Findings {
    pub chart: Chart,
    /// The fight that the chart is of.
    pub duel: Duel,
    /// Whether the rule changes its odds.
    pub tells: bool,
}

impl ComparedRules {
    /// The rule that turns the first into the second, as far as one rule can.
    pub fn difference(&self) -> HouseRule {
        HouseRule::between(&self.change, &self.rules[0], &self.rules[1])
    }

    /// Rules that only the first has, and whose clauses no rule laid over it could take away.
    pub fn dropped_clauses(&self) -> Vec<&Switch> {
        let dropped = self.rules[0].switches.iter().filter(|switch| !self.rules[1].has(switch));
        dropped.filter(|switch| switch.rule().is_some_and(|rule| !rule.clauses.is_empty())).collect()
    }
}

impl Experiment {
    pub fn odds(&self, duel: &Duel) -> Result<[DuelOdds; 2], Flaws> {
        let [before, after] = &self.rivals.rules;
        Ok([duel.odds(before)?, duel.odds(after)?])
    }

    pub fn findings(&self) -> Result<Findings, Flaws> {
        let duel = self.telling().unwrap_or_else(|| self.duel.clone());
        let ([before, after], mut rows) = (self.odds(&duel)?, Vec::new());
        let own_ground = Some(duel.ground).filter(|&own| duel.fortifications().all(|it| it != own));
        for ground in own_ground.into_iter().chain(duel.fortifications()) {
            let cell = |quality| {
                let troops = [
                    duel.troops[Side::Attacker].clone(),
                    DuelTroops { quality, ..duel.troops[Side::Defender].clone() },
                ];
                self.odds(&Duel { troops, ground, ..duel.clone() })
                    .map(|odds| Cell::Chances(odds.map(|it| it.defender_holds)))
            };
            rows.push((ground.name(), Quality::ALL.into_iter().map(cell).collect::<Result<_, _>>()?));
        }
        let bars = before.rows.iter().zip(&after.rows).map(|(&(label, before), &(_, after))| Bars {
            label: label.to_owned(),
            chances: [before, after],
            intervals: None,
        });
        let (headings, note) = match duel.fires_from {
            Some(range) => (
                ["What this fire does", "How often a target is unharmed by it"],
                format!("Exact odds for one fire, at {range}."),
            ),
            None => (
                ["How this fight ends", "How often a defender holds, against this attack"],
                "Exact odds for a fight to the end, with no support and no breaking off.".to_owned(),
            ),
        };
        let is_a_melee = duel.rule_set == RuleSet::Brigades && duel.fires_from.is_none();
        let steadfast = is_a_melee
            .then(|| "A fortified brigade that loses a melee keeps its ground, and pays in stands.".to_owned());
        let refusals = self
            .rivals
            .names
            .iter()
            .zip([&before, &after])
            .filter_map(|(name, odds)| Some(format!("{name}, the order is refused. {}", odds.refusal.as_ref()?)));
        let chart = Chart {
            title: duel.name(),
            series: self.rivals.names.clone(),
            bars: Section { heading: headings[0].to_owned(), content: bars.collect() },
            table: Section {
                heading: headings[1].to_owned(),
                content: ChartTable { columns: Quality::ALL.map(|it| it.name().to_owned()).into(), rows },
            },
            footnotes: refusals.chain([note]).chain(steadfast).collect(),
        };
        Ok(Findings { chart, tells: before.gap(&after) > SLIGHT, duel })
    }

    /// What to say of a rule for which no telling fight was found.
    pub fn why_no_fight(&self) -> String {
        match &prose::subjects_of(&self.rivals.difference())[..] {
            _ if self.is_chosen => "The two sets of rules give the same odds here.".to_owned(),
            [] => "Add a clause or change a figure, and its odds will show here.".to_owned(),
            subjects => {
                format!("It changes the odds of no fight. It bears on {}: try Whole battles.", prose::listed(subjects))
            }
        }
    }

    fn telling(&self) -> Option<Duel> {
        let dropped =
            self.rivals.dropped_clauses().into_iter().filter_map(Switch::rule).flat_map(|rule| rule.clauses.clone());
        let mut whole = self.rivals.difference();
        whole.clauses.extend(dropped);
        whole.rules = self.rivals.rules[1].switches.last().and_then(|it| it.rule()?.rules);
        (!self.is_chosen).then(|| telling_duel(&whole, &self.rivals.rules, self.duel.rule_set)).flatten()
    }
}
