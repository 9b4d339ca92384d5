"""Notices a call whose result may differ the next time, since the project's code asks for the time or for chance."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import CodeType

from toolsmith_load import project

_MODULES = {"random", "secrets", "uuid"}
# `monotonic` is left out, since it serves deadlines rather than results.
_FUNCTIONS = {"gmtime", "localtime", "now", "perf_counter", "random", "time", "time_ns", "today", "urandom", "utcnow"}
_TOOL = sys.monitoring.PROFILER_ID


@contextmanager
def watching() -> Iterator[list[str]]:
    """Collect the names of such functions as they are called."""
    called: list[str] = []

    def note(code: CodeType, _offset: int, function: object, _argument: object) -> object:
        if project.holds(code.co_filename):
            name = getattr(function, "__name__", "")
            if name in _FUNCTIONS or getattr(function, "__module__", "") in _MODULES:
                called.append(name)
        # Each place is looked at once, so the call runs at full speed.
        return sys.monitoring.DISABLE

    sys.monitoring.use_tool_id(_TOOL, "toolsmith")
    sys.monitoring.register_callback(_TOOL, sys.monitoring.events.CALL, note)
    sys.monitoring.set_events(_TOOL, sys.monitoring.events.CALL)
    try:
        yield called
    finally:
        sys.monitoring.free_tool_id(_TOOL)
