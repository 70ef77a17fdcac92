//! `vedette list`

use std::io::Write;

use super::Failure;
use crate::engine::scenario::{BuiltIn, BuiltInKind, Scenario};

pub fn execute(out: &mut impl Write) -> Result<(), Failure> {
    let all = BuiltIn::all();
    let width = all.iter().map(|built_in| built_in.name.len()).max().unwrap_or(0);
    for built_in in all {
        let scenario: Scenario = built_in.source().parse(Scenario::FORMAT)?;
        let kind = match built_in.shelf {
            BuiltInKind::Battles => "battle",
            BuiltInKind::Lessons => "lesson",
        };
        writeln!(out, "{:width$}  {kind}  {}", built_in.name, scenario.title)?;
    }
    Ok(())
}
