unsafe extern "Rust" {
    #[link_name = "toolsmith_character_named"]
    pub safe fn character(name: &str) -> Option<char>;
}
