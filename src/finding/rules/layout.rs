//! Rules for an archive in which Smarter finds no manifest, which it counts as an error of the manifest stage.

rules! { Manifest;
    MANIFEST_MISSING = "manifest-missing", Refused {
        title: "There is no `pyproject.toml`",
        reason: "The manifest tells Smarter what the extension is. A wheel, or a zip of the package's folder alone, \
                 lacks it.",
    }

    MANIFEST_MISNAMED = "manifest-misnamed", Refused {
        title: "The manifest has another name",
        reason: "Smarter looks for exactly `pyproject.toml`, in lowercase. Notepad adds `.txt`, and Windows then \
                 hides that extension.",
    }

    MANIFEST_MISPLACED = "manifest-misplaced", Refused {
        title: "The manifest is nested too deeply",
        reason: "Smarter looks for `pyproject.toml` at the top of the archive, or in its only top folder, and \
                 nowhere else.",
    }

    SECOND_TOP_FOLDER = "second-top-folder", Refused {
        title: "Something is next to the project's folder",
        reason: "Smarter looks inside a top folder only when every file of the archive is in it.",
    }

    FINDER_METADATA = "finder-metadata", Refused {
        title: "Finder added a `__MACOSX` folder",
        reason: "Finder's Compress puts its own metadata in a second top folder, so Smarter no longer looks inside \
                 the project's.",
    }

    DOT_SLASH_PATHS = "dot-slash-paths", Refused {
        title: "A `./` hides the manifest",
        reason: "Asked to zip `.`, `tar` on macOS and Windows starts every path with `./`. Smarter looks for \
                 `pyproject.toml` by exactly that name.",
    }

    ZIP_IN_ZIP = "zip-in-zip", Refused {
        title: "The extension is a zip inside the zip",
        reason: "Smarter unpacks only the outer archive. GitHub Actions wraps each artifact in a zip of its own.",
    }
}
