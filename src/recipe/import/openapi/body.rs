//! Makes arguments of an operation's request body.

use serde_json::Value;

use super::draft::Drafter;
use super::error::Unsupported;
use super::media::Media;
use super::operation::{list, members, text};
use super::parameters::is_required;
use crate::recipe::design::{Argument, ArgumentKind, BodyFormat, Location, Method, Others, Style, typed};
use crate::recipe::import::prose::{plain, sentences};
use crate::recipe::import::schema::{MergedSchema, Trail};

const JSON: &str = "application/json";
const FORM: &str = "application/x-www-form-urlencoded";
const MULTIPART: &str = "multipart/form-data";
const DESCRIPTION_LENGTH: usize = 300;

/// A body in the one media type that was chosen.
struct BodyContent<'a> {
    media_type: &'a str,
    schema: MergedSchema<'a>,
    /// How each field of a form is written.
    encoding: &'a Value,
    description: &'a str,
    is_required: bool,
}

impl<'a> Drafter<'a> {
    pub fn add_body(&mut self, parameters: &[&'a Value]) -> Result<(), Unsupported> {
        let form_fields = Vec::from_iter(parameters.iter().copied().filter(|it| it["in"] == "formData"));
        let Some(content) = self.content(parameters)? else { return self.add_swagger_form(&form_fields) };
        if matches!(self.tool.request.method, Method::Get | Method::Head) && !content.is_required {
            if content.schema.names().next().is_some() {
                self.note("its optional body was left out, since servers ignore one with this method.");
            }
            return Ok(());
        }
        self.tool.request.body_format = format(&content)?;
        let body = match self.tool.request.body_format {
            BodyFormat::Text => Argument {
                description: plain(content.schema.text("description"), DESCRIPTION_LENGTH),
                ..Argument::default()
            },
            _ => self.converter.argument(&content.schema, &Trail::new(&self.tool.name, 0))?,
        };
        let has_members =
            body.kind == ArgumentKind::Object && (!body.fields.is_empty() || body.others == Others::Refuse);
        if has_members {
            self.add_members(body, &content)?
        } else {
            self.add_whole(body, &content)?
        }
        let has_arguments =
            self.tool.arguments.iter().any(|it| matches!(it.location, Location::Body | Location::WholeBody));
        let is_implied = has_arguments && [JSON, FORM, MULTIPART].contains(&content.media_type);
        if !is_implied && (has_arguments || content.is_required) {
            self.tool.request.media_type = content.media_type.into();
        }
        Ok(())
    }

    /// The body of OpenAPI 3, or the `body` parameter of Swagger 2.
    fn content(&self, parameters: &[&'a Value]) -> Result<Option<BodyContent<'a>>, Unsupported> {
        let parameter = parameters.iter().copied().find(|parameter| parameter["in"] == "body");
        let body = parameter.map_or_else(|| self.operation.request_body(), Ok)?;
        let mut options = Vec::from_iter(members(&body["content"]));
        if parameter.is_some() {
            options.extend(self.consumes().map(|media_type| (media_type, body)));
            options.extend(options.is_empty().then_some((JSON, body)));
        }
        options.retain(|(media_type, _)| media_type.is_ascii());
        Ok(options.into_iter().min_by_key(|(media_type, _)| Media::of(media_type)).map(|(media_type, media)| {
            BodyContent {
                media_type: match Media::of(media_type) {
                    Media::Wildcard => JSON,
                    Media::Text if media_type.contains('*') => "text/plain",
                    _ => media_type,
                },
                schema: self.operation.schema(&media["schema"]),
                encoding: &media["encoding"],
                description: text(&body["description"]),
                is_required: is_required(body),
            }
        }))
    }

    fn consumes(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        list(self.operation.inherited("consumes")).iter().filter_map(Value::as_str)
    }

    /// Each property of the body becomes an argument of its own.
    fn add_members(&mut self, body: Argument, content: &BodyContent) -> Result<(), Unsupported> {
        let is_form = self.tool.request.body_format != BodyFormat::Json;
        let is_file = |field: &Argument| {
            is_form && holds_files(&content.schema.merge(&content.schema.property(&typed::text(&field.name))))
        };
        let (files, fields): (Vec<_>, Vec<_>) =
            body.fields.into_iter().partition(|it| is_file(it) || (is_form && it.format == "binary"));
        self.leave_out_files(&files, &fields, content.media_type)?;
        for mut field in fields {
            if is_form {
                field.style = self.form_style(&content.encoding[typed::text(&field.name)], &field);
                field.nullable = false;
            }
            self.tool.arguments.push(Argument { location: Location::Body, ..field });
        }
        if content.schema.get("additionalProperties").is_some_and(|others| *others != false) {
            self.tool.others = Others::Keep;
        }
        // It then says which of the arguments go together.
        if content.schema.alternatives().is_some() {
            self.tool.description = sentences([&self.tool.description, &plain(&body.description, DESCRIPTION_LENGTH)]);
        }
        Ok(())
    }

    /// A list, a union, a text or an object with any keys is one argument.
    fn add_whole(&mut self, mut body: Argument, content: &BodyContent) -> Result<(), Unsupported> {
        if matches!(self.tool.request.body_format, BodyFormat::Form | BodyFormat::Multipart) {
            let has_file = |option: &Argument| option.fields.iter().any(|it| it.required && it.format == "binary");
            let has_options = !body.options.is_empty();
            body.options.retain(|option| option.kind == ArgumentKind::Object && !has_file(option));
            match body.kind {
                ArgumentKind::Any => body.kind = ArgumentKind::Object,
                ArgumentKind::Object => {}
                _ if !body.options.is_empty() => {}
                _ if has_options => return Err(Unsupported::Upload(content.media_type.into())),
                _ => return Err(Unsupported::BodyFormat(content.media_type.into())),
            }
        }
        if body.description.is_empty() {
            body.description = plain(content.description, DESCRIPTION_LENGTH);
        }
        let (name, required) = ("body".into(), content.is_required);
        self.tool.arguments.push(Argument { name, required, nullable: false, location: Location::WholeBody, ..body });
        Ok(())
    }

    fn add_swagger_form(&mut self, parameters: &[&'a Value]) -> Result<(), Unsupported> {
        let (mut files, mut fields) = (Vec::new(), Vec::new());
        for &parameter in parameters.iter().filter(|it| !text(&it["name"]).trim().is_empty()) {
            let name = text(&parameter["name"]);
            if holds_files(&self.operation.schema(parameter)) {
                files.push(Argument { name: name.into(), required: is_required(parameter), ..Argument::default() });
            } else {
                fields.push(self.argument(parameter, name, Location::Body)?);
            }
        }
        self.leave_out_files(&files, &fields, MULTIPART)?;
        if !fields.is_empty() {
            let forms = self.consumes().map(Media::of).filter(|media| matches!(media, Media::Form | Media::Multipart));
            let is_multipart = forms.min() == Some(Media::Multipart);
            self.tool.request.body_format = if is_multipart { BodyFormat::Multipart } else { BodyFormat::Form };
        }
        self.tool.arguments.append(&mut fields);
        Ok(())
    }

    /// A form works without its files if they are optional and something else is not. Otherwise they are its point.
    fn leave_out_files(
        &mut self,
        files: &[Argument],
        fields: &[Argument],
        media_type: &str,
    ) -> Result<(), Unsupported> {
        let has_required = |arguments: &[Argument]| arguments.iter().any(|argument| argument.required);
        if !files.is_empty() && (has_required(files) || !has_required(fields)) {
            return Err(Unsupported::Upload(media_type.into()));
        }
        files.iter().for_each(|file| self.note_left_out(&file.name, "it is a file"));
        Ok(())
    }

    /// Without a style of its own, an object in a form is JSON text, and a list repeats its name.
    fn form_style(&self, encoding: &Value, field: &Argument) -> Style {
        let is_json = encoding["contentType"].as_str().map(|media_type| Media::of(media_type) < Media::Wildcard);
        if encoding["style"].is_string() || encoding["explode"].is_boolean() {
            self.style(encoding, Location::Body, field)
        } else if is_json.unwrap_or(field.kind == ArgumentKind::Object) && field.kind != ArgumentKind::Text {
            Style::Json
        } else {
            Style::Auto
        }
    }
}

fn format(BodyContent { media_type, schema, .. }: &BodyContent) -> Result<BodyFormat, Unsupported> {
    let types = schema.types();
    let is_text = types == ["string"];
    Ok(match Media::of(media_type) {
        Media::Text if is_text || types.is_empty() => BodyFormat::Text,
        _ if holds_files(schema) => return Err(Unsupported::Upload(String::from(*media_type))),
        Media::Json | Media::NamedJson | Media::Wildcard => BodyFormat::Json,
        Media::Form | Media::Other if is_text && !media_type.ends_with("octet-stream") => BodyFormat::Text,
        Media::Form => BodyFormat::Form,
        Media::Multipart => BodyFormat::Multipart,
        // Converters from other formats label JSON so.
        Media::Text if media_type.starts_with("text/plain") => BodyFormat::Json,
        Media::Text | Media::Other if !media_type.ends_with("octet-stream") => {
            return Err(Unsupported::BodyFormat(String::from(*media_type)));
        }
        _ => return Err(Unsupported::Upload(String::from(*media_type))),
    })
}

/// Each version has its own way to say that a value is a file.
fn holds_files(schema: &MergedSchema) -> bool {
    let is_file = |schema: &MergedSchema| {
        let media = schema.get("contentMediaType").and_then(Value::as_str).map(Media::of);
        let is_raw = media.is_some_and(|media| media > Media::Text) && schema.get("contentEncoding").is_none();
        is_raw || matches!(schema.text("format"), "binary" | "file") || schema.text("type") == "file"
    };
    let holds_file = |schema: &MergedSchema| is_file(schema) || is_file(&schema.items());
    let mut values = schema.alternatives().into_iter().flatten().filter(|it| it.alone.types() != ["null"]).peekable();
    holds_file(schema) || (values.peek().is_some() && values.all(|alternative| holds_file(&alternative.alone)))
}
