//! MiniJinja, with the embedded template and the few filters that it uses. The built-in ones would swell the page.

use std::sync::LazyLock;

use minijinja::syntax::SyntaxConfig;
use minijinja::{Environment, UndefinedBehavior, Value};

use super::escape;
use crate::platform::text::toml_string;
use crate::yaml;

/// Each file's path below `template/`, and its text.
pub static TEMPLATE: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/template.rs"));

type TextFilter = fn(&str) -> String;

const TEXT_FILTERS: [(&str, TextFilter); 7] = [
    ("toml", toml_string),
    ("yaml", yaml::write),
    ("docstring", escape::docstring),
    ("md", escape::markdown),
    ("rst", escape::restructured),
    ("underline", escape::underline),
    ("sh", escape::shell),
];

static ENVIRONMENT: LazyLock<Environment> = LazyLock::new(|| {
    let syntax = SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).keep_trailing_newline(true).build();
    let mut environment = Environment::empty();
    environment.set_syntax(syntax.expect("the delimiters are the default ones"));
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_loader(|wanted| Ok(TEMPLATE.iter().find(|(name, _)| *name == wanted).map(|&(_, text)| text)));
    for (name, filter) in TEXT_FILTERS {
        environment.add_filter(name, move |text: &str| filter(text));
    }
    environment.add_filter("replace", |text: &str, old: &str, new: &str| text.replace(old, new));
    environment
});

pub fn render(name: &str, context: &Value) -> String {
    let rendered = ENVIRONMENT.get_template(name).and_then(|template| template.render(context));
    // The templates are ours, and an author's text only ever passes through them as data.
    rendered.unwrap_or_else(|error| panic!("the template {name} is wrong: {error}"))
}
