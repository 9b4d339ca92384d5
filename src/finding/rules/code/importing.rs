//! What stops the package from being imported.

use super::{INIT, MANIFEST};

rules! { Code;
    SYNTAX_ERROR = "syntax-error", Refused {
        title: "A file that Python cannot compile",
        reason: "Smarter imports the package with Python 3.14. A syntax error in any file that gets imported refuses \
            the whole extension, even on a line that would never run.",
        wrong: [INIT => "def greet(who)\n    return \"hello \" + who\n"],
        right: [INIT => "def greet(who):\n    return \"hello \" + who\n"],
    }

    SOURCE_ENCODING = "source-encoding", Refused {
        title: "Python that is not saved as plain UTF-8",
        reason: "Python reads a file as UTF-8 unless a comment says otherwise. Smarter reads `__init__.py` a second \
            time for its docstring, and there a byte order mark fails too.",
        wrong: [INIT => "# coding: ascii\n\"\"\"Grüße.\"\"\"\n"],
        right: [INIT => "\"\"\"Grüße.\"\"\"\n"],
    }

    ENTRY_POINT_MISSING = "entry-point-missing", Refused {
        title: "An entry point that names no class",
        reason: "Each entry of `tools`, and `lifecycle`, is `<module>:<class>`. Smarter imports the module and takes \
            the class from it, so both must exist under exactly those names.",
        wrong: [
            MANIFEST => "[project]\nname = \"smarter-extension-demo\"\nversion = \"1.0.0\"\n\n[tool.smarter]\n\
                slug = \"demo\"\npackage = \"demo\"\ntools = [\"demo.tools:Helo\"]\n",
        ],
        right: [
            MANIFEST => "[project]\nname = \"smarter-extension-demo\"\nversion = \"1.0.0\"\n\n[tool.smarter]\n\
                slug = \"demo\"\npackage = \"demo\"\ntools = [\"demo.tools:Hello\"]\n",
        ],
    }

    PACKAGE_IMPORTED_ABSOLUTELY = "absolute-import", Refused {
        title: "The package imports itself by name",
        reason: "Smarter loads each version of an extension under a private name, so its own name is unknown there. \
            The same import works in your tests, which hides the mistake.",
        wrong: [INIT => "from demo.tools import Hello\n"],
        right: [INIT => "from .tools import Hello\n"],
    }

    MODULE_MISSING = "module-missing", Refused {
        title: "A relative import of a file that is not there",
        reason: "The file was renamed or moved, or its name differs in case, which matters on Linux.",
        wrong: [INIT => "from .tool import Hello\n"],
        right: [INIT => "from .tools import Hello\n"],
    }

    NAME_MISSING = "name-missing", Refused {
        title: "A name that a file of the package does not have",
        reason: "Python raises an error when a name is imported from a module that does not define it. This often \
            follows a renaming.",
        wrong: [INIT => "from .tools import Greeting\n"],
        right: [INIT => "from .tools import Hello\n"],
    }

    CIRCULAR_IMPORT = "circular-import", Refused {
        title: "Two files that need each other first",
        reason: "While one file waits for the other to be imported, the names below its import do not exist yet.",
        wrong: [
            INIT => "from .text import shout\n\nMARK = \"!\"\n",
            "demo/text.py" => "from . import MARK\n\n\ndef shout(text):\n    return text + MARK\n",
        ],
        right: [
            INIT => "from .text import MARK, shout\n",
            "demo/text.py" => "MARK = \"!\"\n\n\ndef shout(text):\n    return text + MARK\n",
        ],
    }

    LIBRARY_MISSING = "import-unavailable", Refused {
        title: "An import that the platform cannot provide",
        reason: "Smarter installs nothing for an extension. It can import only Python 3.14's standard library and the \
            libraries that Smarter itself has.",
        wrong: [INIT => "import cgi\n"],
        right: [INIT => "import html\n"],
    }

    LIBRARY_NAME_MISSING = "library-name-missing", Refused {
        title: "A name that the standard library or Pydantic does not have",
        reason: "The name is misspelt, is in another module, or was removed before the platform's version.",
        wrong: [INIT => "from collections import Mapping\n"],
        right: [INIT => "from collections.abc import Mapping\n"],
    }

    SMARTER_NAME_MISSING = "smarter-name-missing", Refused {
        title: "A wrong name from Smarter's API",
        reason: "Everything that an extension needs from Smarter is in `smarter.apps.llmtool.extension`.",
        wrong: [INIT => "from smarter.extension import ExtensionToolError\n"],
        right: [INIT => "from smarter.apps.llmtool.extension import ExtensionToolError\n"],
    }

    UNDEFINED_NAME = "undefined-name", Refused {
        title: "A name that is not defined on import",
        reason: "Code outside functions runs when Smarter imports the file, and the types of an arguments model are \
            looked up right after. Each name there must be defined or imported.",
        wrong: [INIT => "VERBOSE = false\n"],
        right: [INIT => "VERBOSE = False\n"],
    }

    FAILS_ON_IMPORT = "fails-on-import", Refused {
        title: "Code that raises an exception on import",
        reason: "Anything that is raised while the package is imported refuses the extension.",
        wrong: [INIT => "LIMIT = 10\nHELP = \"At most \" + LIMIT\n"],
        right: [INIT => "LIMIT = 10\nHELP = f\"At most {LIMIT}\"\n"],
    }

    CLASS_INVALID = "class-invalid", Refused {
        title: "A class, dataclass or enum that Python refuses",
        reason: "Python checks the bases and fields of a class as soon as it is defined.",
        wrong: [INIT => "from dataclasses import dataclass\n\n\n@dataclass\nclass Page:\n    lines: list[str] = []\n"],
        right: [
            INIT => "from dataclasses import dataclass, field\n\n\n@dataclass\nclass Page:\n    \
                lines: list[str] = field(default_factory=list)\n",
        ],
    }

    PATTERN_INVALID = "pattern-invalid", Refused {
        title: "A malformed regular expression",
        reason: "A pattern is compiled on import. For a field's `pattern`, Pydantic uses an engine without \
            look-ahead, look-behind or back-references.",
        wrong: [
            INIT => "from pydantic import BaseModel, Field\n\n\nclass Query(BaseModel):\n    \
                code: str = Field(pattern=r\"^(?=.*\\d).+$\")\n",
        ],
        right: [
            INIT => "from pydantic import BaseModel, Field\n\n\nclass Query(BaseModel):\n    \
                code: str = Field(pattern=r\"\\d\")\n",
        ],
    }

    MODEL_INVALID = "model-invalid", Refused {
        title: "A model that Pydantic refuses",
        reason: "Pydantic 2 checks a model as soon as its class is defined. It refuses a field without a type, \
            several keywords of Pydantic 1, and a validator that does not fit.",
        wrong: [
            INIT => "from pydantic import BaseModel, Field\n\n\nclass Query(BaseModel):\n    \
                code: str = Field(regex=\"^[A-Z]+$\")\n",
        ],
        right: [
            INIT => "from pydantic import BaseModel, Field\n\n\nclass Query(BaseModel):\n    \
                code: str = Field(pattern=\"^[A-Z]+$\")\n",
        ],
    }

    TYPE_INVALID = "type-invalid", Refused {
        title: "A type that cannot describe an argument",
        reason: "Pydantic must be able to validate the type of each field, and to write it as JSON Schema for the \
            LLM.",
        wrong: [
            INIT => "import datetime\n\nfrom pydantic import BaseModel\n\n\nclass Query(BaseModel):\n    \
                day: datetime\n",
        ],
        right: [
            INIT => "import datetime\n\nfrom pydantic import BaseModel\n\n\nclass Query(BaseModel):\n    \
                day: datetime.date\n",
        ],
    }
}
