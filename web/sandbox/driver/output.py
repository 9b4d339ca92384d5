"""What a run shows as it goes: prints, log records and tracebacks, bounded and with secrets masked."""

import io
import json
import logging
import traceback
from collections import Counter
from collections.abc import Buffer, Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import TypedDict
from urllib.parse import quote, quote_plus

from toolsmith_load import encode, project

type Send = Callable[[str, str], None]

MASK = "********"
MAX_TEXT = 4000
MAX_FRAMES = 20
MAX_EVENTS = {"log": 300, "request": 20, "test": 2000}
# What requests leaves unquoted in a URL that it is given whole.
_URL_MARKS = "!#$%&'()*+,/:;=?@[]~"


class Line(TypedDict):
    label: str
    text: str
    place: project.Place | None


class Output:
    def __init__(self, send: Send) -> None:
        self._send = send
        self._sent: Counter[str] = Counter()
        self._secrets: list[str] = []

    def start_clock(self) -> None:
        self._send("running", "")

    def hide(self, secrets: Iterable[str]) -> None:
        """Mask these from now on, as they are and as URLs, JSON and ``repr`` spell them."""
        spellings = {
            spelling
            for secret in secrets
            for text in (secret, secret.strip())
            for spelling in (text, quote(text), quote(text, safe=""), quote_plus(text), quote(text, _URL_MARKS))
            + (json.dumps(text)[1:-1], repr(text)[1:-1])
        }
        self._secrets = sorted(spellings - {""}, key=len, reverse=True)

    def masked(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, MASK)
        return text

    def shown(self, text: str) -> str:
        text = project.relative(self.masked(text))
        return text if len(text) <= MAX_TEXT else f"{text[:MAX_TEXT]}… ({len(text):,} characters)"

    def line(self, label: str, text: str, place: project.Place | None = None) -> Line:
        return Line(label=label, text=self.shown(text), place=place)

    def event(self, kind: str, value: object) -> None:
        self._sent[kind] += 1
        if self._sent[kind] <= MAX_EVENTS[kind]:
            self._send("event", encode({kind: value}))

    def log(self, label: str, text: str, place: project.Place | None) -> None:
        room = MAX_EVENTS["log"] - self._sent["log"]
        if room > 1:
            self.event("log", self.line(label, text, place))
        elif room == 1:
            self.event("log", self.line("", "Further output is left out."))

    def traceback(self, error: BaseException) -> list[Line]:
        """Return the project's lines that led to an exception, innermost last, and then its message."""
        lines = [
            self.line("", frame.line or "", project.place(frame.filename, frame.lineno))
            for frame in traceback.extract_tb(error.__traceback__)
            if project.holds(frame.filename)
        ]
        if isinstance(error, SyntaxError):
            lines.append(self.line("", (error.text or "").strip(), project.place(error.filename, error.lineno)))
        return [*lines[-MAX_FRAMES:], self.line(type(error).__name__, str(error))]

    @contextmanager
    def capturing(self) -> Iterator[None]:
        handler, out, errors = _Handler(self), self._stream("print", 1), self._stream("stderr", 2)
        logging.getLogger("smarter_extensions").setLevel(logging.DEBUG)
        logging.root.addHandler(handler)
        try:
            with redirect_stdout(out), redirect_stderr(errors):
                yield
        finally:
            logging.root.removeHandler(handler)
            for stream in (out, errors):
                with suppress(ValueError):  # The project closed or detached it.
                    stream.flush()

    @contextmanager
    def collecting(self) -> Iterator[io.StringIO]:
        """Keep what is printed out of the log."""
        with redirect_stdout(io.StringIO()) as printed, redirect_stderr(printed):
            yield printed

    def _stream(self, label: str, descriptor: int) -> io.TextIOWrapper:
        return io.TextIOWrapper(_Sink(self, label, descriptor), "utf-8", "backslashreplace", line_buffering=True)


class _Sink(io.BytesIO):
    def __init__(self, output: Output, label: str, descriptor: int) -> None:
        self._output, self._label, self._descriptor = output, label, descriptor

    def write(self, data: Buffer) -> int:
        written = bytes(data)
        self._output.log(self._label, written.decode(errors="replace").removesuffix("\n"), project.current_place())
        return len(written)

    def fileno(self) -> int:
        return self._descriptor


class _Handler(logging.Handler):
    def __init__(self, output: Output) -> None:
        super().__init__()
        self._output = output

    def emit(self, record: logging.LogRecord) -> None:
        try:
            text = record.getMessage()
        except Exception as error:  # A bad format never fails the code that logs.
            text = f"{record.msg!r} cannot be formatted: {error}"
        self._output.log(record.levelname, text, project.place(record.pathname, record.lineno))
        if record.exc_info and record.exc_info[1]:
            for line in self._output.traceback(record.exc_info[1]):
                self._output.event("log", line)
