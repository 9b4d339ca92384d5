//! Code that is downloaded on first use. The build moves whatever only a chunk's value can reach into a file of its own.

use std::fmt;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use wasm_split_helpers::SplitLoaderError;

/// Makes a [`Chunk`] of a value, usually a function. Values with the same name are downloaded together. What any
/// set of names shares is one more file, so names are best kept few.
///
/// Use it only in the binaries: what this crate defines would be linked into both.
#[macro_export]
macro_rules! chunk {
    ($name:ident, $type:ty, $value:expr) => {{
        #[wasm_split_helpers::wasm_split($name, fallible)]
        fn value() -> Result<$type, $crate::chunk::NotLoaded> {
            Ok($value)
        }
        $crate::chunk::Chunk(|| Box::pin(value()))
    }};
}

pub type Loading<T> = Pin<Box<dyn Future<Output = Result<T, NotLoaded>>>>;

#[derive(Clone, Copy)]
pub struct Chunk<T>(pub fn() -> Loading<T>);

impl<T> Chunk<T> {
    /// Downloads it only once, and tries again after a failure.
    pub fn load(self) -> Loading<T> {
        self.0()
    }

    /// The value, if it has been downloaded already.
    pub fn get(self) -> Option<T> {
        match self.load().as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(value) => value.ok(),
            Poll::Pending => None,
        }
    }
}

impl<T> PartialEq for Chunk<T> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::fn_addr_eq(self.0, other.0)
    }
}

#[derive(Debug)]
pub struct NotLoaded;

impl From<SplitLoaderError> for NotLoaded {
    fn from(_: SplitLoaderError) -> Self {
        Self
    }
}

impl fmt::Display for NotLoaded {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("Part of Toolsmith could not be loaded. Check your connection, then try again or reload.")
    }
}

impl std::error::Error for NotLoaded {}
