//! The table of rules, which is too long for the page's own download.

use serde::{Deserialize, Serialize};
use toolsmith::finding::{Explanation, Rule, rules};

use crate::worker::{Job, JobResult, Workspace};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ListRules;

impl Job for ListRules {
    const NAME: &str = "list-rules";
    type Output = Vec<Explanation>;

    fn run(self, _: &mut Workspace) -> JobResult<Self::Output> {
        Ok(rules::all().map(Rule::explain).collect())
    }
}
