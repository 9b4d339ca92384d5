//! Advice on the tool definitions that the LLM is offered.

use crate::support;

use toolsmith::check::{self, Options, Verdict};

/// The messages of a rule, for a project with a tool for each docstring, which all take these arguments.
fn messages(rule: &str, docstrings: &[&str], model: &str) -> Vec<String> {
    let mut code = format!(
        "from typing import *\nfrom pydantic import *\nfrom smarter.apps.llmtool.extension import SmarterExtensionTool\n\
         class Point(BaseModel):\n    xy: tuple[int, int]\nclass Args(BaseModel):\n    {model}\n"
    );
    let mut entries = Vec::new();
    for (n, docstring) in docstrings.iter().enumerate() {
        code += &format!(
            "class T{n}(SmarterExtensionTool):\n    '{docstring}'\n    name = 't{n}'\n    arguments_model = Args\n    \
             def call(self, arguments, context):\n        return 1\n"
        );
        entries.push(format!("\"demo.tools:T{n}\""));
    }
    let manifest = support::MANIFEST.replace("\"demo.tools:Hello\"", &entries.join(", "));
    let files = support::project_with([("demo/tools.py", code.as_str()), ("pyproject.toml", &manifest)]);
    let report = check::project(&files, &Options::default());
    assert_eq!(report.verdict, Verdict::Valid, "{model}");
    report.findings.into_iter().filter(|finding| finding.rule.as_str() == rule).map(|finding| finding.message).collect()
}

#[test]
fn the_provider_that_rejects_a_schema_is_named() {
    for (model, words) in [
        (
            "a: list[tuple[int, str]] | None = None",
            "OpenAI rejects the schema of `t0`: an array has no `items`, in `a`",
        ),
        ("a: dict[str, Point]", "an array has no `items`, in `xy`"),
        (r"a: list[Annotated[str, Field(pattern=r'\P{L}')]]", "OpenAI and Vertex AI reject"),
        ("größe: int", "Anthropic and Bedrock reject the schema of `t0`: an argument cannot be named `größe`"),
        (&format!("{}: int", "a".repeat(65)), "Anthropic"),
        ("model_config = ConfigDict(json_schema_extra={'anyOf': [{}]})", "OpenAI and Anthropic reject"),
        ("model_config = ConfigDict(json_schema_extra={'not': {}})", "OpenAI rejects"),
    ] {
        let [message] = &messages("provider-rejects", &["Adds."], model)[..] else { panic!("not one for {model}") };
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn what_only_looks_like_it_is_not_rejected() {
    for model in [
        "a: list\n    b: tuple[int, ...]\n    c: set[str]",
        "enum: Literal['a', 'b']\n    anyOf: int | None = None",
        r"a: str = Field(json_schema_extra={'pattern': r'^c:\\program'})",
        r"a: dict = {'type': 'array', 'pattern': r'\p{L}'}",
    ] {
        assert_eq!(messages("provider-rejects", &["Adds."], model), [""; 0], "{model}");
    }
}

#[test]
fn openai_takes_128_tools() {
    assert_eq!(messages("provider-rejects", &["Adds."; 128], "pass").len(), 0);
    assert_eq!(messages("provider-rejects", &["Adds."; 130], "pass").len(), 1);
}

#[test]
fn the_recorded_cases_are_found() {
    let is_ours =
        |case: &serde_json::Value| case["fails"] == "provider" && case["id"] != "provider-not-json-inf-default";
    for case in support::cases("later.jsonl").into_iter().filter(is_ours) {
        let report = support::check_zip(&support::archive_of(&case)).report;
        assert!(support::rules(&report).contains(&"provider-rejects"), "{}: {:#?}", case["id"], report.findings);
    }
}

#[test]
fn a_description_should_say_something_of_its_own() {
    let placeholders =
        ["TODO", "TODO: write this", "...", "My tool.", "Lorem ipsum dolor", "Describe what this tool does."];
    assert_eq!(messages("description-placeholder", &placeholders, "pass").len(), placeholders.len());
    let real = ["Adds to the TODO list.", "TODO list search.", "Tests a regex.", "Describes an image.", "天气"];
    assert_eq!(messages("description-placeholder", &real, "pass"), [""; 0]);
    let repeated = messages("description-repeated", &["Adds.", "Subtracts.", "adds"], "pass");
    assert_eq!(repeated, ["`t2` has the same description as `t0`."]);
}
