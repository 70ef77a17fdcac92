//! The command line: one file a command.

mod check;
#[cfg(feature = "gui")]
mod edit;
mod json;
mod list;
mod odds;
mod options;
#[cfg(feature = "gui")]
mod play;
#[cfg(feature = "gui")]
mod record;
mod run;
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
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Open a battle, a lesson or a saved game in the window
    #[cfg(feature = "gui")]
    Play(play::Play),
    /// Open the editor, on an empty table or on a file
    #[cfg(feature = "gui")]
    Edit(edit::Edit),
    /// Name the built-in battles and lessons
    List,
    /// Report every fault in each file
    Check(check::Check),
    /// Play a file's script, or open a save, and print the battle log
    Run(run::Run),
    /// Print the exact odds of an attack, as the script leaves the table
    Odds(odds::Odds),
    /// Have the computer play both sides, many times over
    Simulate(simulate::Simulate),
    /// Make a video of a lesson or a save, or a picture of any file's final table
    #[cfg(feature = "gui")]
    Record(record::Record),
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
        Some(Command::Play(command)) => command.execute(),
        #[cfg(feature = "gui")]
        Some(Command::Edit(command)) => command.execute(),
        Some(Command::List) => list::execute(out),
        Some(Command::Check(command)) => command.execute(out),
        Some(Command::Run(command)) => command.execute(out),
        Some(Command::Odds(command)) => command.execute(out),
        Some(Command::Simulate(command)) => command.execute(out),
        #[cfg(feature = "gui")]
        Some(Command::Record(command)) => command.execute(),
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
