//! The command line: a thin shell over the library, and the only place that touches the disk.

mod answers;
mod check;
mod compare;
mod disk;
mod fix;
mod github;
mod imports;
mod input;
mod new;
mod output;
mod package;
mod rule;
mod run;
mod text;
mod update;

use std::process::ExitCode;

use clap::Parser;

/// Syntax trees are many small objects, over which the system's allocator takes longer than the parser.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const EXIT_STATUSES: &str = "Exit status:
  0  fine
  1  a bad answer, a conflict, a credential, or a finding that Smarter refuses or that breaks later (with --strict, any finding)
  2  wrong usage, or a path that cannot be read or written
  3  nothing wrong was found, but it is not known that the code loads: see --run and --allow-undetermined";

/// Create, check, repair and package Smarter Extensions
#[derive(Parser)]
#[command(name = "toolsmith", version, after_help = EXIT_STATUSES)]
enum Command {
    New(new::New),
    Update(update::Update),
    Check(check::Check),
    Fix(fix::Fix),
    Package(package::Package),
    Compare(compare::Compare),
    Rule(rule::ExplainRule),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::New(command) => command.run(),
        Command::Update(command) => command.run(),
        Command::Check(command) => command.run(),
        Command::Fix(command) => command.run(),
        Command::Package(command) => command.run(),
        Command::Compare(command) => command.run(),
        Command::Rule(command) => command.run(),
    };
    outcome.unwrap_or_else(output::CommandError::report)
}
