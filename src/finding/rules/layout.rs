//! Rules for an archive in which Smarter finds no manifest, which it counts as a fault of the manifest stage.

use super::archive::{LISTING, RELEASE};

rules! { Manifest;
    MANIFEST_MISSING = "manifest-missing", Refused {
        title: "There is no `pyproject.toml`",
        reason: "The manifest tells Smarter what the extension is. A wheel, or a zip of the package's folder alone, \
                 lacks it.",
        wrong: [LISTING => "demo/__init__.py\ndemo/tools.py\n"],
        right: [LISTING => RELEASE],
    }

    MANIFEST_MISNAMED = "manifest-misnamed", Refused {
        title: "The manifest has another name",
        reason: "Smarter looks for exactly `pyproject.toml`, in lower case. Notepad adds `.txt`, and Windows then \
                 hides that ending.",
        wrong: [LISTING => "pyproject.toml.txt\ndemo/__init__.py\ndemo/tools.py\n"],
        right: [LISTING => RELEASE],
    }

    MANIFEST_MISPLACED = "manifest-misplaced", Refused {
        title: "The manifest lies too deep",
        reason: "Smarter looks for `pyproject.toml` at the top of the archive, or in its only top folder, and \
                 nowhere else.",
        wrong: [LISTING => "\
            work/demo-1.0/pyproject.toml\n\
            work/demo-1.0/demo/__init__.py\n\
            work/demo-1.0/demo/tools.py\n"],
        right: [LISTING => "demo-1.0/pyproject.toml\ndemo-1.0/demo/__init__.py\ndemo-1.0/demo/tools.py\n"],
    }

    SECOND_TOP_FOLDER = "second-top-folder", Refused {
        title: "Something lies beside the project's folder",
        reason: "Smarter looks inside a top folder only when every file of the archive is in it.",
        wrong: [LISTING => "demo-1.0/pyproject.toml\ndemo-1.0/demo/__init__.py\ndemo-1.0/demo/tools.py\nnotes.txt\n"],
        right: [LISTING => "demo-1.0/pyproject.toml\ndemo-1.0/demo/__init__.py\ndemo-1.0/demo/tools.py\n"],
    }

    FINDER_METADATA = "finder-metadata", Refused {
        title: "Finder added a `__MACOSX` folder",
        reason: "Finder's Compress puts its own metadata in a second top folder, so Smarter no longer looks inside \
                 the project's.",
        wrong: [LISTING => "\
            demo-1.0/pyproject.toml\n\
            demo-1.0/demo/__init__.py\n\
            demo-1.0/demo/tools.py\n\
            __MACOSX/demo-1.0/._pyproject.toml\n"],
        right: [LISTING => "demo-1.0/pyproject.toml\ndemo-1.0/demo/__init__.py\ndemo-1.0/demo/tools.py\n"],
    }

    DOT_SLASH_PATHS = "dot-slash-paths", Refused {
        title: "A `./` hides the manifest",
        reason: "Asked to zip `.`, `tar` on macOS and Windows starts every path with `./`. Smarter looks for \
                 `pyproject.toml` by exactly that name.",
        wrong: [LISTING => "./pyproject.toml\n./demo/__init__.py\n./demo/tools.py\n"],
        right: [LISTING => RELEASE],
    }

    ZIP_IN_ZIP = "zip-in-zip", Refused {
        title: "The extension is a zip inside the zip",
        reason: "Smarter unpacks only the outer archive. GitHub Actions wraps each artifact in a zip of its own.",
        wrong: [LISTING => "demo-1.0.0.zip\n"],
        right: [LISTING => RELEASE],
    }
}
