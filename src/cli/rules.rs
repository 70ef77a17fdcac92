//! `vedette rules`

use std::io::Write;

use super::{Failure, tell};
use crate::engine::{
    rules::{HouseRule, Switch},
    save::Folders,
};

pub fn execute(out: &mut impl Write) -> Result<(), Failure> {
    let row = |name: String, rule: &HouseRule, whose| {
        (name, whose, rule.rule_set().map_or("either".to_owned(), |it| format!("{it:?}")), rule.name.clone())
    };
    let mut rows: Vec<_> =
        Switch::BUILT_IN.iter().filter_map(|it| Some(row(format!("{it:?}"), it.rule()?, "built-in"))).collect();
    let mut own = Vec::new();
    for file in Folders::of_user().own_rules() {
        match HouseRule::locate(&file.path) {
            Ok(rule) => own.push(row(file.name.to_lowercase().replace(' ', "-"), &rule, "saved")),
            Err(faults) => tell(format_args!("warning: {faults}")),
        }
    }
    own.sort();
    let is_shadowed = |name: &str| !HouseRule::is_an_example(name) && own.iter().any(|(saved, ..)| saved == name);
    rows.extend(
        HouseRule::library()
            .iter()
            .filter(|(name, _)| !is_shadowed(name))
            .map(|(name, rule)| row((*name).to_owned(), rule, "built-in")),
    );
    let width = rows.iter().chain(&own).map(|(name, ..)| name.chars().count()).max().unwrap_or(0);
    for (name, whose, rule_set, title) in rows.into_iter().chain(own) {
        writeln!(out, "{name:width$}  {whose:8}  {rule_set:8}  {}", title.replace(['\n', '\r'], " "))?;
    }
    Ok(())
}
