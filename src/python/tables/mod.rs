//! What the standard library, Pydantic and Smarter contain. `scripts/python_tables.py` writes the two text files.

pub mod smarter;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::python::Json;

/// A line of `names.txt` is a key and its entries. The key is a module, `class:` or `function()`.
static NAMES: LazyLock<FxHashMap<&str, &str>> =
    LazyLock::new(|| include_str!("names.txt").lines().filter_map(|line| line.split_once(' ')).collect());

/// A line of `types.txt` is a type, the kind of its core schema, and its JSON schema.
static TYPES: LazyLock<FxHashMap<&str, (&str, Json)>> = LazyLock::new(|| {
    let entry = |line: &'static str| {
        let (path, rest) = line.split_once(' ')?;
        let (kind, schema) = rest.split_once(' ')?;
        Some((path, (kind, serde_json::from_str(schema).ok()?)))
    };
    include_str!("types.txt").lines().filter_map(entry).collect()
});

/// The public names of a module or class, or the parameters of a function.
#[derive(Clone, Copy)]
pub struct Names(&'static str);

impl Names {
    fn entries(self) -> impl Iterator<Item = (&'static str, Option<&'static str>)> {
        self.0.split(' ').map(|entry| entry.split_once('=').map_or((entry, None), |(name, path)| (name, Some(path))))
    }

    pub fn all(self) -> impl Iterator<Item = &'static str> {
        self.entries().map(|(name, _)| name).filter(|name| *name != "|")
    }

    /// What `import *` takes.
    pub fn exported(self) -> impl Iterator<Item = &'static str> {
        self.entries().map(|(name, _)| name).take_while(|name| *name != "|")
    }

    pub fn contains(self, name: &str) -> bool {
        self.find(name).is_some()
    }

    /// If the name is listed: the usual path of its object, where that is in another module.
    pub fn find(self, name: &str) -> Option<Option<&'static str>> {
        let after = memchr::memmem::find_iter(self.0.as_bytes(), name).find_map(|start| {
            let after = &self.0[start + name.len()..];
            let is_whole =
                (start == 0 || self.0[..start].ends_with(' ')) && (after.is_empty() || after.starts_with([' ', '=']));
            is_whole.then_some(after)
        })?;
        Some(after.strip_prefix('=').and_then(|rest| rest.split(' ').next()))
    }
}

#[derive(Clone, Copy)]
pub enum Listing {
    Names(Names),
    /// The module exists, and its names are taken on trust.
    Unlisted,
    /// Whether it can be imported depends on how Python was built.
    Unsure,
}

pub fn module(path: &str) -> Option<Listing> {
    Some(match *NAMES.get(path)? {
        "*" => Listing::Unlisted,
        "?" => Listing::Unsure,
        names => Listing::Names(Names(names)),
    })
}

pub fn class(path: &str) -> Option<Names> {
    NAMES.get(format!("{path}:").as_str()).copied().map(Names)
}

pub fn parameters(function: &str) -> Option<Names> {
    NAMES.get(format!("{function}()").as_str()).copied().map(Names)
}

/// The path of a built-in name, such as `builtins.str`.
pub fn builtin(name: &str) -> Option<&'static str> {
    static PATHS: LazyLock<FxHashMap<&str, String>> = LazyLock::new(|| {
        let hidden = ["__import__", "__build_class__", "__debug__"].map(|name| (name, None));
        let entries = Names(NAMES["builtins"]).entries().chain(hidden);
        entries.map(|(name, path)| (name, path.map_or_else(|| format!("builtins.{name}"), String::from))).collect()
    });
    PATHS.get(name).map(String::as_str)
}

/// The kind of core schema and the JSON schema that Pydantic gives a type without parts.
pub fn leaf_type(path: &str) -> Option<&'static (&'static str, Json)> {
    TYPES.get(path)
}

/// The release that removed a module from the standard library.
pub fn dropped_in(module: &str) -> Option<&'static str> {
    const DROPPED: [(&str, &str); 2] = [
        ("3.12", "asynchat asyncore distutils imp smtpd"),
        (
            "3.13",
            "aifc audioop cgi cgitb chunk crypt imghdr lib2to3 mailcap msilib nis nntplib ossaudiodev pipes sndhdr \
             spwd sunau telnetlib uu xdrlib",
        ),
    ];
    DROPPED.iter().find(|(_, modules)| Names(modules).contains(module)).map(|(release, _)| *release)
}
