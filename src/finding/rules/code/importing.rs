//! What stops the package from being imported.

rules! { Code;
    SYNTAX_ERROR = "syntax-error", Refused {
        title: "A file that Python cannot compile",
        reason: "Smarter imports the package with Python 3.14. A syntax error in any file that gets imported refuses \
            the whole extension, even on a line that would never run.",
    }

    SOURCE_ENCODING = "source-encoding", Refused {
        title: "Python that is not saved as plain UTF-8",
        reason: "Python reads a file as UTF-8 unless a comment says otherwise. Smarter reads `__init__.py` a second \
            time for its docstring, and there a byte order mark (BOM) fails too.",
    }

    ENTRY_POINT_MISSING = "entry-point-missing", Refused {
        title: "An entry point that names no class",
        reason: "Each entry of `tools`, and `lifecycle`, is `<module>:<class>`. Smarter imports the module and takes \
            the class from it, so both must exist under exactly those names.",
    }

    PACKAGE_IMPORTED_ABSOLUTELY = "absolute-import", Refused {
        title: "The package imports itself by name",
        reason: "Smarter loads each version of an extension under a private name, so its own name is unknown there. \
            The same import works in your tests, which hides the mistake.",
    }

    MODULE_MISSING = "module-missing", Refused {
        title: "A relative import of a file that is not there",
        reason: "The file was renamed or moved, or its name differs in case, which matters on Linux.",
    }

    NAME_MISSING = "name-missing", Refused {
        title: "A name that a file of the package does not have",
        reason: "Python raises an error when a name is imported from a module that does not define it. This often \
            follows a renaming.",
    }

    CIRCULAR_IMPORT = "circular-import", Refused {
        title: "Two files that need each other first",
        reason: "While one file waits for the other to be imported, the names below its import do not exist yet.",
    }

    LIBRARY_MISSING = "import-unavailable", Refused {
        title: "An import that the platform cannot provide",
        reason: "Smarter installs nothing for an extension. It can import only Python 3.14's standard library and the \
            libraries that Smarter itself has.",
    }

    LIBRARY_NAME_MISSING = "library-name-missing", Refused {
        title: "A name that the standard library or another library does not have",
        reason: "The name is misspelled, is in another module, or was removed before the platform's version.",
    }

    SMARTER_NAME_MISSING = "smarter-name-missing", Refused {
        title: "A wrong name from Smarter's API",
        reason: "The extension API is in `smarter.apps.llmtool.extension` and its `exceptions` module. Smarter's guide \
            also allows imports from `smarter.common`, `smarter.lib` and `smarter.apps`.",
    }

    UNDEFINED_NAME = "undefined-name", Refused {
        title: "A name that is not defined on import",
        reason: "Code outside functions runs when Smarter imports the file, and the types of an arguments model are \
            looked up right after. Each name there must be defined or imported.",
    }

    FAILS_ON_IMPORT = "fails-on-import", Refused {
        title: "Code that raises an exception on import",
        reason: "Anything that is raised while the package is imported refuses the extension.",
    }

    CLASS_INVALID = "class-invalid", Refused {
        title: "A class, dataclass or enum that Python refuses",
        reason: "Python checks the bases and fields of a class as soon as it is defined.",
    }

    PATTERN_INVALID = "pattern-invalid", Refused {
        title: "A malformed regular expression",
        reason: "A pattern is compiled on import. For a field's `pattern`, Pydantic uses an engine without \
            look-ahead, look-behind or back-references.",
    }

    MODEL_INVALID = "model-invalid", Refused {
        title: "A model that Pydantic refuses",
        reason: "Pydantic 2 checks a model as soon as its class is defined. It refuses a field without a type, \
            several keywords of Pydantic 1, and a validator that does not fit.",
    }

    TYPE_INVALID = "type-invalid", Refused {
        title: "A type that cannot describe an argument",
        reason: "Pydantic must be able to validate the type of each field, and to write it as JSON Schema for the \
            LLM.",
    }
}
