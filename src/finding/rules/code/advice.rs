//! Warnings about code that works.

rules! { Code;
    SCHEMA_UNKNOWN = "schema-unknown", Advice {
        title: "A schema that reading cannot work out",
        reason: "The tool loads, but a default or description is computed. A value that changes, such as the date, is \
            also frozen at the moment of import.",
    }

    MAY_FAIL_LATER = "may-fail-later", Advice {
        title: "Code that may fail when a tool is called",
        reason: "It would fail if it ran as written, but reading cannot tell whether any call on Smarter reaches it.",
    }

    TOOL_NOT_WRITTEN = "tool-not-written", Advice {
        title: "A tool whose `call` is still to be written",
        reason: "The method is empty or only raises, so the LLM can never get a result from it.",
    }

    FUNCTION_NAME_CUT = "function-name-cut", Advice {
        title: "A function name that Smarter truncates",
        reason: "The LLM sees `ext_<slug>_<name>`. Past 64 characters, Smarter silently truncates it and adds a hash.",
    }

    DESCRIPTION_CUT = "description-cut", Advice {
        title: "A description that Smarter truncates",
        reason: "Smarter silently drops everything after the first 1024 characters.",
    }

    ARGUMENT_NOT_DESCRIBED = "argument-not-described", Advice {
        title: "An argument without a description",
        reason: "Without one, the LLM has only the name and the type to guess from.",
    }

    TOOL_NOT_LISTED = "tool-not-listed", Advice {
        title: "A tool that the manifest leaves out",
        reason: "Smarter offers the LLM only the classes named in `tools`.",
    }

    SETTING_UNUSED = "setting-unused", Advice {
        title: "A setting that no code reads",
        reason: "An administrator is asked for a value that has no effect.",
    }

    DEPENDENCY_NOT_DECLARED = "dependency-not-declared", Advice {
        title: "A library that is imported but not declared",
        reason: "Smarter checks the declared dependencies before it loads anything, and says clearly which one is \
            missing. `make init` installs only those, too.",
    }

    DEPENDENCY_UNUSED = "dependency-unused", Advice {
        title: "A dependency that no code imports",
        reason: "Smarter refuses the extension wherever the library is missing or has another version, though nothing \
            needs it.",
    }

    LIBRARY_INDIRECT = "library-indirect", Advice {
        title: "An import of a library that Smarter has only indirectly",
        reason: "Another library pulls it in. When that one changes, it may vanish and the extension stop loading.",
    }

    CACHE_IGNORES_CALLER = "cache-ignores-caller", Advice {
        title: "A cached tool that reads the caller",
        reason: "The cache's key holds the arguments and settings, but not the caller. One user can be given \
            another's result.",
    }

    SYNTAX_TOO_NEW = "syntax-too-new", Advice {
        title: "Code that an older Python cannot load",
        reason: "Smarter's Python 3.14 loads it, but a Python that `requires-python` admits does not. The registry \
            parses `__init__.py` with Python 3.12, and refuses the release if it cannot.",
    }

    HOOK_MISSPELLED = "hook-misspelt", Advice {
        title: "A method that is nearly a lifecycle hook",
        reason: "Smarter calls its eight hooks by name, and silently ignores any other method.",
    }
}
