"""The tests. They run on the stand-in where Smarter is not installed, and fail if they use the network."""

import importlib
import os
import socket
import sys
import traceback
from typing import Any

import standin  # noqa: F401

_LOOKUPS = {"socket.getaddrinfo", "socket.gethostbyaddr", "socket.gethostbyname", "socket.getnameinfo"}
_TRAFFIC = {"socket.connect", "socket.sendmsg", "socket.sendto"}
_PROGRAMS = {"os.exec", "os.posix_spawn", "os.spawn", "os.system", "subprocess.Popen"}
"""Another program, such as curl, could use the network unseen."""

_attempts: list[str] = []


class NetworkAccess(BaseException):
    """A test did not mock a service. It is not an ``Exception``, so that a tool's error handling lets it through."""


def _refuse_network(event: str, arguments: tuple[Any, ...]) -> None:
    if event in _LOOKUPS or event in _PROGRAMS:
        target = arguments[0]
    elif event in _TRAFFIC and arguments[0].family in (socket.AF_INET, socket.AF_INET6):
        target = arguments[1]
    else:
        return
    if not _is_from_standard_library():
        _attempts.append(f"{event}({target!r}) in {os.environ.get('PYTEST_CURRENT_TEST', 'a test')}")
        raise NetworkAccess(f"Tests may not use the network or start a program. Mock what led to {_attempts[-1]}.")


def _is_from_standard_library() -> bool:
    """Python starts programs to learn about the system, and on Windows asyncio connects to itself."""
    return any(
        frame.f_globals.get("__name__") in ("platform", "ctypes.util") or frame.f_code.co_name.endswith("socketpair")
        for frame, _ in traceback.walk_stack(sys._getframe())
    )


def teardown_module() -> None:
    """Fail the run even if an attempt was caught, or made in a thread. pytest calls this after the last test."""
    assert not _attempts, f"The tests reached for the network: {'; '.join(_attempts)}"


if sys.platform != "emscripten":  # Python in a browser has no network, and a hook would outlive the tests.
    # First, since what a real Smarter does on import is not up to the tests.
    importlib.import_module("smarter.apps.llmtool.extension.testing")
    sys.addaudithook(_refuse_network)
