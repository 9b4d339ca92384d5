//! Checks the tools.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::request::{self, RequestSpec};
use super::review::Review;
use super::{ApiSpec, Model, SettingSpec, function, latest};
use crate::recipe::design::{self, Function, MAX_TOOLS, Method, Step, Work};
use crate::recipe::resolve::truncated_name_note;
use crate::recipe::text::{is_blank, tidy};
use crate::recipe::{answers, derive};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ToolSpec {
    pub name: String,
    pub class: String,
    pub description: String,
    pub cache_ttl: u32,
    pub arguments: Arc<Model>,
    pub implementation: Implementation,
}

/// What a tool's `call` does.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Implementation {
    /// The author has yet to write it.
    #[default]
    Unwritten,
    Request(Box<RequestSpec>),
    Function(Function),
}

impl ToolSpec {
    pub fn request(&self) -> Option<&RequestSpec> {
        if let Implementation::Request(request) = &self.implementation { Some(request) } else { None }
    }
}

/// The parts of the project that a tool depends on.
#[derive(Clone, Copy)]
pub struct ToolContext<'a> {
    pub slug: &'a str,
    pub description: &'a str,
    pub apis: &'a [ApiSpec],
    pub settings: &'a [SettingSpec],
    pub modules: &'a [String],
}

pub fn tools(designed: &[design::Tool], context: ToolContext, review: &mut Review) -> Vec<ToolSpec> {
    if designed.is_empty() {
        review.error(Step::Tools, "An extension needs at least one tool.");
        return vec![ToolSpec { name: "tool".into(), class: "Tool".into(), ..ToolSpec::default() }];
    }
    let typed_classes: Vec<String> = designed.iter().take(MAX_TOOLS).map(|tool| tidy(&tool.class)).collect();
    let (mut names, mut classes) = (BTreeSet::new(), BTreeSet::new());
    let mut tools = Vec::new();
    review.each(Step::Tools, designed, MAX_TOOLS, &mut |tool, review| {
        let name = review.accept_or(Step::Name, answers::tool_name(&tidy(&tool.name)), "tool");
        let name = review.unique(Step::Name, name, &|name| names.contains(name));
        if let Some(note) = truncated_name_note(context.slug, &name) {
            review.note(Step::Name, &note);
        }
        let derived = derive::class(&name).unwrap_or_default();
        let class = if is_blank(&tool.class) {
            derive::numbered(&derived, "", &|class| classes.contains(class) || typed_classes.iter().any(|c| c == class))
        } else {
            let class = review.accept_or(Step::Class, answers::class(&tidy(&tool.class)), &derived);
            review.unique(Step::Class, class, &|class| classes.contains(class))
        };
        names.insert(name.clone());
        classes.insert(class.clone());

        let inherits = tool.inherits_description && is_blank(&tool.description);
        let description = if inherits { context.description } else { &tool.description };
        let description = review.accept_or(Step::Description, answers::description(&tidy(description)), &name);
        let cache_ttl = cache_ttl(tool, review);
        let arguments = latest::model_of(tools.len(), tool, review);
        let implementation = match tool.work {
            Work::Compute | Work::Handwritten => Implementation::Unwritten,
            Work::Api => Implementation::Request(request::request(tool, &arguments, context, review).into()),
            Work::Function => Implementation::Function(function::function(&tool.function, context.modules, review)),
        };
        tools.push(ToolSpec { name, class, description, cache_ttl, arguments, implementation });
    });
    tools
}

fn cache_ttl(tool: &design::Tool, review: &mut Review) -> u32 {
    if is_blank(&tool.cache_ttl) {
        return 0;
    }
    let seconds = review.accept_or(Step::CacheTtl, answers::cache_seconds(&tidy(&tool.cache_ttl)), "0");
    if seconds != "0" && tool.work == Work::Api && tool.request.method != Method::Get {
        review.note(Step::CacheTtl, "While a result is cached, the same request is not sent again, whoever asks.");
    }
    seconds.parse().unwrap_or_default()
}
