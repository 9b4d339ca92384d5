//! Names that would clash with Python, the platform, or the generated project itself.

use crate::platform::names::{is_among, is_keyword};
use crate::platform::{Platform, stdlib};

/// The project's own top-level files and folders (a file system may ignore case), and its development tools.
const PROJECT_MODULES: &str = "build cfgv conftest coverage dist distlib docs filelock htmlcov identify iniconfig \
    license makefile mypy node_modules nodeenv pip platformdirs pluggy pre_commit py pygments pytest requirements \
    ruff scripts setuptools sitecustomize skills smarter standin test tests usercustomize venv virtualenv";

/// Python's capitalized built-ins that do not end in `Error` or `Warning`.
const BUILT_IN_CLASSES: &str = "BaseException BaseExceptionGroup Ellipsis Exception ExceptionGroup GeneratorExit \
    KeyboardInterrupt NotImplemented StopAsyncIteration StopIteration SystemExit";

/// What the generated modules import or define.
const GENERATED_NAMES: &str = "API_KEY API_URL Annotated BaseModel CONTEXT ConfigDict ExtensionContext Field I \
    JsonValue Literal MAX_CHARACTERS O SecretStr SmarterExtensionTool";

/// A field of such a name would hide a type from the annotations after it.
const TYPE_NAMES: &str = "bool datetime dict float int list str";

/// The methods that Pydantic's `BaseModel` keeps from its first version, and those of its metaclass.
const MODEL_METHODS: &str = "construct copy dict from_orm json mro parse_file parse_obj parse_raw register schema \
    schema_json update_forward_refs validate";

/// The parameters of `tool_context`, which takes every other keyword as a setting.
const CONTEXT_PARAMETERS: &str = "caller slug switches version";

/// `BaseModel`'s attributes that start with `model_`, without that prefix.
const MODEL_ATTRIBUTES: &str = "computed_fields config construct copy extra fields fields_set json_schema \
    parametrized_name post_init rebuild";

/// The package's generated modules and folders, and the names in the code that imports one of the author's modules.
const PACKAGE_NAMES: &str = "arguments call_tool client context docs functions inspect io keywords_passed_by lifecycle manifests mock \
    models requests response self services sizing static tool_context tools unittest";

pub fn is_module(name: &str) -> bool {
    is_keyword(name) || is_windows_device(name) || is_among(PACKAGE_NAMES, name) || is_among(TYPE_NAMES, name)
}

pub fn is_package(name: &str) -> bool {
    is_keyword(name)
        || is_windows_device(name)
        || is_among(PROJECT_MODULES, name)
        || stdlib::is_module(name)
        || Platform::newest().providers(name).next().is_some()
}

pub fn is_class(name: &str) -> bool {
    is_keyword(name)
        || name.ends_with("Error")
        || name.ends_with("Warning")
        || is_among(BUILT_IN_CLASSES, name)
        || is_among(GENERATED_NAMES, name)
}

pub fn is_field(name: &str) -> bool {
    is_keyword(name) || is_among(TYPE_NAMES, name) || is_among(MODEL_METHODS, name) || is_model_attribute(name)
}

/// Whether an API's function in `services.py` cannot have this name.
pub fn is_service(name: &str) -> bool {
    is_keyword(name) || name == "client"
}

pub fn is_setting(name: &str) -> bool {
    is_keyword(name) || is_among(CONTEXT_PARAMETERS, name) || is_among(MODEL_METHODS, name) || is_model_attribute(name)
}

/// Pydantic also guards every name that starts like one of its two families of methods.
pub fn is_model_attribute(name: &str) -> bool {
    name.strip_prefix("model_").is_some_and(|rest| {
        rest.starts_with("dump") || rest.starts_with("validate") || is_among(MODEL_ATTRIBUTES, rest)
    })
}

/// Windows cannot make a file or folder of such a name, whatever its extension.
pub fn is_windows_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).to_ascii_lowercase();
    matches!(
        stem.as_bytes(),
        b"aux" | b"con" | b"nul" | b"prn" | [b'c', b'o', b'm', b'1'..=b'9'] | [b'l', b'p', b't', b'1'..=b'9']
    )
}
