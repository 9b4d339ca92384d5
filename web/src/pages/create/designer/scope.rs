//! One part of the design, with its problems.

use toolsmith::recipe::design::{DesignEdit, DesignPath, Step};
use toolsmith::recipe::{Design, Problem};
use yew::prelude::*;

use super::field::Field;
use crate::pages::create::editor::Editor;
use crate::pages::create::question::problem_message;

#[derive(Clone)]
pub struct Scope<'a> {
    pub editor: &'a Editor,
    pub path: DesignPath,
    /// Those at or below the path.
    problems: Vec<(&'a DesignPath, &'a Problem)>,
}

impl<'a> Scope<'a> {
    pub fn root(editor: &'a Editor) -> Self {
        let problems = editor.resolved().problems.iter().filter_map(|problem| Some((problem.design_path()?, problem)));
        Self { editor, path: DesignPath::default(), problems: problems.collect() }
    }

    pub fn design(&self) -> &'a Design {
        self.editor.design()
    }

    pub fn child(&self, step: Step) -> Self {
        let path = self.path.join(step);
        let problems = self.problems.iter().copied().filter(|(at, _)| at.is_within(&path)).collect();
        Self { editor: self.editor, path, problems }
    }

    /// A part that is elsewhere in the design.
    pub fn at(&self, steps: &[Step]) -> Self {
        steps.iter().fold(Self::root(self.editor), |scope, &step| scope.child(step))
    }

    /// Divides the problems into those within these fields, and the rest.
    pub fn split(&self, fields: &[Step]) -> (Self, Self) {
        let depth = self.path.steps().len();
        let is_within = |(at, _): &(&DesignPath, _)| at.steps().get(depth).is_some_and(|step| fields.contains(step));
        let (within, rest) = self.problems.iter().copied().partition(is_within);
        let with = |problems| Self { editor: self.editor, path: self.path.clone(), problems };
        (with(within), with(rest))
    }

    pub fn field(&self, step: Step, label: &'a str) -> Field<'a> {
        Field::new(self.child(step), label)
    }

    /// A handler that makes an edit at this path.
    pub fn on_edit<E>(&self, edit: impl Fn(DesignPath, E) -> DesignEdit + 'static) -> Callback<E> {
        let path = self.path.clone();
        self.editor.on(move |editor, event| editor.edit(edit(path.clone(), event)))
    }

    pub fn has_problems(&self) -> bool {
        !self.problems.is_empty()
    }

    pub fn errors(&self) -> usize {
        self.problems.iter().filter(|(_, problem)| problem.is_error()).count()
    }

    /// The messages for this part and its own fields, since one field is too narrow for a message.
    pub fn messages(&self) -> Html {
        let own = self.problems.iter().filter(|(at, _)| shown_at(at) == self.path.steps());
        own.map(|(at, problem)| self.message(at, problem)).collect()
    }

    fn message(&self, at: &DesignPath, problem: &Problem) -> Html {
        let path = at.clone();
        let oncorrect = self.editor.on(move |editor, text| {
            editor.edit(DesignEdit::SetText(path.clone(), text));
            editor.focus(format!("[name='{path}']"));
        });
        problem_message(problem, oncorrect)
    }
}

fn shown_at(problem: &DesignPath) -> &[Step] {
    match problem.steps() {
        whole @ ([_] | [.., Step::Row(_)] | []) => whole,
        [owner @ .., _] => owner,
    }
}
