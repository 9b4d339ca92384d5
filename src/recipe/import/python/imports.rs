//! Imported names, and what becomes of each on Smarter.

use ruff_python_ast::Stmt;

use crate::platform::names::is_among;
use crate::platform::{Library, Platform, stdlib};

/// What servers use to start. A tool may use these too, and Smarter has them.
const STARTUP_PACKAGES: &str = "argparse starlette uvicorn";

/// What takes the place of names from an MCP package: those names, and the replacement's module and name.
const REPLACEMENTS: [(&str, &str, &str); 4] = [
    ("Context CurrentContext get_context", ".functions", "Context"),
    ("MCPError McpError", ".functions", "McpError"),
    ("ResourceError ToolError ValidationError", "smarter.apps.llmtool.extension", "ExtensionToolError"),
    ("get_logger", "logging", "getLogger"),
];

/// The names that a pasted function may use without importing them.
const USUAL_IMPORTS: [(&str, &str); 6] = [
    ("typing", "Annotated Any Dict List Literal Optional Sequence Set Tuple TypedDict Union"),
    ("pydantic", "BaseModel Field"),
    ("enum", "Enum IntEnum StrEnum"),
    ("dataclasses", "dataclass"),
    ("decimal", "Decimal"),
    (".functions", "Context"),
];

/// One name of an import statement.
#[derive(Clone)]
pub struct ImportedName<'a> {
    /// The number of dots before the module.
    level: usize,
    module: &'a str,
    member: Option<&'a str>,
    alias: Option<&'a str>,
}

pub enum Availability {
    Available,
    /// Available, but usually there only to start the server.
    Startup,
    /// Holds the statement that takes its place.
    Replaced(String),
    ServerOnly,
    Missing,
}

impl<'a> ImportedName<'a> {
    /// Empty for any other statement.
    pub fn all_in(statement: &'a Stmt) -> Vec<Self> {
        let (level, from, names) = match statement {
            Stmt::Import(it) => (0, None, &it.names[..]),
            Stmt::ImportFrom(it) => (it.level as usize, Some(it.module.as_deref().unwrap_or("")), &it.names[..]),
            _ => (0, None, &[][..]),
        };
        let import = |each: &'a ruff_python_ast::Alias| Self {
            level,
            module: from.unwrap_or(&each.name),
            member: from.map(|_| each.name.as_str()),
            alias: each.asname.as_deref(),
        };
        names.iter().map(import).collect()
    }

    /// The name that the importing module gets.
    pub fn bound(&self) -> &'a str {
        self.alias.or(self.member).unwrap_or(self.package())
    }

    pub fn name(&self) -> &'a str {
        self.member.unwrap_or(self.module)
    }

    /// It is `.` for a relative import.
    pub fn package(&self) -> &'a str {
        if self.level > 0 { "." } else { self.module.split('.').next().unwrap_or_default() }
    }

    /// The package, or the author's own module with its dots.
    pub fn origin(&self) -> String {
        match (self.level, self.module) {
            (0, _) => self.package().into(),
            (level, "") => ".".repeat(level) + self.name(),
            (level, module) => ".".repeat(level) + module,
        }
    }

    pub fn statement(&self) -> String {
        let alias = self.alias.filter(|&alias| alias != self.name());
        let alias = alias.map(|alias| format!(" as {alias}")).unwrap_or_default();
        match self.member {
            Some(member) => format!("from {}{} import {member}{alias}\n", ".".repeat(self.level), self.module),
            None => format!("import {}{alias}\n", self.module),
        }
    }

    pub fn availability(&self) -> Availability {
        let package = self.package();
        let is_mcp_type =
            self.module == "mcp.types" || (self.module == "mcp" && is_among("ErrorData types", self.name()));
        if is_among(STARTUP_PACKAGES, package) {
            Availability::Startup
        } else if is_mcp(package) && !is_mcp_type {
            match REPLACEMENTS.iter().find(|(names, ..)| is_among(names, self.name())) {
                Some(&(_, module, member)) => {
                    let replacement =
                        ImportedName { level: 0, module, member: Some(member), alias: Some(self.bound()) };
                    Availability::Replaced(replacement.statement())
                }
                None => Availability::ServerOnly,
            }
        } else if package == "smarter" || stdlib::is_module(package) || self.library().is_some() {
            Availability::Available
        } else {
            Availability::Missing
        }
    }

    /// The platform's library that it needs.
    pub fn library(&self) -> Option<&'static Library> {
        let platform = Platform::newest();
        if self.package() == "pydantic" && is_among("EmailStr NameEmail", self.name()) {
            return platform.library("email-validator");
        }
        let providers = platform.libraries.iter().filter(|it| it.imports.iter().any(|name| name == self.package()));
        providers.min_by_key(|library| !library.direct)
    }

    /// The import that a paste has left out, if the name has an obvious one.
    pub fn usual(name: &'a str) -> Option<Self> {
        let (module, _) = USUAL_IMPORTS.iter().find(|(_, names)| is_among(names, name))?;
        Some(Self { level: 0, module, member: Some(name), alias: None })
    }
}

pub fn is_mcp(package: &str) -> bool {
    matches!(package, "mcp" | "fastmcp")
}
