//! Rules of the archive stage.

/// The caption of an example that lists a zip's members, one a line. A note in brackets says what is special about one.
pub const LISTING: &str = "Files in demo.zip";
/// The caption of an example that is checked with no project around it.
pub const ALONE: &str = "Checked alone";
pub(super) const RELEASE: &str = "pyproject.toml\ndemo/__init__.py\ndemo/tools.py\n";

rules! { Archive;
    NOT_A_ZIP = "not-a-zip", Refused {
        title: "The file is not a zip",
        reason: "Smarter opens only zip archives, whatever the file is called. A `.tar.gz`, a 7-Zip archive or a \
                 saved error page is refused.",
        wrong: ["demo.zip" => "<!DOCTYPE html>\n<title>Not Found</title>\n"],
        right: [LISTING => RELEASE],
    }

    DAMAGED_ARCHIVE = "damaged-archive", Refused {
        title: "The zip is cut off or damaged",
        reason: "A zip ends with its list of files. When that list is missing or damaged, as after a download that \
                 stopped early, nothing can be extracted.",
        wrong: [LISTING => "pyproject.toml\ndemo/__init__.py\ndemo/tools.py\nREADME.md  (cut off)\n"],
        right: [LISTING => RELEASE],
    }

    EMPTY_ARCHIVE = "empty-archive", Refused {
        title: "The zip holds no files",
        reason: "Smarter ignores entries for folders, and needs at least one file. `zip` without `-r` stores a \
                 folder's name and nothing that is in it.",
        wrong: [LISTING => "demo/\n"],
        right: [LISTING => RELEASE],
    }

    ARCHIVE_TOO_LARGE = "archive-too-large", Refused {
        title: "The zip is larger than 10 MiB",
        reason: "Smarter and the registry both refuse an archive of more than 10,485,760 bytes.",
        wrong: [LISTING => "pyproject.toml\ndemo/__init__.py\ndemo/tools.py\ndemo/model.bin  (11 MiB, stored)\n"],
        right: [LISTING => "pyproject.toml\ndemo/__init__.py\ndemo/tools.py\ndemo/model.bin  (9 MiB, stored)\n"],
    }

    EXPANDS_TOO_FAR = "expands-too-far", Refused {
        title: "The files add up to more than 50 MiB",
        reason: "Smarter adds up the sizes that the zip declares, and refuses more than 52,428,800 bytes, however \
                 well they compress.",
        wrong: [LISTING => "pyproject.toml\ndemo/__init__.py\ndemo/tools.py\ndemo/table.csv  (51 MiB)\n"],
        right: [LISTING => "pyproject.toml\ndemo/__init__.py\ndemo/tools.py\ndemo/table.csv  (12 MiB)\n"],
    }

    TOO_MANY_FILES = "too-many-files", Refused {
        title: "The zip holds more than 2,000 files",
        reason: "Smarter counts every file in the archive, also those that the extension never uses.",
        wrong: [LISTING => "pyproject.toml\ndemo/__init__.py\ndemo/tools.py\ndemo/pages/*.txt  (1998 files)\n"],
        right: [LISTING => "pyproject.toml\ndemo/__init__.py\ndemo/tools.py\ndemo/pages/*.txt  (1997 files)\n"],
    }

    WHOLE_REPOSITORY = "whole-repository", Refused {
        title: "The zip holds the whole working folder",
        reason: "A virtual environment, `.git` or `node_modules` takes the archive past Smarter's limits. A release \
                 needs only the manifest, the package, and the README, licence and changelog.",
        wrong: [LISTING => "pyproject.toml\ndemo/__init__.py\ndemo/tools.py\nvenv/lib/*.py  (3000 files)\n"],
        right: [LISTING => RELEASE],
    }

    PATH_LEAVES_FOLDER = "path-leaves-folder", Refused {
        title: "A path points outside the extension's folder",
        reason: "An absolute path, a drive letter or a `..` could overwrite the platform's own files, so Smarter \
                 refuses the whole archive.",
        wrong: [LISTING => "pyproject.toml\ndemo/__init__.py\ndemo/tools.py\n../notes.txt\n"],
        right: [LISTING => "pyproject.toml\ndemo/__init__.py\ndemo/tools.py\nnotes.txt\n"],
    }

    BACKSLASH_IN_PATH = "backslash-in-path", Refused {
        title: "A path is written with backslashes",
        reason: "Paths in a zip use `/`. `Compress-Archive` in Windows PowerShell 5 writes backslashes, which \
                 Smarter refuses.",
        wrong: [LISTING => "pyproject.toml\ndemo\\__init__.py\ndemo\\tools.py\n"],
        right: [LISTING => RELEASE],
    }

    COLON_IN_PATH = "colon-in-path", Refused {
        title: "A name at the top of the zip holds a colon",
        reason: "Smarter takes a colon in the first part of a path for a drive, and refuses it. Copying a download \
                 from Windows into WSL leaves such a file.",
        wrong: [LISTING => "pyproject.toml\ndemo/__init__.py\ndemo/tools.py\nREADME.md:Zone.Identifier\n"],
        right: [LISTING => RELEASE],
    }

    UNUSABLE_NAME = "unusable-name", Refused {
        title: "A file's name is empty or too long",
        reason: "Smarter extracts every file, and its file system takes names of 1 to 255 bytes.",
        wrong: [LISTING => "pyproject.toml\ndemo/__init__.py\ndemo/tools.py\ndemo/notes.txt  (name of 256 bytes)\n"],
        right: [LISTING => "pyproject.toml\ndemo/__init__.py\ndemo/tools.py\ndemo/notes.txt  (name of 255 bytes)\n"],
    }

    SYMBOLIC_LINK = "symbolic-link", Refused {
        title: "The zip holds a symbolic link",
        reason: "A link could point at the platform's own files, so Smarter refuses it wherever it is. GitHub's \
                 source zip keeps a repository's links; a release archive has none.",
        wrong: [LISTING => "pyproject.toml\ndemo/__init__.py\ndemo/tools.py\n.claude/skills  (link)\n"],
        right: [LISTING => RELEASE],
    }

    DUPLICATE_FILE = "duplicate-file", Refused {
        title: "Two files have the same name",
        reason: "A zip can hold one name twice, when files were added to an old archive. Smarter does not choose \
                 between them.",
        wrong: [LISTING => "pyproject.toml\ndemo/__init__.py\ndemo/tools.py\ndemo/tools.py\n"],
        right: [LISTING => RELEASE],
    }

    OVERWRITTEN_FILE = "overwritten-file", Advice {
        title: "One file overwrites another",
        reason: "Two spellings of one path pass Smarter's test for duplicates, and the later file replaces the \
                 earlier one.",
        wrong: [LISTING => "pyproject.toml\ndemo/__init__.py\ndemo/tools.py\ndemo//tools.py\n"],
        right: [LISTING => RELEASE],
    }

    GARBLED_NAME = "garbled-name", Advice {
        title: "Smarter will misread a file's name",
        reason: "Python reads a name as code page 437 unless the zip marks it as UTF-8, which Finder and some builds of \
                 `zip` do not. Code that opens the file by its real name then fails.",
        wrong: [LISTING => "pyproject.toml\ndemo/__init__.py\ndemo/tools.py\ndemo/café.txt  (not marked as UTF-8)\n"],
        right: [LISTING => "pyproject.toml\ndemo/__init__.py\ndemo/tools.py\ndemo/café.txt\n"],
    }

    FILE_IS_FOLDER = "file-is-folder", Refused {
        title: "A file and a folder have the same name",
        reason: "Smarter extracts every file, and a path cannot be both a file and a folder.",
        wrong: [LISTING => "pyproject.toml\ndemo/__init__.py\ndemo/tools.py\ndocs\ndocs/usage.md\n"],
        right: [LISTING => "pyproject.toml\ndemo/__init__.py\ndemo/tools.py\ndocs.md\ndocs/usage.md\n"],
    }

    ENCRYPTED_FILE = "encrypted-file", Refused {
        title: "A file needs a password",
        reason: "Smarter extracts every file, and has no password to give.",
        wrong: [LISTING => "pyproject.toml\ndemo/__init__.py\ndemo/tools.py\nREADME.md  (encrypted)\n"],
        right: [LISTING => "pyproject.toml\ndemo/__init__.py\ndemo/tools.py\nREADME.md\n"],
    }

    UNSUPPORTED_COMPRESSION = "unsupported-compression", Refused {
        title: "A file is compressed by a method that Python lacks",
        reason: "Python reads stored, Deflate, bzip2, LZMA and Zstandard files. 7-Zip and Windows can also write \
                 Deflate64, which it does not.",
        wrong: [LISTING => "pyproject.toml\ndemo/__init__.py\ndemo/tools.py\nREADME.md  (Deflate64)\n"],
        right: [LISTING => "pyproject.toml\ndemo/__init__.py\ndemo/tools.py\nREADME.md\n"],
    }

    DAMAGED_FILE = "damaged-file", Refused {
        title: "A file in the zip is damaged",
        reason: "Smarter extracts every file and verifies its checksum, so one damaged file refuses the archive \
                 even if nothing uses it.",
        wrong: [LISTING => "pyproject.toml\ndemo/__init__.py\ndemo/tools.py\nREADME.md  (damaged)\n"],
        right: [LISTING => "pyproject.toml\ndemo/__init__.py\ndemo/tools.py\nREADME.md\n"],
    }

    DOT_SLASH_PACKAGE = "dot-slash-package", Refused {
        title: "A `./` hides the package",
        reason: "Smarter looks for `<package>/__init__.py` by exactly that name, and does not find it when the path \
                 is spelt another way.",
        wrong: [LISTING => "pyproject.toml\n./demo/__init__.py\n./demo/tools.py\n"],
        right: [LISTING => RELEASE],
    }

    PACKAGE_MISPLACED = "package-misplaced", Refused {
        title: "The package is not beside the manifest",
        reason: "Smarter imports the folder that `package` names, next to `pyproject.toml`. It knows no `src/` \
                 layout, and the name must match exactly.",
        wrong: [LISTING => "pyproject.toml\nsrc/demo/__init__.py\nsrc/demo/tools.py\n"],
        right: [LISTING => RELEASE],
    }

    PACKAGE_MISSING = "package-missing", Refused {
        title: "The package has no `__init__.py`",
        reason: "Smarter needs `<package>/__init__.py` to import the extension. Its docstring is what \
                 administrators read.",
        wrong: [LISTING => "pyproject.toml\ndemo/tools.py\n"],
        right: [LISTING => RELEASE],
    }

    MANIFEST_ONLY = "manifest-only", NeedsRun {
        title: "Only the manifest was checked",
        reason: "A manifest alone says nothing of the archive or the code, and Smarter may refuse either.",
        wrong: [ALONE => "pyproject.toml\n"],
        right: [LISTING => RELEASE],
    }
}
