"""Tricky code, on which reading may give up but must never be wrong.

The files of snippets/ are model-written. A snippet is one line, in which `¶` is a line break and `→` an indent. It gets
the usual imports, and whichever of an arguments model `Args` and a tool `Run` it lacks; `SHOW = value` puts a value in
the schema. `§ path¶` starts another file.
"""

import re
from pathlib import Path

from judging import judge, project_around

IMPORTS = """\
import datetime, enum, functools, re, sys
from dataclasses import dataclass, field
from enum import Enum, IntEnum, StrEnum, auto
from typing import *
from pydantic import *
from smarter.apps.llmtool.extension import SmarterExtensionTool as Tool
"""


def snippets():
    files = sorted(Path(__file__).with_name("snippets").glob("*.txt"))
    return [line for file in files for line in file.read_text(encoding="utf-8").split("\n") if line]


def project(snippet):
    code, *others = re.split(r"§ (\S+)\n", snippet.replace("¶", "\n").replace("→", "    "))
    model = "class Args(BaseModel):\n    x: Any = " + ("SHOW" if "SHOW" in code else "0")
    if "class Run" in code or "Run =" in code:
        base = 'class Base(Tool):\n    "Inherited."\n    name = "base"\n    arguments_model = Args\n'
        code = f"{model}\n{base}    def call(self, arguments, context): return 1\n{code}"
    elif "Args" not in code:
        code = f"{code}\n{model}"
    future = "from __future__ import annotations\n" if "# future" in code else ""
    files = {f"demo/{name}": f"{text}\n" for name, text in zip(others[::2], others[1::2], strict=True)}
    return {**project_around(f"{future}{IMPORTS}{code}\n"), **files}


def test_reading_is_never_wrong_and_seldom_gives_up(probe):
    lines = snippets()
    judgements = judge(probe, [project(line) for line in lines])

    wrong = [f"{line}\n{it}" for line, it in zip(lines, judgements, strict=True) if it.is_wrong]
    assert not wrong, "\n\n".join(wrong)
    settled = sum(it.is_settled for it in judgements)
    print(f"{settled} of {len(lines)} snippets are settled")
    assert settled >= len(lines) * 0.7
