"""Loading the extension for a command."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from standin.loader import Extension, LoadError, load


@contextmanager
def loaded(root: Path, sha256: str = "") -> Iterator[Extension]:
    """Load a folder, or stop with the reason. As on a platform, the working directory is somewhere else."""
    # Or an absolute import of the package would work here, and fail on a platform.
    project = Path(__file__).resolve().parent.parent
    sys.path[:] = [entry for entry in sys.path if Path(entry).resolve() != project]
    with TemporaryDirectory() as elsewhere, chdir(elsewhere):
        try:
            extension = load(root, sha256)
        except LoadError as error:
            if error.__cause__:
                show_traceback(error.__cause__, root)
            sys.exit(f"Smarter would refuse this extension: {error}")
        yield extension


def show_traceback(error: BaseException, root: Path) -> None:
    """Print the lines of the extension's own code that led to an error."""
    for frame in traceback.extract_tb(error.__traceback__):
        path = Path(frame.filename)
        if path.is_relative_to(root) and path.relative_to(root).parts[0] not in ("standin", "venv"):
            print(f"{path.relative_to(root)}:{frame.lineno}: {frame.line}", file=sys.stderr)
