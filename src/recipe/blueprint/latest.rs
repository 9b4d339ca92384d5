//! Checking arguments is most of the work on a design, and a keystroke changes those of one tool at most. So each tool's
//! latest result is kept, with all that it was made from.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::review::Review;
use super::{Model, arguments};
use crate::recipe::design::{Argument, Step, Tool};

struct CheckedArguments {
    arguments: Vec<Argument>,
    before: Review,
    model: Arc<Model>,
    after: Review,
}

thread_local!(static LATEST: RefCell<BTreeMap<usize, CheckedArguments>> = RefCell::default());

/// Checks the arguments of the design's tool at an index.
pub fn arguments(index: usize, tool: &Tool, review: &mut Review) -> Arc<Model> {
    let before = review.branch();
    let is_current = |checked: &CheckedArguments| {
        checked.arguments == tool.arguments && checked.model.others == tool.others && checked.before == before
    };
    let checked = LATEST.with_borrow_mut(|latest| latest.remove(&index)).filter(is_current).unwrap_or_else(|| {
        let mut after = before.clone();
        let model = arguments::model(Step::Arguments, &tool.arguments, tool.others, 1, &mut after).into();
        CheckedArguments { arguments: tool.arguments.clone(), before, model, after }
    });
    review.join(checked.after.clone());
    let model = checked.model.clone();
    LATEST.with_borrow_mut(|latest| latest.insert(index, checked));
    model
}
