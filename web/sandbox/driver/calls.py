"""Calls a tool through the stand-in."""

import json
import re
import time

from smarter.apps.llmtool.extension import ExtensionContext

from standin.calls import ESCAPED, Outcome, run_call
from standin.loader import LoadError, load
from standin.manifest import Manifest
from standin.settings import convert, make_context
from toolsmith_load import Json, causes, loading, project

from . import variation
from .output import Line, Output

MAX_RESULT = 100_000
# The page's JSON cannot hold such an integer exactly.
_LONG_INTEGER = re.compile(r"(?<![\d.])\d{19}")


def call(job: Json, output: Output) -> Json:
    """Call the tool with an entry point. If the manifest does not list it, only list the tools."""
    try:
        extension = load(project.ROOT)
    except LoadError as error:
        return {"traceback": _load_failure(error, output)}
    manifest = extension.manifest
    tools = dict(zip((entry.strip() for entry in manifest.tools), extension.tools.values(), strict=True))
    if job["tool"] not in tools:
        return {"tools": loading.tools(extension)}

    output.hide(job["secrets"].values())
    given = job["settings"] | job["secrets"]
    try:
        context = make_context(manifest, given, job["switches"])
    except Exception as error:
        return {"traceback": [output.line("The settings cannot be built", str(error))]}

    output.start_clock()
    with variation.watching() as varying_calls:
        start = time.perf_counter()
        outcome = run_call(tools[job["tool"]], job["arguments"], context, manifest.timeout)
        seconds = time.perf_counter() - start
    if outcome.exception:
        causes.note_gaps(outcome.exception)
    text = "" if outcome.escaped else json.dumps(outcome.result, indent=2, ensure_ascii=False)
    notes = _setting_notes(manifest, given)
    if outcome.escaped:
        notes.append(ESCAPED)
    if output.masked(text) != text:
        notes.append("The result holds the value of a secret, which the LLM would see.")
    if len(text) > MAX_RESULT:
        notes.append(f"The LLM gets all {outcome.size:,} characters. Only the first {MAX_RESULT:,} are shown.")
    is_json = _is_json(outcome.result)
    is_repeatable = is_json and len(text) <= MAX_RESULT and not varying_calls and not _LONG_INTEGER.search(text)
    return {
        "tools": loading.tools(extension),
        "result": {
            "text": text[:MAX_RESULT],
            "characters": 0 if outcome.escaped else outcome.size,
            "milliseconds": round(seconds * 1000),
            "is_json": is_json,
            "recording": _recording(outcome, text if is_repeatable else "", manifest, context),
        },
        "traceback": output.traceback(outcome.exception) if outcome.exception else [],
        "notes": notes,
    }


def _is_json(result: object) -> bool:
    """Return whether a result is free of ``NaN`` and ``Infinity``, which Smarter passes on though JSON lacks them."""
    try:
        json.dumps(result, allow_nan=False)
    except ValueError:
        return False
    return True


def _recording(outcome: Outcome, result: str, manifest: Manifest, context: ExtensionContext) -> Json:
    values = {setting.name: getattr(context.settings, setting.name) for setting in manifest.settings}
    secrets = [setting.name for setting in manifest.settings if setting.type == "secret" and values[setting.name]]
    return {
        "ending": outcome.ending,
        "result": result,
        "settings": {name: json.dumps(value) for name, value in values.items() if name not in secrets},
        "secrets": secrets,
        "switches": dict(context.switches),
    }


def _load_failure(error: LoadError, output: Output) -> list[Line]:
    causes.note_gaps(error)
    return output.traceback(error.__cause__) if error.__cause__ else [output.line("", str(error))]


def _setting_notes(manifest: Manifest, given: dict[str, str]) -> list[str]:
    notes = []
    for setting in filter(lambda setting: given.get(setting.name), manifest.settings):
        try:
            convert(setting, given[setting.name])
        except ValueError:
            notes.append(f"`{setting.name}` is not a valid {setting.type}, so it has its default, as on a platform.")
    return notes
