//! Rules of the code stage.

rules! { Code;
}
