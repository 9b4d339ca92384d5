//! Rules of the archive stage.

rules! { Archive;
}
