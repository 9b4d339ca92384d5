//! Reads tool definitions.

use serde::{Deserialize, Serialize};
use toolsmith::recipe::Design;
use toolsmith::recipe::import::{Imported, Source};

use crate::worker::{Job, JobResult, Workspace};

#[derive(Serialize, Deserialize)]
pub struct Import(#[serde(with = "serde_bytes")] pub Vec<u8>);

impl Job for Import {
    const NAME: &'static str = "import";
    /// The tools as JSON, and the notes. The page reads JSON tools anyway, and a second decoder would add to its download.
    type Output = (String, Vec<String>);

    fn run(self, _: &mut Workspace) -> JobResult<Self::Output> {
        let source = Source::read(&self.0, "")?;
        let Imported { design, notes } = source.import(&source.select(&[])?, &Design::default())?;
        Ok((serde_json::to_string(&design.tools).expect("tools are plain data"), notes))
    }
}
