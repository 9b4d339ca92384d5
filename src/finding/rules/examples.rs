//! Whole manifests for the rules' examples, from the lines that matter.

/// A valid manifest, with more lines at the end of `[project]`, of `[tool.smarter]`, or both.
macro_rules! manifest {
    (project: $project:expr) => {
        manifest!(project: $project, smarter: "")
    };
    (smarter: $smarter:expr) => {
        manifest!(project: "", smarter: $smarter)
    };
    (project: $project:expr, smarter: $smarter:expr) => {
        with_project!($project, concat!(smarter_table!("demo", "demo", "\"demo.tools:Hello\""), $smarter))
    };
    (setting: $lines:expr) => {
        manifest!(smarter: concat!("\n[[tool.smarter.settings]]\n", $lines))
    };
    (switch: $lines:expr) => {
        manifest!(smarter: concat!("\n[[tool.smarter.switches]]\n", $lines))
    };
    (version: $line:expr) => {
        concat!("[project]\nname = \"demo\"\n", $line, "\n", smarter_table!("demo", "demo", "\"demo.tools:Hello\""))
    };
    (slug: $slug:expr, package: $package:expr, tools: $tools:expr) => {
        with_project!("", smarter_table!($slug, $package, $tools))
    };
    () => {
        manifest!(smarter: "")
    };
}

macro_rules! with_project {
    ($lines:expr, $rest:expr) => {
        concat!("[project]\nname = \"smarter-extension-demo\"\nversion = \"1.0.0\"\n", $lines, $rest)
    };
}

macro_rules! smarter_table {
    ($slug:expr, $package:expr, $tools:expr) => {
        concat!("\n[tool.smarter]\nslug = \"", $slug, "\"\npackage = \"", $package, "\"\ntools = [", $tools, "]\n")
    };
}

/// `a.a.a`, and so on.
macro_rules! key_of_256_parts {
    () => {
        key_of_256_parts!(key_of_256_parts!(key_of_256_parts!("a.a.a.a")))
    };
    ($key:expr) => {
        concat!($key, ".", $key, ".", $key, ".", $key)
    };
}
