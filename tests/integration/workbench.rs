use toolsmith::workbench::{CallEnding, MockError, MockResponse, Recording, Request, SavedCall, SavedCalls, Secrets};

use crate::support::project;

fn request(headers: &[(&str, &str)], body: &str) -> Request {
    let headers = headers.iter().map(|&(name, value)| (name.into(), value.into())).collect();
    Request {
        method: "POST".into(),
        url: "https://a.example/[1]?q=$x".into(),
        headers,
        body: body.into(),
        ..Request::default()
    }
}

#[cfg(unix)]
#[test]
fn a_shell_gives_curl_exactly_the_request() {
    let body = "it's `id` $(id) \\ \"typed-secret\" !!\r\n@file";
    let request = request(
        &[("X-Key", "typed-secret"), ("X-Empty", ""), ("Content-Length", "3"), ("X-64", "dHlwZWQtc2VjcmV0")],
        body,
    );
    let command = request.curl(&Secrets::new("demo", [("key", "typed-secret")])).unwrap();
    assert!(!command.contains("typed-secret"));

    let script = format!("curl() {{ printf '%s\\0' \"$@\"; }}\n{command}");
    let output = std::process::Command::new("sh").args(["-c", &script]).env("DEMO_KEY", "real 'key'").output().unwrap();
    let (printed, body) = (String::from_utf8(output.stdout).unwrap(), body.replace("typed-secret", "real 'key'"));
    let expected = [
        "--globoff",
        "--request",
        "POST",
        "--url",
        &request.url,
        "--header",
        "X-Key: real 'key'",
        "--header",
        "X-Empty;",
        "--header",
        "X-64: cmVhbCAna2V5Jw==",
        "--data-raw",
        &body,
    ];
    assert_eq!(Vec::from_iter(printed.split_terminator('\0')), expected);
}

#[test]
fn a_request_that_would_make_curl_or_the_terminal_do_more_has_no_command() {
    let of_file = Request { url: "file:///etc/passwd".into(), ..request(&[], "") };
    let cut = Request { is_inexact: true, ..request(&[], "") };
    for request in [of_file, cut, request(&[("@/etc/passwd", "")], ""), request(&[], "\x1b[201~id\n")] {
        assert_eq!(request.curl(&Secrets::default()), None, "{request:?}");
    }
    assert_eq!(request(&[], "").curl(&Secrets::new("demo", [("key", "example")])), None);
}

#[test]
fn a_mistake_in_a_mock_response_is_named() {
    let parse = |status: &str, headers: &str| {
        MockResponse { status: status.into(), headers: headers.into(), body: "".into() }.parse()
    };
    assert_eq!(parse("abc", ""), Err(MockError::Status("abc".into())));
    assert_eq!(parse("200", "HTTP/2 200\nA: b"), Err(MockError::Header("HTTP/2 200".into())));
    assert_eq!(parse(" ", ""), Ok(None));
    let response = parse("404 ", "A: b: c\r\n\r\nContent-Encoding: gzip").unwrap().unwrap();
    assert_eq!((response.status, response.headers), (404, vec![("A".into(), "b: c".into())]));
}

#[test]
fn a_saved_call_has_neither_a_typed_secret_nor_a_pasted_token() {
    let body = r#"{"access_token": "Zq8xT3mW9vK2pL7nR4sD6fH1jC5bY0aE", "echo": "typed-secret"}"#;
    let headers = "Set-Cookie: session=Hh7uQ2mZx91LkPw4; Path=/".into();
    let responses = vec![MockResponse { headers, ..MockResponse::of_json(body) }];
    let call =
        SavedCall { name: "One".into(), tool: "a:B".into(), arguments: r#"{"q": "typed-secret"}"#.into(), responses };
    let secrets = Secrets::new("demo", [("key", "typed-secret")]);

    let json = SavedCalls::default().with(&call, &secrets).unwrap().with(&call, &secrets).unwrap().to_json();
    assert!(["typed-secret", "Zq8xT3", "Hh7uQ2"].iter().all(|secret| !json.contains(secret)), "{json}");
    assert_eq!(SavedCalls::read(Some(json.as_bytes())).unwrap().0.len(), 1);
    assert!(SavedCalls::default().with(&call, &Secrets::new("demo", [("key", "echo")])).is_err());
}

#[test]
fn a_test_does_not_keep_a_url_that_is_signed_with_a_secret() {
    let recording = Recording {
        ending: CallEnding::Returned,
        result: "1".into(),
        settings: Default::default(),
        secrets: vec!["key".into()],
        switches: Default::default(),
    };
    let responses = vec![MockResponse::of_json("1")];
    let call = SavedCall { name: "One".into(), tool: "demo.tools:Hello".into(), arguments: "{}".into(), responses };
    let source = |url: &str| {
        let (request, secrets) =
            (Request { url: url.into(), ..Request::default() }, Secrets::new("demo", [("key", "typed-secret")]));
        recording.test_files(&project(), &call, &[request], &secrets).unwrap().remove(0).1
    };
    assert!(source("https://a.example/?key=typed-secret").contains("?key=not-a-real-secret"));
    assert!(!source("https://a.example/?sig=5f4dcc3b5aa765d61d8327deb882cf99").contains("5f4dcc"));
}
