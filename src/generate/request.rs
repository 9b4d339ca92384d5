//! The code of a tool that calls a web API.

use minijinja::{Value, context};

use super::{apis, escape, python};
use crate::recipe::blueprint::{Model, PathPart, RequestSpec};
use crate::recipe::design::{BodyFormat, Location, Method, Others, Style};
use crate::recipe::response::Limits;

/// The indentation of an argument of `send` or `trim`, and the comma after it.
const ARGUMENT_COLUMN: usize = 13;

pub fn request(request: &RequestSpec, arguments: &Model) -> Value {
    context! {
        method => request.method.label(),
        send_code => python::indented(&Call { request, arguments }.send(), 2),
        trim_code => python::indented(&trim(&request.limits), 2),
    }
}

struct Call<'a> {
    request: &'a RequestSpec,
    arguments: &'a Model,
}

impl Call<'_> {
    fn send(&self) -> String {
        let request = self.request;
        let mut items = vec![escape::python(request.method.label())];
        items.extend(self.path());
        items.extend(self.parameters("query", Location::Query, Vec::new()));
        items.extend(self.parameters("headers", Location::Header, request.headers.iter().map(apis::entry).collect()));
        items.extend(self.parameters("cookies", Location::Cookie, Vec::new()));
        if let Some(body) = &request.body {
            let whole = request.arguments_in(Location::WholeBody).next().map(|at| format!("body={}", self.value(at)));
            let members = || self.parameters("body", Location::Body, Vec::new());
            let code = whole.or_else(members).unwrap_or_else(|| "body={}".into());
            items.push(if body.is_optional { or_none(&code) } else { code });
            items.extend(encoding(body.format).map(|name| format!("encoding=\"{name}\"")));
            let media_type = Some(&body.media_type).filter(|media_type| !media_type.is_empty());
            items.extend(media_type.map(|media_type| format!("media_type={}", escape::python(media_type))));
        }
        let open = format!("services.{}(context).send(", request.api.function);
        python::bracketed_after("        response = ".len(), &open, &items, ")")
    }

    fn path(&self) -> Option<String> {
        let written = |part: &PathPart| match *part {
            PathPart::Text(ref text) => text.clone(),
            PathPart::Argument(index) => {
                let style = style_name(self.request.placements[index].style).map(|name| format!(", '{name}'"));
                let root = if self.allows_root(index) { ", allow_root=True" } else { "" };
                format!("{{client.segment({}{}{root})}}", self.value(index), style.unwrap_or_default())
            }
        };
        let text: String = self.request.path.iter().map(written).collect();
        let prefix = if text.contains('{') { "f" } else { "" };
        (!text.is_empty()).then(|| format!("{prefix}\"{text}\""))
    }

    /// Whether this argument is a file's path at the end of a request that only reads, which may list the top folder.
    fn allows_root(&self, argument: usize) -> bool {
        let RequestSpec { method, path, placements, .. } = self.request;
        matches!(method, Method::Get | Method::Head)
            && placements[argument].style == Style::Slashes
            && path.last() == Some(&PathPart::Argument(argument))
    }

    /// The keyword argument for one location. The main one takes all the fields that are not named elsewhere, so that
    /// a new argument changes only the model.
    fn parameters(&self, keyword: &str, location: Location, mut entries: Vec<String>) -> Option<String> {
        let is_main = location == self.request.main_location();
        let (plain, named): (Vec<usize>, Vec<usize>) = self
            .request
            .arguments_in(location)
            .partition(|&at| is_main && self.request.placements[at].style == Style::Auto);
        entries.extend(named.into_iter().map(|index| self.entry(index)));
        if !plain.is_empty() || (is_main && self.arguments.others == Others::Keep) {
            let others = self.arguments.fields.iter().enumerate().filter(|(index, _)| !plain.contains(index));
            let others: Vec<String> = others.map(|(_, field)| escape::python(&field.attribute)).collect();
            let mut items = vec!["arguments".into()];
            let column = ARGUMENT_COLUMN + 8;
            items.extend((!others.is_empty()).then(|| python::bracketed_after(column, "without=[", &others, "]")));
            if entries.is_empty() {
                return Some(python::bracketed_after(
                    ARGUMENT_COLUMN,
                    &format!("{keyword}=client.fields("),
                    &items,
                    ")",
                ));
            }
            entries.insert(0, python::bracketed_after(ARGUMENT_COLUMN + 4, "**client.fields(", &items, ")"));
        }
        (!entries.is_empty()).then(|| python::bracketed_after(ARGUMENT_COLUMN, &format!("{keyword}={{"), &entries, "}"))
    }

    fn entry(&self, index: usize) -> String {
        let name = &self.arguments.fields[index].api_name;
        let Some(style) = style_name(self.request.placements[index].style) else {
            return python::entry(name, &self.value(index));
        };
        let (open, items) = (python::entry(name, "client.Styled("), [self.value(index), escape::python(style)]);
        python::bracketed_after(ARGUMENT_COLUMN + 4, &open, &items, ")")
    }

    fn value(&self, index: usize) -> String {
        format!("arguments.{}", self.arguments.fields[index].attribute)
    }
}

/// A keyword argument that is `None` where its value is empty.
fn or_none(code: &str) -> String {
    let fits = !code.contains('\n') && ARGUMENT_COLUMN + code.len() + " or None".len() <= python::COLUMNS;
    format!("{code}{}or None", if fits { " " } else { "\n" })
}

fn trim(Limits { keep, max_items, max_characters }: &Limits) -> String {
    let path = |keys: &Vec<String>| match keys.iter().any(|key| key.contains('.')) {
        true => python::text_list(keys.iter()),
        false => escape::python(&keys.join(".")),
    };
    let paths: Vec<String> = keep.iter().map(path).collect();
    let mut items = vec!["response".into()];
    items.extend((!paths.is_empty()).then(|| python::bracketed_after(ARGUMENT_COLUMN, "keep=[", &paths, "]")));
    items.extend(max_items.map(|count| format!("max_items={count}")));
    items.extend(max_characters.map(|count| format!("max_characters={count}")));
    python::bracketed_after("        return ".len(), "client.trim(", &items, ")")
}

/// `None` for the client's default.
fn style_name(style: Style) -> Option<&'static str> {
    Some(match style {
        Style::Auto => return None,
        Style::Exploded => "exploded",
        Style::Comma => "comma",
        Style::Space => "space",
        Style::Tab => "tab",
        Style::Pipe => "pipe",
        Style::DeepObject => "deep",
        Style::Json => "json",
        Style::Slashes => "slashes",
    })
}

/// `None` for the client's default.
fn encoding(format: BodyFormat) -> Option<&'static str> {
    match format {
        BodyFormat::Json => None,
        BodyFormat::Form => Some("form"),
        BodyFormat::Multipart => Some("multipart"),
        BodyFormat::Text => Some("text"),
    }
}
