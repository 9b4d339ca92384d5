//! Works out an annotation as Pydantic does on Python 3.14: late, and with quotes resolved.

use super::Interpreter;
use super::writer::{Gap, Writer};
use crate::finding::rules::code as rules;
use crate::python::allowed;
use crate::python::problem::{NAME_ERROR, Problem};
use crate::python::source::{Site, mentions, parse_annotation};
use crate::python::values::{Annotation, Class, Family, Frame, Scope, ScopeKind, Value};
use ruff_python_ast::Expr;
use ruff_python_ast::helpers::any_over_expr;

/// Checks the annotations that are evaluated when a class is defined, other than those of a model's fields.
pub fn check_annotations<'a>(interpreter: &mut dyn Interpreter<'a>, class: &'a Class<'a>) -> Vec<Gap<'a>> {
    let record = class.record.get().filter(|_| class.family == Family::Model);
    let others = class.annotations.values().filter(|it| record.is_none_or(|all| !all.fields.contains_key(it.name)));
    let may_fail = |it: &&&'a Annotation<'a>| match class.family == Family::Plain || it.name.starts_with('_') {
        true => it.expression.is_some_and(|it| any_over_expr(it, may_fail_without_names)),
        false => !Writer::shallow(interpreter).is_valid(it, record.is_none()),
    };
    let unsure = |it: &&Annotation<'a>| Gap::Unsure(it.site, format!("The type of `{}` may not be valid.", it.name));
    others.filter(may_fail).map(unsure).collect()
}

/// Python evaluates some annotations with a placeholder for each name, on which every operation succeeds.
fn may_fail_without_names(expression: &Expr) -> bool {
    let operand = match expression {
        Expr::BinOp(operation) => &operation.left,
        Expr::Subscript(subscript) => &subscript.value,
        Expr::Attribute(attribute) => &attribute.value,
        Expr::Call(call) => &call.func,
        Expr::UnaryOp(operation) => return !(operation.op.is_u_sub() && operation.operand.is_number_literal_expr()),
        Expr::Name(_) | Expr::Tuple(_) | Expr::List(_) => return false,
        other => return !other.is_literal_expr(),
    };
    !matches!(**operand, Expr::Name(_) | Expr::Attribute(_) | Expr::Subscript(_) | Expr::Call(_) | Expr::BinOp(_))
}

impl<'a> Writer<'_, 'a> {
    /// Whether an annotation can be evaluated, where an undefined name does no harm.
    fn is_valid(&mut self, annotation: &'a Annotation<'a>, must_be_type: bool) -> bool {
        let Some(expression) = annotation.expression else { return true };
        let kind = self.resolve(annotation.frame, annotation.site, expression);
        let mut kinds = vec![kind];
        while let Some(kind) = kinds.pop().filter(|_| self.store.budget.spend(1)) {
            match kind {
                Value::Str(text) => kinds.push(self.quoted(annotation.frame, text)),
                Value::Generic(it) if it.origin.is_named("typing.Annotated") => kinds.push(it.parts[0]),
                Value::Generic(it) if !it.origin.is_named("typing.Literal") => kinds.extend(it.parts),
                _ => {}
            }
        }
        let is_taken = !must_be_type || kind.is_reported() || allowed::is_type(kind);
        is_taken && self.gaps.iter().all(|gap| matches!(gap, Gap::Undefined(_)))
    }

    /// The type in an annotation, with any quotes around it resolved.
    pub fn annotation(&mut self, annotation: &'a Annotation<'a>) -> Value<'a> {
        let value = match (annotation.value.get(), annotation.expression) {
            (None, Some(expression)) => {
                let value = self.resolve(annotation.frame, self.here, expression);
                if matches!(value, Value::Reported) {
                    self.unsure_placeholder(annotation, expression);
                }
                value
            }
            (value, _) => value.unwrap_or(Value::OBJECT),
        };
        annotation.value.set(Some(value).filter(|it| !matches!(it, Value::Reported)));
        if let Value::Str(text) = value { self.quoted(annotation.frame, text) } else { value }
    }

    /// Python 3.14 puts a placeholder for an undefined name. Pydantic resolves it later only where a type belongs.
    fn unsure_placeholder(&mut self, annotation: &'a Annotation<'a>, expression: &'a Expr) {
        let Some((_, outline)) = annotation.frame.module.code.as_ref().filter(|(_, it)| !it.has_future_annotations)
        else {
            return;
        };
        let Some(Gap::Undefined(failure)) = self.gaps.last() else { return };
        let holds_name = |part: &Expr| {
            let (outer, inner) =
                (annotation.site.with(part).location().1, failure.finding.span.clone().unwrap_or_default());
            outer.start <= inner.start && inner.end <= outer.end
        };
        let is_value = |part: &Expr| match part {
            Expr::Call(call) => call.arguments.iter_source_order().any(|it| holds_name(it.value())),
            Expr::Subscript(it) if mentions(&it.value, &["Annotated"]) => {
                it.slice.as_tuple_expr().is_some_and(|it| it.iter().skip(1).any(holds_name))
            }
            Expr::Subscript(it) if mentions(&it.value, &["Literal"]) => {
                holds_name(&it.slice)
                    && it.slice.as_name_expr().is_some_and(|it| outline.top.names.contains_key(it.id.as_str()))
            }
            _ => false,
        };
        if any_over_expr(expression, &is_value) {
            let message =
                format!("{} Pydantic may then refuse the field, or drop its limits.", failure.finding.message);
            self.gaps.pop();
            self.unsure(message);
        }
    }

    pub fn quoted(&mut self, frame: Frame<'a>, text: &'a str) -> Value<'a> {
        let key = (text.as_ptr().addr(), std::ptr::from_ref(frame.scope).addr());
        if let Some(known) = self.store.quoted_types.borrow().get(&key) {
            return *known;
        }
        let (site, store) = (self.here, self.store);
        let Some(expression) = store.budget.spend(20 + text.len()).then(|| parse_annotation(text)).flatten() else {
            let help = "A description belongs in `Field(description=...)`.";
            let problem = Problem::in_model("The text between these quotes is no type.", help);
            self.gap(Gap::Unreadable(problem.at(site)));
            return Value::Reported;
        };
        let expression = &*store.expressions.alloc(expression);
        // Its offsets count from the quotes, and mean nothing in the file.
        let value = self.resolve(frame, site.pinned(), expression);
        store.quoted_types.borrow_mut().extend((!value.is_reported()).then_some((key, value)));
        value
    }

    pub fn resolve(&mut self, frame: Frame<'a>, site: Site<'a>, expression: &'a Expr) -> Value<'a> {
        let names = self.store.scope(ScopeKind::Plain, None);
        self.classes.iter().for_each(|class| names.define(class.name, Value::Class(class), class.site));
        let rebuilt = self.classes.iter().filter_map(|class| class.record.get()?.rebuilt_in.get());
        // While a class is being defined, Pydantic also sees the bodies of the classes around it.
        let around = frame.scope.chain().filter(|it| !self.is_deep && matches!(it.kind, ScopeKind::Class));
        let scopes = [names].into_iter().chain(around).chain(rebuilt.flat_map(Scope::chain)).collect();
        self.interpreter.annotation(expression, (frame, site), scopes).unwrap_or_else(|failure| {
            // In a circle of imports, a name may not exist until the other module has loaded.
            let is_early = failure.finding.rule == rules::CIRCULAR_IMPORT.id;
            let gap = match failure.error {
                _ if is_early => Gap::Invalid(failure),
                error if error.is_named(NAME_ERROR) => Gap::Undefined(failure),
                _ => Gap::Unreadable(failure),
            };
            self.is_whole &= matches!(gap, Gap::Unreadable(_));
            self.gap(gap);
            Value::Reported
        })
    }
}
