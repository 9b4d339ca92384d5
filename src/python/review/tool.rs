//! A tool as Smarter loads it: its name, description and schema.

use crate::finding::Rule;
use crate::finding::rules::code as rules;
use crate::finding::words::quoted;
use crate::platform::text::is_space;
use crate::platform::{Tool, limits, names};
use crate::python::problem::{list, meant};
use crate::python::pydantic::{self, Validator};
use crate::python::reader::Reader;
use crate::python::source::Site;
use crate::python::tables::smarter;
use crate::python::values::{Binding, Class, Family, Member, Value};
use crate::python::{Json, JsonMap};
use crate::schema::Schema;

/// Adds the validators of its arguments to `validators`.
pub fn card<'a>(reader: &mut Reader<'a>, class: &'a Class<'a>, validators: &mut Vec<Validator<'a>>) -> Tool {
    reader.diagnostics.is_consequence = false;
    reader.here = class.site;
    let overridden = |name: &&str| class.own(name).is_some_and(|_| !matches!(class.member(name), Member::Inherited(_)));
    if let Some(method) = ["problems", "tool_description", "parameters"].into_iter().find(overridden) {
        reader.here = class.own(method).map_or(class.site, |binding| binding.site);
        reader.unsure(format!("`{}` replaces Smarter's own `{method}`, and reading does not follow that.", class.name));
        return Tool::default();
    }
    let is_base_call = |it: Binding| it.value.path().and_then(|path| path.strip_prefix(smarter::TOOL)) == Some(".call");
    if matches!(class.member("call"), Member::Inherited(_)) || class.own("call").is_some_and(is_base_call) {
        let help = match class.own("call") {
            Some(_) => "`SmarterExtensionTool` hides the `call` of a base listed after it. List that base first.",
            None => "Add `def call(self, arguments, context):`, indented inside the class.",
        };
        let message = format!("`{}` has no `call` method.", class.name);
        reader.refuse(class.site.finding(&rules::CALL_MISSING, message, help));
    }
    attribute(reader, class, "call");
    let name = name(reader, class);
    let slug = reader.project.manifest.slug.as_ref();
    let function_name = slug.zip(name).map(|(slug, name)| names::function_name(&slug.value, name));
    Tool {
        name: name.map(String::from),
        function_name,
        description: description(reader, class),
        parameters: parameters(reader, class, validators),
    }
}

/// A class attribute. `Some(None)` if the class certainly does not set it, and `None` if it is not known.
fn attribute<'a>(reader: &mut Reader<'a>, class: &'a Class<'a>, name: &str) -> Option<Option<Binding<'a>>> {
    let (value, site) = match class.member(name) {
        Member::Missing | Member::Inherited(_) => return Some(None),
        Member::Own(binding) if !binding.value.is_vague() || name == "call" => return Some(Some(binding)),
        Member::Own(binding) => (binding.value, binding.site),
        Member::Unlisted => (Value::OBJECT, class.site),
        Member::Reported => return None,
    };
    if !matches!(value, Value::Reported) {
        reader.unsure_at(site, format!("Reading cannot work out the `{name}` of `{}`.", class.name));
    }
    None
}

/// Refuses an attribute of the wrong kind, unless it comes from a library and so may be anything.
fn refuse_value<'a>(reader: &mut Reader<'a>, rule: &Rule, name: &str, binding: Binding<'a>, help: &str) {
    let finding = binding.site.finding(rule, format!("`{name}` is {}.", binding.value.describe()), help);
    match binding.value.origin() {
        Value::Named("pydantic.BaseModel" | "typing.Union") => reader.refuse(finding),
        Value::Named(path) if !path.starts_with("builtins.") && !path.starts_with("smarter.") => {
            reader.suspect(finding)
        }
        Value::CallResult(call) if call.by != "builtins.property" && call.by != "pydantic.Field" => {
            reader.suspect(finding)
        }
        Value::Instance(instance) if instance.class.family == Family::Plain => reader.suspect(finding),
        _ => reader.refuse(finding),
    }
}

/// What to say about an attribute that is missing, and may have been written wrongly.
fn help_with_missing(class: &Class, name: &str, example: &str) -> String {
    if class.annotations.contains_key(name) {
        return format!("A colon only gives its type. Write `{name} = {example}`.");
    }
    let written = class.frame.scope.bindings().into_iter().map(|(it, _)| it).find(|it| meant(it, [name]).is_some());
    written.map_or(format!("Add `{name} = {example}` to the class itself."), |it| format!("Rename `{it}` to `{name}`."))
}

fn name<'a>(reader: &mut Reader<'a>, class: &'a Class<'a>) -> Option<&'a str> {
    let rule = &rules::TOOL_NAME_INVALID;
    let Some(binding) = attribute(reader, class, "name")? else {
        let help = help_with_missing(class, "name", "\"my_tool\"");
        reader.refuse(class.site.finding(rule, format!("`{}` has no `name`.", class.name), help));
        return None;
    };
    let Some(name) = binding.value.as_str() else {
        refuse_value(reader, rule, "name", binding, "It must be a string, with no comma after it.");
        return None;
    };
    if name.strip_suffix('\n').is_some_and(names::is_tool_name) {
        reader.suspect(binding.site.finding(rule, "The tool's name ends with a line break.", "Remove it."));
        return None;
    }
    if !names::is_tool_name(name) {
        let most = limits::TOOL_NAME_LENGTH;
        let help = format!("Use up to {most} ASCII letters, digits and underscores, starting with a letter.");
        reader.refuse(binding.site.finding(rule, format!("A tool cannot be named {}.", quoted(name)), help));
        return None;
    }
    if let Some(slug) = &reader.project.manifest.slug
        && names::qualified_name(&slug.value, name).len() > limits::FUNCTION_NAME_LENGTH
    {
        let message =
            format!("Smarter cuts this tool's function name to `{}`.", names::function_name(&slug.value, name));
        let help = "Shorten the tool's name, so that the LLM can read all of it.";
        reader.report(binding.site.finding(&rules::FUNCTION_NAME_CUT, message, help));
    }
    Some(name)
}

fn description<'a>(reader: &mut Reader<'a>, class: &'a Class<'a>) -> Option<String> {
    let rule = &rules::DESCRIPTION_MISSING;
    let explicit = attribute(reader, class, "description")?.filter(|binding| binding.value.truth() != Some(false));
    let (text, site) = match explicit {
        Some(binding) if let Some(text) = binding.value.as_str() => (text, binding.site),
        Some(binding) => {
            let help = "It must be one string. Between the parts of a long one, leave out the commas.";
            refuse_value(reader, rule, "description", binding, help);
            return None;
        }
        None => docstring(reader, class)?,
    };
    reader.store.budget.spend(text.len() / 16);
    let whole = text.split(is_space).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    if whole.is_empty() {
        let help =
            "Make a plain docstring the first thing in the class. The LLM reads it to decide when to use the tool.";
        reader.refuse(site.finding(rule, format!("`{}` has no description.", class.name), help));
        return None;
    }
    let shown: String = whole.chars().take(limits::DESCRIPTION_LENGTH).collect();
    if shown.len() < whole.len() {
        let (most, length) = (limits::DESCRIPTION_LENGTH, whole.chars().count());
        let message = format!("The LLM sees only the first {most} of this description's {length} characters.");
        let help = "Shorten it, or move details into the arguments' descriptions.";
        reader.report(site.finding(&rules::DESCRIPTION_CUT, message, help));
    }
    Some(shown)
}

/// The first docstring among the class and the bases that come before Smarter's.
fn docstring<'a>(reader: &mut Reader<'a>, class: &'a Class<'a>) -> Option<(&'a str, Site<'a>)> {
    let mut bases = class.order().take_while(|it| !it.is_named(smarter::TOOL));
    // `Generic` has a docstring, and no place among the ancestors.
    let generic_first =
        |class: &Class<'a>| class.bases.first().copied().filter(|it| it.origin().is_named("typing.Generic"));
    let documented =
        |base: Value<'a>| base.as_class().map_or(Some(base), |class| class.docstring().or(generic_first(class)));
    match bases.by_ref().find_map(documented) {
        None => Some(("", class.site)),
        Some(Value::Reported) => None,
        // Whether Smarter looks further when a docstring is blank is not known.
        Some(Value::Str(text)) if !text.chars().all(is_space) || bases.find_map(documented).is_none() => {
            Some((text, class.site))
        }
        Some(_) => {
            reader.unsure_at(class.site, format!("Reading cannot tell which docstring `{}` gets.", class.name));
            None
        }
    }
}

fn parameters<'a>(reader: &mut Reader<'a>, class: &'a Class<'a>, validators: &mut Vec<Validator<'a>>) -> Option<Json> {
    let rule = &rules::ARGUMENTS_MODEL_MISSING;
    let Some(binding) = attribute(reader, class, "arguments_model")? else {
        let help = help_with_missing(class, "arguments_model", "MyArguments");
        reader.refuse(class.site.finding(rule, format!("`{}` has no `arguments_model`.", class.name), help));
        return None;
    };
    reader.here = binding.site;
    let model = match binding.value.as_class() {
        Some(model) if model.is_reported() => return None,
        Some(model) if model.inherits("pydantic.v1.BaseModel") => {
            let message = format!("`{}` is a model of Pydantic 1, and Smarter needs one of Pydantic 2.", model.name);
            reader.refuse(binding.site.finding(rule, message, "Import from `pydantic` instead of `pydantic.v1`."));
            return None;
        }
        Some(model) if model.family == Family::Model && model.own("model_json_schema").is_none() => model,
        Some(model)
            if model.family == Family::Model
                || model.family == Family::Plain && model.foreign_bases().any(|base| base != smarter::TOOL) =>
        {
            reader.unsure(format!("Reading cannot tell which schema `{}` has.", model.name));
            return None;
        }
        _ => {
            let help = "It must be a class that inherits from Pydantic's `BaseModel`, named without brackets.";
            refuse_value(reader, rule, "arguments_model", binding, help);
            return None;
        }
    };
    let schema = pydantic::schema(reader, binding.value);
    let is_known = schema.gaps.is_empty();
    schema.findings.into_iter().for_each(|finding| reader.report(finding));
    validators.extend(schema.validators);
    reader.raise_gaps(schema.gaps).ok()?;
    let mut json = is_known.then_some(schema.json)?;
    json.shift_remove("title");
    json.insert("type".into(), "object".into());
    check_properties(reader, model, Schema::new(&json.clone().into()));
    json.entry("properties").or_insert(JsonMap::new().into());
    Some(json.into())
}

fn check_properties<'a>(reader: &mut Reader<'a>, model: &'a Class<'a>, root: Schema) {
    let Some(Json::Object(properties)) = root.json.get("properties") else {
        let cause = if model.inherits("pydantic.RootModel") { "is a `RootModel`" } else { "contains itself" };
        let message = format!("`{}` {cause}, so the LLM is offered no arguments.", model.name);
        let help = "Make it a field of a new, plain model, and use that one.";
        return reader.report(model.site.finding(&rules::ARGUMENTS_NOT_OFFERED, message, help));
    };
    let has_description = |it: Schema| it.get("description").is_some();
    let is_described = |it| [Some(root.at(it)), root.at(it).target()].into_iter().flatten().any(has_description);
    let fields = model.record.get().into_iter().flat_map(|record| &record.fields).zip(properties.values());
    let has_comma = |assigned: Option<Value>| matches!(assigned, Some(Value::Tuple([Value::CallResult(_)])));
    let silent = fields.filter(|((_, field), property)| !is_described(property) && !has_comma(field.assigned));
    let silent: Vec<_> = silent.map(|(field, _)| field).collect();
    if let Some((_, first)) = silent.first() {
        let message = format!("The LLM is told nothing about {}.", list(silent.iter().map(|(name, _)| **name)));
        let help = "Add `Field(description=\"...\")` to each argument.";
        reader.report(first.annotation.site.finding(&rules::ARGUMENT_NOT_DESCRIBED, message, help));
    }
}
