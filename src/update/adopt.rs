//! A project that Toolsmith did not create gets a recipe from its manifest, and the scripts that run it without Docker.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use toml_edit::DocumentMut;

use super::OpenError;
use super::places::{Places, SCRIPTS};
use crate::check::{self, Options};
use crate::files::{File, Files};
use crate::generate::GeneratedProject;
use crate::manifest::{self, Manifest, Spanned};
use crate::package::Folder;
use crate::recipe::blueprint::ToolSpec;
use crate::recipe::design::{Design, Hook, Setting, Switch, Tool, Work};
use crate::recipe::{Key, Recipe, Resolved, derive};

/// Smarter's template has a `scripts/package.py` of its own, so ours goes by another name.
const PACKAGE_SCRIPT: &str = "release_archive";
const CONFTEST: &str =
    "\"\"\"Lets pytest run on the stand-in where Smarter is not installed.\"\"\"\n\nimport standin  # noqa: F401\n";

/// A command for the author to run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Instruction {
    pub purpose: String,
    pub command: String,
}

/// Whether the file is one of those that adopting adds, rather than one that later tools go into.
pub fn is_added(path: &str, places: &Places) -> bool {
    let folder = path.split_once('/').map(|(folder, _)| folder);
    ["conftest.py", "platform-libraries.txt"].contains(&path)
        || [Some("standin"), Some(places.scripts())].contains(&folder)
}

/// The part of a generated project that an adopted one takes.
pub fn generate(resolved: &Resolved) -> Files {
    let mut full = resolved.recipe();
    full.reset(Key::Layout);
    let package = resolved.value(Key::PackageName);
    let mut files = Files::from_iter([("conftest.py", CONFTEST)]);
    for (path, file) in GeneratedProject::new(&full.resolve()).files_but_recipe() {
        let (folder, name) = path.split_once('/').unwrap_or(("", &path));
        let is_taken = match folder {
            "" => [manifest::PATH, "platform-libraries.txt"].contains(&name),
            "scripts" => name == "package.py" || SCRIPTS.contains(&name),
            "tests" => name.starts_with("test_"),
            _ => folder == "standin" || folder == package && name != "__init__.py",
        };
        if !is_taken {
            continue;
        }
        let contents = match str::from_utf8(&file.contents) {
            Ok(text) if path == manifest::PATH => {
                text.split("\n# Smarter reads nothing below").next().unwrap_or_default().into()
            }
            Ok(text) if path.ends_with(".py") => {
                text.replace("scripts.package ", &format!("scripts.{PACKAGE_SCRIPT} ")).into()
            }
            _ => file.contents,
        };
        let path = if path == "scripts/package.py" { format!("scripts/{PACKAGE_SCRIPT}.py") } else { path };
        files.insert_file(path, File { contents, ..file });
    }
    files
}

pub fn instructions(resolved: &Resolved, files: &Files, places: &Places) -> Vec<Instruction> {
    let scripts = places.scripts();
    let (manifest, _) = manifest::read(files.bytes(manifest::PATH).unwrap_or_default());
    let libraries: String = manifest.dependencies.iter().map(|library| format!(" {}", library.name)).collect();
    let plugin = if files.text("conftest.py") == Some(CONFTEST) { "" } else { " -p standin" };
    let tool = resolved.blueprint.tools.first().map_or("TOOL", |tool| &tool.name);
    let steps = [
        (
            "Install the libraries, in a virtual environment",
            format!(
                "pip install -c platform-libraries.txt 'mcp>=2,<3' packaging pydantic pytest python-dotenv{libraries}"
            ),
        ),
        ("Run the tests", format!("python -m pytest{plugin}")),
        ("Call a tool", format!("python -m {scripts}.call {tool} '{{...}}' --settings '{{...}}'")),
        ("Serve the tools to an MCP client", format!("python -m {scripts}.serve")),
        ("Get Smarter's verdict", format!("python -m {scripts}.validate")),
    ];
    steps.map(|(purpose, command)| Instruction { purpose: purpose.into(), command }).into()
}

/// Also of a manifest that Smarter would refuse for its encoding.
pub fn manifest_text(folder: &dyn Folder) -> Result<String, OpenError> {
    let bytes = folder.read(manifest::PATH)?;
    Ok(crate::files::decode(&bytes).unwrap_or_else(|| String::from_utf8_lossy(&bytes)).into())
}

/// The answers that the manifest gives, apart from any that the form would refuse.
pub fn answers(folder: &dyn Folder, manifest: &Manifest) -> Result<Recipe, OpenError> {
    let text = |value: &Option<Spanned<String>>| value.as_ref().map(|it| it.value.clone());
    let author = manifest.authors.first();
    let document = manifest_text(folder)?.parse::<DocumentMut>().unwrap_or_default();
    let license = document.get("project").and_then(|project| project.get("license")?.as_str());
    let answers = [
        (Key::ExtensionName, manifest.display_name.clone()),
        (Key::ExtensionSlug, text(&manifest.slug)),
        (Key::PackageName, text(&manifest.package)),
        (Key::RepositoryName, text(&manifest.name)),
        (Key::Description, text(&manifest.description)),
        (Key::Timeout, manifest.timeout.map(|seconds| seconds.to_string())),
        (Key::RequiresSmarter, text(&manifest.requires_smarter)),
        (Key::AuthorName, author.and_then(|author| text(&author.name))),
        (Key::AuthorEmail, author.and_then(|author| text(&author.email))),
        (Key::GithubOwner, text(&manifest.homepage).and_then(|url| github_owner(&url))),
        (Key::License, license.map(|license| license.trim_start_matches("LicenseRef-").into())),
    ];
    let mut recipe = Recipe::default();
    recipe.answers.extend(answers.into_iter().filter_map(|(key, answer)| Some((key, answer?))));
    let resolved = recipe.resolve();
    recipe.answers.retain(|&key, _| !resolved.problems_at(key).any(|problem| problem.is_error()));
    Ok(recipe)
}

/// The design names the tools and settings that are there, so that new ones get other names. Their code is the author's.
pub fn recipe(folder: &dyn Folder, manifest: &Manifest) -> Result<Recipe, OpenError> {
    let mut recipe = answers(folder, manifest)?;
    for (key, name, value) in
        [(Key::ExtensionSlug, "slug", &manifest.slug), (Key::PackageName, "package", &manifest.package)]
    {
        recipe.set(key, &value.as_ref().ok_or(OpenError::UnusableManifest(name))?.value);
        if let Some(problem) = recipe.resolve().problems_at(key).find(|problem| problem.is_error()) {
            return Err(OpenError::UnusableName { key: name, problem: problem.message.clone() });
        }
    }
    let package = recipe.get(Key::PackageName).unwrap_or_default();
    if folder.list(package).unwrap_or_default().files.is_empty() {
        return Err(OpenError::PackageElsewhere(package.into()));
    }
    if manifest.tools.is_empty() {
        return Err(OpenError::UnusableManifest("tools"));
    }
    recipe.set_design(design(folder, manifest)?);
    correct_settings(&mut recipe);
    Ok(recipe.resolve().recipe())
}

fn github_owner(homepage: &str) -> Option<String> {
    Some(homepage.split_once("github.com/")?.1.split('/').next()?.into())
}

/// The manifest's tools, under names that a design can have.
pub fn tools(folder: &dyn Folder, manifest: &Manifest) -> Result<Vec<Tool>, OpenError> {
    let read = check::folder(folder, &Options::default(), &mut |_| ())?.report.tools.unwrap_or_default();
    let tools = manifest.tools.iter().enumerate().map(|(index, entry_point)| {
        let read = read.get(index).cloned().unwrap_or_default();
        let name = read.name.or_else(|| derive::tool_name(&entry_point.class)).unwrap_or_default();
        let summary = read.description.as_deref().and_then(|text| text.lines().next());
        let description = summary.unwrap_or(&name).to_owned();
        Tool { name, description, class: entry_point.class.clone(), work: Work::Handwritten, ..Tool::default() }
    });
    let mut recipe = Recipe::default();
    recipe.set_design(Design { tools: tools.collect(), ..Design::default() });
    let Resolved { design, blueprint, .. } = recipe.resolve();
    let corrected = |(tool, spec): (Tool, ToolSpec)| Tool {
        name: spec.name,
        class: spec.class,
        description: spec.description,
        ..tool
    };
    Ok(design.tools.iter().cloned().zip(blueprint.tools.clone()).map(corrected).collect())
}

fn design(folder: &dyn Folder, manifest: &Manifest) -> Result<Design, OpenError> {
    let settings = manifest.settings.iter().map(|setting| Setting {
        id: None,
        name: setting.name.value.clone(),
        kind: setting.kind,
        description: setting.description.clone(),
        required: setting.required,
        default: match &setting.default {
            Some(Json::String(text)) => text.clone(),
            other => other.as_ref().map(Json::to_string).unwrap_or_default(),
        },
        choices: if setting.choices.is_empty() {
            String::new()
        } else {
            Json::from(setting.choices.clone()).to_string()
        },
    });
    let switches = manifest.switches.iter().map(|switch| Switch {
        name: switch.name.value.clone(),
        description: switch.description.clone(),
        default: switch.default,
    });
    Ok(Design {
        tools: tools(folder, manifest)?,
        settings: settings.collect(),
        switches: switches.collect(),
        hooks: manifest.lifecycle.iter().map(|_| Hook::ALL[0]).collect(),
        ..Design::default()
    })
}

/// Smarter accepts names and values that the designer does not. The design gives way, since the manifest stays as it is.
fn correct_settings(recipe: &mut Recipe) {
    if recipe.resolve().is_ready() {
        return;
    }
    let Some(design) = recipe.design.as_mut().map(Arc::make_mut) else { return };
    let stands_alone = |setting: &Setting| {
        let mut alone = Recipe::default();
        let tool = Tool { name: "tool".into(), description: "A tool.".into(), ..Tool::default() };
        alone.set_design(Design { tools: vec![tool], settings: vec![setting.clone()], ..Design::default() });
        alone.resolve().is_ready()
    };
    for setting in design.settings.iter_mut().filter(|setting| !stands_alone(setting)) {
        *setting = Setting { name: std::mem::take(&mut setting.name), ..Setting::default() };
    }
    design.settings.retain(stands_alone);
}
