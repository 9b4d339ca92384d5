//! Makes arguments of the parameters in an operation's path, query, headers and cookies.

use serde_json::Value;

use super::draft::Drafter;
use super::error::Unsupported;
use super::media::Media;
use super::names::api_name;
use super::operation::{members, scalar_text, text};
use super::path::{PathTemplate, literal};
use super::security::Scheme;
use crate::platform::names::is_among;
use crate::recipe::blueprint::header_name;
use crate::recipe::design::{Argument, ArgumentKind, Location, MAX_ROWS, Parameter, Style, typed};
use crate::recipe::import::schema::{MergedSchema, Trail};

/// The client writes these itself.
const OWN_HEADERS: &str = "accept accept-encoding connection content-length content-type host transfer-encoding";

impl<'a> Drafter<'a> {
    pub fn add_parameters(&mut self, parameters: &[&'a Value]) -> Result<(), Unsupported> {
        let in_path = parameters.iter().filter(|parameter| parameter["in"] == "path");
        let declared = Vec::from_iter(in_path.map(|parameter| text(&parameter["name"])));
        self.path = PathTemplate::parse(&self.operation.endpoint.path, &declared)?;
        for index in 0..self.path.placeholders.len() {
            self.add_placeholder(index, parameters)?;
        }
        for &parameter in parameters {
            let name = text(&parameter["name"]);
            let is_in_path = self.path.placeholders.iter().any(|placeholder| placeholder.name == name);
            match text(&parameter["in"]) {
                "path" if !is_in_path => self.note_left_out(name, "the path has no place for it"),
                // A path may spell out its query, as in `/search?q={q}`.
                "query" if is_in_path && !declared.contains(&name) => {}
                "query" => self.add_parameter(parameter, Location::Query)?,
                "header" if is_among(OWN_HEADERS, &name.to_ascii_lowercase()) => {}
                "header" => self.add_parameter(parameter, Location::Header)?,
                "cookie" => self.add_parameter(parameter, Location::Cookie)?,
                "path" | "body" | "formData" => {}
                _ => self.cannot_send(parameter)?,
            }
        }
        Ok(())
    }

    /// A placeholder that no parameter describes takes any string.
    fn add_placeholder(&mut self, index: usize, parameters: &[&'a Value]) -> Result<(), Unsupported> {
        let name = self.path.placeholders[index].name.clone();
        let in_location = |location| parameters.iter().find(|it| it["in"] == location && it["name"] == *name);
        let parameter = in_location("path").or_else(|| in_location("query")).map_or(&Value::Null, |&it| it);
        if self.tool.arguments.iter().any(|earlier| api_name(earlier) == name) {
            return Ok(());
        }
        let mut argument = self.argument(parameter, &name, Location::Path)?;
        let placeholder = &mut self.path.placeholders[index];
        match text(&parameter["style"]) {
            "label" | "matrix" if parameter["explode"] == true && is_compound(&argument) => {
                return Err(Unsupported::Parameter(name));
            }
            "label" => placeholder.before.push('.'),
            "matrix" => placeholder.before += &format!(";{}=", literal(&name)?),
            _ => {}
        }
        let marks = ["allowReserved", "x-multi-segment", "x-ms-skip-url-encoding"];
        if placeholder.takes_slashes || marks.iter().any(|&mark| parameter[mark] == true) {
            argument.style = Style::Slashes;
        }
        self.tool.arguments.push(Argument { required: true, ..argument });
        Ok(())
    }

    fn add_parameter(&mut self, parameter: &'a Value, location: Location) -> Result<(), Unsupported> {
        let (name, required) = (text(&parameter["name"]), is_required(parameter));
        if name.trim().is_empty() || (location != Location::Query && header_name(name).ok().as_deref() != Some(name)) {
            return self.cannot_send(parameter);
        }
        if self.security.sends(location, name) {
            return Ok(());
        }
        if let Some(key) = Scheme::from_parameter(parameter) {
            if required || self.security.schemes.is_empty() {
                self.security.is_optional &= !required;
                self.security.add(&name.to_ascii_lowercase(), key);
            } else {
                self.note_left_out(name, "it is a credential, and the tool sends another");
            }
        } else if parameter["deprecated"] == true && !required {
            self.note_left_out(name, "it is deprecated");
        } else if let Some(header) = self.fixed_header(parameter).filter(|_| location == Location::Header) {
            self.tool.request.headers.push(header);
        } else {
            let argument = self.argument(parameter, name, location)?;
            self.tool.arguments.push(argument);
        }
        Ok(())
    }

    fn cannot_send(&mut self, parameter: &Value) -> Result<(), Unsupported> {
        let name = text(&parameter["name"]);
        if is_required(parameter) {
            return Err(Unsupported::Parameter(name.into()));
        }
        self.note_left_out(name, "its name or its location is not valid");
        Ok(())
    }

    /// A header that leaves the LLM nothing to decide: it must have one value, or it names the API's version.
    fn fixed_header(&self, parameter: &'a Value) -> Option<Parameter> {
        let (name, schema) = (text(&parameter["name"]), self.schema_of(parameter));
        let is_version = name.to_ascii_lowercase().ends_with("version");
        let value = match schema.choices() {
            Some([only]) if is_version || is_required(parameter) => only,
            _ => schema.get("default").filter(|_| is_version)?,
        };
        let header = Parameter { name: name.into(), value: scalar_text(value)?, setting: None };
        let has_room = self.tool.request.headers.len() + 1 < MAX_ROWS;
        (header.value.is_ascii() && !header.is_credential() && has_room).then_some(header)
    }

    pub fn argument(&mut self, parameter: &'a Value, name: &str, location: Location) -> Result<Argument, Unsupported> {
        let mut argument = self.converter.argument(&self.schema_of(parameter), &Trail::new(&self.subject(name), 1))?;
        let is_json = members(&parameter["content"]).any(|(media_type, _)| Media::of(media_type).is_json());
        if argument.kind == ArgumentKind::Any && !is_json && parameter["style"] != "deepObject" {
            argument.kind = ArgumentKind::Text;
        }
        Ok(Argument {
            name: typed::write(&name.into()),
            required: is_required(parameter),
            // Outside JSON there is no way to write null.
            nullable: false,
            location,
            style: if is_json { Style::Json } else { self.style(parameter, location, &argument) },
            ..argument
        })
    }

    /// The parameter is itself the first layer, for its description and example. In Swagger 2 it has the rules too.
    fn schema_of(&self, parameter: &'a Value) -> MergedSchema<'a> {
        let in_content = members(&parameter["content"]).next().map(|(_, media)| &media["schema"]);
        MergedSchema::new(&[parameter, in_content.unwrap_or(&parameter["schema"])], self.operation.document)
    }

    /// `rules` is a parameter, or the encoding of a form's field.
    pub fn style(&self, rules: &Value, location: Location, argument: &Argument) -> Style {
        let is_form = matches!(location, Location::Query | Location::Body);
        let is_swagger = self.operation.document.member("swagger").is_some();
        let style = rules["style"].as_str().or(rules["collectionFormat"].as_str());
        let explodes_by_default = is_form && style.map_or(!is_swagger, |style| style == "form");
        match style.unwrap_or_default() {
            _ if !is_compound(argument) => Style::Auto,
            "deepObject" => Style::DeepObject,
            "multi" => Style::Exploded,
            _ if rules["explode"].as_bool().unwrap_or(explodes_by_default) => Style::Exploded,
            "spaceDelimited" | "ssv" => Style::Space,
            "pipeDelimited" | "pipes" => Style::Pipe,
            "tsv" => Style::Tab,
            _ => Style::Comma,
        }
    }
}

pub fn is_required(parameter: &Value) -> bool {
    parameter["required"] == true || parameter["required"] == "true"
}

fn is_compound(argument: &Argument) -> bool {
    matches!(argument.kind, ArgumentKind::List | ArgumentKind::Object | ArgumentKind::Any)
        || argument.options.iter().any(is_compound)
}
