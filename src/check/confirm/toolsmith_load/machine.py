"""Shows the project a Linux server, and notes where the outcome would depend on which machine this is.

These are no guards: they keep an honest project's verdict from resting on its author's files, programs or network.
"""

import errno
import locale
import os
import platform
import sys
import tempfile
from collections.abc import Callable
from types import ModuleType
from typing import Any

from . import gaps, project

IS_LINUX = sys.platform == "linux"
SYSTEM_FOLDERS = ("/dev/", "/etc/", "/proc/", "/sys/", "/usr/", "/var/")

_USUAL_VARIABLES = {"DJANGO_SETTINGS_MODULE", "HOME", "HOSTNAME", "LANG", "PATH", "PWD", "USER"}
_NETWORK_EVENTS = {
    f"socket.{name}"
    for name in ("connect", "getaddrinfo", "gethostbyaddr", "gethostbyname", "getnameinfo", "sendmsg", "sendto")
}
_PROGRAM_EVENTS = {
    *("os.exec", "os.fork", "os.forkpty", "os.posix_spawn", "os.spawn", "os.startfile", "os.system"),
    *("subprocess.Popen", "_posixsubprocess.fork_exec", "_winapi.CreateProcess"),
}
_THREAD_EVENTS = {"_thread.start_new_thread", "_thread.start_joinable_thread"}
_FILE_EVENTS = {"open", "os.listdir", "os.mkdir", "os.scandir", "sqlite3.connect"}
# The standard modules that act directly on the caller's arguments. The others find what they need on any system.
_OBEDIENT = sys.stdlib_module_names - {"importlib", "mimetypes", "platform", "tempfile", "uuid", "zoneinfo"}

_OWN_FOLDERS = {
    spelled(folder)
    for folder in (*filter(None, sys.path), sys.prefix, sys.base_prefix, str(project.ROOT), os.getcwd())
    for spelled in (os.path.abspath, os.path.realpath)
}
_TEMPORARY = ("/tmp", tempfile.gettempdir())
_EVERYWHERE = {os.devnull, "/dev/null", "/dev/stderr", "/dev/stdout", "/dev/urandom"}

_written: set[str] = set()
read_manifest = False
"""Whether the project has opened its own ``pyproject.toml``."""


def install() -> None:
    sys.addaudithook(_audit)
    os.environ.__class__ = _Environment
    # These raise no audit event.
    _watch(os.path, ["exists", "isdir", "isfile"], _note_test)
    _watch(locale, ["setlocale"], _note_locale)
    if not IS_LINUX:
        _disguise(sys, platform="linux", maxsize=2**63 - 1)
        _disguise(os, name="posix")
        _disguise(platform, system=lambda: "Linux")


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if event in _FILE_EVENTS and isinstance(arguments[0], str | bytes | os.PathLike):
        writes = event == "os.mkdir" or (event == "open" and bool(arguments[2] & (os.O_WRONLY | os.O_RDWR)))
        _note_file(os.path.abspath(os.fsdecode(arguments[0])), writes or event == "sqlite3.connect")
    elif event in _NETWORK_EVENTS:
        gaps.note(gaps.NETWORK)
        raise OSError(errno.ENETUNREACH, "There is no network here")
    elif event in _PROGRAM_EVENTS and (project.IN_BROWSER or _is_the_projects_doing()):
        gaps.note("other programs")
        raise OSError(errno.EPERM, "No other program is started here")
    elif event in _THREAD_EVENTS and project.IN_BROWSER:
        gaps.note("threads")


def _note_file(path: str, writes: bool) -> None:
    global read_manifest
    if path == str(project.ROOT / "pyproject.toml"):
        read_manifest |= project.current_place() is not None
    if path in _EVERYWHERE or not (writes or os.access(path, os.F_OK)):
        return
    if not (IS_LINUX or project.IN_BROWSER or writes) and _is_in_wrong_case(path):
        gaps.note("a disk that tells upper from lower case")
    if _is_inside(path, *_OWN_FOLDERS, *_written) or _is_inside(str(project.ROOT), path.rstrip(os.sep)):
        return
    if _is_inside(path, *_TEMPORARY):
        if writes:
            _written.add(path)
            return
    elif path.startswith(SYSTEM_FOLDERS) and not _is_the_projects_doing():
        return
    gaps.note(gaps.FILES)


def _note_test(path: Any) -> None:
    """Note a test for whether a file exists, which an earlier run's temporary files may pass too."""
    if not isinstance(path, str | os.PathLike):
        return
    absolute = os.path.abspath(os.fsdecode(path))
    if not _is_inside(absolute, *_TEMPORARY, *_OWN_FOLDERS) and absolute.startswith(SYSTEM_FOLDERS):
        gaps.suspect(gaps.FILES)
    if not _is_inside(absolute, *_TEMPORARY):
        _note_file(absolute, writes=False)


def _note_locale(category: int, locale: object = None) -> None:
    if locale not in (None, "", "C", "C.UTF-8", "POSIX"):
        gaps.note("the platform's locales")


def _is_inside(path: str, *folders: str) -> bool:
    return any(path == folder or path.startswith(folder + os.sep) for folder in folders)


def _is_in_wrong_case(path: str) -> bool:
    """Return whether only a disk that ignores case finds this file of the project, or this time zone."""
    folder, name = os.path.split(path)
    if not (project.holds(path) or f"{os.sep}zoneinfo{os.sep}" in path):
        return False
    # Listing the folder is audited too, and so checks the folder's own name.
    return name not in os.listdir(folder)


def _is_the_projects_doing() -> bool:
    return project.runs_in(project.caller(_OBEDIENT))


class _Environment(os._Environ[str]):
    def __getitem__(self, key: str) -> str:
        try:
            return super().__getitem__(key)
        except KeyError:
            # gettext looks for a language on behalf of many standard modules, and needs none.
            if key in _USUAL_VARIABLES and project.runs_in(project.caller(_OBEDIENT - {"gettext"})):
                gaps.suspect(f"the variable `{key}`")
            raise


def _watch(module: ModuleType, names: list[str], note: Callable[..., None]) -> None:
    """Show ``note`` the arguments of the project's calls of these functions."""

    def watched(function: Callable[..., object]) -> Callable[..., object]:
        def call(*arguments: object, **options: object) -> object:
            if _is_the_projects_doing():
                note(*arguments, **options)
            return function(*arguments, **options)

        return call

    for name in names:
        setattr(module, name, watched(getattr(module, name)))


def _disguise(module: ModuleType, **values: object) -> None:
    """Show the project these values of a module, and libraries the true ones."""

    def shown(name: str) -> property:
        def get(_: ModuleType) -> object:
            if not project.runs_in(sys._getframe(1)):
                return vars(module)[name]
            if name == "maxsize" and project.IN_BROWSER:
                gaps.suspect(gaps.WIDE_INTEGERS)
            return values[name]

        return property(get)

    module.__class__ = type("module", (ModuleType,), {name: shown(name) for name in values})
