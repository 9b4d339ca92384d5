//! Checking arguments is most of the work on a design, and a keystroke changes those of one tool at most. So each tool's
//! latest result is kept, with what it was made from.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::review::Review;
use super::{Model, arguments};
use crate::recipe::design::{Argument, Step, Tool};

struct CheckedArguments {
    designed: Vec<Argument>,
    model: Arc<Model>,
    /// Of these arguments alone, as if the design had no other tools.
    review: Review,
}

thread_local!(static LATEST: RefCell<BTreeMap<usize, CheckedArguments>> = RefCell::default());

/// Checks the arguments of the design's tool at an index. While they are unchanged, the result is the same `Arc`.
pub fn model_of(index: usize, tool: &Tool, review: &mut Review) -> Arc<Model> {
    let check = |review: &mut Review| arguments::model(Step::Arguments, &tool.arguments, tool.others, 1, review).into();
    if review.is_full() {
        return check(review);
    }
    LATEST.with_borrow_mut(|latest| {
        if !latest.get(&index).is_some_and(|it| it.designed == tool.arguments && it.model.others == tool.others) {
            let mut own = review.branch();
            latest.insert(
                index,
                CheckedArguments { designed: tool.arguments.clone(), model: check(&mut own), review: own },
            );
        }
        let checked = &latest[&index];
        // Where the design passes its limits depends on the tools before this one.
        if review.try_join(&checked.review) { checked.model.clone() } else { check(review) }
    })
}
