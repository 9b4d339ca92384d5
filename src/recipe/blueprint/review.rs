//! Collects a design's problems, each with the path of the field that is being checked.

use super::shape::{Shape, Type};
use crate::recipe::derive;
use crate::recipe::design::{MAX_PARTS, Step};
use crate::recipe::problem::{FormField, InvalidInput, Problem};

/// A few digits can ask for a long example, so all of them together are limited to this.
const MAX_EXAMPLE_BYTES: usize = 4_000_000;

fn is_within_limits(parts: usize, example_bytes: usize) -> bool {
    parts <= MAX_PARTS && example_bytes <= MAX_EXAMPLE_BYTES
}

#[derive(Default)]
pub struct Review {
    pub problems: Vec<Problem>,
    /// Counts the arguments and their parts, in all the tools.
    parts: usize,
    /// The size of their examples.
    example_bytes: usize,
    is_full: bool,
    /// The path of the part that is being checked.
    path: Vec<Step>,
}

impl Review {
    /// An empty review of the part that is being checked.
    pub fn branch(&self) -> Self {
        Self { path: self.path.clone(), ..Self::default() }
    }

    /// Adds a branch's problems and size, unless the design would then be too large.
    pub fn try_join(&mut self, branch: &Self) -> bool {
        let (parts, example_bytes) = (self.parts + branch.parts, self.example_bytes + branch.example_bytes);
        let fits = is_within_limits(parts, example_bytes);
        if fits {
            (self.parts, self.example_bytes) = (parts, example_bytes);
            self.problems.extend_from_slice(&branch.problems);
        }
        fits
    }

    pub fn is_full(&self) -> bool {
        self.is_full
    }

    /// `None` stands for the row itself.
    fn path_to(&self, field: impl Into<Option<Step>>) -> FormField {
        FormField::Design([&self.path, field.into().as_slice()].concat().into())
    }

    pub fn reject(&mut self, field: impl Into<Option<Step>>, invalid: InvalidInput) {
        self.problems.push(invalid.at(self.path_to(field)));
    }

    pub fn error(&mut self, field: Step, message: &str) {
        self.reject(field, InvalidInput::new(message));
    }

    pub fn note(&mut self, field: impl Into<Option<Step>>, message: &str) {
        self.problems.push(Problem::note(self.path_to(field), message));
    }

    pub fn accept<T>(&mut self, field: Step, checked: Result<T, InvalidInput>) -> Option<T> {
        checked.map_err(|invalid| self.reject(field, invalid)).ok()
    }

    /// The text if it is right, else its correction, else the fallback.
    pub fn accept_or(&mut self, field: Step, checked: Result<String, InvalidInput>, fallback: &str) -> String {
        checked.unwrap_or_else(|invalid| {
            let text = invalid.correction.as_deref().unwrap_or(fallback).into();
            self.reject(field, invalid);
            text
        })
    }

    /// The name if it is free, else one that is.
    pub fn unique(&mut self, field: Step, name: String, is_taken: &dyn Fn(&str) -> bool) -> String {
        if !is_taken(&name) {
            return name;
        }
        let free = derive::numbered(&name, "_", is_taken);
        self.reject(field, InvalidInput::new("This name is used above.").with_correction(free.clone()));
        free
    }

    /// Counts one more part. The first one over the limit gets an error, and no later one is read.
    pub fn has_room_for_part(&mut self) -> bool {
        self.parts += 1;
        if !self.is_full && !is_within_limits(self.parts, self.example_bytes) {
            self.is_full = true;
            let limits = format!("{MAX_PARTS} arguments and parts of arguments, whose examples take up to 4 MB");
            self.error(Step::Kind, &format!("The design is too large from here on. It can have {limits}."));
        }
        !self.is_full
    }

    pub fn count_example(&mut self, of: &Type) {
        self.example_bytes += match (&of.example, &of.shape) {
            (Some(example), _) => example.to_string().len(),
            // The failed attempts to match the pattern count too.
            (None, Shape::Text { lengths, pattern: Some(_), .. }) => lengths.minimum().min(10_000) * 10,
            (None, _) => 0,
        };
    }

    pub fn within<T>(&mut self, field: Step, read: impl FnOnce(&mut Self) -> T) -> T {
        self.path.push(field);
        let result = read(self);
        self.path.pop();
        result
    }

    /// Reads the rows of a list, up to its limit.
    pub fn each<T>(&mut self, field: Step, rows: &[T], limit: usize, read: &mut dyn FnMut(&T, &mut Self)) {
        if rows.len() > limit {
            self.error(field, &format!("There can be at most {limit} {field}, and there are {}.", rows.len()));
        }
        for (index, row) in rows.iter().take(limit).enumerate() {
            self.within(field, |review| review.within(Step::Row(index), |review| read(row, review)));
        }
    }
}
