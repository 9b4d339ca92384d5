//! Checks a tool's request, and works out where and how each argument is sent.

use std::collections::BTreeSet;

use serde_json::Value;

use super::apis::{self, ApiSpec, ParameterSpec};
use super::path::{PathPart, path};
use super::review::Review;
use super::tools::ToolContext;
use super::{Field, Model, Shape, Type};
use crate::recipe::design::{self, BodyFormat, Id, Location, Method, Step, Style};
use crate::recipe::problem::InvalidInput;
use crate::recipe::response::Limits;
use crate::recipe::text::{is_blank, tidy};

#[derive(Clone, Debug, PartialEq)]
pub struct RequestSpec {
    pub api: ApiSpec,
    pub method: Method,
    pub path: Vec<PathPart>,
    /// One for each argument, in the same order.
    pub placements: Vec<Placement>,
    pub headers: Vec<ParameterSpec>,
    pub body: Option<RequestBody>,
    pub limits: Limits,
}

/// Where and how one argument is sent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// Never [`Location::Auto`].
    pub location: Location,
    /// [`Style::Auto`] wherever the chosen style would make no difference.
    pub style: Style,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RequestBody {
    pub format: BodyFormat,
    /// Empty for the format's usual one.
    pub media_type: String,
    /// Whether it holds only extra keys, and so is left out when there are none.
    pub is_optional: bool,
}

impl RequestSpec {
    /// The indexes of the arguments that are sent in this location.
    pub fn arguments_in(&self, location: Location) -> impl Iterator<Item = usize> {
        (0..self.placements.len()).filter(move |&index| self.placements[index].location == location)
    }

    /// Where extra arguments are sent, if the tool allows them: among the body's members, or else in the query.
    pub fn main_location(&self) -> Location {
        let has_members = self.body.is_some() && self.arguments_in(Location::WholeBody).next().is_none();
        if has_members { Location::Body } else { Location::Query }
    }

    /// The names of the settings that it reads.
    pub fn settings(&self) -> impl Iterator<Item = &String> {
        let parameters = self.api.headers.iter().chain(&self.api.query).chain(&self.headers);
        [&self.api.url_setting].into_iter().chain(parameters.flat_map(|parameter| parameter.value.settings()))
    }
}

pub fn request(tool: &design::Tool, arguments: &Model, context: ToolContext, review: &mut Review) -> RequestSpec {
    let mut request = review.within(Step::Request, |review| endpoint(&tool.request, arguments, context, review));
    let mut sent = names_sent_by(&request);
    review.each(Step::Arguments, &tool.arguments[..arguments.fields.len()], usize::MAX, &mut |argument, review| {
        let field = &arguments.fields[request.placements.len()];
        let placement = placement(argument, field, &request, tool.request.body_format, review);
        review.accept(Step::ApiName, claim_name(field, placement.location, &mut sent));
        request.placements.push(placement);
    });
    request.body = review.within(Step::Request, |review| body(tool, arguments, &request, review));
    request.limits = review.within(Step::Response, |review| {
        Limits::new(&tool.response, &mut |field, message| review.error(field, message))
    });
    request
}

/// The request, as yet without its arguments.
fn endpoint(designed: &design::Request, arguments: &Model, context: ToolContext, review: &mut Review) -> RequestSpec {
    let ToolContext { apis, settings, .. } = context;
    let api = apis.iter().find(|api| Some(api.id) == designed.api).cloned();
    let api = review.accept(Step::Api, api.ok_or_else(|| InvalidInput::new("Choose the API that this tool calls.")));
    let api = api.unwrap_or_else(missing_api);
    let base_url = settings.iter().find(|it| it.name == api.url_setting).and_then(|it| it.default.as_ref());
    let base_url = base_url.and_then(Value::as_str).unwrap_or_default();
    let path = review.accept(Step::Path, path(base_url, &tidy(&designed.path), arguments)).unwrap_or_default();
    if !path.is_empty() && base_url.contains(['?', '#']) {
        review.error(Step::Path, "Nothing can follow a base URL that has a query. Move the query to this path's end.");
    }
    let mut headers = Vec::new();
    apis::add_parameters(Step::Headers, &designed.headers, &mut headers, settings, review);
    RequestSpec {
        api,
        method: designed.method,
        path,
        placements: Vec::new(),
        headers,
        body: None,
        limits: Limits::default(),
    }
}

/// Lets the preview be drawn for a tool that names no API.
fn missing_api() -> ApiSpec {
    let (name, url_setting) = (String::from("missing_api"), "missing_setting".into());
    ApiSpec { id: Id(u32::MAX), function: name.clone(), name, url_setting, headers: Vec::new(), query: Vec::new() }
}

fn placement(
    argument: &design::Argument,
    field: &Field,
    request: &RequestSpec,
    body: BodyFormat,
    review: &mut Review,
) -> Placement {
    let is_in_path = request.path.contains(&PathPart::Argument(request.placements.len()));
    let mut location = if is_in_path { Location::Path } else { argument.location.with(request.method) };
    if location == Location::Path && !is_in_path {
        review.error(Step::Location, &format!("Add {{{}}} to the path, or send this argument elsewhere.", field.name));
        location = Location::Query;
    }
    let is_json = matches!(location, Location::Body | Location::WholeBody) && body == BodyFormat::Json;
    let is_parameter = matches!(location, Location::Query | Location::Body);
    let makes_difference = match argument.style {
        _ if is_json || location == Location::WholeBody => false,
        Style::Auto => false,
        Style::Slashes => location == Location::Path,
        Style::Json => true,
        _ if !can_be(&field.of, is_list) && !can_be(&field.of, is_object) => false,
        Style::Comma => is_parameter,
        Style::Space | Style::Tab | Style::Pipe => true,
        Style::Exploded => can_be(&field.of, is_object),
        Style::DeepObject if location == Location::Body && body == BodyFormat::Form => can_be(&field.of, is_list),
        Style::DeepObject => is_parameter,
    };
    Placement { location, style: if makes_difference { argument.style } else { Style::Auto } }
}

fn can_be(of: &Type, is_wanted: fn(&Shape) -> bool) -> bool {
    match &of.shape {
        Shape::Any => true,
        Shape::OneOf(options) => options.iter().any(|option| can_be(option, is_wanted)),
        shape => is_wanted(shape),
    }
}

fn is_list(shape: &Shape) -> bool {
    matches!(shape, Shape::List { .. })
}

fn is_object(shape: &Shape) -> bool {
    matches!(shape, Shape::Map(_) | Shape::Object(_))
}

/// A location, and a name that is sent there. Header names are in lower case.
type SentName = (&'static str, String);

fn names_sent_by(request: &RequestSpec) -> BTreeSet<SentName> {
    let headers = request.api.headers.iter().chain(&request.headers);
    let headers = headers.map(|header| (Location::Header.label(), header.name.to_ascii_lowercase()));
    headers.chain(request.api.query.iter().map(|it| (Location::Query.label(), it.name.clone()))).collect()
}

fn claim_name(field: &Field, location: Location, sent: &mut BTreeSet<SentName>) -> Result<(), InvalidInput> {
    let name = match location {
        Location::Path | Location::WholeBody => return Ok(()),
        Location::Header => apis::header_name(&field.api_name)?.to_ascii_lowercase(),
        Location::Cookie => apis::header_name(&field.api_name)?,
        _ => field.api_name.clone(),
    };
    if sent.insert((location.label(), name)) {
        return Ok(());
    }
    Err(InvalidInput::new("The API or another argument already sends this name in the same location."))
}

fn body(tool: &design::Tool, arguments: &Model, request: &RequestSpec, review: &mut Review) -> Option<RequestBody> {
    let design::Request { body_format: format, ref media_type, method, .. } = tool.request;
    let whole: Vec<&Field> = request.arguments_in(Location::WholeBody).map(|index| &arguments.fields[index]).collect();
    let members = request.arguments_in(Location::Body).count();
    let takes_extras = tool.others == design::Others::Keep && Location::Auto.with(method) == Location::Body;
    let is_optional = whole.is_empty() && members == 0 && is_blank(media_type);
    if is_optional && !takes_extras {
        return None;
    }
    let mistake = match (&whole[..], format) {
        ([_, _, ..], _) => Some("Only one argument can be the whole body."),
        ([_], _) if members > 0 => Some("One argument is the whole body, so no other can be sent in the body."),
        ([], BodyFormat::Text) => Some("A text body needs one argument that is sent as the whole body."),
        ([only], BodyFormat::Form | BodyFormat::Multipart) if !can_be(&only.of, is_object) => {
            Some("The whole body of a form must be an object.")
        }
        _ => None,
    };
    mistake.inspect(|mistake| review.error(Step::BodyFormat, mistake));
    if method == Method::Get {
        review.note(Step::Method, "Many APIs ignore the body of a GET request.");
    }
    let media_type = review.accept(Step::MediaType, apis::header_value(media_type)).unwrap_or_default();
    // A multipart body's media type holds its boundary, so only `requests` can write it.
    let is_usual = matches!(
        (format, media_type.as_str()),
        (BodyFormat::Multipart, _)
            | (BodyFormat::Json, "application/json")
            | (BodyFormat::Form, "application/x-www-form-urlencoded")
    );
    Some(RequestBody { format, media_type: if is_usual { String::new() } else { media_type }, is_optional })
}
