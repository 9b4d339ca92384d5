//! Rules of the code stage for the package's other files.

const FILE: &str = "pyproject.toml";
const RESOURCE: &str = "demo/manifests/client.yaml";
const CLIENT: &str = "\
apiVersion: smarter.sh/v1
kind: LLMClient
metadata:
  name: demo_chat
  description: A chat
  version: 1.0.0
spec:
  extensions: [demo]
";

rules! { Code;
    ICON_MISSING = "icon-missing", Advice {
        title: "The icon is not in the package",
        reason: "`icon` is a path inside the package's folder. Smarter does not check it, so a wrong one goes \
                 unnoticed.",
        wrong: [FILE => manifest!(smarter: "icon = \"static/icon.svg\"\n")],
        right: [
            FILE => manifest!(smarter: "icon = \"static/icon.svg\"\n"),
            "demo/static/icon.svg" => "<svg xmlns=\"http://www.w3.org/2000/svg\"/>\n",
        ],
    }

    RESOURCE_UNREADABLE = "resource-unreadable", Breaks {
        title: "A file in `manifests/` cannot be parsed",
        reason: "Smarter applies these files only after it has saved the install. If one is not UTF-8 text holding \
                 a single YAML or JSON document, the extension is left disabled, with an error.",
        wrong: [RESOURCE => "kind: LLMClient\nmetadata:\n  description: Demo: a chat\n"],
        right: [RESOURCE => CLIENT],
    }

    RESOURCE_INCOMPLETE = "resource-incomplete", Breaks {
        title: "A file in `manifests/` lacks a required key",
        reason: "Each file describes one resource, with `apiVersion: smarter.sh/v1`, `kind`, `spec`, and `metadata` \
                 that holds `name`, `description` and `version`. Otherwise the extension is left disabled, with an \
                 error.",
        wrong: [RESOURCE => "apiVersion: smarter.sh/v1\nkind: LLMClient\n"],
        right: [RESOURCE => CLIENT],
    }

    SECRET_SHIPPED = "secret-shipped", Advice {
        title: "A secret's value is in the archive",
        reason: "Anyone can download a release, and a listed one can never be withdrawn. Declare a setting of type \
                 `secret` instead, which an administrator fills in.",
        wrong: ["demo/settings.env" => "API_KEY=k3P9x27Qm4\n"],
        right: ["demo/settings.env" => "API_KEY=\n"],
    }
}
