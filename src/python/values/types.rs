//! Unions and literals, which Python flattens and deduplicates.

use super::{Store, Value};

impl<'a> Store<'a> {
    pub fn union(&'a self, choices: impl IntoIterator<Item = Value<'a>>) -> Value<'a> {
        match &self.flattened("typing.Union", choices)[..] {
            [only] => *only,
            several => self.generic(Value::Named("typing.Union"), several.to_vec()),
        }
    }

    /// The distinct parts, with those of a nested type of the same origin in its place.
    pub fn flattened(&self, origin: &str, parts: impl IntoIterator<Item = Value<'a>>) -> Vec<Value<'a>> {
        let (mut kept, mut texts) = (Vec::<Value>::new(), rustc_hash::FxHashSet::default());
        for value in parts.into_iter().flat_map(|part| part.parts_of(origin).map_or(vec![part], <[_]>::to_vec)) {
            let is_new = match value {
                Value::Str(text) => texts.insert(text),
                _ => self.budget.spend(kept.len() / 16) && !kept.iter().any(|it| self.is_same_type(*it, value)),
            };
            kept.extend(is_new.then_some(value));
        }
        kept
    }

    fn is_same_type(&self, a: Value<'a>, b: Value<'a>) -> bool {
        match (a, b) {
            (Value::Generic(a), Value::Generic(b)) if a.origin.is_same(b.origin) && a.parts.len() == b.parts.len() => {
                let level = self.budget.descend();
                level.is_some() && a.parts.iter().zip(b.parts).all(|(a, b)| self.is_same_type(*a, *b))
            }
            _ => a.is_same(b),
        }
    }
}
