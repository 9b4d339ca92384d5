//! `--run`: loads a release in a child Python.

mod process;
mod python;

use std::io;
use std::path::{Component, Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use tempfile::TempDir;
use toolsmith::check::confirm::{self, Ending, Run, Runner};
use toolsmith::check::{CheckedProject, Options, Report};
use toolsmith::finding::words::count;
use toolsmith::generate::GeneratedProject;
use toolsmith::recipe::Recipe;

use crate::input::read;
use crate::output::{CommandError, write_new};
use python::Python;

macro_rules! driver {
    ($($name:literal),*) => {
        [$((concat!("toolsmith_load/", $name), include_str!(concat!("../../../check/confirm/toolsmith_load/", $name)))),*]
    };
}

const DRIVER: [(&str, &str); 8] = driver!(
    "__init__.py",
    "causes.py",
    "gaps.py",
    "installed.py",
    "libraries.py",
    "loading.py",
    "machine.py",
    "project.py"
);

/// Python may need these to start and to find its libraries. `child.py` removes them before the project runs.
const STARTUP_VARIABLES: [&str; 6] =
    ["APPDATA", "DYLD_LIBRARY_PATH", "HOME", "LD_LIBRARY_PATH", "PYTHONUSERBASE", "SYSTEMROOT"];

#[derive(clap::Args)]
pub struct Running {
    /// Settle the verdict by loading the code in Python. This runs the code without a sandbox: use it only on code that
    /// you trust
    #[arg(long)]
    run: bool,
    /// The Python for --run, with the platform's libraries [default: the platform's version, from PATH]
    #[arg(long, value_name = "EXE", requires = "run")]
    python: Option<PathBuf>,
    /// How long --run waits for the code to load
    #[arg(long, value_name = "SECONDS", default_value = "60", requires = "run")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    time_limit: u16,
}

impl Running {
    pub fn is_called_for(&self, report: &Report) -> bool {
        self.run && confirm::can_help(report)
    }

    /// Runs what was checked, if that was asked for and can help, and brings the result into its report.
    pub fn confirm(&self, checked: &mut CheckedProject, options: &Options) -> Result<Option<Run>, CommandError> {
        if !self.is_called_for(&checked.report) {
            return Ok(None);
        }
        let (python, ending) = match python::find(self.python.as_deref(), options.platform)? {
            Some(python) if python.matches(options.platform) => {
                let ending = self.load(&python, checked, options)?;
                (python.executable, ending)
            }
            Some(python) => (python.executable, Ending::WrongPython(Some(python.version))),
            None => (PathBuf::new(), Ending::WrongPython(None)),
        };
        let runner = Runner::Python(python.to_string_lossy().into());
        let run = Run::new(&checked.report, &checked.files, options.platform, runner, ending);
        confirm::apply(&mut checked.report, &checked.files, &checked.leaks, &Options { run: Some(&run), ..*options });
        Ok(Some(run))
    }

    fn load(&self, python: &Python, checked: &CheckedProject, options: &Options) -> Result<Ending, CommandError> {
        let temporary =
            TempDir::with_prefix("toolsmith-").map_err(|error| CommandError::at(&env::temp_dir(), error))?;
        let folder = &real_path(temporary.path()).map_err(|error| CommandError::at(temporary.path(), error))?;
        write_driver(&folder.join("driver"))?;
        write_new(
            &folder.join("job.json"),
            confirm::job(&checked.report, &checked.files, options.platform).as_bytes(),
        )?;
        for (path, contents) in confirm::loaded_files(&checked.report, &checked.files) {
            // Windows reads more into a name than Linux does, and its disks and macOS's ignore case.
            let is_plain = Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
            if !is_plain || write_new(&folder.join("project").join(path), contents).is_err() {
                return Ok(Ending::Broke(format!("`{path}` could not be written in `{}`.", folder.display())));
            }
        }
        let elsewhere = folder.join("work");
        fs::create_dir(&elsewhere).map_err(|error| CommandError::at(&elsewhere, error))?;

        let mut command = Command::new(&python.executable);
        command.args(["-B", "-P", "-X", "utf8"]).arg(folder.join("driver").join("child.py"));
        command.current_dir(elsewhere).env_clear();
        command.envs(STARTUP_VARIABLES.into_iter().filter_map(|name| Some((name, env::var_os(name)?))));
        let status = process::run(command, None, Duration::from_secs(self.time_limit.into()));
        let answer = read(&folder.join("answer.json")).ok().and_then(|bytes| String::from_utf8(bytes).ok());
        Ok(match (status.map_err(|error| CommandError::at(&python.executable, error))?, answer) {
            (Some(_), Some(answer)) if !answer.is_empty() => Ending::Answered(answer),
            (Some(status), _) => Ending::Broke(format!("Python stopped before it had an answer ({status}).")),
            (None, _) => {
                let limit = count(self.time_limit.into(), "second");
                Ending::Broke(format!(
                    "The code was still loading after {limit}, and was stopped. `--time-limit` allows more."
                ))
            }
        })
    }
}

fn write_driver(folder: &Path) -> Result<(), CommandError> {
    for (path, text) in DRIVER.into_iter().chain([("child.py", include_str!("child.py"))]) {
        write_new(&folder.join(path), text.as_bytes())?;
    }
    let generated = GeneratedProject::new(&Recipe::default().resolve()).files();
    generated.under("standin").try_for_each(|(path, file)| write_new(&folder.join(path), &file.contents))
}

/// The stand-in follows links, as in macOS's temporary folder, and the driver must know the same paths.
fn real_path(path: &Path) -> io::Result<PathBuf> {
    let real = path.canonicalize()?;
    // Python reads no `..` or `/` in a path with Windows' verbatim prefix.
    Ok(real.to_str().and_then(|text| text.strip_prefix(r"\\?\")).map_or_else(|| real.clone(), PathBuf::from))
}
