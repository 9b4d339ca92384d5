//! A cursor over text, for the small grammars of Python packaging.

#[derive(Clone, Copy)]
pub(super) struct Scanner<'a> {
    text: &'a str,
    position: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, position: 0 }
    }

    pub fn position(&self) -> usize {
        self.position
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.position..]
    }

    pub fn since(&self, start: usize) -> &'a str {
        &self.text[start..self.position]
    }

    pub fn is_done(&self) -> bool {
        self.rest().is_empty()
    }

    /// Takes this ASCII text, in either case, if it comes next.
    pub fn eat(&mut self, wanted: &str) -> bool {
        let found = self.rest().get(..wanted.len()).is_some_and(|next| next.eq_ignore_ascii_case(wanted));
        if found {
            self.position += wanted.len();
        }
        found
    }

    pub fn eat_any(&mut self, choices: &[&'static str]) -> Option<&'static str> {
        choices.iter().copied().find(|choice| self.eat(choice))
    }

    pub fn take_while(&mut self, wanted: fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|character| !wanted(character)).unwrap_or(rest.len());
        self.position += length;
        &rest[..length]
    }

    /// Takes spaces and tabs, and says whether there were any.
    pub fn skip_blanks(&mut self) -> bool {
        !self.take_while(|character| matches!(character, ' ' | '\t')).is_empty()
    }

    /// Runs `read`, and takes nothing if it fails.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut trial = *self;
        let value = read(&mut trial)?;
        *self = trial;
        Some(value)
    }
}
