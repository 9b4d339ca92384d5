//! Rules of the manifest stage.

const FILE: &str = "pyproject.toml";

rules! { Manifest;
    NOT_UTF8 = "manifest-not-utf8", Refused {
        title: "The manifest is not UTF-8",
        reason: "Smarter reads pyproject.toml as UTF-8 only. Windows PowerShell saves UTF-16, and older editors \
                 save Windows-1252. The wrong example shows how UTF-16 puts a zero byte after each letter.",
        wrong: [FILE => "[\0p\0r\0o\0j\0e\0c\0t\0]\0\n\0"],
        right: [FILE => manifest!()],
    }

    BYTE_ORDER_MARK = "manifest-byte-order-mark", Refused {
        title: "The manifest starts with a byte order mark",
        reason: "Some Windows editors put an invisible character at the start of a UTF-8 file. Python's TOML reader \
                 takes it for a syntax error.",
        wrong: [FILE => concat!("\u{feff}", manifest!())],
        right: [FILE => manifest!()],
    }

    INVISIBLE_CHARACTER = "invisible-character", Refused {
        title: "An invisible character or an odd line end",
        reason: "Outside text, TOML takes only ordinary spaces and tabs, and lines that end in LF or CRLF. Text \
                 copied from a web page often brings no-break spaces, as after the `=` in the wrong example.",
        wrong: [FILE => manifest!(smarter: "timeout =\u{a0}30\n")],
        right: [FILE => manifest!(smarter: "timeout = 30\n")],
    }

    CURLY_QUOTES = "curly-quotes", Refused {
        title: "Text in curly quotes",
        reason: "Word processors and chat programs turn straight quotes into curly ones, which TOML does not know.",
        wrong: [FILE => manifest!(smarter: "display-name = “Demo”\n")],
        right: [FILE => manifest!(smarter: "display-name = \"Demo\"\n")],
    }

    TOML_SYNTAX = "toml-syntax", Refused {
        title: "The manifest is not valid TOML",
        reason: "Smarter cannot read any of the file if one line is broken, even a line in another tool's table.",
        wrong: [FILE => manifest!(smarter: "display-name = Demo\n")],
        right: [FILE => manifest!(smarter: "display-name = \"Demo\"\n")],
    }

    TOML_1_1 = "toml-1-1", Refused {
        title: "Syntax from TOML 1.1",
        reason: "Smarter's Python reads TOML 1.0. Newer tools also take a line break or a trailing comma in an \
                 inline table, the escapes `\\e` and `\\x`, and times without seconds, so the file can work \
                 everywhere else.",
        wrong: [FILE => manifest!(project: "authors = [{ name = \"Pat\", }]\n")],
        right: [FILE => manifest!(project: "authors = [{ name = \"Pat\" }]\n")],
    }

    DEFINED_TWICE = "defined-twice", Refused {
        title: "A key or table is defined twice",
        reason: "TOML lets each key be set once, and each table have one header.",
        wrong: [FILE => manifest!(smarter: "timeout = 30\ntimeout = 60\n")],
        right: [FILE => manifest!(smarter: "timeout = 60\n")],
    }

    TOO_DEEP = "manifest-too-deep", Refused {
        title: "Values are nested too deeply",
        reason: "Python's TOML reader gives up at about 500 nested lists or 330 nested tables, and Smarter cannot \
                 store a `[project]` value that is 256 levels deep.",
        wrong: [FILE => manifest!(project: concat!(key_of_256_parts!(), " = 1\n"))],
        right: [FILE => manifest!(project: "a.a = 1\n")],
    }

    TOO_COMPLEX = "manifest-too-complex", NeedsRun {
        title: "The manifest is past a limit of Toolsmith",
        reason: "Toolsmith reads a manifest of up to 1 MiB, nested up to 450 levels or 300 inline tables deep. \
                 Smarter may or may not read one beyond that.",
        wrong: [FILE => manifest!(smarter: concat!("\n[", key_of_256_parts!(), "]\n", key_of_256_parts!(), " = 1\n"))],
        right: [FILE => manifest!(smarter: "\n[a.a]\na.a = 1\n")],
    }

    MISSING_TABLE = "missing-table", Refused {
        title: "A required table is missing",
        reason: "Smarter reads the name and version from `[project]`, and everything that makes the project an \
                 extension from `[tool.smarter]`.",
        wrong: [FILE => with_project!("", "")],
        right: [FILE => manifest!()],
    }

    MISSPELT_TABLE = "misspelt-table", Refused {
        title: "A table's name is misspelt",
        reason: "Names in TOML are exact, and Smarter looks only for `[project]`, `[tool.smarter]` and the lists \
                 below it.",
        wrong: [FILE => with_project!("", "\n[tools.smarter]\nslug = \"demo\"\n\
                                           package = \"demo\"\ntools = [\"demo.tools:Hello\"]\n")],
        right: [FILE => manifest!()],
    }

    WRONG_BRACKETS = "wrong-brackets", Refused {
        title: "A header has the wrong brackets",
        reason: "Single brackets make one table, and double brackets add a table to a list. Settings and switches \
                 are lists.",
        wrong: [FILE => manifest!(smarter: "\n[tool.smarter.settings]\nname = \"units\"\n")],
        right: [FILE => manifest!(setting: "name = \"units\"\n")],
    }

    MISSING_KEY = "missing-key", Refused {
        title: "A required key is missing",
        reason: "`[project]` needs `name` and `version`, `[tool.smarter]` needs `slug`, `package` and `tools`, and \
                 each setting or switch needs `name`. A dynamic version does not count.",
        wrong: [FILE => manifest!(version: "dynamic = [\"version\"]")],
        right: [FILE => manifest!()],
    }

    UNKNOWN_KEY = "unknown-key", Refused {
        title: "A key that Smarter does not know",
        reason: "Smarter refuses any other key in `[tool.smarter]`, a setting or a switch, and any second spelling \
                 of one.",
        wrong: [FILE => manifest!(smarter: "displayName = \"Demo\"\n")],
        right: [FILE => manifest!(smarter: "display-name = \"Demo\"\n")],
    }

    MISPLACED_KEY = "misplaced-key", Refused {
        title: "A key is in the wrong table",
        reason: "A key belongs to the nearest header above it, so a line added at the end of the file lands in the \
                 last setting or switch.",
        wrong: [FILE => manifest!(setting: "name = \"units\"\n\ntimeout = 60\n")],
        right: [FILE => manifest!(smarter: "timeout = 60\n\n[[tool.smarter.settings]]\nname = \"units\"\n")],
    }

    IGNORED_KEY = "ignored-key", Advice {
        title: "Smarter ignores a key that was meant for it",
        reason: "Smarter passes over unknown tables and unknown keys in `[project]` without a word, so a slip there \
                 has no effect at all.",
        wrong: [FILE => manifest!(project: "timeout = 60\n")],
        right: [FILE => manifest!(smarter: "timeout = 60\n")],
    }

    WRONG_TYPE = "wrong-type", Refused {
        title: "A value is of the wrong type",
        reason: "Each key takes one type: text, a number, true or false, a list or a table. Smarter never turns a \
                 number into text.",
        wrong: [FILE => manifest!(project: "authors = [\"Pat\"]\n")],
        right: [FILE => manifest!(project: "authors = [{ name = \"Pat\" }]\n")],
    }

    ODD_VALUE = "odd-value", Advice {
        title: "A value that Smarter accepts, though it looks like a slip",
        reason: "Smarter converts what it can, so `timeout = true` means one second, and an integer default of \
                 `2.5` means 2.",
        wrong: [FILE => manifest!(smarter: "timeout = true\n")],
        right: [FILE => manifest!(smarter: "timeout = 30\n")],
    }

    INVALID_VERSION = "invalid-version", Refused {
        title: "The version is not a Python version",
        reason: "Smarter orders releases by Python's rules for versions, PEP 440.",
        wrong: [FILE => manifest!(version: "version = \"1.0.0-SNAPSHOT\"")],
        right: [FILE => manifest!(version: "version = \"1.0.0.dev1\"")],
    }

    INVALID_DEPENDENCY = "invalid-dependency", Refused {
        title: "A dependency cannot be read",
        reason: "Each dependency is a library's name, then perhaps a range of versions and a condition, as PEP 508 \
                 says.",
        wrong: [FILE => manifest!(project: "dependencies = [\"pydantic 2.0\"]\n")],
        right: [FILE => manifest!(project: "dependencies = [\"pydantic>=2.0\"]\n")],
    }

    INVALID_SLUG = "invalid-slug", Refused {
        title: "The slug is not valid",
        reason: "The slug is the extension's permanent identifier: at most 32 lower-case letters, digits and single \
                 hyphens, starting with a letter.",
        wrong: [FILE => manifest!(slug: "My_Demo", package: "demo", tools: "\"demo.tools:Hello\"")],
        right: [FILE => manifest!(slug: "my-demo", package: "demo", tools: "\"demo.tools:Hello\"")],
    }

    INVALID_PACKAGE = "invalid-package", Refused {
        title: "The package's name is not valid",
        reason: "`package` names the folder beside pyproject.toml that holds the code, and Python must be able to \
                 import that name.",
        wrong: [FILE => manifest!(slug: "demo", package: "src/demo", tools: "\"demo.tools:Hello\"")],
        right: [FILE => manifest!()],
    }

    INVALID_SMARTER_RANGE = "invalid-smarter-range", Refused {
        title: "`requires-smarter` is not a range",
        reason: "A range needs a comparison before each version. A bare version and the `^` of npm or Poetry do not \
                 work.",
        wrong: [FILE => manifest!(smarter: "requires-smarter = \"^0.27\"\n")],
        right: [FILE => manifest!(smarter: "requires-smarter = \">=0.27\"\n")],
    }

    NO_TOOLS = "no-tools", Refused {
        title: "The extension has no tools",
        reason: "An extension exists to give an LLM at least one tool.",
        wrong: [FILE => manifest!(slug: "demo", package: "demo", tools: "")],
        right: [FILE => manifest!()],
    }

    INVALID_ENTRY_POINT = "invalid-entry-point", Refused {
        title: "A tool or the lifecycle is not named as `module:Class`",
        reason: "Smarter imports the module before the colon, which must be in the package, and takes the class \
                 after it.",
        wrong: [FILE => manifest!(slug: "demo", package: "demo", tools: "\"demo.tools.Hello\"")],
        right: [FILE => manifest!()],
    }

    REPEATED_NAME = "repeated-name", Refused {
        title: "A tool, setting or switch is listed twice",
        reason: "Each is looked up by its name, so two cannot share one.",
        wrong: [FILE => manifest!(smarter: "settings = [{ name = \"url\" }, { name = \"url\" }]\n")],
        right: [FILE => manifest!(smarter: "settings = [{ name = \"url\" }, { name = \"backup_url\" }]\n")],
    }

    TIMEOUT_OUT_OF_RANGE = "timeout-out-of-range", Refused {
        title: "The timeout is out of range",
        reason: "A tool call may be given from 1 to 300 seconds.",
        wrong: [FILE => manifest!(smarter: "timeout = 600\n")],
        right: [FILE => manifest!(smarter: "timeout = 300\n")],
    }

    INVALID_SETTING_NAME = "invalid-setting-name", Refused {
        title: "A setting's name is not a Python name",
        reason: "The code reads a setting as `context.settings.<name>`.",
        wrong: [FILE => manifest!(setting: "name = \"api-key\"\n")],
        right: [FILE => manifest!(setting: "name = \"api_key\"\n")],
    }

    RESERVED_SETTING_NAME = "reserved-setting-name", Breaks {
        title: "A setting's name is reserved",
        reason: "Smarter hands the settings over in a Pydantic model, whose fields cannot start with an underscore \
                 or replace its own members. That fails only after the install.",
        wrong: [FILE => manifest!(setting: "name = \"model_config\"\n")],
        right: [FILE => manifest!(setting: "name = \"model_options\"\n")],
    }

    UNKNOWN_SETTING_TYPE = "unknown-setting-type", Refused {
        title: "A setting's type is unknown",
        reason: "The types are `string`, `integer`, `float`, `boolean`, `url`, `choice` and `secret`.",
        wrong: [FILE => manifest!(setting: "name = \"limit\"\ntype = \"int\"\n")],
        right: [FILE => manifest!(setting: "name = \"limit\"\ntype = \"integer\"\n")],
    }

    NO_CHOICES = "no-choices", Refused {
        title: "A choice has nothing to choose from",
        reason: "A setting of type `choice` takes only the values that `choices` lists.",
        wrong: [FILE => manifest!(setting: "name = \"units\"\ntype = \"choice\"\n")],
        right: [FILE => manifest!(setting: "name = \"units\"\ntype = \"choice\"\nchoices = [\"km\", \"miles\"]\n")],
    }

    INVALID_DEFAULT = "invalid-default", Refused {
        title: "A default does not fit its setting's type",
        reason: "Smarter converts the default to the setting's type when it reads the manifest.",
        wrong: [FILE => manifest!(setting: "name = \"api\"\ntype = \"url\"\ndefault = \"open-meteo.com\"\n")],
        right: [FILE => manifest!(setting: "name = \"api\"\ntype = \"url\"\ndefault = \"https://open-meteo.com\"\n")],
    }

    SECRET_WITH_DEFAULT = "secret-with-default", Refused {
        title: "A secret has a default",
        reason: "Anyone can read the archive, so a secret's value comes only from the platform's administrator.",
        wrong: [FILE => manifest!(setting: "name = \"api_key\"\ntype = \"secret\"\ndefault = \"abc123\"\n")],
        right: [FILE => manifest!(setting: "name = \"api_key\"\ntype = \"secret\"\nrequired = true\n")],
    }

    DEFAULT_NOT_FINITE = "default-not-finite", Breaks {
        title: "A default is infinite or not a number",
        reason: "Smarter's checks let it through, and then its database, which stores JSON, cannot hold it.",
        wrong: [FILE => manifest!(setting: "name = \"limit\"\ntype = \"float\"\ndefault = inf\n")],
        right: [FILE => manifest!(setting: "name = \"limit\"\ntype = \"float\"\ndefault = 1e9\n")],
    }

    INVALID_SWITCH_NAME = "invalid-switch-name", Refused {
        title: "A switch's name is not valid",
        reason: "It has at most 64 lower-case letters, digits and underscores, and starts with a letter.",
        wrong: [FILE => manifest!(switch: "name = \"dry-run\"\n")],
        right: [FILE => manifest!(switch: "name = \"dry_run\"\n")],
    }

    TOO_LONG_TO_STORE = "too-long-to-store", Breaks {
        title: "A value is too long for Smarter's database",
        reason: "Smarter's checks let it through, and then saving fails. The display name and the joined authors \
                 may have 255 characters, the version 64, and a switch's full name 100.",
        wrong: [FILE => manifest!(
            version: "version = \"1.0.0+0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef\""
        )],
        right: [FILE => manifest!(version: "version = \"1.0.0+0123456\"")],
    }

    PLACEHOLDER = "manifest-placeholder", Advice {
        title: "A placeholder is left in the manifest",
        reason: "The registry and the admin console show these values, and a listed release can never be changed.",
        wrong: [FILE => manifest!(project: "authors = [{ name = \"Your Name\" }]\n")],
        right: [FILE => manifest!(project: "authors = [{ name = \"Pat Lee\" }]\n")],
    }
}
