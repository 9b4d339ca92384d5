//! The table of rules, which is too long for the page's own download.

use serde::{Deserialize, Serialize};
use toolsmith::finding::{Example, Rule, Severity, Stage, rules};

use crate::worker::{Job, JobResult, Workspace};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ListRules;

#[derive(Serialize, Deserialize)]
pub struct RuleText {
    pub name: String,
    pub severity: Severity,
    pub stage: Stage,
    pub title: String,
    pub reason: String,
    /// Each file's name and text.
    pub wrong: Vec<(String, String)>,
    pub right: Vec<(String, String)>,
}

impl Job for ListRules {
    const NAME: &str = "list-rules";
    type Output = Vec<RuleText>;

    fn run(self, _: &mut Workspace) -> JobResult<Self::Output> {
        let files = |examples: Vec<Example>| examples.iter().map(|one| (one.file.into(), one.text.into())).collect();
        let text = |rule: &Rule| RuleText {
            name: rule.id.to_string(),
            severity: rule.severity,
            stage: rule.stage,
            title: rule.title.into(),
            reason: rule.reason.into(),
            wrong: files(rule.wrong()),
            right: files(rule.right()),
        };
        Ok(rules::all().map(text).collect())
    }
}
