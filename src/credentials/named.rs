//! Credentials that only a name gives away, as in `API_KEY=…`.
//!
//! In a file that exists to hold secrets, any value but a placeholder counts. Elsewhere it has to look like a secret.

use std::ops::Range;

use super::values::{is_keyboard_sequence, is_placeholder, looks_random};
use super::{Credential, ahead, behind, has, is_word_byte, leading, trailing};
use crate::platform::names::is_among;

/// Configuration is small. In a larger file, or a table, `token` is the name of a column.
const LARGEST_FILE: usize = 256 * 1024;
const DATA_SUFFIXES: &str = "csv tsv jsonl ndjson geojson svg po";
const CODE_SUFFIXES: &str = "py pyi ipynb js jsx mjs ts tsx html c cc cpp h go java rs";
const PROSE_SUFFIXES: &str = "md rst";

const LONGEST_NAME: usize = 80;
const LONGEST_VALUE: usize = 1024;
const MOST_NAMES: usize = 500;

/// How a secret's name ends, in lowercase and without `_` or `-`.
const PASSWORD_SUFFIXES: &str = "password passwd passphrase pwd pass";
const SECRET_SUFFIXES: &str = "secret token auth authorization credential credentials apikey secretkey accesskey \
    privatekey authkey appkey accountkey subscriptionkey licensekey signingkey encryptionkey masterkey clientkey \
    consumerkey servicekey";
const HARMLESS_SUFFIXES: &str = "pagetoken nexttoken paginationtoken continuationtoken synctoken csrftoken publictoken \
    locktoken changetoken updatetoken clienttoken requesttoken idempotencytoken verificationtoken bypass compass \
    publickey pubkey publishablekey sitekey cachekey sortkey primarykey partitionkey idempotencykey hostkey \
    hashedsecret hashedpassword";

#[derive(Clone, Copy, PartialEq)]
enum Name {
    /// People choose these, so they need not look random.
    Password,
    Secret,
    /// `WEATHER_KEY`, which outside a file of secrets is as likely a cache's.
    Key,
    /// Another name in a file of secrets, such as `API_KEY_2`.
    Other,
}

#[derive(Clone, Copy, PartialEq)]
enum FileKind {
    /// `.env`, `credentials` or `secrets.toml`.
    Secrets,
    /// Documentation, and samples such as `.env.example`.
    Prose,
    Code,
    Other,
}

pub fn find(path: &str, text: &[u8], declared: &[&str]) -> Vec<Credential> {
    let file_name = path.rsplit('/').next().unwrap_or(path).to_ascii_lowercase();
    let (stem, extension) = file_name.rsplit_once('.').filter(|(stem, _)| !stem.is_empty()).unwrap_or((&file_name, ""));
    if text.len() > LARGEST_FILE || is_among(DATA_SUFFIXES, extension) || ahead(text, 0, 1024).contains(&0) {
        return Vec::new();
    }
    let by_format = if is_among(CODE_SUFFIXES, extension) { None } else { secret_field(text) };
    let file_kind = file_kind(&file_name, extension);
    let kind_of = |name: &[u8]| {
        let is_declared = declared.iter().copied().chain(by_format).any(|it| it.as_bytes().eq_ignore_ascii_case(name));
        let other = || (file_kind == FileKind::Secrets && may_be_secret(name, stem)).then_some(Name::Other);
        if is_declared { Some(Name::Secret) } else { kind_of(name).or_else(other) }
    };
    // In Python, a comma follows the name in `os.getenv("API_KEY", "…")`.
    let separators = memchr::memchr3_iter(b'=', b':', if extension == "py" { b',' } else { b'=' }, text);
    let separators = separators.filter(|&at| text[at] != b',' || matches!(behind(text, at, 1), b"\"" | b"'"));
    let names = separators.filter_map(|at| {
        let name = name_before(text, at)?;
        Some((kind_of(&text[name.clone()])?, name, at))
    });
    let assigned = names.take(MOST_NAMES).filter_map(|(kind, name, at)| {
        // A line of an environment file is one under any name, such as that of a link to `.env`.
        let is_meant =
            is_variable(text, &name) || by_format.is_some_and(|field| field.as_bytes() == &text[name.clone()]);
        let file_kind = if file_kind == FileKind::Other && is_meant { FileKind::Secrets } else { file_kind };
        let is_query = matches!(behind(text, name.start, 1), b"?" | b"&" | b";");
        let span = value_after(text, at, Some(file_kind).filter(|_| !is_query))?;
        let (name, value) = (&text[name], &text[span.clone()]);
        (is_secret(kind, value, file_kind) && !value.eq_ignore_ascii_case(name))
            .then(|| Credential::named(&String::from_utf8_lossy(name), span))
    });
    let mut found: Vec<_> = assigned.collect();
    if file_kind != FileKind::Code && file_kind != FileKind::Prose {
        let bare = unnamed(stem, text).into_iter().filter(|span| !is_placeholder(&text[span.clone()]));
        found.extend(bare.map(|span| Credential { span, what: "A password or key".into() }));
    }
    found
}

/// Whether its name says that a file exists to hold secrets, as `.env`, `prod.env`, `secrets.toml` and `id_rsa` do.
pub fn is_secrets_file(path: &str) -> bool {
    let file_name = path.rsplit('/').next().unwrap_or(path).to_ascii_lowercase();
    let extension = file_name.rsplit_once('.').map_or("", |(_, extension)| extension);
    let is_key_store =
        is_among("key p12 pfx netrc pgpass", extension) || is_among("id_rsa id_ecdsa id_ed25519", &file_name);
    is_key_store || file_kind(&file_name, extension) == FileKind::Secrets
}

pub fn is_secret_in_code(name: &str, value: &[u8]) -> bool {
    kind_of(name.as_bytes()).is_some_and(|kind| is_secret(kind, value, FileKind::Code))
}

/// The field that holds the secret, if the text is a `Secret` manifest, a service account or a JSON Web Key.
fn secret_field(text: &[u8]) -> Option<&'static str> {
    let is_secret_kind = |at: usize| {
        let rest = ahead(text, at + "kind".len(), LONGEST_NAME);
        let signs = leading(rest, |byte| b"\"': \t".contains(&byte));
        signs.contains(&b':') && leading(&rest[signs.len()..], is_word_byte) == b"Secret"
    };
    let by_mark =
        [("\"service_account\"", "private_key"), ("\"kty\"", "d")].into_iter().find(|(mark, _)| has(text, mark));
    by_mark
        .map(|(_, field)| field)
        .or_else(|| memchr::memmem::find_iter(text, "kind").any(is_secret_kind).then_some("value"))
}

fn file_kind(file_name: &str, extension: &str) -> FileKind {
    let has_word = |words| file_name.split(['.', '_', '-']).any(|word| is_among(words, word));
    if is_among(CODE_SUFFIXES, extension) {
        FileKind::Code
    } else if is_among(PROSE_SUFFIXES, extension) || has_word("example sample template dist") {
        FileKind::Prose
    } else if has_word("env envrc dotenv secret secrets credentials creds npmrc pypirc s3cfg") {
        FileKind::Secrets
    } else {
        FileKind::Other
    }
}

fn kind_of(name: &[u8]) -> Option<Name> {
    // Most names are none of these, which their last letters show quickly.
    let tail = name.last_chunk::<3>()?.map(|byte| byte.to_ascii_lowercase());
    let (b"ord" | b"swd" | b"ase" | b"pwd" | b"ass" | b"ret" | b"ken" | b"uth" | b"ion" | b"ial" | b"als" | b"key") =
        &tail
    else {
        return None;
    };
    let letters: Vec<u8> =
        name.iter().filter(|byte| byte.is_ascii_alphanumeric()).map(u8::to_ascii_lowercase).collect();
    let ends_with = |endings: &str| endings.split(' ').any(|extension| letters.ends_with(extension.as_bytes()));
    let kinds = [(PASSWORD_SUFFIXES, Name::Password), (SECRET_SUFFIXES, Name::Secret), ("key", Name::Key)];
    kinds.into_iter().find(|(endings, _)| ends_with(endings) && !ends_with(HARMLESS_SUFFIXES)).map(|(_, kind)| kind)
}

/// In `secrets.toml` a service's name stands for its key. `.env` holds all kinds of settings.
fn may_be_secret(name: &[u8], file_stem: &str) -> bool {
    let name = String::from_utf8_lossy(name).to_ascii_lowercase();
    let has_word = |words| name.split(['_', '-']).any(|word| is_among(words, word));
    (file_stem.ends_with("secrets") || has_word("key apikey token secret password"))
        && !has_word("id public publishable site cache hash hashed sha sha256 digest fingerprint")
}

fn is_secret(kind: Name, value: &[u8], file_kind: FileKind) -> bool {
    let is_random = looks_random(value);
    let has_digits_and_letters = value.iter().any(u8::is_ascii_digit) && value.iter().any(u8::is_ascii_alphabetic);
    let is_file = [".json", ".pem", ".key", ".txt"].iter().any(|extension| value.ends_with(extension.as_bytes()));
    let is_place = has(value, "://") || is_file || (!is_random && value.starts_with(b"/")) || value.starts_with(b"~/");
    let is_constant = value.contains(&b'_') && !value.iter().any(u8::is_ascii_lowercase);
    let looks_secret = match (file_kind, kind) {
        (FileKind::Secrets, Name::Other) => is_random,
        (FileKind::Secrets, Name::Key) => value.len() >= if has_digits_and_letters { 6 } else { 12 },
        (FileKind::Secrets, Name::Password) => value.len() >= 4,
        (FileKind::Secrets, Name::Secret) => value.len() >= 6,
        (_, Name::Key | Name::Other) => false,
        _ if is_keyboard_sequence(value) || is_constant => false,
        (FileKind::Code | FileKind::Other, Name::Password) => {
            value.len() >= 8 && has_digits_and_letters && value.iter().all(u8::is_ascii_graphic)
        }
        _ => is_random,
    };
    looks_secret && !is_place && !is_placeholder(value) && !value.starts_with(b"pk_") && !value.starts_with(b"pk.")
}

/// The name in `name =`, `"name":` or `environ["name"] =`.
fn name_before(text: &[u8], separator: usize) -> Option<Range<usize>> {
    let gap = trailing(behind(text, separator, LONGEST_NAME), |byte| b" \t\"']".contains(&byte));
    let end = separator - gap.len();
    let start = end - trailing(behind(text, end, LONGEST_NAME), is_word_byte).len();
    let is_name = match (behind(text, start, 1), text[separator]) {
        (_, b',') => behind(text, start.saturating_sub(1), 1) == b"(",
        // A part of a longer name, such as `AWS::IAM::AccessKey`.
        (b":", b':') => false,
        // Badges and download links carry a `token` that is made to be published.
        (b"?" | b"&", _) => &text[start..end] != b"token",
        _ => true,
    };
    (start < end && is_name).then_some(start..end)
}

/// Whether the line starts `NAME=` or `export NAME=`.
fn is_variable(text: &[u8], name: &Range<usize>) -> bool {
    let before = behind(text, name.start, LONGEST_NAME);
    let before = before.strip_suffix(b"export ").unwrap_or(before);
    let starts_line = matches!(before, [] | [.., b'\n' | b'\r'] | [0xef, 0xbb, 0xbf]);
    starts_line && text[name.end] == b'=' && !text[name.clone()].iter().any(u8::is_ascii_lowercase)
}

/// `file_kind` is `None` inside a URL's query or a connection string, which look the same in any file.
fn value_after(text: &[u8], separator: usize, file_kind: Option<FileKind>) -> Option<Range<usize>> {
    let line_at = |start| {
        let rest = ahead(text, start, LONGEST_VALUE);
        &rest[..memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())]
    };
    let mut start = separator + 1;
    // YAML's block scalar starts on the next line.
    if matches!(line_at(start).trim_ascii(), [b'|' | b'>'] | [b'|' | b'>', b'-' | b'+']) {
        start += line_at(start).len();
        start += leading(ahead(text, start, LONGEST_NAME), |byte| byte.is_ascii_whitespace()).len();
    }
    start += leading(line_at(start), |byte| byte == b' ' || byte == b'\t').len();
    if file_kind == Some(FileKind::Code) {
        start += code_before_literal(line_at(start))?;
    }
    let value = match line_at(start) {
        [quote @ (b'"' | b'\''), rest @ ..] => {
            start += if rest.starts_with(&[*quote; 2]) { 3 } else { 1 };
            line_at(start).split(|byte| byte == quote).next()?
        }
        [b'#', ..] => return None,
        line if file_kind == Some(FileKind::Secrets) => {
            line[..memchr::memmem::find(line, b" #").unwrap_or(line.len())].trim_ascii_end()
        }
        line if is_scheme(line) => line.trim_ascii_end().split(|byte| b"\"'`".contains(byte)).next()?,
        line => leading(line, |byte| byte > b' ' && !b"\"'`&;,)".contains(&byte)),
    };
    let scheme = if is_scheme(value) { memchr::memchr(b' ', value)? + 1 } else { 0 };
    Some(start + scheme..start + value.len()).filter(|span| !span.is_empty())
}

/// The length of what stands before a string literal: nothing, `b`, `str = `, `SecretStr(` or `Field(default=`.
fn code_before_literal(line: &[u8]) -> Option<usize> {
    let code = leading(line, |byte| is_word_byte(byte) || b" =(|[]".contains(&byte));
    let is_lookup = code.ends_with(b"[") || (code.contains(&b'(') && !code.ends_with(b"Str(") && !has(code, "Field("));
    let is_other_argument = has(code, "Field(") && !code.ends_with(b"Field(") && !code.ends_with(b"default=");
    (matches!(line.get(code.len()), Some(b'"' | b'\'')) && !is_lookup && !is_other_argument).then_some(code.len())
}

/// As an `Authorization` header starts.
fn is_scheme(value: &[u8]) -> bool {
    ["Bearer ", "Basic ", "Token ", "token "].iter().any(|scheme| value.starts_with(scheme.as_bytes()))
}

/// The secrets of a file whose own name says what they are: `.netrc`, `.pgpass`, or `token.txt` with one word.
fn unnamed(stem: &str, text: &[u8]) -> Vec<Range<usize>> {
    let (is_netrc, is_pgpass) = (stem.ends_with("netrc"), stem.ends_with("pgpass"));
    let Some(kind) = kind_of(stem.as_bytes()).or(is_netrc.then_some(Name::Password)) else { return Vec::new() };
    let mut words = Vec::new();
    let mut start = 0;
    for word in text.split(u8::is_ascii_whitespace) {
        words.extend((!word.is_empty()).then_some(start..start + word.len()));
        start += word.len() + 1;
    }
    if is_netrc {
        return words
            .windows(2)
            .filter(|pair| &text[pair[0].clone()] == b"password")
            .map(|pair| pair[1].clone())
            .collect();
    }
    if is_pgpass {
        words.retain(|word| memchr::memchr_iter(b':', &text[word.clone()]).count() >= 4);
        let password =
            |word: Range<usize>| word.end - trailing(&text[word.clone()], |byte| byte != b':').len()..word.end;
        return words.into_iter().map(password).collect();
    }
    let is_alone = words.len() == 1;
    words.retain(|word| is_alone && is_secret(kind, &text[word.clone()], FileKind::Secrets));
    words
}
