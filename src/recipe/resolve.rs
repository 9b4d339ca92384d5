//! Turns a recipe into final values, and says what is wrong with each field.

use std::sync::Arc;

use super::blueprint::Blueprint;
use super::problem::{FormField, InvalidInput, Problem};
use super::questions::{Key, Kind, QUESTIONS, Starter};
use super::text::{is_blank, tidy};
use super::{Design, Recipe, answers, derive, design};
use crate::platform::names;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    /// What the field shows: the text as typed, else what it would be after a reset.
    pub text: String,
    /// Whether the author set it.
    pub is_set: bool,
    /// What goes into the project. It is always usable: a wrong answer gets a fallback, so that a preview can be drawn.
    pub value: String,
    /// What it would be after a reset. Empty if nothing can be derived.
    pub default: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Resolved {
    answers: Vec<Answer>,
    /// The design in use: the author's, or the starter's.
    pub design: Arc<Design>,
    pub(crate) blueprint: Arc<Blueprint>,
    /// Those of the questions in their order, then those of the design.
    pub problems: Vec<Problem>,
}

impl Recipe {
    pub fn resolve(&self) -> Resolved {
        let mut resolved = Resolved::default();
        for question in &QUESTIONS {
            resolved.answer_next(question.key, self.get(question.key));
        }
        resolved.design = match &self.design {
            Some(design) if resolved.starter() == Starter::Custom => design.clone(),
            _ => design::preset(resolved.starter(), &resolved).into(),
        };
        let (blueprint, problems) =
            Blueprint::new(&resolved.design, resolved.value(Key::ExtensionSlug), resolved.value(Key::Description));
        resolved.blueprint = blueprint.into();
        // A starter's design is made from the answers, whose problems are listed already.
        if resolved.starter() == Starter::Custom {
            resolved.problems.extend(problems);
        }
        resolved
    }
}

impl Resolved {
    pub fn answer(&self, key: Key) -> &Answer {
        &self.answers[key as usize]
    }

    pub fn value(&self, key: Key) -> &str {
        &self.answer(key).value
    }

    /// How the manifest names the design's tool at an index.
    pub fn entry_point(&self, tool: usize) -> Option<String> {
        Some(format!("{}.tools:{}", self.value(Key::PackageName), self.blueprint.tools.get(tool)?.class))
    }

    pub fn starter(&self) -> Starter {
        let chosen = self.value(Key::Starter);
        Starter::ALL.into_iter().find(|starter| starter.value() == chosen).expect("the value is one of the choices")
    }

    /// The starter whose tool the design still has, and that tool's index. Its name and description may have changed,
    /// and other tools may have joined it, but it takes the same arguments and does the same work.
    pub fn starter_tool(&self) -> Option<(Starter, usize)> {
        let index = self.design.tools.iter().position(|tool| tool.inherits_description)?;
        let tool = self.blueprint.tools.get(index)?;
        let is_its_tool = |starter: &Starter| {
            let (original, _) = Blueprint::new(&design::preset(*starter, self), "", "");
            original.tools.iter().any(|it| it.arguments == tool.arguments && it.implementation == tool.implementation)
        };
        Some(([Starter::WebApi, Starter::PureFunction].into_iter().find(is_its_tool)?, index))
    }

    /// Whether the form shows this question.
    pub fn asks(&self, key: Key) -> bool {
        !key.is_for_starter_tool() || self.starter() != Starter::Custom
    }

    /// Whether a tool has the project's description as its own.
    pub fn llm_reads_description(&self) -> bool {
        self.design.tools.iter().any(|tool| tool.inherits_description && is_blank(&tool.description))
    }

    pub fn problems_at(&self, key: Key) -> impl Iterator<Item = &Problem> {
        self.problems.iter().filter(move |problem| problem.field == FormField::Question(key))
    }

    /// The problems that must be fixed before the project is handed over.
    pub fn errors(&self) -> impl Iterator<Item = &Problem> {
        self.problems.iter().filter(|problem| problem.is_error())
    }

    pub fn is_ready(&self) -> bool {
        self.errors().next().is_none()
    }

    /// The smallest recipe that gives this project, however its answers were typed.
    pub fn recipe(&self) -> Recipe {
        let keys = QUESTIONS.iter().map(|question| question.key);
        let changed = keys.filter(|&key| self.value(key) != self.answer(key).default);
        Recipe {
            answers: changed.map(|key| (key, self.value(key).into())).collect(),
            design: (self.starter() == Starter::Custom).then(|| self.design.clone()),
        }
    }

    fn answer_next(&mut self, key: Key, typed: Option<&str>) {
        let default = self.default_for(key);
        let fallback = default.as_deref().unwrap_or(key.question().default);
        let checked = match (typed, &default) {
            (Some(text), _) => answers::check(key, &tidy(text)),
            (None, Some(default)) => Ok(default.clone()),
            // The name's own problem says enough.
            (None, None) if !self.is_ready() => Ok(fallback.into()),
            (None, None) => Err(InvalidInput::new("No slug follows from this name. Type one, in the letters a to z.")),
        };
        let (value, problem) = match checked {
            Ok(value) => {
                let note = self.note(key, &value).map(|message| Problem::note(FormField::Question(key), message));
                (value, note)
            }
            Err(mut invalid) => {
                if invalid.correction.is_none() && !has_placeholder(key) {
                    invalid.correction.clone_from(&default);
                }
                (
                    invalid.correction.clone().unwrap_or_else(|| fallback.into()),
                    Some(invalid.at(FormField::Question(key))),
                )
            }
        };
        self.problems.extend(problem.filter(|_| self.asks(key)));
        let default = default.unwrap_or_default();
        self.answers.push(Answer { text: typed.unwrap_or(&default).into(), is_set: typed.is_some(), value, default });
    }

    fn default_for(&self, key: Key) -> Option<String> {
        let Some(leader) = key.question().follows else { return Some(key.question().default.into()) };
        let Answer { value, default, .. } = self.answer(leader);
        match key {
            Key::ExtensionSlug => derive::slug(value),
            Key::PackageName => derive::package(value),
            Key::RepositoryName => Some(format!("smarter-extension-{value}")),
            // The suffix that keeps a package clear of Python's modules would mean nothing to an LLM.
            Key::ToolName if value == default => derive::tool_name(self.value(Key::ExtensionSlug)),
            Key::ToolClass => derive::class(value),
            Key::PublisherId => Some(value.to_ascii_lowercase().replace('_', "-")),
            _ => Some(value.clone()),
        }
    }

    fn note(&self, key: Key, value: &str) -> Option<String> {
        match key {
            Key::ExtensionSlug if names::LISTED_SLUGS.contains(&value) => {
                Some(format!("The registry already lists {value}. Choose another slug if you mean to publish there."))
            }
            Key::ToolName => truncated_name_note(self.value(Key::ExtensionSlug), value),
            Key::ExtensionName => None,
            _ if has_placeholder(key) && value == key.question().default => {
                Some("This is a placeholder, and would be published as it is.".into())
            }
            _ => None,
        }
    }
}

fn has_placeholder(key: Key) -> bool {
    matches!(key.question().kind, Kind::Text | Kind::Email)
}

pub(super) fn truncated_name_note(slug: &str, tool: &str) -> Option<String> {
    let seen = names::function_name(slug, tool);
    (seen != names::qualified_name(slug, tool))
        .then(|| format!("The LLM will see this shortened to {seen}. A shorter slug or tool name keeps it whole."))
}
