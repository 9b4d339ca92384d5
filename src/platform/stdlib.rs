//! The top-level modules of Python's standard library. `scripts/python_tables.py` writes the list.

/// Whether the platform's Python ships a module of this name, on any operating system.
pub fn is_module(name: &str) -> bool {
    include_str!("stdlib.txt").lines().any(|module| module == name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn knows_present_modules_and_not_dropped_ones() {
        assert!(is_module("calendar") && is_module("email") && is_module("compression"));
        assert!(!is_module("cgi") && !is_module("requests") && !is_module("os.path"));
    }
}
