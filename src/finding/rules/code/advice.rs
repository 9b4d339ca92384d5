//! What works, and is worth a look.

use super::{HELLO, HOOKS, INIT, MANIFEST, TOOLS};

rules! { Code;
    SCHEMA_UNKNOWN = "schema-unknown", Advice {
        title: "A schema that reading cannot work out",
        reason: "The tool loads, but a default or description is computed. A value that changes, such as the date, is \
            also frozen at the moment of import.",
        wrong: [
            TOOLS => tools!(top: "\n\
                from datetime import date\n",
                fields: "    day: date = Field(date.today(), description=\"The day.\")\n",
                call: "        return str(arguments.day)\n"),
        ],
        right: [
            TOOLS => tools!(top: "\n\
                from datetime import date\n",
                fields: "    day: date = Field(default_factory=date.today, description=\"The day.\")\n",
                call: "        return str(arguments.day)\n"),
        ],
    }

    TOOL_NOT_WRITTEN = "tool-not-written", Advice {
        title: "A tool whose `call` is still to be written",
        reason: "The method is empty or only raises, so the LLM can never get a result from it.",
        wrong: [TOOLS => tools!(call: "        raise NotImplementedError\n")],
        right: [TOOLS => HELLO],
    }

    FUNCTION_NAME_CUT = "function-name-cut", Advice {
        title: "A function name that Smarter cuts",
        reason: "The LLM sees `ext_<slug>_<name>`. Past 64 characters, Smarter silently cuts it and adds a hash.",
        wrong: [
            MANIFEST => "[project]\nname = \"smarter-extension-demo\"\nversion = \"1.0.0\"\n\n[tool.smarter]\n\
                slug = \"international-greetings\"\npackage = \"demo\"\ntools = [\"demo.tools:Hello\"]\n",
            TOOLS => tools!(class: "class Hello(SmarterExtensionTool):\n    \"\"\"Say hello.\"\"\"\n\n    \
                name = \"say_hello_to_someone_in_their_own_language\"\n    arguments_model = Who\n\n    \
                def call(self, arguments, context):\n        return \"hello \" + arguments.who\n"),
        ],
        right: [
            MANIFEST => "[project]\nname = \"smarter-extension-demo\"\nversion = \"1.0.0\"\n\n[tool.smarter]\n\
                slug = \"international-greetings\"\npackage = \"demo\"\ntools = [\"demo.tools:Hello\"]\n",
        ],
    }

    DESCRIPTION_CUT = "description-cut", Advice {
        title: "A description that Smarter cuts",
        reason: "Smarter silently drops everything after the first 1024 characters.",
        wrong: [
            TOOLS => tools!(members: "    description = \"Say hello. \" * 100\n\n    \
                def call(self, arguments, context):\n        return \"hello \" + arguments.who\n"),
        ],
        right: [
            TOOLS => tools!(members: "    description = \"Say hello.\"\n\n    \
                def call(self, arguments, context):\n        return \"hello \" + arguments.who\n"),
        ],
    }

    ARGUMENT_NOT_DESCRIBED = "argument-not-described", Advice {
        title: "An argument without a description",
        reason: "Without one, the LLM has only the name and the type to guess from.",
        wrong: [TOOLS => tools!(fields: "    who: str\n")],
        right: [TOOLS => HELLO],
    }

    TOOL_NOT_LISTED = "tool-not-listed", Advice {
        title: "A tool that the manifest leaves out",
        reason: "Smarter offers the LLM only the classes named in `tools`.",
        wrong: [
            MANIFEST => "[project]\nname = \"smarter-extension-demo\"\nversion = \"1.0.0\"\n\n[tool.smarter]\n\
                slug = \"demo\"\npackage = \"demo\"\ntools = [\"demo.tools:Hello\"]\n",
        ],
        right: [
            MANIFEST => "[project]\nname = \"smarter-extension-demo\"\nversion = \"1.0.0\"\n\n[tool.smarter]\n\
                slug = \"demo\"\npackage = \"demo\"\ntools = [\"demo.tools:Hello\", \"demo.tools:Goodbye\"]\n",
        ],
    }

    SETTING_UNUSED = "setting-unused", Advice {
        title: "A setting that no code reads",
        reason: "An administrator is asked for a value that has no effect.",
        wrong: [
            MANIFEST => "[project]\nname = \"smarter-extension-demo\"\nversion = \"1.0.0\"\n\n[tool.smarter]\n\
                slug = \"demo\"\npackage = \"demo\"\ntools = [\"demo.tools:Hello\"]\n\n[[tool.smarter.settings]]\n\
                name = \"greeting\"\ndefault = \"hello\"\n",
        ],
        right: [
            MANIFEST => "[project]\nname = \"smarter-extension-demo\"\nversion = \"1.0.0\"\n\n[tool.smarter]\n\
                slug = \"demo\"\npackage = \"demo\"\ntools = [\"demo.tools:Hello\"]\n\n[[tool.smarter.settings]]\n\
                name = \"greeting\"\ndefault = \"hello\"\n",
            TOOLS => tools!(call: "        return context.settings.greeting\n"),
        ],
    }

    DEPENDENCY_NOT_DECLARED = "dependency-not-declared", Advice {
        title: "A library that is imported but not declared",
        reason: "Smarter checks the declared dependencies before it loads anything, and says clearly which one is \
            missing. `make init` installs only those, too.",
        wrong: [INIT => "import requests\n"],
        right: [
            MANIFEST => "[project]\nname = \"smarter-extension-demo\"\nversion = \"1.0.0\"\n\
                dependencies = [\"requests\"]\n\n[tool.smarter]\nslug = \"demo\"\npackage = \"demo\"\n\
                tools = [\"demo.tools:Hello\"]\n",
            INIT => "import requests\n",
        ],
    }

    DEPENDENCY_UNUSED = "dependency-unused", Advice {
        title: "A dependency that no code imports",
        reason: "Smarter refuses the extension wherever the library is missing or has another version, though nothing \
            needs it.",
        wrong: [
            MANIFEST => "[project]\nname = \"smarter-extension-demo\"\nversion = \"1.0.0\"\n\
                dependencies = [\"requests\"]\n\n[tool.smarter]\nslug = \"demo\"\npackage = \"demo\"\n\
                tools = [\"demo.tools:Hello\"]\n",
        ],
        right: [
            MANIFEST => "[project]\nname = \"smarter-extension-demo\"\nversion = \"1.0.0\"\n\n[tool.smarter]\n\
                slug = \"demo\"\npackage = \"demo\"\ntools = [\"demo.tools:Hello\"]\n",
        ],
    }

    LIBRARY_INDIRECT = "library-indirect", Advice {
        title: "An import of a library that Smarter has only by chance",
        reason: "Another library pulls it in. When that one changes, it may vanish and the extension stop loading.",
        wrong: [INIT => "import orjson\n"],
        right: [INIT => "import json\n"],
    }

    CACHE_IGNORES_CALLER = "cache-ignores-caller", Advice {
        title: "A cached tool that reads the caller",
        reason: "The cache's key holds the arguments and settings, but not the caller. One user can be given \
            another's result.",
        wrong: [
            TOOLS => tools!(members: "    cache_ttl = 3600\n\n    def call(self, arguments, context):\n        \
                return context.caller.account_number\n"),
        ],
        right: [TOOLS => tools!(call: "        return context.caller.account_number\n")],
    }

    SYNTAX_TOO_NEW = "syntax-too-new", Advice {
        title: "Code that an older Python cannot load",
        reason: "Smarter's Python 3.14 loads it, but a Python that `requires-python` admits does not. The registry \
            parses `__init__.py` with Python 3.12, and refuses the release if it cannot.",
        wrong: [
            INIT => "def number(text):\n    try:\n        return int(text)\n    \
                except TypeError, ValueError:\n        return 0\n",
        ],
        right: [
            INIT => "def number(text):\n    try:\n        return int(text)\n    \
                except (TypeError, ValueError):\n        return 0\n",
        ],
    }

    HOOK_MISSPELT = "hook-misspelt", Advice {
        title: "A method that is nearly a lifecycle hook",
        reason: "Smarter calls its eight hooks by name, and silently ignores any other method.",
        wrong: [
            MANIFEST => "[project]\nname = \"smarter-extension-demo\"\nversion = \"1.0.0\"\n\n[tool.smarter]\n\
                slug = \"demo\"\npackage = \"demo\"\ntools = [\"demo.tools:Hello\"]\n\
                lifecycle = \"demo.hooks:Hooks\"\n",
            HOOKS => "from smarter.apps.llmtool.extension import SmarterExtensionLifecycle\n\n\n\
                class Hooks(SmarterExtensionLifecycle):\n    def postinstall(self, context):\n        pass\n",
        ],
        right: [
            MANIFEST => "[project]\nname = \"smarter-extension-demo\"\nversion = \"1.0.0\"\n\n[tool.smarter]\n\
                slug = \"demo\"\npackage = \"demo\"\ntools = [\"demo.tools:Hello\"]\n\
                lifecycle = \"demo.hooks:Hooks\"\n",
            HOOKS => "from smarter.apps.llmtool.extension import SmarterExtensionLifecycle\n\n\n\
                class Hooks(SmarterExtensionLifecycle):\n    def post_install(self, context):\n        pass\n",
        ],
    }
}
