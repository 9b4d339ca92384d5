//! Embeds src/generate/template/ as a table of paths and texts.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

const TEMPLATE: &str = "src/generate/template";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={TEMPLATE}");
    let mut files = Vec::new();
    collect(Path::new(TEMPLATE), "", &mut files)?;
    files.sort();
    let mut table = String::from("&[\n");
    for (path, text) in files {
        writeln!(table, "({path:?}, {text:?}),").expect("writing to a string cannot fail");
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    fs::write(out.join("template.rs"), table + "]")
}

fn collect(folder: &Path, prefix: &str, files: &mut Vec<(String, String)>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        // The template spells its own dot files `dot_…`, so a real one is an editor's or a tool's litter.
        if name.starts_with('.') || name == "__pycache__" {
            continue;
        }
        if entry.path().is_dir() {
            collect(&entry.path(), &format!("{prefix}{name}/"), files)?;
        } else {
            // Git may check the template out with CRLF.
            files.push((format!("{prefix}{name}"), fs::read_to_string(entry.path())?.replace("\r\n", "\n")));
        }
    }
    Ok(())
}
