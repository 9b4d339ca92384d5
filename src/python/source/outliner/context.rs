//! Tells Ruff's checker of compile-time errors where in the file it is.

use ruff_python_ast::PythonVersion;
use ruff_python_parser::semantic_errors::{LazyImportContext, SemanticSyntaxContext, SemanticSyntaxError};
use ruff_text_size::TextRange;

use super::{Kind, Outliner, is_comprehension, is_function};

/// `global` and `nonlocal` are checked in `declare`, so Ruff is told that they are in order.
impl SemanticSyntaxContext for Outliner<'_> {
    fn future_annotations_or_stub(&self) -> bool {
        self.outline.has_future_annotations
    }
    fn lazy_import_context(&self) -> Option<LazyImportContext> {
        None
    }
    fn python_version(&self) -> PythonVersion {
        PythonVersion::PY314
    }
    fn source(&self) -> &str {
        self.text
    }
    fn global(&self, _: &str) -> Option<TextRange> {
        None
    }
    fn has_nonlocal_binding(&self, _: &str) -> bool {
        true
    }
    fn is_bound_parameter(&self, _: &str) -> bool {
        false
    }
    fn in_async_context(&self) -> bool {
        self.host() == Kind::AsyncFunction
    }
    fn in_await_allowed_context(&self) -> bool {
        is_function(self.host()) || self.in_generator_context()
    }
    fn in_yield_allowed_context(&self) -> bool {
        is_function(self.scope.kind)
    }
    fn in_sync_comprehension(&self) -> bool {
        false
    }
    fn in_class_body_comprehension(&self) -> bool {
        is_comprehension(self.scope.kind) && self.host() == Kind::Class
    }
    fn in_module_scope(&self) -> bool {
        self.scope.kind == Kind::Module
    }
    fn in_function_scope(&self) -> bool {
        is_function(self.scope.kind)
    }
    fn in_generator_context(&self) -> bool {
        self.scopes().take_while(|kind| is_comprehension(*kind)).any(|kind| kind == Kind::Generator)
    }
    fn in_notebook(&self) -> bool {
        false
    }
    fn in_loop_context(&self) -> bool {
        self.scope.loops > 0
    }
    fn report_semantic_error(&self, error: SemanticSyntaxError) {
        self.refuse(error.range, error.to_string());
    }
}
