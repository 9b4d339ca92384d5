//! Settings that an administrator is asked for and no code reads.

use ruff_python_ast::Expr;
use ruff_python_ast::visitor::{self, Visitor};
use rustc_hash::FxHashSet;

use super::uses::Uses;
use crate::finding::rules::code as rules;
use crate::python::reader::Reader;
use crate::python::source::Site;

/// Strikes out each name that is read as an attribute or written as a string.
struct Unseen<'a>(FxHashSet<&'a str>);

impl<'a> Visitor<'a> for Unseen<'_> {
    fn visit_expr(&mut self, expression: &'a Expr) {
        match expression {
            Expr::Attribute(it)
                if it.attr.starts_with("model_")
                    && it.value.as_attribute_expr().is_some_and(|it| &it.attr == "settings") =>
            {
                self.0.clear()
            }
            Expr::Attribute(it) => _ = self.0.remove(it.attr.as_str()),
            Expr::StringLiteral(it) => _ = self.0.remove(it.value.to_str()),
            _ => {}
        }
        visitor::walk_expr(self, expression);
    }
}

pub fn check_all_used(reader: &mut Reader, uses: &Uses) {
    let settings = &reader.project.manifest.settings;
    let mut unseen =
        Unseen(settings.iter().map(|it| it.name.value.as_str()).filter(|_| !uses.uses_any_setting).collect());
    for (source, _) in reader.own_modules().into_iter().filter_map(|module| module.code.as_ref()) {
        if !unseen.0.is_empty() {
            unseen.visit_body(&source.body);
        }
    }
    for name in settings.iter().map(|it| &it.name).filter(|name| unseen.0.contains(name.value.as_str())) {
        let (message, help) = (
            format!("No code reads the setting `{}`.", name.value),
            format!("Use `context.settings.{}`, or remove the setting.", name.value),
        );
        reader.report(Site::Manifest(&name.span).finding(&rules::SETTING_UNUSED, message, help));
    }
}
