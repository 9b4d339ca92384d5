//! What a tool calls: an API, with the details of the request, or Python.

use toolsmith::recipe::design::{Api, Auth, Backend, DesignEdit, Parameter, Request, Step, Tool, Work};
use toolsmith::recipe::{Design, FormField};
use yew::prelude::*;

use super::parameters;
use super::scope::Scope;
use crate::components::basics::{button, hint, prose};
use crate::pages::create::elements::{div, tag, text, when};

/// The fields that [`advanced`] draws.
pub const ADVANCED: [Step; 3] = [Step::BodyFormat, Step::MediaType, Step::Headers];

/// `scope` is the request's.
pub fn endpoint(scope: &Scope, index: usize, tool: &Tool) -> Html {
    let Tool { request, function, .. } = tool;
    let (fields, summary) = match tool.work {
        Work::Api => {
            let method = scope.field(Step::Method, "Method").select(&request.method);
            let path = scope.field(Step::Path, "Path").hint("can include {arguments}").placeholder("/items/{id}");
            (vec![method, path.code(&request.path)], api_summary(scope, request).unwrap_or_default())
        }
        Work::Function => {
            let scope = scope.at(&[Step::Tools, Step::Row(index), Step::Function]);
            let module = scope.field(Step::Module, "Module").code(&function.module);
            let name = scope.field(Step::Name, "Function").hint("its code is under More").code(&function.name);
            (vec![module, name], scope.messages())
        }
        Work::Compute | Work::Handwritten => {
            (vec![], hint("You write the body of `call`, where the code says TODO. Until then it returns an error."))
        }
    };
    let fields = div("endpoint", vec![backend_select(scope, index, tool), fields.into_iter().collect()]);
    [fields, summary].into_iter().collect()
}

fn backend_select(scope: &Scope, index: usize, tool: &Tool) -> Html {
    let apis = scope.design().apis.iter().map(|api| (api.name.as_str(), Backend::Api(Some(api.id))));
    let mut choices: Vec<_> =
        apis.chain([("New API…", Backend::NewApi), ("None (Python only)", Backend::Python)]).collect();
    let current = if tool.work == Work::Api { Backend::Api(tool.request.api) } else { Backend::Python };
    let selected = choices.iter().position(|(_, backend)| *backend == current).unwrap_or_else(|| {
        choices.insert(0, ("Choose an API", current));
        0
    });
    let (labels, backends): (Vec<_>, Vec<_>) = choices.into_iter().unzip();
    let edit = move |_, choice: usize| DesignEdit::SetBackend(index, backends[choice]);
    scope.field(Step::Api, "API").select_among(&labels, selected, edit)
}

fn api_summary(scope: &Scope, request: &Request) -> Option<Html> {
    let design = scope.design();
    let (row, api) = design.apis.iter().enumerate().find(|(_, api)| Some(api.id) == request.api)?;
    let fact = |term, detail: &str| div("", vec![text("dt", "", term), tag("dd", "", vec![prose(detail)])]);
    let base_url = match design.base_url(api).trim() {
        "" => "An administrator enters it".into(),
        url => format!("`{url}`"),
    };
    let headers: Vec<_> = api.headers.iter().map(|header| fixed_header(header, design)).collect();
    let facts = vec![
        fact("Base URL", &base_url),
        fact("Authentication", &authentication(api, design)),
        when(!headers.is_empty(), || fact("Fixed headers", &headers.join(", "))),
    ];
    let name = FormField::Design([Step::Apis, Step::Row(row), Step::Name].into());
    let edit = button("small quiet push", "edit", "Edit API", scope.editor.on(move |editor, _| editor.go_to(&name)));
    Some(div("api-summary", vec![tag("dl", "facts", facts), edit]))
}

fn authentication(api: &Api, design: &Design) -> String {
    match design.setting(api.secret_setting).filter(|_| api.auth != Auth::None) {
        Some(secret) => format!("{} from `{}`", api.auth.label(), secret.name),
        None => api.auth.label().into(),
    }
}

fn fixed_header(header: &Parameter, design: &Design) -> String {
    match design.setting(header.setting) {
        Some(setting) => format!("`{}` from `{}`", header.name, setting.name),
        None => format!("`{}: {}`", header.name, header.value),
    }
}

pub fn advanced(scope: &Scope, request: &Request) -> Html {
    let media_type = scope.field(Step::MediaType, "Content type").placeholder("the format's usual one");
    let body = vec![
        scope.field(Step::BodyFormat, "Body format").select(&request.body_format),
        media_type.code(&request.media_type),
    ];
    let headers = parameters::headers(scope, "Headers", "for this tool only", &request.headers);
    [div("fields", body), scope.messages(), headers].into_iter().collect()
}
