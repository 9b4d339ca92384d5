//! Takes the place of the real crate when the site is built, and leaves the lookup to the worker.

unsafe extern "Rust" {
    #[link_name = "toolsmith_character_named"]
    pub safe fn character(name: &str) -> Option<char>;
}
