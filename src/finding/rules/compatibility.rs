//! Rules of the compatibility stage.

rules! { Compatibility;
}
