//! Two sets of rules, tried on one fight: the exact odds under each, and dice that tell them apart.

use std::sync::Arc;

use crate::{
    engine::{
        duel::{Duel, DuelOdds, DuelTroops, IDS, SLIGHT, telling_duel},
        prose,
        ron::Flaws,
        rules::{HouseRule, Quality, Rules, Side, Switch},
        scenario::{Scenario, Step},
        script,
        umpire::{GameSetup, Seat},
    },
    render::paint::chart::{Bars, Cell, Chart, ChartTable, Section},
    screens::lab::RuleSet,
};

/// How many sets of dice are looked through for a fight that ends otherwise under the two.
const SEEDS: u64 = 300;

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

    /// A lesson that plays the fight under both with the same dice, and the seed of those dice. They are the first
    /// with which the side that the rule favours comes out better.
    pub fn showing(&self, duel: &Duel) -> Result<(Scenario, u64), Flaws> {
        let ([before, after], odds) = (&self.rivals.rules, self.odds(duel)?);
        let steps = [duel.prelude(before), duel.attack()].concat();
        let tables = [duel.setup(before, steps.clone())?, duel.setup(after, steps.clone())?];
        let gain = |seed| {
            let [before, after] = tables.clone().map(|setup| defenders_lead(GameSetup { seed, ..setup }));
            after - before
        };
        let favours_the_defender = odds[1].defender_holds - odds[0].defender_holds;
        let is_typical = |gain: i32| {
            gain != 0 && (favours_the_defender.abs() < SLIGHT || (gain > 0) == (favours_the_defender > 0.0))
        };
        let seed = (0..SEEDS).find(|&seed| is_typical(gain(seed))).unwrap_or(0);
        let (rule, dropped) = (Switch::Own(Arc::new(self.rivals.difference())), self.rivals.dropped_clauses());
        if dropped.is_empty() {
            return Ok((
                Scenario { script: [vec![Step::Compare(rule)], steps].concat(), ..duel.scenario(before) },
                seed,
            ));
        }
        // One picture cannot be split between two rules that each have clauses of their own, so they play in turn.
        let flips = before
            .differences(after)
            .map(|it| if after.has(it) { Step::With(it.clone()) } else { Step::Without(it.clone()) });
        let [first, second] = self.rivals.names.clone().map(|name| vec![Step::Say(format!("{name}."))]);
        let script = [first, steps.clone(), vec![Step::Rewind], flips.collect(), second, steps].concat();
        Ok((Scenario { script, ..duel.scenario(before) }, seed))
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

/// How much better off the defender ends than the attacker, in steps of harm. An order that is refused harms nobody.
fn defenders_lead(setup: GameSetup) -> i32 {
    let listed =
        IDS.map(|key| setup.battle.piece_named(key).and_then(|id| Some((id, setup.battle.listed_piece(id)?.base))));
    let Ok(played) = script::perform(setup, None) else { return 1 };
    let view = played.umpire.view(Seat::Umpire);
    let spot = listed[Side::Defender].map(|(_, base)| base);
    let harm = |side: Side| {
        let Some(piece) = listed[side].and_then(|(id, _)| view.on_table(id)) else { return 100 };
        let (now, has_left) = (piece.condition, spot.is_some_and(|spot| !piece.base.touches(spot)));
        10 * i32::from(has_left) + now.state as i32 + i32::from(now.mustered - now.stands) + i32::from(now.disordered)
    };
    harm(Side::Attacker) - harm(Side::Defender)
}
