"""An event loop that blocks, as a platform's does. Pyodide's own belongs to the browser, and cannot be waited for."""

import asyncio
import time
from typing import Any


class _Loop(asyncio.BaseEventLoop):
    """It has timers and nothing else to wait for, since the sandbox has no sockets or threads."""

    def __init__(self) -> None:
        super().__init__()
        self._selector = self

    def select(self, timeout: float | None) -> list[Any]:
        if timeout is None:
            raise RuntimeError("The code waits for something that cannot happen in the sandbox.")
        time.sleep(timeout)
        return []

    def _process_events(self, events: list[Any]) -> None:
        pass

    def _write_to_self(self) -> None:
        pass


def stop_browser_loop() -> None:
    """Pyodide always has an event loop running, and a platform has none."""
    asyncio._set_running_loop(None)
    asyncio.events._set_event_loop_policy(None)


def install() -> None:
    asyncio.run = asyncio.runners.run
    asyncio.sleep = asyncio.tasks.sleep
    asyncio.events._get_event_loop_policy()._loop_factory = _Loop  # type: ignore[attr-defined]
