//! Rules of the archive stage.

rules! { Archive;
    NOT_A_ZIP = "not-a-zip", Refused {
        title: "The file is not a zip",
        reason: "Smarter opens only zip archives, whatever the file is called. A `.tar.gz`, a 7-Zip archive or a \
                 saved error page is refused.",
    }

    DAMAGED_ARCHIVE = "damaged-archive", Refused {
        title: "The zip is truncated or damaged",
        reason: "A zip ends with its list of files. When that list is missing or damaged, as after a download that \
                 stopped early, nothing can be extracted.",
    }

    EMPTY_ARCHIVE = "empty-archive", Refused {
        title: "The zip holds no files",
        reason: "Smarter ignores entries for folders, and needs at least one file. `zip` without `-r` stores a \
                 folder's name and nothing that is in it.",
    }

    ARCHIVE_TOO_LARGE = "archive-too-large", Refused {
        title: "The zip is larger than 10 MiB",
        reason: "Smarter and the registry both refuse an archive of more than 10,485,760 bytes.",
    }

    EXPANDS_TOO_FAR = "expands-too-far", Refused {
        title: "The files add up to more than 50 MiB",
        reason: "Smarter adds up the sizes that the zip declares, and refuses more than 52,428,800 bytes, however \
                 well they compress.",
    }

    TOO_MANY_FILES = "too-many-files", Refused {
        title: "The zip holds more than 2,000 files",
        reason: "Smarter counts every file in the archive, also those that the extension never uses.",
    }

    WHOLE_REPOSITORY = "whole-repository", Refused {
        title: "The zip holds the whole working folder",
        reason: "A virtual environment, `.git` or `node_modules` takes the archive past Smarter's limits. A release \
                 needs only the manifest, the package, and the README, license and changelog.",
    }

    PATH_LEAVES_FOLDER = "path-leaves-folder", Refused {
        title: "A path points outside the extension's folder",
        reason: "An absolute path, a drive letter or a `..` could overwrite the platform's own files, so Smarter \
                 refuses the whole archive.",
    }

    BACKSLASH_IN_PATH = "backslash-in-path", Refused {
        title: "A path is written with backslashes",
        reason: "Paths in a zip use `/`. `Compress-Archive` in Windows PowerShell 5 writes backslashes, which \
                 Smarter refuses.",
    }

    COLON_IN_PATH = "colon-in-path", Refused {
        title: "A name at the top of the zip holds a colon",
        reason: "Smarter takes a colon in the first part of a path for a drive, and refuses it. Copying a download \
                 from Windows into WSL leaves such a file.",
    }

    UNUSABLE_NAME = "unusable-name", Refused {
        title: "A file's name is empty or too long",
        reason: "Smarter extracts every file, and its file system takes names of 1 to 255 bytes.",
    }

    SYMBOLIC_LINK = "symbolic-link", Refused {
        title: "The zip holds a symbolic link",
        reason: "A link could point at the platform's own files, so Smarter refuses it wherever it is. GitHub's \
                 source zip keeps a repository's links; a release archive has none.",
    }

    DUPLICATE_FILE = "duplicate-file", Refused {
        title: "Two files have the same name",
        reason: "A zip can hold one name twice, when files were added to an old archive. Smarter does not choose \
                 between them.",
    }

    OVERWRITTEN_FILE = "overwritten-file", Advice {
        title: "One file overwrites another",
        reason: "Two spellings of one path pass Smarter's test for duplicates, and the later file replaces the \
                 earlier one.",
    }

    GARBLED_NAME = "garbled-name", Advice {
        title: "Smarter will misread a file's name",
        reason: "Python reads a name as code page 437 unless the zip marks it as UTF-8, which Finder and some builds of \
                 `zip` do not. Code that opens the file by its real name then fails.",
    }

    FILE_IS_FOLDER = "file-is-folder", Refused {
        title: "A file and a folder have the same name",
        reason: "Smarter extracts every file, and a path cannot be both a file and a folder.",
    }

    ENCRYPTED_FILE = "encrypted-file", Refused {
        title: "A file needs a password",
        reason: "Smarter extracts every file, and has no password to give.",
    }

    UNSUPPORTED_COMPRESSION = "unsupported-compression", Refused {
        title: "A file is compressed by a method that Python lacks",
        reason: "Python reads stored, Deflate, bzip2, LZMA and Zstandard files. 7-Zip and Windows can also write \
                 Deflate64, which it does not.",
    }

    DAMAGED_FILE = "damaged-file", Refused {
        title: "A file in the zip is damaged",
        reason: "Smarter extracts every file and verifies its checksum, so one damaged file refuses the archive \
                 even if nothing uses it.",
    }

    DOT_SLASH_PACKAGE = "dot-slash-package", Refused {
        title: "A `./` hides the package",
        reason: "Smarter looks for `<package>/__init__.py` by exactly that name, and does not find it when the path \
                 is spelled another way.",
    }

    PACKAGE_MISPLACED = "package-misplaced", Refused {
        title: "The package is not beside the manifest",
        reason: "Smarter imports the folder that `package` names, next to `pyproject.toml`. It knows no `src/` \
                 layout, and the name must match exactly.",
    }

    PACKAGE_MISSING = "package-missing", Refused {
        title: "The package has no `__init__.py`",
        reason: "Smarter needs `<package>/__init__.py` to import the extension. Its docstring is what \
                 administrators read.",
    }

    MANIFEST_ONLY = "manifest-only", NeedsRun {
        title: "Only the manifest was checked",
        reason: "A manifest alone says nothing of the archive or the code, and Smarter may refuse either.",
    }
}
