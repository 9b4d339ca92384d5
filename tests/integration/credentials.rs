//! Credentials in a release. Each one here is made up when the test runs, so that no scanner finds one in this file.

use crate::support;

use std::process::Command;

use toolsmith::check::{self, Options, Report, Verdict};
use toolsmith::files::Files;
use toolsmith::finding::Severity;
use toolsmith::publish::Release;

const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
const CAPITALS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";
const HEX: &str = "0123456789abcdef";

fn random(alphabet: &str, length: usize) -> String {
    let mut random = fastrand::Rng::with_seed(length as u64);
    (0..length).map(|_| char::from(alphabet.as_bytes()[random.usize(..alphabet.len())])).collect()
}

fn pem(label: &str, body: &str, line_end: &str) -> String {
    format!("-----BEGIN {label}-----{line_end}{body}{line_end}{body}{line_end}-----END {label}-----{line_end}")
}

fn project(path: &str, contents: impl Into<Vec<u8>>) -> Files {
    let mut files = support::project();
    files.insert(path, contents);
    files
}

fn check(files: &Files) -> Report {
    support::check_zip(&support::zip::of(files)).report
}

fn leaks(report: &Report) -> Vec<String> {
    let leaks = report.findings.iter().filter(|finding| finding.severity == Severity::Leaks);
    leaks.map(|finding| format!("{}: {}", finding.location().unwrap(), finding.message)).collect()
}

#[track_caller]
fn assert_hidden(report: &Report, value: &str) {
    let shown = report.to_json() + &report.to_markdown();
    for piece in value.as_bytes().windows(value.len().min(8)) {
        assert!(!shown.contains(str::from_utf8(piece).unwrap()), "{value} is in {shown}");
    }
}

/// `§` in the text stands for the value.
#[track_caller]
fn assert_found(path: &str, text: &str, value: &str) -> String {
    let report = check(&project(path, text.replace('§', value)));
    let [leak] = &leaks(&report)[..] else { panic!("not one in {path}: {text} with {value}: {:#?}", leaks(&report)) };
    assert!(leak.starts_with(path), "{leak}");
    assert_eq!(report.verdict, Verdict::Valid, "{text}");
    assert_hidden(&report, value);
    leak.clone()
}

#[test]
fn a_well_known_token_is_found_in_any_file() {
    let letters = |length| random(LETTERS, length);
    for (service, value) in [
        ("AWS", format!("AKIA{}", random(CAPITALS, 16))),
        ("GitHub", format!("ghp_{}", letters(36))),
        ("GitHub", format!("github_pat_{}_{}", letters(22), letters(59))),
        ("GitLab", format!("glpat-{}", letters(20))),
        ("OpenAI", format!("sk-{}", letters(48))),
        ("OpenAI", format!("sk-proj-{}_{}", letters(70), letters(80))),
        ("Anthropic", format!("sk-ant-api03-{}", letters(95))),
        ("Stripe", format!("sk_live_{}", letters(24))),
        ("Slack", format!("xoxb-{}-{}-{}", random("0123456789", 12), random("0123456789", 13), letters(24))),
        ("Google", format!("AIza{}", letters(35))),
        ("Hugging Face", format!("hf_{}", letters(34))),
        ("Web Token", format!("eyJ{}.eyJ{}.{}", letters(30), letters(60), letters(43))),
    ] {
        for (path, text) in [
            ("demo/client.py", "HEADERS = {'x': 'Bearer §'}\n"),
            ("demo/data/rows.csv", "a,b\n1,§\n"),
            ("demo/blob.bin", "\0\0\u{1}§\0"),
            ("demo/a.json", "\"first\\n§\""),
            ("README.md", "§"),
            ("pyproject.toml", &format!("{}# §\n", support::MANIFEST)),
        ] {
            assert!(assert_found(path, text, &value).contains(service), "{value}");
        }
    }
    for (text, length) in [
        (format!("SG.{}.§", letters(22)), 43),
        ("https://hooks.slack.com/services/T0AAAAAAA/B0AAAAAAA/§".into(), 24),
        ("https://discord.com/api/webhooks/1/§".into(), 68),
        ("5550001234:AA§".into(), 33),
    ] {
        assert_found("demo/notes.txt", &text, &letters(length));
    }
}

#[test]
fn a_private_key_is_found_however_it_is_kept() {
    let body = random(LETTERS, 64);
    for kind in ["", "RSA ", "EC ", "OPENSSH ", "ENCRYPTED "] {
        assert_found("demo/id", &pem(&format!("{kind}PRIVATE KEY"), "§", "\r\n"), &body);
    }
    let key = |line_end| pem("PRIVATE KEY", "§", line_end);
    assert_found("demo/a.asc", &pem("PGP PRIVATE KEY BLOCK", "§", "\n\n"), &body);
    assert_found("demo/a.ppk", "PuTTY-User-Key-File-3: ssh-rsa\nPrivate-Lines: 1\n§\n", &body);
    assert_found("demo/keys.py", &format!("KEY = '''{}'''\n", key("\n")), &body);
    assert_found("demo/sa.json", &format!(r#"{{"type": "service_account", "private_key": "{}"}}"#, key("\\n")), &body);
    assert_found("demo/jwk.json", r#"{"kty": "EC", "x": "f83OJ3D2xF1Bg8vub9tLe1gHMzV76e8T", "d": "§"}"#, &body);
    let der = |first: &[u8]| [&[0x30, 0x81, 200], first, &[7; 197]].concat();
    assert_eq!(leaks(&check(&project("demo/key.der", der(&[2, 1, 0])))).len(), 1);
    assert_eq!(leaks(&check(&project("demo/certificate.der", der(&[0x30, 0x81, 100])))), [""; 0]);
}

#[test]
fn a_file_of_secrets_may_hold_any_value() {
    let resource = "apiVersion: smarter.sh/v1\nkind: Secret\nmetadata: {name: a, description: b, version: 1.0.0}\n";
    for (path, text) in [
        (".env", "A=1\nexport API_KEY='§'"),
        ("demo/production.env", "DB_PASSWORD = § # the live one\r\n"),
        ("demo/settings.txt", "DEBUG=1\nSERVICE_TOKEN=§\n"),
        ("demo/.aws/credentials", "[default]\naws_secret_access_key = §\n"),
        ("demo/.streamlit/secrets.toml", "[db]\npassword = \"§\"\n"),
        ("demo/client_secret_1.json", r#"{"installed":{"client_id":"1.apps","client_secret":"§"}}"#),
        ("demo/_netrc", "machine a login b password §\n"),
        ("demo/pgpass.conf", "db:5432:*:app:§\n"),
        ("demo/api_key.txt", "§\n"),
        ("demo/manifests/a.yaml", &format!("{resource}spec:\n  config:\n    value: §\n")),
        ("demo/manifests/a.yaml", &format!("{resource}spec:\n  config:\n    value: |\n      §\n")),
    ] {
        assert_found(path, text, "marmalade");
    }
    assert_found("demo/secrets.toml", "openweather = '§'", &random(HEX, 32));
    assert_found(".env", "SECRET_KEY_BASE=§", &random(HEX, 32));
}

#[test]
fn elsewhere_a_value_has_to_look_like_a_secret() {
    let setting = "[[tool.smarter.settings]]\nname = 'api_key'\ndefault = '§'\n";
    for (path, text) in [
        ("demo/client.py", "API_KEY = '§'\n"),
        ("demo/client.py", "class A:\n    client_secret: str = Field(default=\"§\")\n"),
        ("demo/client.py", "KEY = os.environ.get('WEATHER_API_KEY', '§')\n"),
        ("demo/client.py", "os.environ['ACCESS_TOKEN'] = '§'\n"),
        ("demo/client.py", "get(url, headers={'Authorization': 'Bearer §'})\n"),
        ("demo/client.py", "URL = f'https://api.example.com/v1?q={q}&apikey=§&n=1'\n"),
        ("demo/config.yaml", "service:\n  apiKey: §\n"),
        ("demo/config.ini", "connection = Endpoint=a;AccountKey=§;Suffix=b\n"),
        ("demo/.env.example", "API_KEY=§\n"),
        ("README.md", "curl -H \"Authorization: Bearer §\"\n"),
        ("pyproject.toml", &format!("{}{setting}", support::MANIFEST)),
    ] {
        assert_found(path, text, &random(HEX, 32));
    }
    assert_found("demo/db.py", "connect(user='app', password='§')\n", "Marmalade!47");
    for value in ["marmalade", "m@rm4l%40de", "k9!z"] {
        assert_found("demo/db.py", "URL = 'postgresql://app:§@db.example.com:5432/app'\n", value);
    }
}

#[test]
fn what_may_be_published_is_no_finding() {
    let (hex, letters) = (random(HEX, 64), random(LETTERS, 64));
    let python = [
        format!("SHA256 = '{hex}'\nCACHE_KEY = '{hex}'\nPUBLIC_KEY = '{letters}'\npassword_hash = '{hex}'"),
        format!("STRIPE_API_KEY = 'pk_live_{letters}'\nnext_page_token = '{letters}'\ntoken = '0x{hex}'"),
        format!("A = 'ghp_{}'\nB = 'sk-{}'\nC = 'AKIA{}EXAMPLE'", "x".repeat(36), "0".repeat(48), "IOSFODN77"),
        "A = 'sk-your-openai-api-key-goes-here'\nB = 'sk-learn-compatible-estimator-classes'".into(),
        format!("if text.startswith('-----BEGIN {} KEY-----'):\n    load_the_private_key_from_text(text)", "PRIVATE"),
        "API_KEY = os.environ['WEATHER_API_KEY']\nTOKEN = 'X-Auth-Token'\nsecret = settings.oauth2_client_secret_v2"
            .into(),
        "password = Field(description='At least 8 characters, with 1 digit')\nPASSWORD = 'DB_PASSWORD_2'".into(),
        "A = f'postgres://{user}:{password}@{host}'\nB = 'https://%s:%s@host'\nC = r'://[^:]+:[^@]+@'".into(),
        "A = 'https://user:password@host'\nB = 'amqp://guest:guest@host'\nC = 'https://a.example:443/@pat'".into(),
        "A = 'ssh://git@host:22/a'\nB = 'redis://:$REDIS_PASSWORD@host'\nC = 'mailto:pat@example.org'".into(),
        format!("MAP_API_KEY = '{hex}'  # toolsmith: allow secret"),
    ];
    let others = [
        ("demo/ca.pem", pem("CERTIFICATE", &letters, "\n") + &pem("PUBLIC KEY", &letters, "\n")),
        ("demo/id.pub", format!("ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAI{letters} pat@laptop")),
        ("demo/a.json", format!(r#"{{"integrity": "sha512-{letters}", "password": "Passwort"}}"#)),
        ("demo/jwks.json", format!(r#"{{"kty": "RSA", "n": "{letters}", "e": "AQAB"}}"#)),
        (
            "demo/sa.json",
            format!(r#"{{"type": "service_account", "private_key": "{}"}}"#, pem("PRIVATE KEY", "...", "\\n")),
        ),
        (
            "README.md",
            format!("export API_KEY=abc123def456\npassword: s3cret-pw\n{}", pem("PRIVATE KEY", "MIIE...", "\n")),
        ),
        (".env", "DEBUG=1\n# TOKEN=abc\nAPI_KEY=your-key-here\nPASSWORD=\nSECRET=${OTHER}\nTOKEN=<paste it>".into()),
        (".env", "MAX_TOKENS=100000\nTOKEN_URL=https://a.example\nSORT_KEY=name\nAPP_CREDENTIALS=/etc/a.json".into()),
        (".env.example", "API_KEY=marmalade".into()),
        (".env", format!("BUILD={hex}\nPUBLIC_KEY={hex}\nKEY_ID={hex}\nKEY_PREFIX=weather")),
        ("demo/secrets.toml", format!("region = 'us-east-1'\nclient_id = '{hex}'\napi_key = 'YOUR_API_KEY'")),
        ("README.md", format!("![Coverage](https://codecov.io/gh/a/b/graph/badge.svg?token={})", random(CAPITALS, 10))),
        ("demo/digests.json", format!(r#"{{"AWS::IAM::AccessKey": "{hex}", "LockToken": "{hex}"}}"#)),
    ];
    for (path, text) in python.map(|text| ("demo/client.py", text)).into_iter().chain(others) {
        assert_eq!(leaks(&check(&project(path, text.clone()))), [""; 0], "{text}");
    }
}

#[test]
fn nothing_in_a_generated_repository_is_a_finding() {
    let folder = tempfile::tempdir().unwrap();
    let recipe = concat!("--recipe=", env!("CARGO_MANIFEST_DIR"), "/docs/tide-times.json");
    for (number, answer) in [recipe, "starter=web-api", "starter=pure-function"].into_iter().enumerate() {
        let zip = folder.path().join(format!("{number}.zip"));
        Command::new(env!("CARGO_BIN_EXE_toolsmith")).args(["new", answer, "--out"]).arg(&zip).output().unwrap();
        assert_eq!(leaks(&support::check_zip(&std::fs::read(zip).unwrap()).report), [""; 0]);
    }
}

#[test]
fn utf_16_hides_nothing() {
    let value = random(LETTERS, 20);
    let env = format!("A=1\r\nAPI_KEY={value}\r\n");
    let manifest =
        format!("{}[[tool.smarter.settings]]\nname = 'a'\ntype = 'secret'\ndefault = '{value}'", support::MANIFEST);
    for start in ["\u{feff}", ""] {
        for bytes_of in [u16::to_le_bytes, u16::to_be_bytes] {
            let wide = |text| Vec::from_iter(format!("{start}{text}").encode_utf16().flat_map(bytes_of));
            assert!(leaks(&check(&project("demo/a.env", wide(&env))))[0].starts_with("demo/a.env:2: "));
            assert_hidden(&check(&project("pyproject.toml", wide(&manifest))), &value);
        }
    }
}

#[test]
fn a_secret_settings_default_is_never_shown() {
    for value in ["marmalade-on-toast", "k9!zq", &random(LETTERS, 150)] {
        for lines in [
            "default = '§'",
            "default = '§'\ncolour = 1",
            "default = §",
            "default: '§'",
            "default = “§”",
            "default = '§",
            "default = ['§']",
            "default = '''\n§'''\nrequired = 7",
            "defualt = '§'",
            "value = '§'",
            "default = ''\ndefault = '§'",
        ] {
            let setting =
                format!("[[tool.smarter.settings]]\nname = 'a'\ntype = 'secret'\n{}\n", lines.replace('§', value));
            let report = check(&project("pyproject.toml", support::MANIFEST.to_owned() + &setting));
            assert_eq!(report.verdict, Verdict::Invalid);
            assert_hidden(&report, value);
        }
        let inline =
            format!("{}settings = [{{ name = 'a', type = 'secret', default = '{value}', }}]", support::MANIFEST);
        assert_hidden(&check(&project("pyproject.toml", inline)), value);
    }
}

#[test]
fn no_other_finding_or_tool_shows_a_value_even_when_the_rule_is_ignored() {
    let value = format!("ghp_{}", random(LETTERS, 36));
    let tools = support::project().text("demo/tools.py").unwrap().replace("who: str", &format!("who: str = '{value}'"));
    let ignore = [toolsmith::finding::rules::assets::SECRET_SHIPPED.id.clone()];
    for init in ["'Use §.'", "A = '§'\nimport zzq", "A = '§'; from demo import tools", "int('§')", "A = '§"] {
        let files =
            support::project_with([("demo/tools.py", &*tools), ("demo/__init__.py", &init.replace('§', &value))]);
        assert_hidden(&check(&files), &value);
        let report = check::files(&files, &Options { ignore: &ignore, ..Options::default() }).report;
        assert_eq!(leaks(&report), [""; 0]);
        assert_hidden(&report, &value);
    }
}

#[test]
fn no_text_makes_the_search_panic() {
    let pieces =
        "API_KEY password value kind Secret = : , ' \" | > \n \r # @ :// Bearer\t Field( eyJ . % \\ é \0 ? export\t";
    let mut pieces: Vec<String> = pieces.split(' ').map(|piece| piece.replace('\t', " ")).collect();
    pieces.extend([" ".into(), "'".repeat(3), random(LETTERS, 24), "ghp_".into(), pem("PRIVATE KEY", "", "")]);
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..40 {
        let mut files = support::project();
        for path in
            (0..20).flat_map(|n| ["a.py", ".env", "a.yaml", "netrc", "pgpass", "token"].map(|it| format!("{n}/{it}")))
        {
            files.insert(
                path,
                String::from_iter((0..random.usize(..12)).map(|_| &*pieces[random.usize(..pieces.len())])),
            );
        }
        assert_eq!(check(&files).verdict, Verdict::Valid);
    }
}

#[test]
fn publish_refuses_it_and_a_repair_leaves_out_what_a_release_does_not_hold() {
    let zip = support::zip::of(&project(".env", "API_KEY=marmalade"));
    assert!(Release::read(&zip, &Options::default()).refusal.unwrap().contains("`.env:1:9`"));
    let repair = toolsmith::fix::repair(&support::check_zip(&zip), &Options::default()).unwrap();
    assert_eq!((leaks(&repair.report), repair.left_out), (Vec::new(), vec![".env".to_owned()]));
    assert_eq!(Release::read(&repair.archive, &Options::default()).refusal, None);
}

#[cfg(unix)]
#[test]
fn a_link_to_a_file_of_secrets_fails_the_check_and_stops_the_release() {
    let folder = tempfile::tempdir().unwrap();
    support::write_folder(folder.path(), &project(".env", "password = marmalade\n"));
    let run = |arguments: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_toolsmith"));
        let output = command.args(arguments.split(' ')).current_dir(&folder).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(!text.contains("marmalade"), "{text}");
        (output.status.code().unwrap(), text)
    };
    assert_eq!(run("check .").0, 0);
    std::os::unix::fs::symlink("../.env", folder.path().join("demo/settings.cfg")).unwrap();
    for arguments in ["check .", "check . --format json", "check . --format github", "package"] {
        let (status, text) = run(arguments);
        assert!(status == 1 && text.contains("through a link to `.env`"), "{text}");
    }
    assert!(!folder.path().join("dist").exists());
    assert_eq!(run("package --ignore secret-shipped").0, 0);
    assert!(folder.path().join("dist/demo-1.0.0.zip").exists());
}
