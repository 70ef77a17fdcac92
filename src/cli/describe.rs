//! `vedette describe`

use std::io::Write;

use clap::Args;

use super::{Failure, options};
use crate::engine::{
    prose,
    rules::{HouseRule, Switch},
    save::{Document, locate},
    scenario::{BuiltIn, Overrides},
    umpire::Mode,
};

#[derive(Args)]
pub struct DescribeArgs {
    /// A house rule: a built-in one, one that you saved, or a file. A battle or a save gives its whole rule sheet
    #[arg(value_name = "RULE", value_parser = rule_or_battle)]
    rule: Switch,
}

fn rule_or_battle(word: &str) -> Result<Switch, String> {
    options::rule(word).or_else(|why| BuiltIn::named(word).map(|_| Switch::File(word.to_owned())).ok_or(why))
}

impl DescribeArgs {
    pub fn execute(self, out: &mut impl Write) -> Result<(), Failure> {
        if let Switch::File(name) = &self.rule
            && let Some(source) =
                locate(name.as_ref()).ok().filter(|source| !HouseRule::is_in(source) && source.has_field("format"))
        {
            let setup = match Document::read(source, &Overrides::default())? {
                Document::Scenario(battle) => battle.setup(0, Mode::Match),
                Document::Save(game) => game.umpire.setup().clone(),
            };
            return Ok(write!(out, "{}", prose::rule_sheet(&setup.battle.setting.title, &setup.rules))?);
        }
        let switch = options::read(&self.rule)?;
        let credit = switch.rule().filter(|rule| !rule.credit.is_empty()).map(|rule| format!("From {}.", rule.credit));
        let heading = [switch.name(), switch.about()].into_iter().filter(|it| !it.is_empty()).map(str::to_owned);
        let sentences = prose::sentences_alone(&switch).into_iter().map(|sentence| format!("- {sentence}"));
        Ok(heading.chain(sentences).chain(credit).try_for_each(|line| writeln!(out, "{line}"))?)
    }
}
