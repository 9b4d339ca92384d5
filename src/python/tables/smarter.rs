//! The part of Smarter that an extension may use.

use super::Kind;
use crate::platform::Platform;
use crate::platform::version::Version;

pub const API: &str = "smarter.apps.llmtool.extension";
pub const TOOL: &str = "smarter.apps.llmtool.extension.SmarterExtensionTool";
pub const LIFECYCLE: &str = "smarter.apps.llmtool.extension.SmarterExtensionLifecycle";

/// The release from which `context.caller` and `context.switches` replace the Django objects.
pub const CALLER_SINCE: &str = "0.48.4";

/// The Python with which the registry parses `__init__.py`.
pub const REGISTRY_PYTHON_MINOR: u8 = 12;

pub const TOOL_MEMBERS: [&str; 6] = ["description", "cache_ttl", "call", "tool_description", "parameters", "problems"];

pub const CONTEXT_FIELDS: [&str; 5] = ["slug", "version", "settings", "logger", "switch_is_active"];
pub const NEW_CONTEXT_FIELDS: [&str; 2] = ["caller", "switches"];
pub const OLD_CONTEXT_FIELDS: [&str; 3] = ["account", "user_profile", "llmclient"];
pub const CALLER_FIELDS: [&str; 3] = ["account_number", "user_id", "llmclient_name"];
pub const LIFECYCLE_CONTEXT_FIELDS: [&str; 9] = [
    "extension",
    "user_profile",
    "version",
    "previous_version",
    "settings",
    "logger",
    "slug",
    "apply_manifest",
    "delete_resource",
];

const EXPORTS: [&str; 6] = [
    "SmarterExtensionTool",
    "ExtensionContext",
    "ExtensionCaller",
    "ExtensionToolError",
    "SmarterExtensionLifecycle",
    "LifecycleContext",
];

const EXCEPTIONS: [&str; 6] = [
    "SmarterExtensionException",
    "SmarterExtensionManifestError",
    "SmarterExtensionArchiveError",
    "SmarterExtensionInstallError",
    "SmarterExtensionLoadError",
    "SmarterExtensionRegistryError",
];

/// The packages from which Smarter's guide allows imports. Their contents are not documented.
pub const SHARED_PACKAGES: [&str; 3] = ["smarter.common", "smarter.lib", "smarter.apps"];

/// Modules beside the documented ones. They exist, but what they hold may change.
const INTERNAL_MODULES: [&str; 10] =
    ["archive", "docs", "execution", "installer", "loader", "manifest", "resources", "settings", "toolkit", "views"];

/// The documented names of a module of the API.
pub fn exports(module: &str) -> Option<Vec<&'static str>> {
    Some(match module.strip_prefix(API)? {
        "" => EXPORTS.to_vec(),
        ".protocol" => [&EXPORTS[..4], &["ExtensionLogger", "extension_logger", "switch_name"]].concat(),
        ".lifecycle" => EXPORTS[4..].to_vec(),
        ".testing" => vec!["call_tool", "tool_context", "TestSettings"],
        ".exceptions" => EXCEPTIONS.to_vec(),
        _ => return None,
    })
}

/// The module from which a documented name should be imported.
pub fn home_of(name: &str) -> Option<String> {
    let modules = ["", ".protocol", ".testing", ".exceptions"].map(|end| format!("{API}{end}"));
    modules.into_iter().find(|module| exports(module).is_some_and(|names| names.contains(&name)))
}

/// The kind of a documented module or name.
pub fn kind(path: &str, name: &str) -> Kind {
    match name {
        _ if is_documented(path) => Kind::Module,
        _ if name == "ExtensionToolError" || EXCEPTIONS.contains(&name) => Kind::Exception,
        _ if name.starts_with(char::is_uppercase) => Kind::PlainClass,
        _ => Kind::Function,
    }
}

/// Whether the path is a module of the API, a package on the way to it, or a shared package.
pub fn is_documented(module: &str) -> bool {
    exports(module).is_some()
        || SHARED_PACKAGES.contains(&module)
        || API.strip_prefix(module).is_some_and(|rest| rest.starts_with('.'))
}

/// Whether the dotted name is a documented module, or is inside a documented name.
pub fn is_extension_api(name: &str) -> bool {
    let is_export = |(dot, _)| {
        let export = name[dot + 1..].split('.').next().unwrap_or_default();
        exports(&name[..dot]).is_some_and(|names| names.contains(&export))
    };
    is_documented(name) || name.match_indices('.').any(is_export)
}

pub fn is_internal(module: &str) -> bool {
    module.rsplit_once('.').is_some_and(|(parent, name)| parent == API && INTERNAL_MODULES.contains(&name))
}

/// Whether a context has `caller`. Unknown for the releases between the first with extensions and `CALLER_SINCE`.
pub fn has_caller(platform: &Platform) -> Option<bool> {
    let version = Version::parse(&platform.smarter_version)?;
    if version >= Version::parse(CALLER_SINCE)? {
        return Some(true);
    }
    (version < Version::parse("0.28")?).then_some(false)
}
