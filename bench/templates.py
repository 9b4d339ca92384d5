"""Turns a generated project into a peer's template that gives the same files.

Usage: templates.py cookiecutter|copier PROJECT ANSWERS_AS_JSON TEMPLATE
"""

import json
import re
import sys
from pathlib import Path


def write_files(project: Path, root: Path, variables: dict[str, str], template: Path) -> None:
    """Copy the project's files, at their paths from `root`, with each variable in place of its value."""
    names = {value: name for name, value in variables.items()}
    values = re.compile("|".join(re.escape(value) for value in sorted(names, key=len, reverse=True)))

    def templated(text: str) -> str:
        escaped = re.sub(r"\{[{%#]", lambda match: f"{{{{ '{match[0]}' }}}}", text)
        return values.sub(lambda match: f"{{{{ {names[match[0]]} }}}}", escaped)

    for path in filter(Path.is_file, project.rglob("*")):
        target = template / templated(str(path.relative_to(root)))
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(templated(path.read_text()))


def cookiecutter(project: Path, answers: dict[str, str], template: Path) -> None:
    write_files(project, project.parent, {f"cookiecutter.{key}": value for key, value in answers.items()}, template)
    (template / "cookiecutter.json").write_text(json.dumps(answers))


def copier(project: Path, answers: dict[str, str], template: Path) -> None:
    write_files(project, project, answers, template)
    (template / "copier.yml").write_text(json.dumps({**answers, "_templates_suffix": ""}))
    (template / "{{ _copier_conf.answers_file }}").write_text("{{ _copier_answers | to_nice_yaml }}")


if __name__ == "__main__":
    kind, project, answers, template = sys.argv[1:]
    {"cookiecutter": cookiecutter, "copier": copier}[kind](Path(project), json.loads(answers), Path(template))
