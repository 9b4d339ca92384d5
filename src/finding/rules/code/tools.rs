//! What makes Smarter refuse a class that it has imported.

use super::{HELLO, INIT, MANIFEST, TOOLS};

rules! { Code;
    NOT_A_SUBCLASS = "not-a-subclass", Refused {
        title: "An entry point that is not a tool or lifecycle class",
        reason: "A tool must be a class that inherits from `SmarterExtensionTool`, and a lifecycle one that inherits \
            from `SmarterExtensionLifecycle`.",
        wrong: [
            TOOLS => tools!(class: "class Hello:\n    \"\"\"Say hello.\"\"\"\n\n    name = \"hello\"\n    \
                arguments_model = Who\n\n    def call(self, arguments, context):\n        \
                return \"hello \" + arguments.who\n"),
        ],
        right: [TOOLS => HELLO],
    }

    TOOL_NAME_INVALID = "tool-name-invalid", Refused {
        title: "A tool without a usable name",
        reason: "A tool's `name` is a class attribute of 1 to 48 ASCII letters, digits and underscores, starting with \
            a letter.",
        wrong: [
            TOOLS => tools!(class: "class Hello(SmarterExtensionTool):\n    \"\"\"Say hello.\"\"\"\n\n    \
                name = \"say-hello\"\n    arguments_model = Who\n\n    def call(self, arguments, context):\n        \
                return \"hello \" + arguments.who\n"),
        ],
        right: [
            TOOLS => tools!(class: "class Hello(SmarterExtensionTool):\n    \"\"\"Say hello.\"\"\"\n\n    \
                name = \"say_hello\"\n    arguments_model = Who\n\n    def call(self, arguments, context):\n        \
                return \"hello \" + arguments.who\n"),
        ],
    }

    TOOL_NAME_REPEATED = "tool-name-repeated", Refused {
        title: "Two tools with one name",
        reason: "The LLM calls a tool by its name. A subclass inherits the name unless it sets its own.",
        wrong: [
            MANIFEST => "[project]\nname = \"smarter-extension-demo\"\nversion = \"1.0.0\"\n\n[tool.smarter]\n\
                slug = \"demo\"\npackage = \"demo\"\ntools = [\"demo.tools:Hello\", \"demo:Hi\"]\n",
            INIT => "from .tools import Hello\n\n\nclass Hi(Hello):\n    \"\"\"Say hi.\"\"\"\n",
        ],
        right: [
            MANIFEST => "[project]\nname = \"smarter-extension-demo\"\nversion = \"1.0.0\"\n\n[tool.smarter]\n\
                slug = \"demo\"\npackage = \"demo\"\ntools = [\"demo.tools:Hello\", \"demo:Hi\"]\n",
            INIT => "from .tools import Hello\n\n\nclass Hi(Hello):\n    \"\"\"Say hi.\"\"\"\n\n    \
                name = \"hi\"\n",
        ],
    }

    DESCRIPTION_MISSING = "description-missing", Refused {
        title: "A tool without a description",
        reason: "The LLM decides when to use a tool from its `description`, or else from the class's docstring. A \
            docstring must be a plain string, and come first in the class.",
        wrong: [
            TOOLS => tools!(class: "class Hello(SmarterExtensionTool):\n    name = \"hello\"\n    \
                arguments_model = Who\n\n    def call(self, arguments, context):\n        \
                return \"hello \" + arguments.who\n"),
        ],
        right: [TOOLS => HELLO],
    }

    CALL_MISSING = "call-missing", Refused {
        title: "A tool without `call`",
        reason: "`call` is the method that does the work. It must be inside the class, under exactly that name.",
        wrong: [
            TOOLS => tools!(members: "\n    def run(self, arguments, context):\n        \
                return \"hello \" + arguments.who\n"),
        ],
        right: [TOOLS => HELLO],
    }

    ARGUMENTS_MODEL_MISSING = "arguments-model-missing", Refused {
        title: "A tool without an arguments model",
        reason: "`arguments_model` must be a class that inherits from Pydantic's `BaseModel`. A tool that takes no \
            arguments needs an empty one.",
        wrong: [
            TOOLS => tools!(class: "class Hello(SmarterExtensionTool):\n    \"\"\"Say hello.\"\"\"\n\n    \
                name = \"hello\"\n    arguments_model: Who\n\n    def call(self, arguments, context):\n        \
                return \"hello \" + arguments.who\n"),
        ],
        right: [TOOLS => HELLO],
    }
}
