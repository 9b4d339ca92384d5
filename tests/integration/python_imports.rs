//! What a Python import makes of signatures, what it keeps of the code, and what it refuses.
//! `tests/python/designs/test_python_import.py` calls the tools.

use std::fmt::Write;

use serde_json::json;
use toolsmith::recipe::import::{ImportError, Imported, Source};
use toolsmith::recipe::{Design, Recipe};

use crate::support::{WAYS_TO_SAVE, import};

const MODULES: [(&str, &str); 5] = [
    ("geometry", include_str!("../python/designs/modules/geometry.py")),
    ("letters", include_str!("../python/designs/modules/letters.py")),
    ("notes", include_str!("../python/designs/modules/notes.py")),
    ("trips", include_str!("../python/designs/modules/trips.py")),
    ("words", include_str!("../python/designs/modules/words.py")),
];

fn paste(code: &str) -> Imported {
    import(code.as_bytes(), "").unwrap_or_else(|error| panic!("{error}\n{code}"))
}

fn tool_names(imported: &Imported) -> Vec<&str> {
    imported.design.tools.iter().map(|tool| tool.name.as_str()).collect()
}

#[test]
fn realistic_modules_give_these_tools_notes_and_code() {
    for (name, code) in MODULES {
        let Imported { design, notes } = import(code.as_bytes(), &format!("{name}.py")).unwrap();
        let mut text = format!("{}\n\nDependencies: {:?}\n", notes.join("\n"), design.dependencies);
        for tool in &design.tools {
            writeln!(text, "\n{}: {}", tool.name, tool.description).unwrap();
            tool.arguments.iter().for_each(|argument| writeln!(text, "    {}", json!(argument)).unwrap());
        }
        write!(text, "\n--- {}\n{}", design.modules[0].name, design.modules[0].text).unwrap();
        insta::assert_snapshot!(name, text);
    }
}

#[test]
fn a_file_gives_the_same_however_it_was_saved() {
    for (_, code) in MODULES {
        for bytes in WAYS_TO_SAVE.map(|save| save(code)).into_iter().chain([code.trim_end().into()]) {
            assert_eq!(import(&bytes, ""), Ok(paste(code)));
        }
    }
    assert_eq!(paste("```python\ndef a(): pass\n```\n"), paste("def a(): pass"));
}

#[test]
fn parameters_become_these_arguments() {
    let prelude = "from typing import *\nfrom pydantic import *\nfrom enum import *\nfrom annotated_types import Ge\n\
        import own\n\
        class Size(StrEnum):\n    BIG = auto()\nclass Ids(RootModel[list[int]]): pass\n\
        Tree = dict[str, 'Tree']\nNAMES = []\nif NAMES: LIMIT = 1\nelse: LIMIT = 2\n";
    let (text, integer) = (json!({ "name": "", "kind": "text" }), json!({ "name": "", "kind": "integer" }));
    let any = json!({ "name": "", "kind": "any" });
    for (parameter, mut expected) in [
        ("x", json!({ "kind": "any", "required": true })),
        ("x=1.5", json!({ "kind": "number", "default": "1.5" })),
        ("x=(1, 2)", json!({ "kind": "any" })),
        ("x: str = ' '", json!({ "kind": "text", "default": "\" \"" })),
        ("x: int = LIMIT", json!({ "kind": "integer" })),
        ("x: 'List[str]' = NAMES", json!({ "kind": "list", "item": text })),
        (
            "x: Union[int, str, None]",
            json!({ "kind": "one_of", "required": true, "nullable": true, "options": [integer, text] }),
        ),
        ("x: str | Callable = ''", json!({ "kind": "text", "default": "\"\"" })),
        ("x: Size = Size.BIG", json!({ "kind": "choice", "choices": "big", "default": "big" })),
        ("x: Annotated[int, Ge(-2), Field(default=3)]", json!({ "kind": "integer", "min": "-2", "default": "3" })),
        (
            "x: PositiveInt = Field(...)",
            json!({ "kind": "integer", "required": true, "min": "0", "exclusive_min": true }),
        ),
        ("x: constr(pattern='^a', max_length=3) = None", json!({ "kind": "text", "pattern": "^a", "max": "3" })),
        ("from_: str = Field('a', alias='x')", json!({ "kind": "text", "default": "a", "api_name": "from_" })),
        ("x: own.Order", json!({ "kind": "any", "required": true })),
        ("x: Enum('Color', 'red green') = None", json!({ "kind": "any" })),
        (
            "é_x: bool = False",
            json!({ "name": "e_x", "description": "é_x", "kind": "boolean", "default": "false", "api_name": "é_x" }),
        ),
        ("x: Ids = None", json!({ "kind": "list", "item": integer })),
        ("x: Tree = None", json!({ "kind": "object", "item": any })),
    ] {
        let argument = json!(paste(&format!("{prelude}def f({parameter}): pass")).design.tools[0].arguments[0]);
        for key in ["name", "api_name"] {
            expected.as_object_mut().unwrap().entry(key).or_insert("x".into());
        }
        assert_eq!(argument, expected, "{parameter}");
    }
}

#[test]
fn these_functions_become_tools() {
    let functions = "def a(): pass\ndef b(): pass\ndef _c(): pass\ndef main(): pass\n";
    for (rest, expected) in [
        ("", &["a", "b"][..]),
        ("__all__ = ['b']", &["b"]),
        ("mcp.tool('renamed')(_c)", &["renamed"]),
        ("mcp.add_tool(Tool.from_function(b, name='wrapped'))", &["wrapped"]),
        ("for each in (b, a): mcp.tool(each)", &["b", "a"]),
        ("from langchain_core.tools import tool\n@tool\ndef d(): pass", &["d"]),
        ("def register(mcp):\n    @mcp.tool\n    def d(): pass\nregister(mcp)", &["d"]),
        ("from .app import app\n@app.tool(enabled=False)\ndef d(): pass\n@app.tool\ndef e(): pass", &["e"]),
    ] {
        let imported = paste(&format!("{functions}{rest}"));
        assert_eq!(tool_names(&imported), expected, "{rest}");
        let text = &imported.design.modules[0].text;
        assert!(text.starts_with(functions.trim_end()) && !text.contains("tool"), "{text}");
    }
}

#[test]
fn a_tool_calls_another_without_its_wrapper() {
    let imported = paste("@mcp.tool\ndef a(): pass\n@mcp.tool\ndef b(job): a.fn(job.fn)");
    assert_eq!(imported.design.modules[0].text, "def a(): pass\ndef b(job): a(job.fn)\n");
}

#[test]
fn parentheses_stay_balanced() {
    let text = &paste("def a(ctx: (Context)[int]): (a).fn").design.modules[0].text;
    assert!(text.ends_with("def a(ctx: (Context)[int]): (a).fn\n"), "{text}");
}

#[test]
fn a_paste_gets_the_imports_that_it_left_out() {
    let text = &paste("@mcp.tool()\ndef a(x: Optional[int], ctx: Context): pass").design.modules[0].text;
    assert!(text.starts_with("from .functions import Context\nfrom typing import Optional\ndef a("), "{text}");
}

#[test]
fn a_missing_library_stays_only_for_a_chosen_function_that_needs_it() {
    let source = Source::read(b"import httpx, scipy\ndef a(): httpx\ndef b(): scipy\n", "").unwrap();
    let import = |only: &[String], design| source.import(&source.select(only).unwrap(), design).unwrap();
    let empty = Design::default();
    let first = import(&[], &empty);
    assert_eq!(first.design.modules[0].text, "import httpx\ndef a(): httpx\n");
    let second = import(&["b".into()], &first.design);
    assert!(second.design.modules[1].text.contains("import scipy"));
    assert!(second.notes.iter().any(|note| note.contains("`scipy`, which Smarter does not have")));
    assert_eq!(second.design.dependencies, ["httpx"]);
    assert_eq!(import(&[], &second.design).design.modules.len(), 2);
}

#[test]
fn a_variable_that_only_the_main_block_set_is_named() {
    let notes = paste("def a(): return db\nif __name__ == '__main__':\n    db = other = 1").notes;
    let about_variables = Vec::from_iter(notes.iter().filter(|note| note.contains("block set")));
    assert_eq!(about_variables, ["Only the `__main__` block set `db`. Set it in the module."]);
}

#[test]
fn a_credential_reaches_neither_the_recipe_nor_the_llm() {
    let key = ["kQ7vZ2pX9mB4", "tL8wR3nC6yH1"].concat();
    let imported = paste(&format!("\nAPI_KEY = '{key}'\ndef a(key: str = API_KEY): pass"));
    assert!(!format!("{imported:?}").contains(&key));
    assert!(imported.notes[0].contains("`API_KEY` on line 2 was removed"), "{:?}", imported.notes);
}

#[test]
fn what_cannot_be_imported_names_the_cause() {
    let growing = String::from_iter((0..9).map(|n| format!("V{n} = [{}]\n", format!("V{}, ", n + 1).repeat(9))));
    for (code, cause) in [
        ("import os\ndef a(:\n    pass".into(), "Python cannot read line 2."),
        ("def a():\n    await b()".into(), "Python cannot read line 2."),
        ("import os\ndef _a(): pass".into(), "no public function"),
        ("def add(mcp, db):\n    @mcp.tool\n    def a(): pass".into(), "not a function at the top level"),
        ("import pandas\ndef a(table: pandas.DataFrame): pass".into(), "of the type `DataFrame`"),
        (format!("def a(x={}1): pass", "-".repeat(100_000)), "nests more than"),
        (format!("{growing}V9 = 1\ndef a(x=V0): pass"), "grow too large"),
        (format!("def a(): pass\n{}", "#".repeat(1 << 20)), "at most 1 MiB"),
    ] {
        let error: ImportError = import(code.as_bytes(), "a.py").unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn whatever_is_imported_from_damaged_code_is_ready_and_still_python() {
    let mut random = fastrand::Rng::with_seed(1);
    let all_lines = Vec::from_iter(MODULES.iter().flat_map(|(_, code)| code.lines()));
    let mut imports = 0;
    for (_, code) in MODULES.iter().cycle().take(200) {
        let mut lines = Vec::from_iter(code.lines());
        let at = random.usize(..lines.len());
        lines[at] = random.choice(&all_lines).unwrap();
        let Ok(Imported { design, .. }) = import(lines.join("\n").as_bytes(), "a.py") else { continue };
        let again = Source::read(design.modules[0].text.as_bytes(), "a.py").err();
        assert!(!matches!(again, Some(ImportError::NotPython { .. })), "{}", lines.join("\n"));
        let mut recipe = Recipe::default();
        recipe.set_design(design);
        assert_eq!(recipe.resolve().errors().next(), None);
        imports += 1;
    }
    assert!(imports > 40, "{imports}");
}
