//! The library and the command, tested through their public interfaces. One binary links faster than many.

mod answers;
mod apis;
mod archives;
mod capabilities;
mod code_corpus;
mod code_findings;
mod code_limits;
#[cfg(feature = "cli")]
mod command;
mod confirm;
mod conformance;
mod credentials;
mod definitions;
mod designs;
mod encodings;
mod folders;
mod generate;
#[cfg(feature = "cli")]
mod github;
mod hostile_archives;
mod hostile_documents;
mod imports;
mod manifest;
mod mutations;
#[cfg(feature = "cli")]
mod new;
mod openapi;
mod publish;
mod python_imports;
mod recipes;
mod repair;
mod reports;
mod responses;
mod rules;
mod support;
mod update;
mod workbench;
