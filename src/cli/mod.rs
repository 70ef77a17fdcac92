//! The command line: one file a command.

mod check;
mod describe;
#[cfg(feature = "gui")]
mod edit;
#[cfg(feature = "gui")]
mod explain;
#[cfg(feature = "gui")]
mod filming;
mod json;
mod list;
mod odds;
mod options;
#[cfg(feature = "gui")]
mod play;
#[cfg(feature = "gui")]
mod record;
mod rules;
mod run;
#[cfg(feature = "gui")]
mod share;
mod simulate;

use std::{io, io::Write, process::ExitCode};

use anstream::StripStream;
use clap::{Parser, Subcommand};

use crate::engine::ron::Faults;

/// A tabletop for horse-and-musket wargames. With no command, it opens the menu.
#[derive(Parser)]
#[command(name = "vedette", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<CliCommand>,
}

#[derive(Subcommand)]
enum CliCommand {
    /// Open a battle, a lesson or a saved game in the window
    #[cfg(feature = "gui")]
    Play(play::PlayArgs),
    /// Open the editor, on an empty table or on a file. A saved game opens for commentary
    #[cfg(feature = "gui")]
    Edit(edit::EditArgs),
    /// Name the built-in battles and lessons
    List,
    /// Name the built-in house rules, and those that you have saved
    Rules,
    /// Print a house rule in English
    Describe(describe::DescribeArgs),
    /// Report every fault in each file
    Check(check::CheckArgs),
    /// Play a file's script, or open a save, and print the battle log
    Run(run::RunArgs),
    /// Print the exact odds of an attack or a volley, as the script leaves the table
    Odds(odds::OddsArgs),
    /// Have the computer play both sides, many times over
    Simulate(simulate::SimulateArgs),
    /// Make a video of a lesson or a save, or a picture of any file's final table
    #[cfg(feature = "gui")]
    Record(record::RecordArgs),
    /// Make a film of a house rule, or the lesson for one
    #[cfg(feature = "gui")]
    Explain(explain::ExplainArgs),
    /// Write one page that opens on a battle, a lesson, a rule or a replay in any browser
    #[cfg(feature = "gui")]
    Share(share::ShareArgs),
}

/// Anything that ends a command with exit status 1.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("{0:#}")]
    File(#[from] Faults),
    #[error("vedette: {0}")]
    Other(String),
    #[error("vedette: cannot print: {0}")]
    Output(#[from] io::Error),
    #[error("")]
    AlreadyTold,
}

/// Runs the `vedette` program on this process's arguments.
pub fn main() -> ExitCode {
    // A name from a shared file must not be able to command the terminal.
    let out = &mut StripStream::new(io::stdout());
    let done = match Arguments::parse().command {
        #[cfg(feature = "gui")]
        None => play::menu(),
        #[cfg(not(feature = "gui"))]
        None => Err(Failure::Other("this build has no window. `vedette --help` lists its commands".to_owned())),
        #[cfg(feature = "gui")]
        Some(CliCommand::Play(command)) => command.execute(),
        #[cfg(feature = "gui")]
        Some(CliCommand::Edit(command)) => command.execute(),
        Some(CliCommand::List) => list::execute(out),
        Some(CliCommand::Rules) => rules::execute(out),
        Some(CliCommand::Describe(command)) => command.execute(out),
        Some(CliCommand::Check(command)) => command.execute(out),
        Some(CliCommand::Run(command)) => command.execute(out),
        Some(CliCommand::Odds(command)) => command.execute(out),
        Some(CliCommand::Simulate(command)) => command.execute(out),
        #[cfg(feature = "gui")]
        Some(CliCommand::Record(command)) => command.execute(),
        #[cfg(feature = "gui")]
        Some(CliCommand::Explain(command)) => command.execute(),
        #[cfg(feature = "gui")]
        Some(CliCommand::Share(command)) => command.execute(),
    };
    match done {
        Ok(()) => ExitCode::SUCCESS,
        // A reader such as `head` has had all that it wants.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(Failure::AlreadyTold) => ExitCode::FAILURE,
        Err(failure) => {
            tell(failure);
            ExitCode::FAILURE
        }
    }
}

/// A message for the user. There is nobody to tell if that fails.
fn tell(message: impl std::fmt::Display) {
    _ = writeln!(StripStream::new(io::stderr()), "{message}");
}
