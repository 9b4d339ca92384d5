"""Notices where the project needs something that a platform has and the sandbox lacks.

What happens after that says nothing about the platform, even if the project catches the error and goes on.
"""

import errno
import platform
import sys
import traceback
from importlib.machinery import ModuleSpec
from types import FrameType, ModuleType

from . import project

NETWORK = "a network"
_API = "smarter.apps.llmtool.extension."
_NOT_ON_LINUX = {"msvcrt", "nt", "winreg", "winsound", "_winapi", "_overlapped", "_wmi", "_scproxy"}
# The standard modules that Pyodide has only in part.
_PARTIAL = {
    *("asyncio", "ctypes", "hashlib", "locale", "mmap", "multiprocessing", "os", "posix", "pyodide", "select"),
    *("signal", "socket", "ssl", "_ssl", "subprocess", "threading", "time"),
}
_EVENTS = {
    **dict.fromkeys(["socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto"], NETWORK),
    **dict.fromkeys(["_thread.start_new_thread", "_thread.start_joinable_thread"], "threads"),
    **dict.fromkeys(["os.system", "os.fork", "os.posix_spawn"], "other programs"),
}

_met: dict[str, None] = {}
_libraries: list[str] | None = None


def install() -> None:
    sys.meta_path.append(_LastFinder())
    sys.addaudithook(_audit)
    sys.__class__ = _LinuxSys
    platform.system = lambda: "Linux"


def reset(libraries: list[str] | None) -> None:
    """Begin a run on a platform with these top-level modules, or with unknown ones."""
    global _libraries
    _libraries = libraries
    _met.clear()


def met() -> list[str]:
    return list(_met)[:10]


def note(gap: str) -> None:
    _met[gap] = None


def note_causes(error: BaseException) -> None:
    """Note the gaps that led to an exception."""
    for each in _chain(error):
        if gap := _cause(each):
            note(gap)


def _chain(error: BaseException | None) -> list[BaseException]:
    """Return an exception and those that led to it, latest first."""
    errors: list[BaseException] = []
    while error is not None and not any(error is each for each in errors):
        errors.append(error)
        error = error.__cause__ or error.__context__
    return errors


def _cause(error: BaseException) -> str | None:
    match error:
        case MemoryError() | RecursionError() | OSError(errno=errno.ENOSPC):
            return "a platform's memory"
        case ModuleNotFoundError(name=str(name)) if _platform_has(name):
            return f"`{name}`"
        case AttributeError(obj=ModuleType(__name__=name)) | ImportError(name=name) if name in _PARTIAL:
            return f"part of `{name}`"
        case OSError(errno=errno.ENOSYS | errno.ENOTSUP):
            return "an operating system"
        case OSError(filename=str(path)) if path.startswith(("/etc/", "/usr/", "/proc/", "/sys/", "/var/")):
            return "the platform's files"
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    raised_in = _package(frames[-1]) if frames else ""
    # A variable that is not set is no gap.
    return f"part of `{raised_in}`" if raised_in in _PARTIAL and not isinstance(error, KeyError) and not _met else None


def _platform_has(module: str) -> bool:
    if module.startswith("smarter."):
        # `from … import Name` also looks for a module called Name.
        return module.removeprefix(_API).islower()
    if module in sys.stdlib_module_names:
        return module not in _NOT_ON_LINUX
    return "." not in module and (_libraries is None or module in _libraries)


def _package(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__")).partition(".")[0]


class _LastFinder:
    """Is asked only for what no other finder has. The optional imports of libraries are no gap."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        frame = sys._getframe(1)
        while frame.f_back and _package(frame) in ("importlib", "_frozen_importlib"):
            frame = frame.f_back
        if project.holds(frame.f_code.co_filename) and _platform_has(name):
            note(f"`{name}`")
        return None


def _audit(event: str, _arguments: object) -> None:
    if gap := _EVENTS.get(event):
        note(gap)
        if gap == NETWORK:
            raise OSError(errno.ENETUNREACH, "The sandbox has no network")


def _on_linux(name: str, value: object) -> property:
    def get(module: ModuleType) -> object:
        return value if project.holds(sys._getframe(1).f_code.co_filename) else vars(module)[name]

    return property(get)


class _LinuxSys(ModuleType):
    """Shows the project a platform's values, and libraries the true ones."""

    platform = _on_linux("platform", "linux")
    maxsize = _on_linux("maxsize", 2**63 - 1)
