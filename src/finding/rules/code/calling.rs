//! What Smarter installs, and fails when it is used.

use super::{HELLO, HOOKS, MANIFEST, TOOLS};

rules! { Code;
    CALL_SIGNATURE = "call-signature", Breaks {
        title: "A `call` with the wrong parameters",
        reason: "Smarter passes the arguments and the context, and does not check on installing that `call` takes \
            both. Every call then fails.",
        wrong: [
            TOOLS => tools!(members: "\n    def call(self, arguments):\n        \
                return \"hello \" + arguments.who\n"),
        ],
        right: [TOOLS => HELLO],
    }

    METHOD_NEVER_RUNS = "method-never-runs", Breaks {
        title: "An `async` or yielding `call` or hook",
        reason: "Smarter calls the method and takes what it returns. It neither awaits nor iterates, so the body \
            never runs.",
        wrong: [
            TOOLS => tools!(members: "\n    async def call(self, arguments, context):\n        \
                return \"hello \" + arguments.who\n"),
        ],
        right: [TOOLS => HELLO],
    }

    CONSTRUCTOR_NEEDS_ARGUMENTS = "constructor-needs-arguments", Breaks {
        title: "A class that cannot be created without arguments",
        reason: "Smarter makes a new instance for each call, and passes it nothing.",
        wrong: [
            TOOLS => tools!(members: "\n    def __init__(self, greeting):\n        \
                self.greeting = greeting\n\n    def call(self, arguments, context):\n        \
                return \"hello \" + arguments.who\n"),
        ],
        right: [
            TOOLS => tools!(members: "\n    def __init__(self):\n        self.greeting = \"hello\"\n\n    \
                def call(self, arguments, context):\n        return \"hello \" + arguments.who\n"),
        ],
    }

    ABSTRACT_METHOD_LEFT = "abstract-method-left", Breaks {
        title: "An abstract method that is never written",
        reason: "Python refuses to create an instance while a method is abstract, and Smarter first tries when the \
            tool is called.",
        wrong: [
            TOOLS => tools!(top: "\n\
                from abc import ABC, abstractmethod\n", class: "class Hello(SmarterExtensionTool, ABC):\n    \
                \"\"\"Say hello.\"\"\"\n\n    name = \"hello\"\n    arguments_model = Who\n\n    @abstractmethod\n    \
                def greeting(self): ...\n\n    def call(self, arguments, context):\n        \
                return \"hello \" + arguments.who\n"),
        ],
        right: [
            TOOLS => tools!(members: "\n    def greeting(self):\n        return \"hello\"\n\n    \
                def call(self, arguments, context):\n        return \"hello \" + arguments.who\n"),
        ],
    }

    CACHE_TTL_INVALID = "cache-ttl-invalid", Breaks {
        title: "A `cache_ttl` that is not a whole number",
        reason: "Smarter does not check it on installing, and then fails when it uses it as a number of seconds.",
        wrong: [
            TOOLS => tools!(members: "    cache_ttl = \"1h\"\n\n    def call(self, arguments, context):\n        \
                return \"hello \" + arguments.who\n"),
        ],
        right: [
            TOOLS => tools!(members: "    cache_ttl = 3600\n\n    def call(self, arguments, context):\n        \
                return \"hello \" + arguments.who\n"),
        ],
    }

    ALIAS_LOSES_VALUE = "alias-loses-value", Breaks {
        title: "An alias on a model that does not accept the field's name",
        reason: "Smarter validates the arguments, writes them out under the fields' own names, and validates them \
            again. A required argument is then missing, and an optional one silently takes its default. \
            `call_tool` validates once, so tests pass.",
        wrong: [TOOLS => tools!(fields: "    who: str = Field(alias=\"for\", description=\"The name.\")\n")],
        right: [
            TOOLS => tools!(fields: "    model_config = {\"validate_by_name\": True}\n\n    \
                who: str = Field(alias=\"for\", description=\"The name.\")\n"),
        ],
    }

    ARGUMENTS_NOT_OFFERED = "arguments-not-offered", Breaks {
        title: "An arguments model whose fields the LLM never sees",
        reason: "The schema of a `RootModel`, or of a model that contains itself, has no properties at its top. \
            Smarter offers the LLM an empty set of them.",
        wrong: [
            TOOLS => tools!(fields: "    who: str = Field(description=\"The name.\")\n    \
                friend: \"Who | None\" = None\n"),
        ],
        right: [TOOLS => HELLO],
    }

    STRAY_COMMA = "stray-comma", Breaks {
        title: "A comma after a field",
        reason: "The comma makes the default a tuple. Pydantic accepts that: the argument becomes optional, loses its \
            description and limits, and is the tuple when the LLM leaves it out.",
        wrong: [TOOLS => tools!(fields: "    who: str = Field(description=\"The name.\"),\n")],
        right: [TOOLS => HELLO],
    }

    TYPE_HIDDEN = "type-hidden", Breaks {
        title: "A field that hides its own type",
        reason: "In `date: Optional[date] = None`, Python 3.14 looks `date` up in the class, where it is `None`. \
            Pydantic accepts that, and then refuses every value but null.",
        wrong: [TOOLS => tools!(top: "from datetime import date\n", fields: "    who: str\n    date: date = None\n")],
        right: [TOOLS => tools!(top: "import datetime\n", fields: "    who: str\n    date: datetime.date\n")],
    }

    IMPORT_FAILS_LATER = "import-fails-later", Breaks {
        title: "An import inside a function that fails",
        reason: "Smarter does not run functions on installing, so the import first fails when the function is called.",
        wrong: [TOOLS => tools!(call: "        from demo import hooks\n\n        return hooks.__name__\n")],
        right: [TOOLS => tools!(call: "        from . import hooks\n\n        return hooks.__name__\n")],
    }

    NAME_UNDEFINED_LATER = "name-undefined-later", Breaks {
        title: "A name inside a function that does not exist",
        reason: "Python looks the name up only when the line runs. A line that handles an error may go unnoticed for \
            a long time.",
        wrong: [TOOLS => tools!(call: "        return json.dumps(arguments.who)\n")],
        right: [TOOLS => tools!(top: "\nimport json\n", call: "        return json.dumps(arguments.who)\n")],
    }

    CALL_MISMATCHED = "call-mismatched", Breaks {
        title: "A call that does not fit the function's parameters",
        reason: "Python raises `TypeError` when the line runs. This often follows a change to the function.",
        wrong: [
            TOOLS => tools!(top: "\n\ndef greet(greeting, who):\n    \
                return f\"{greeting} {who}\"\n", call: "        return greet(arguments.who)\n"),
        ],
        right: [
            TOOLS => tools!(top: "\n\ndef greet(greeting, who):\n    \
                return f\"{greeting} {who}\"\n", call: "        return greet(\"hello\", arguments.who)\n"),
        ],
    }

    ARGUMENT_UNKNOWN = "argument-unknown", Breaks {
        title: "An argument that the model does not have",
        reason: "`arguments` is an instance of the arguments model, and has only its fields.",
        wrong: [TOOLS => tools!(call: "        return \"hello \" + arguments.name\n")],
        right: [TOOLS => HELLO],
    }

    SETTING_NOT_DECLARED = "setting-not-declared", Breaks {
        title: "A setting that the manifest does not declare",
        reason: "`context.settings` has one attribute for each declared setting. Tests can pass any setting to \
            `tool_context`, which hides the mistake.",
        wrong: [TOOLS => tools!(call: "        return context.settings.greeting\n")],
        right: [
            MANIFEST => "[project]\nname = \"smarter-extension-demo\"\nversion = \"1.0.0\"\n\n[tool.smarter]\n\
                slug = \"demo\"\npackage = \"demo\"\ntools = [\"demo.tools:Hello\"]\n\n[[tool.smarter.settings]]\n\
                name = \"greeting\"\ndefault = \"hello\"\n",
            TOOLS => tools!(call: "        return context.settings.greeting\n"),
        ],
    }

    SWITCH_NOT_DECLARED = "switch-not-declared", Breaks {
        title: "A switch that the manifest does not declare",
        reason: "Smarter creates only the declared switches. Any other is never on, and no administrator can change \
            that.",
        wrong: [
            TOOLS => tools!(call: "        return \"HELLO\" if context.switch_is_active(\"loud\") else \"hello\"\n"),
        ],
        right: [
            MANIFEST => "[project]\nname = \"smarter-extension-demo\"\nversion = \"1.0.0\"\n\n[tool.smarter]\n\
                slug = \"demo\"\npackage = \"demo\"\ntools = [\"demo.tools:Hello\"]\n\n[[tool.smarter.switches]]\n\
                name = \"loud\"\n",
            TOOLS => tools!(call: "        return \"HELLO\" if context.switch_is_active(\"loud\") else \"hello\"\n"),
        ],
    }

    CONTEXT_FIELD_UNKNOWN = "context-field-unknown", Breaks {
        title: "A field that the context does not have",
        reason: "Smarter 0.48.4 replaced `account`, `user_profile` and `llmclient` with `caller`, and added \
            `switches`.",
        wrong: [TOOLS => tools!(call: "        return context.account.account_number\n")],
        right: [TOOLS => tools!(call: "        return context.caller.account_number\n")],
    }

    HOOK_SIGNATURE = "hook-signature", Breaks {
        title: "A lifecycle hook with the wrong parameters",
        reason: "Smarter passes each hook its context. A hook that fails can undo the installation or leave the \
            extension disabled.",
        wrong: [
            MANIFEST => "[project]\nname = \"smarter-extension-demo\"\nversion = \"1.0.0\"\n\n[tool.smarter]\n\
                slug = \"demo\"\npackage = \"demo\"\ntools = [\"demo.tools:Hello\"]\n\
                lifecycle = \"demo.hooks:Hooks\"\n",
            HOOKS => "from smarter.apps.llmtool.extension import SmarterExtensionLifecycle\n\n\n\
                class Hooks(SmarterExtensionLifecycle):\n    def on_enable(self):\n        pass\n",
        ],
        right: [
            MANIFEST => "[project]\nname = \"smarter-extension-demo\"\nversion = \"1.0.0\"\n\n[tool.smarter]\n\
                slug = \"demo\"\npackage = \"demo\"\ntools = [\"demo.tools:Hello\"]\n\
                lifecycle = \"demo.hooks:Hooks\"\n",
            HOOKS => "from smarter.apps.llmtool.extension import SmarterExtensionLifecycle\n\n\n\
                class Hooks(SmarterExtensionLifecycle):\n    def on_enable(self, context):\n        pass\n",
        ],
    }
}
