//! A rule taken apart into the clauses and changes that could each have a scene.

use std::sync::Arc;

use crate::engine::{
    prose,
    rules::{FigurePath, FigureValues, HouseRule, Rules, Switch, clause::Clause},
};

/// Figures that share so much of their path, such as a column of the terrain table, are one part.
const GROUP_DEPTH: usize = 3;

pub struct RulePart {
    /// A rule that has only this part.
    pub alone: Switch,
    pub clause: Option<Clause>,
    pub figures: Vec<FigurePath>,
    /// What it says. Empty for a whole rule.
    pub sentence: String,
}

impl RulePart {
    /// The first clause for each moment comes before the second for any, so that a short film has variety.
    pub fn all_of(rule: &HouseRule, [without, with]: &[Arc<Rules>; 2]) -> Vec<Self> {
        let mut clauses: Vec<_> = rule.clauses.iter().enumerate().collect();
        clauses.sort_by_key(|&(nth, clause)| rule.clauses[..nth].iter().filter(|it| it.when == clause.when).count());
        let of_clauses = clauses
            .into_iter()
            .map(|(_, clause)| HouseRule { clauses: vec![clause.clone()], ..HouseRule::blank(&rule.name) });

        let (changed, values) = (HouseRule::between("", without, with).changes.figures(), FigureValues::of(with));
        let groups = changed.chunk_by(|a, b| a.iter().take(GROUP_DEPTH).eq(b.iter().take(GROUP_DEPTH)));
        let of_figures = groups.map(|paths| {
            let mut part = HouseRule::blank(&rule.name);
            // They are figures of rules that are sound already.
            paths.iter().for_each(|path| _ = part.changes.set(path, Some(values.at(path).clone())));
            part
        });
        let described = |part: HouseRule| Self {
            clause: part.clauses.first().cloned(),
            figures: part.changes.figures(),
            sentence: prose::sentences(&part, without).into_iter().next().unwrap_or_default(),
            alone: Switch::Own(Arc::new(part)),
        };
        of_clauses.chain(of_figures).map(described).collect()
    }

    /// For a rule whose changes do nothing apart.
    pub fn whole(rule: &Switch) -> Self {
        let figures = rule.rule().map(|it| it.changes.figures()).unwrap_or_default();
        Self { alone: rule.clone(), clause: None, figures, sentence: String::new() }
    }
}
