//! Two archives to try Check on. The broken one is the good one with some mistakes.

use serde::{Deserialize, Serialize};
use toolsmith::files::Files;
use toolsmith::platform::limits;
use toolsmith::{check, package};

use super::{Checked, Download};
use crate::worker::{Job, JobResult, Workspace};

const FILES: [(&str, &str); 4] = [
    ("pyproject.toml", include_str!("../../../sample/pyproject.toml")),
    ("tide_height/__init__.py", include_str!("../../../sample/tide_height/__init__.py")),
    ("tide_height/curve.py", include_str!("../../../sample/tide_height/curve.py")),
    ("tide_height/tools.py", include_str!("../../../sample/tide_height/tools.py")),
];

const MISTAKES: [(&str, &str); 6] = [
    ("\">=0.27\"", "\"0.27\""),
    ("display-name", "displayName"),
    ("timeout = 10", "timeout = 600"),
    ("from .curve", "from tide_height.curve"),
    ("arguments.hours", "arguments.hour"),
    ("description=\"The height at low tide, in meters.\"", ""),
];

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Sample {
    Good,
    Broken,
}

impl Sample {
    pub const PACKAGE: &str = "tide_height";

    pub fn files(self) -> Files {
        let mistakes = if self == Self::Good { &[] } else { MISTAKES.as_slice() };
        let with_mistakes =
            |text: &str| mistakes.iter().fold(text.to_owned(), |text, (right, wrong)| text.replace(right, wrong));
        FILES.iter().map(|(path, text)| (*path, with_mistakes(text))).collect()
    }
}

impl Job for Sample {
    const NAME: &str = "sample";
    type Output = Download;

    fn run(self, _: &mut Workspace) -> JobResult<Download> {
        let name = if self == Self::Good { "good-sample.zip" } else { "broken-sample.zip" };
        Ok(Download { name: name.into(), bytes: package::pack(&self.files(), Some(Self::PACKAGE)) })
    }
}

/// The page's first request, which loads the worker and gives the page a report to rehearse with.
#[derive(Serialize, Deserialize)]
pub struct CheckSample;

impl Job for CheckSample {
    const NAME: &str = "check-sample";
    type Output = Checked;

    fn run(self, workspace: &mut Workspace) -> JobResult<Checked> {
        let mut report = check::files(&Sample::Good.files(), &workspace.options()).report;
        // A long list has the browser optimize the code that receives it.
        report.files = report.files.iter().cycle().take(limits::FILE_COUNT).cloned().collect();
        Ok(Checked::new(report, true, workspace))
    }
}
