use std::vec::IntoIter;

unsafe extern "Rust" {
    #[link_name = "toolsmith_normalize"]
    safe fn normalize(text: &str, form: &str) -> Vec<char>;
}

pub trait UnicodeNormalization {
    fn nfc(&self) -> IntoIter<char>;
    fn nfkc(&self) -> IntoIter<char>;
}

impl UnicodeNormalization for str {
    fn nfc(&self) -> IntoIter<char> {
        normalize(self, "NFC").into_iter()
    }

    fn nfkc(&self) -> IntoIter<char> {
        normalize(self, "NFKC").into_iter()
    }
}
