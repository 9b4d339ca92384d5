//! Rules of the manifest stage.

rules! { Manifest;
    NOT_UTF8 = "manifest-not-utf8", Refused {
        title: "The manifest is not UTF-8",
        reason: "Smarter reads pyproject.toml as UTF-8 only. Windows PowerShell saves UTF-16, and older editors \
                 save Windows-1252. The wrong example shows how UTF-16 puts a zero byte after each letter.",
    }

    BYTE_ORDER_MARK = "manifest-byte-order-mark", Refused {
        title: "The manifest starts with a byte order mark (BOM)",
        reason: "Some Windows editors put an invisible character at the start of a UTF-8 file. Python's TOML reader \
                 takes it for a syntax error.",
    }

    INVISIBLE_CHARACTER = "invisible-character", Refused {
        title: "An invisible character or an odd line ending",
        reason: "Outside text, TOML takes only ordinary spaces and tabs, and lines that end in LF or CRLF. Text \
                 copied from a web page often brings no-break spaces, as after the `=` in the wrong example.",
    }

    CURLY_QUOTES = "curly-quotes", Refused {
        title: "Text in curly quotes",
        reason: "Word processors and chat programs turn straight quotes into curly ones, which TOML does not know.",
    }

    TOML_SYNTAX = "toml-syntax", Refused {
        title: "The manifest is not valid TOML",
        reason: "Smarter cannot read any of the file if one line is broken, even a line in another tool's table.",
    }

    TOML_1_1 = "toml-1-1", Refused {
        title: "Syntax from TOML 1.1",
        reason: "Smarter's Python reads TOML 1.0. Newer tools also take a line break or a trailing comma in an \
                 inline table, the escapes `\\e` and `\\x`, and times without seconds, so the file can work \
                 everywhere else.",
    }

    DEFINED_TWICE = "defined-twice", Refused {
        title: "A key or table is defined twice",
        reason: "TOML lets each key be set once, and each table have one header.",
    }

    TOO_DEEP = "manifest-too-deep", Refused {
        title: "Values are nested too deeply",
        reason: "Python's TOML reader gives up at about 500 nested lists or 330 nested tables, and Smarter cannot \
                 store a `[project]` value that is 256 levels deep.",
    }

    TOO_COMPLEX = "manifest-too-complex", NeedsRun {
        title: "The manifest is past a limit of Toolsmith",
        reason: "Toolsmith reads a manifest of up to 1 MiB, nested up to 450 levels or 300 inline tables deep. \
                 Smarter may or may not read one beyond that.",
    }

    MISSING_TABLE = "missing-table", Refused {
        title: "A required table is missing",
        reason: "Smarter reads the name and version from `[project]`, and everything that makes the project an \
                 extension from `[tool.smarter]`.",
    }

    MISSPELLED_TABLE = "misspelt-table", Refused {
        title: "A table's name is misspelled",
        reason: "Names in TOML are exact, and Smarter looks only for `[project]`, `[tool.smarter]` and the lists \
                 below it.",
    }

    WRONG_BRACKETS = "wrong-brackets", Refused {
        title: "A header has the wrong brackets",
        reason: "Single brackets make one table, and double brackets add a table to a list. Settings and switches \
                 are lists.",
    }

    MISSING_KEY = "missing-key", Refused {
        title: "A required key is missing",
        reason: "`[project]` needs `name` and `version`, `[tool.smarter]` needs `slug`, `package` and `tools`, and \
                 each setting or switch needs `name`. A dynamic version does not count.",
    }

    UNKNOWN_KEY = "unknown-key", Refused {
        title: "A key that Smarter does not know",
        reason: "Smarter refuses any other key in `[tool.smarter]`, a setting or a switch, and any second spelling \
                 of one.",
    }

    MISPLACED_KEY = "misplaced-key", Refused {
        title: "A key is in the wrong table",
        reason: "A key belongs to the nearest header above it, so a line added at the end of the file lands in the \
                 last setting or switch.",
    }

    IGNORED_KEY = "ignored-key", Advice {
        title: "Smarter ignores a key that was meant for it",
        reason: "Smarter ignores unknown tables and unknown keys in `[project]` silently, so a mistake there \
                 has no effect at all.",
    }

    WRONG_TYPE = "wrong-type", Refused {
        title: "A value is of the wrong type",
        reason: "Each key takes one type: text, a number, true or false, a list or a table. Smarter never turns a \
                 number into text.",
    }

    ODD_VALUE = "odd-value", Advice {
        title: "A value that Smarter accepts, though it looks like a mistake",
        reason: "Smarter converts what it can, so `timeout = true` means one second, and an integer default of \
                 `2.5` means 2.",
    }

    INVALID_VERSION = "invalid-version", Refused {
        title: "The version is not a Python version",
        reason: "Smarter orders releases by Python's rules for versions, PEP 440.",
    }

    INVALID_DEPENDENCY = "invalid-dependency", Refused {
        title: "A dependency cannot be read",
        reason: "Each dependency is a library's name, then perhaps a range of versions and a condition, as PEP 508 \
                 says.",
    }

    INVALID_SLUG = "invalid-slug", Refused {
        title: "The slug is not valid",
        reason: "The slug is the extension's permanent identifier: at most 32 lowercase letters, digits and single \
                 hyphens, starting with a letter.",
    }

    INVALID_PACKAGE = "invalid-package", Refused {
        title: "The package's name is not valid",
        reason: "`package` names the folder beside pyproject.toml that holds the code, and Python must be able to \
                 import that name.",
    }

    INVALID_SMARTER_RANGE = "invalid-smarter-range", Refused {
        title: "`requires-smarter` is not a range",
        reason: "A range needs a comparison before each version. A bare version and the `^` of npm or Poetry do not \
                 work.",
    }

    NO_TOOLS = "no-tools", Refused {
        title: "The extension has no tools",
        reason: "An extension exists to give an LLM at least one tool.",
    }

    INVALID_ENTRY_POINT = "invalid-entry-point", Refused {
        title: "A tool or the lifecycle is not named as `module:Class`",
        reason: "Smarter imports the module before the colon, which must be in the package, and takes the class \
                 after it.",
    }

    REPEATED_NAME = "repeated-name", Refused {
        title: "A tool, setting or switch is listed twice",
        reason: "Each is looked up by its name, so two cannot share one.",
    }

    TIMEOUT_OUT_OF_RANGE = "timeout-out-of-range", Refused {
        title: "The timeout is out of range",
        reason: "A tool call may be given from 1 to 300 seconds.",
    }

    INVALID_SETTING_NAME = "invalid-setting-name", Refused {
        title: "A setting's name is not a Python name",
        reason: "The code reads a setting as `context.settings.<name>`.",
    }

    RESERVED_SETTING_NAME = "reserved-setting-name", Breaks {
        title: "A setting's name is reserved",
        reason: "Smarter hands the settings over in a Pydantic model, whose fields cannot start with an underscore \
                 or replace its own members. That fails only after the install.",
    }

    UNKNOWN_SETTING_TYPE = "unknown-setting-type", Refused {
        title: "A setting's type is unknown",
        reason: "The types are `string`, `integer`, `float`, `boolean`, `url`, `choice` and `secret`.",
    }

    NO_CHOICES = "no-choices", Refused {
        title: "A choice has nothing to choose from",
        reason: "A setting of type `choice` takes only the values that `choices` lists.",
    }

    INVALID_DEFAULT = "invalid-default", Refused {
        title: "A default does not fit its setting's type",
        reason: "Smarter converts the default to the setting's type when it reads the manifest.",
    }

    SECRET_WITH_DEFAULT = "secret-with-default", Refused {
        title: "A secret has a default",
        reason: "Anyone can read the archive, so a secret's value comes only from the platform's administrator.",
    }

    DEFAULT_NOT_FINITE = "default-not-finite", Breaks {
        title: "A default is infinite or not a number",
        reason: "Smarter's checks let it through, and then its database, which stores JSON, cannot hold it.",
    }

    INVALID_SWITCH_NAME = "invalid-switch-name", Refused {
        title: "A switch's name is not valid",
        reason: "It has at most 64 lowercase letters, digits and underscores, and starts with a letter.",
    }

    TOO_LONG_TO_STORE = "too-long-to-store", Breaks {
        title: "A value is too long for Smarter's database",
        reason: "Smarter's checks let it through, and then saving fails. The display name and the joined authors \
                 may have 255 characters, the version 64, and a switch's full name 100.",
    }

    UNDERSCORE_KEY = "underscore-key", Advice {
        title: "A key with an underscore, which the registry does not read",
        reason: "Smarter takes `requires_smarter` and `display_name`, but the registry's index reads only \
                 `requires-smarter` and `display-name`. Platforms are then offered a release that they cannot \
                 install, or see it under another name.",
    }

    LOOPBACK_DEFAULT = "loopback-default", Advice {
        title: "A default URL that points at the machine itself",
        reason: "On a platform, `localhost` is Smarter's own server, not the machine where the extension was \
                 written. Calls fail, or reach a service that was not meant.",
    }

    PLACEHOLDER = "manifest-placeholder", Advice {
        title: "A placeholder is left in the manifest",
        reason: "The registry and the admin console show these values, and a listed release can never be changed.",
    }
}
