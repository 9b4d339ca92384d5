//! Rules of the code stage.

const INIT: &str = "demo/__init__.py";
const TOOLS: &str = "demo/tools.py";
const HOOKS: &str = "demo/hooks.py";
const MANIFEST: &str = "pyproject.toml";

/// A small `tools.py`, with other lines at its `top`, other `fields`, or another `call` body, `members` or `class`.
macro_rules! tools {
    (
        $(top: $top:literal $(,)?)? $(fields: $fields:literal $(,)?)?
        $(call: $call:literal)? $(members: $members:literal)? $(class: $class:literal)?
    ) => {
        concat!(
            "from pydantic import BaseModel, Field\nfrom smarter.apps.llmtool.extension import SmarterExtensionTool\n",
            $($top,)?
            "\n\nclass Who(BaseModel):\n",
            first!($($fields,)? "    who: str = Field(description=\"The name.\")\n"),
            "\n\n",
            first!($($class,)? concat!(
                "class Hello(SmarterExtensionTool):\n    \"\"\"Say hello.\"\"\"\n\n",
                "    name = \"hello\"\n    arguments_model = Who\n",
                first!($($members,)? concat!(
                    "\n    def call(self, arguments, context):\n",
                    first!($($call,)? "        return \"hello \" + arguments.who\n"),
                )),
            )),
        )
    };
}

macro_rules! first {
    ($first:expr $(, $fallback:expr)?) => {
        $first
    };
}

const HELLO: &str = tools!();

mod advice;
mod calling;
mod importing;
mod tools;
mod unsettled;

pub use advice::*;
pub use calling::*;
pub use importing::*;
pub use tools::*;
pub use unsettled::*;

pub(super) static GROUPS: [&[&super::Rule]; 5] =
    [importing::ALL, tools::ALL, calling::ALL, unsettled::ALL, advice::ALL];
