//! Credentials that their form gives away: services' tokens, private keys, and passwords in URLs.

use std::ops::RangeInclusive;

use memchr::memmem;

use super::values::{has_placeholder_marker, is_placeholder, looks_random};
use super::{Credential, ahead, behind, has, is_word_byte, leading, trailing};

const LONGEST_TOKEN: usize = 4096;
const LONGEST_LOGIN: usize = 200;
const LONGEST_KEY: usize = 16 * 1024;

/// What follows a token's prefix, and its length.
enum TokenBody {
    /// Letters and digits.
    Plain(RangeInclusive<usize>),
    /// Those, with `_` and `-`.
    Mixed(RangeInclusive<usize>),
    Capitals(usize),
}
use TokenBody::{Capitals, Mixed, Plain};

/// What it is, its prefixes, and its body. A row's prefixes start with one letter, by which most rows are skipped.
/// Keys that are made to be published, such as Stripe's `pk_`, are not here.
const TOKENS: &[(&str, &str, TokenBody)] = &[
    ("An AWS access key", "AKIA ASIA", Capitals(16)),
    ("A GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_", Plain(30..=255)),
    ("A GitHub token", "github_pat_", Mixed(40..=255)),
    ("A GitLab token", "glpat- gldt- glrt- glptt-", Mixed(20..=255)),
    ("An Anthropic API key", "sk-ant-", Mixed(24..=255)),
    ("An API key of OpenAI or a similar service", "sk-", Mixed(24..=255)),
    ("A Stripe key", "sk_live_ sk_test_", Plain(16..=255)),
    ("A Stripe key", "rk_live_ rk_test_", Plain(16..=255)),
    ("A webhook secret", "whsec_", Plain(24..=255)),
    ("A Slack token", "xoxb- xoxp- xoxa- xoxr- xoxs- xoxe- xapp-", Mixed(20..=255)),
    ("A Google API key", "AIza", Mixed(35..=35)),
    ("A Google OAuth client secret", "GOCSPX-", Mixed(20..=40)),
    ("A Hugging Face token", "hf_", Plain(30..=40)),
    ("A PyPI token", "pypi-AgE", Mixed(40..=LONGEST_TOKEN)),
    ("An npm token", "npm_", Plain(36..=36)),
    ("A Docker Hub token", "dckr_pat_", Mixed(20..=64)),
    ("A DigitalOcean token", "dop_v1_ doo_v1_ dor_v1_", Plain(64..=64)),
    ("A Shopify token", "shpat_ shpca_ shppa_ shpss_", Plain(32..=32)),
    ("A Groq API key", "gsk_", Plain(48..=56)),
    ("An xAI API key", "xai-", Plain(60..=100)),
    ("A Perplexity API key", "pplx-", Plain(40..=64)),
    ("A Replicate token", "r8_", Plain(37..=40)),
    ("A Tavily API key", "tvly-", Mixed(32..=64)),
    ("A LangSmith API key", "lsv2_pt_ lsv2_sk_", Mixed(32..=64)),
    ("A Pinecone API key", "pcsk_", Mixed(40..=100)),
    ("A Notion token", "ntn_ secret_", Plain(43..=46)),
    ("A Linear API key", "lin_api_", Plain(40..=40)),
    ("An Atlassian token", "ATATT3", Mixed(100..=255)),
    ("A Databricks token", "dapi", Plain(32..=32)),
    ("A Postman API key", "PMAK-", Mixed(59..=59)),
    ("A Square token", "sq0atp- sq0csp-", Mixed(22..=60)),
    ("A Grafana token", "glsa_", Mixed(41..=41)),
    ("A Supabase key", "sbp_ sb_secret_", Mixed(30..=64)),
    ("A private key", "AGE-SECRET-KEY-1", Capitals(58)),
    // The first line of a PEM key, in Base64.
    (
        "A private key",
        "LS0tLS1CRUdJTiBQUklWQVRF LS0tLS1CRUdJTiBSU0EgUFJJ LS0tLS1CRUdJTiBFQyBQUklW LS0tLS1CRUdJTiBPUEVOU1NI",
        Mixed(20..=LONGEST_TOKEN),
    ),
];

/// Tokens whose secret part is a word of its own: what it is, and how the text that leads up to it starts.
const TOKENS_AFTER_TEXT: [(&str, &str); 9] = [
    ("A SendGrid API key", "SG."),
    ("A Google access token", "ya29."),
    ("A Vault token", "hvs."),
    ("A Mapbox secret token", "sk.eyJ"),
    ("A Slack webhook URL", "//hooks.slack.com/"),
    ("A Discord webhook URL", "//discord.com/api/webhooks/"),
    ("A Discord webhook URL", "//discordapp.com/api/webhooks/"),
    ("A Telegram bot token", "//api.telegram.org/bot"),
    ("A Google refresh token", "1//"),
];

/// How the payload of the token that every guide to JSON Web Tokens shows starts.
const SAMPLE_PAYLOAD: &[u8] = b"eyJzdWIiOiIxMjM0NTY3ODkw";

/// The token that starts with the long word at `start`.
pub fn token(text: &[u8], start: usize) -> Option<Credential> {
    // The rest of an escape such as `\n` or `%20` is no part of it.
    let start = match behind(text, start, 1) {
        b"\\" => start + 1,
        b"%" => start + 2,
        _ => start,
    };
    let rest = ahead(text, start, LONGEST_TOKEN);
    let what = prefixed(rest)
        .or_else(|| web_token(rest))
        .or_else(|| token_after_text(behind(text, start, LONGEST_LOGIN), rest))?;
    let whole = leading(rest, |byte| is_word_byte(byte) || b".+/=".contains(&byte));
    Some(Credential { span: start..start + whole.len(), what: what.into() })
}

fn prefixed(text: &[u8]) -> Option<&'static str> {
    let is_one = |prefix: &str, body: &TokenBody| {
        let Some(rest) = text.strip_prefix(prefix.as_bytes()) else { return false };
        let (plain, mixed) = (leading(rest, |byte| byte.is_ascii_alphanumeric()), leading(rest, is_word_byte));
        let fits = match body {
            Plain(length) => length.contains(&plain.len()),
            Capitals(length) => plain.len() == *length && !plain.iter().any(u8::is_ascii_lowercase),
            Mixed(length) => length.contains(&mixed.len()) && is_generated(mixed),
        };
        fits && !has_placeholder_marker(mixed)
    };
    let mut rows = TOKENS.iter().filter(|(_, prefixes, _)| prefixes.as_bytes().first() == text.first());
    rows.find(|(_, prefixes, body)| prefixes.split(' ').any(|prefix| is_one(prefix, body))).map(|(what, ..)| *what)
}

/// As opposed to words joined by `-` or `_`.
fn is_generated(word: &[u8]) -> bool {
    looks_random(word) || word.split(|byte| matches!(byte, b'-' | b'_')).any(|part| part.len() >= 16)
}

fn web_token(text: &[u8]) -> Option<&'static str> {
    let part = |text| leading(text, is_word_byte);
    let rest = text.strip_prefix(b"eyJ")?;
    let rest = rest[part(rest).len()..].strip_prefix(b".")?;
    let signature = part(rest[part(rest).len()..].strip_prefix(b".")?);
    let is_real = rest.starts_with(b"eyJ") && !rest.starts_with(SAMPLE_PAYLOAD) && signature.len() >= 20;
    (is_real && !has_placeholder_marker(signature)).then_some("A JSON Web Token")
}

fn token_after_text(before: &[u8], text: &[u8]) -> Option<&'static str> {
    let (b'.' | b'/' | b':') = before.last()? else { return None };
    let is_lead = |byte| is_word_byte(byte) || byte == b'.' || byte == b'/';
    let lead = trailing(before.strip_suffix(b":").unwrap_or(before), is_lead);
    let word = leading(text, is_word_byte);
    let is_bot = lead.len() >= 8 && lead.iter().all(u8::is_ascii_digit) && word.starts_with(b"AA") && word.len() == 35;
    let known = TOKENS_AFTER_TEXT.iter().find(|(_, start)| lead.starts_with(start.as_bytes())).map(|(what, _)| *what);
    // A constant in code, such as `SG.DEFAULT_REQUEST_TIMEOUT`, follows such text too.
    known.or(is_bot.then_some("A Telegram bot token")).filter(|_| is_generated(word) && !has_placeholder_marker(word))
}

/// The password in `scheme://user:password@host`, whose `@` is at `at`.
pub fn url_password(text: &[u8], at: usize) -> Option<Credential> {
    let host = leading(ahead(text, at + 1, LONGEST_LOGIN), |byte| byte != b'@' && is_in_authority(byte));
    // A password may hold an `@` of its own, and the last one ends it.
    if host.is_empty() || text.get(at + 1 + host.len()) == Some(&b'@') {
        return None;
    }
    let login = trailing(behind(text, at, LONGEST_LOGIN), is_in_authority);
    if behind(text, at - login.len(), 3) != b"://" {
        return None;
    }
    let (user, password) = login.split_at(memchr::memchr(b':', login)?);
    let password = &password[1..];
    let is_real = password.len() >= 4 && password != user && !is_placeholder(password);
    is_real.then(|| Credential { span: at - password.len()..at, what: "A URL's password".into() })
}

fn is_in_authority(byte: u8) -> bool {
    byte > b' ' && !b"/?\"'`,\\|".contains(&byte)
}

/// Keys as PEM, OpenSSH, PGP and PuTTY write them, also inside a string. Code that only names the first line has none.
pub fn text_keys(text: &[u8]) -> Vec<Credential> {
    let is_first_line = |&at: &usize| has(behind(text, at, 24), "BEGIN ");
    let armored = memmem::find_iter(text, "PRIVATE KEY").filter(is_first_line);
    let key = |at: usize| {
        let body = ahead(text, at, 400);
        let body = &body[..memmem::find(body, b"END ").unwrap_or(body.len())];
        let is_base64 = |byte: &u8| byte.is_ascii_alphanumeric() || b"+/".contains(byte);
        let is_encoded = |line: &&[u8]| {
            let capitals = line.iter().filter(|byte| byte.is_ascii_uppercase()).count();
            line.len() >= 24 && capitals * 5 >= line.len() && !has_placeholder_marker(line)
        };
        let first = body.split(|byte| !is_base64(byte)).find(is_encoded)?;
        let start = at + memmem::find(body, first)?;
        let length = memmem::find(ahead(text, start, LONGEST_KEY), b"--").unwrap_or(first.len());
        let is_shortened = has(ahead(text, start, length), "...") && length < 100;
        (!is_shortened).then(|| Credential { span: start..start + length, what: "A private key".into() })
    };
    armored.chain(memmem::find_iter(text, "Private-Lines:")).filter_map(key).collect()
}

/// A file that is one DER structure. A key starts with its version, where a certificate or a public key has none.
pub fn binary_key(contents: &[u8]) -> Option<Credential> {
    /// The identifier of PKCS #12's bag for an encrypted key.
    const KEY_BAG: &[u8] = b"\x2a\x86\x48\x86\xf7\x0d\x01\x0c\x0a\x01\x02";
    let (length, body) = match contents {
        [0x30, 0x82, high, low, body @ ..] => (usize::from(u16::from_be_bytes([*high, *low])), body),
        [0x30, 0x81, length, body @ ..] | [0x30, length, body @ ..] => (usize::from(*length), body),
        _ => return None,
    };
    let is_key = match body {
        [0x02, 0x01, 0 | 1, ..] => length >= 32,
        [0x02, 0x01, 3, ..] => memmem::find(body, KEY_BAG).is_some(),
        _ => false,
    };
    (is_key && length == body.len()).then(|| Credential { span: 0..contents.len(), what: "A private key".into() })
}
