//! Rules of the code stage for the package's other files.

rules! { Code;
    ICON_MISSING = "icon-missing", Advice {
        title: "The icon is not in the package",
        reason: "`icon` is a path inside the package's folder. Smarter does not check it, so a wrong one goes \
                 unnoticed.",
    }

    RESOURCE_UNREADABLE = "resource-unreadable", Breaks {
        title: "A file in `manifests/` cannot be parsed",
        reason: "Smarter applies these files only after it has saved the install. If one is not UTF-8 text holding \
                 a single YAML or JSON document, the extension is left disabled, with an error.",
    }

    RESOURCE_INCOMPLETE = "resource-incomplete", Breaks {
        title: "A file in `manifests/` lacks a required key",
        reason: "Each file describes one resource, with `apiVersion: smarter.sh/v1`, `kind`, `spec`, and `metadata` \
                 that holds `name`, `description` and `version`. Otherwise the extension is left disabled, with an \
                 error.",
    }

    RESOURCE_METADATA = "resource-metadata", Breaks {
        title: "A file in `manifests/` has a name or version that Smarter refuses",
        reason: "`metadata.name` has at most 50 characters, and `metadata.version` is a string that holds a semantic \
                 version, such as `1.0.0`. Otherwise the extension is left disabled, with an error.",
    }

    FILE_LEFT_OUT = "file-left-out", Advice {
        title: "The code names a file that a release leaves out",
        reason: "A release holds the package, without its dotfiles, `venv/` and linked folders, and beside it only the \
                 manifest, README, license and changelog. Code that needs anything else works in your checkout, and \
                 fails once it is released.",
    }

    SECRET_SHIPPED = "secret-shipped", Leaks {
        title: "A credential is in the archive",
        reason: "Anyone can download a release, and a listed one can never be withdrawn. Smarter installs it \
                 anyway, but Toolsmith makes no release with a private key, a service's token, a password in a \
                 URL, or a value under a name such as `API_KEY`. Declare a setting of type `secret` instead, which \
                 an administrator fills in. A value that is meant to be public is let through by the comment \
                 `toolsmith: allow secret` at the end of its line.",
    }
}
