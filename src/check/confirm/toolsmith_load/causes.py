"""Tells an exception that a platform would raise too from one that is caused by a gap (see ``gaps``)."""

import errno
import re
import struct
import sys
import traceback
from types import ModuleType

from . import gaps, libraries, machine, project

_API = "smarter.apps.llmtool.extension"
# The standard modules that Pyodide, macOS and Windows have only in part.
_PARTIAL = {
    *("asyncio", "ctypes", "hashlib", "locale", "mmap", "multiprocessing", "os", "posix", "pyodide", "select"),
    *("resource", "signal", "socket", "ssl", "_ssl", "subprocess", "threading", "time"),
}
# How the sandbox's 32-bit Python, and its PyYAML without libyaml, fail where a platform's would not.
_NARROW = re.compile(r"too large|index-sized|2147483647|4294967295|MAX_PREC|MAX_EMAX|MIN_EMIN")
_COMPILED_YAML = re.compile(r"'yaml\.(_yaml|cyaml)'|'C\w+' from 'yaml'|'yaml' has no attribute 'C")


def note_gaps(error: BaseException) -> None:
    """Note the gaps that led to an exception."""
    gaps.blame_suspects()
    for each in _chain(error):
        frames = [frame for frame, _ in traceback.walk_tb(each.__traceback__)]
        raised_in = project.package_of(frames[-1]) if frames else ""
        libraries.note_cause(each, raised_in)
        if gap := _gap(each, raised_in):
            gaps.note(gap)


def _chain(error: BaseException | None) -> list[BaseException]:
    """Return an exception and those that led to it, latest first."""
    errors: list[BaseException] = []
    while error is not None and not any(error is each for each in errors):
        errors.append(error)
        error = error.__cause__ or error.__context__
    return errors


def _gap(error: BaseException, raised_in: str) -> str | None:
    match error:
        case OverflowError() | struct.error() | ValueError() if project.IN_BROWSER and _NARROW.search(str(error)):
            return gaps.WIDE_INTEGERS
        case AttributeError() | ImportError() if project.IN_BROWSER and _COMPILED_YAML.search(str(error)):
            return "PyYAML's compiled part"
        case RecursionError() | MemoryError() if _is_pythons_own_limit(error):
            return None
        case MemoryError() | RecursionError() | OSError(errno=errno.ENOSPC):
            return "a platform's memory"
        case ModuleNotFoundError(name=str(name)) if name.startswith("smarter."):
            return f"`{name}`"
        case AttributeError(obj=ModuleType(__name__=name)) | ImportError(name=str(name)) if _is_partial(name):
            return f"part of `{name}`"
        case OSError(errno=errno.ENOSYS | errno.ENOTSUP):
            return "an operating system"
        case OSError(filename=str(path)) if path.startswith(machine.SYSTEM_FOLDERS):
            return gaps.FILES
        # A variable that is not set, a wrong argument or a missing event loop is the same everywhere.
        case KeyError() | TypeError():
            return None
        case RuntimeError() if "no current event loop" in str(error) or "no running event loop" in str(error):
            return None
    if raised_in == "django":
        return "a running Django"
    return f"part of `{raised_in}`" if raised_in in _PARTIAL and _is_partial(raised_in) and not gaps.any_met() else None


def _is_pythons_own_limit(error: BaseException) -> bool:
    """Return whether the error comes from a limit that every Python has, rather than from this machine's memory."""
    if isinstance(error, RecursionError):
        return str(error) == "maximum recursion depth exceeded" and sys.getrecursionlimit() >= 1000
    return machine.IS_LINUX and "too complex to parse" in str(error)


def _is_partial(module: str) -> bool:
    if module.partition(".")[0] == "smarter":
        # The stand-in has every name of the API's own module, but only the documented names of the others.
        return module != _API
    return module in _PARTIAL and not machine.IS_LINUX
