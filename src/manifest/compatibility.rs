//! Checks a manifest's ranges and dependencies against one platform.

use super::{Dependency, Manifest, PATH, Spanned};
use crate::finding::rules::compatibility as rule;
use crate::finding::words::quoted;
use crate::finding::{Edit, Finding, spelling};
use crate::platform::text::toml_string;
use crate::platform::version::{self, Specifiers, Version};
use crate::platform::{Platform, Requirement};

const LIST_EVERYTHING: &str = "Make the list with `pip list --format=freeze`, which gives every name and version.";

pub fn compatibility(manifest: &Manifest, platform: &Platform) -> Vec<Finding> {
    let python = manifest.requires_python.as_ref().and_then(|range| python(range, platform));
    let smarter = manifest.requires_smarter.as_ref().and_then(|range| smarter(range, platform));
    let dependencies = manifest
        .dependencies
        .iter()
        .filter_map(|declared| dependency(declared, platform).map(|finding| finding.at(PATH, declared.span.clone())));
    python.into_iter().chain(smarter).chain(dependencies).collect()
}

fn python(Spanned { value: text, span }: &Spanned<String>, platform: &Platform) -> Option<Finding> {
    let Some(range) = Specifiers::parse(text) else {
        let meant = version::meant(text);
        let help = format!(
            "Write {}{}.",
            if meant.is_some() { "" } else { "it like " },
            quoted(meant.as_deref().unwrap_or(">=3.12"))
        );
        let edit = meant
            .map(|meant| Edit::replace(format!("Write {}", quoted(&meant)), PATH, span.clone(), toml_string(&meant)));
        let finding =
            Finding::new(&rule::INVALID_PYTHON_RANGE, format!("{} is not a range of versions.", quoted(text)), help);
        return Some(Finding { edit, ..finding.at(PATH, span.clone()) });
    };
    let python = &platform.python_version;
    let version = Version::parse(python).filter(|version| !range.contains(version))?;
    let minor = Version::parse(&format!("{}.{}", version.part(0), version.part(1)))?;
    let reason = if range.contains(&minor) {
        format!("The whole version counts, and {python} is later than {minor}. ")
    } else {
        String::new()
    };
    let message = format!("`requires-python` is {}, which excludes Smarter's Python {python}.", quoted(text));
    let help = format!("{reason}If the code runs there, give only a lower bound, such as `>=3.12`.");
    Some(Finding::new(&rule::PYTHON_EXCLUDED, message, help).at(PATH, span.clone()))
}

fn smarter(Spanned { value: text, span }: &Spanned<String>, platform: &Platform) -> Option<Finding> {
    let range = Specifiers::parse(text).filter(|range| !platform.satisfies(range))?;
    let installed = &platform.smarter_version;
    let help = match range.minimum() {
        Some(least) if Some(least) > Version::parse(installed).as_ref() => {
            format!("It asks for a newer Smarter. Lower the bound if the extension works on {installed}.")
        }
        least => {
            let least = least.map_or("0.27".into(), Version::to_string);
            format!("If the extension works there, give only a lower bound: {}.", quoted(&format!(">={least}")))
        }
    };
    let message = format!("`requires-smarter` is {}, which excludes Smarter {installed}.", quoted(text));
    Some(Finding::new(&rule::SMARTER_EXCLUDED, message, help).at(PATH, span.clone()))
}

fn dependency(declared: &Dependency, platform: &Platform) -> Option<Finding> {
    let requirement = Requirement::parse(&declared.text).ok()?;
    let applies = requirement
        .marker
        .as_ref()
        .map_or([Some(true); 2], |marker| marker.on_likely_servers(&platform.python_version));
    match applies {
        [Some(true), Some(true)] => library(&requirement, declared, platform),
        [Some(false), Some(false)] => None,
        [Some(_), Some(_)] => {
            let finding = library(&requirement, declared, platform)
                .filter(|finding| finding.rule != rule::INDIRECT_DEPENDENCY.id)?;
            let help = "Its condition depends on the server's processor or kernel, so only some servers skip it.";
            Some(Finding::new(&rule::DEPENDENCY_UNSETTLED, finding.message, help))
        }
        _ => {
            let message = format!("Python cannot evaluate the condition in {}.", quoted(&declared.text));
            let help = "Compare one variable with a value in quotes, like `sys_platform == 'linux'`. `~=` works \
                only on versions.";
            Some(Finding::new(&rule::INVALID_CONDITION, message, help))
        }
    }
}

fn library(requirement: &Requirement, declared: &Dependency, platform: &Platform) -> Option<Finding> {
    let name = quoted(&requirement.name);
    let Some(library) = platform.library(&requirement.name) else {
        if platform.may_have_unlisted(&requirement.name) {
            let message = format!("Your list of libraries does not name {name}, but it does not name them all.");
            return Some(Finding::new(&rule::DEPENDENCY_UNSETTLED, message, LIST_EVERYTHING));
        }
        let message = format!("The platform does not have the library {name}.");
        return Some(Finding::new(&rule::LIBRARY_MISSING, message, missing_help(&requirement.name, platform)));
    };
    match Version::parse(&library.version) {
        Some(version) if !requirement.specifiers.contains(&version) => Some(Finding::new(
            &rule::LIBRARY_VERSION,
            format!("The platform has {name} {version}, which {} does not allow.", quoted(&declared.text)),
            format!(
                "Smarter installs nothing, so the range must allow {version}. Widen it, if the code works with \
                 that version."
            ),
        )),
        None if !requirement.specifiers.is_empty() && !library.version.is_empty() => Some(Finding::new(
            &rule::DEPENDENCY_UNSETTLED,
            format!("The platform has {name} {}, which is not a standard version.", quoted(&library.version)),
            "Such a version cannot be compared with a range. Leave the range out, or upgrade the library there.",
        )),
        None if !requirement.specifiers.is_empty() => Some(Finding::new(
            &rule::DEPENDENCY_UNSETTLED,
            format!("Your list of libraries gives no version for {name}."),
            LIST_EVERYTHING,
        )),
        _ if !library.direct => Some(Finding::new(
            &rule::INDIRECT_DEPENDENCY,
            format!("The platform has {name} only because another library needs it."),
            "A Smarter upgrade may remove it. Prefer the standard library, or a library that Smarter lists itself.",
        )),
        _ => None,
    }
}

fn missing_help(name: &str, platform: &Platform) -> String {
    let module = name.replace('-', "_");
    let known: Vec<_> = platform.libraries.iter().map(|library| library.name.as_str()).collect();
    let provider = platform.providers(&module).next().map(|library| library.name.as_str());
    match provider.or_else(|| spelling::meant(name, &known)) {
        _ if name == "smarter" => {
            "Smarter itself is no dependency. Delete this one, and set `requires-smarter`.".into()
        }
        _ if name == "python" => "Python itself is no dependency. Delete this one, and set `requires-python`.".into(),
        Some(meant) => format!("It has {}. Write that name, if it is the library that you mean.", quoted(meant)),
        None => {
            "Smarter never installs dependencies. Use the standard library, which is not listed here, or a library \
                 that the platform has. Tools for development go in `[dependency-groups]`."
                .into()
        }
    }
}
