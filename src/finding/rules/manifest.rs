//! Rules of the manifest stage.

rules! { Manifest;
}
