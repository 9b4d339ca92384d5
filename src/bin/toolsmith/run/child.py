"""The command's child process: loads the project that is beside this file's folder, and writes the answer there."""

import _thread
import json
import os
import shutil
import signal
import sys
import tempfile
from pathlib import Path

FOLDER = Path(__file__).parents[1]


def end_with_the_command(pipe: int) -> None:
    """Wait for the command's end of a pipe to close, as it does on Ctrl-C, which this process group never gets."""
    os.read(pipe, 1)
    os.chdir(FOLDER.parent)
    shutil.rmtree(FOLDER, ignore_errors=True)
    os.killpg(0, signal.SIGKILL)


def main() -> None:
    if sys.platform != "win32":
        _thread.start_new_thread(end_with_the_command, (os.dup(0),))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.environ.clear()
    tempfile.tempdir = os.getcwd()
    job, process = json.loads((FOLDER / "job.json").read_bytes()), os.getpid()
    sys.path.insert(0, str(Path(__file__).parent))
    from toolsmith_load import encode, loading

    with open(FOLDER / "answer.json", "wb") as answer:
        try:
            result = loading.confirm(job)
        except BaseException as error:
            result = {"crash": f"{type(error).__name__}: {error}"}
        # A library may have forked.
        if os.getpid() == process:
            answer.write(encode(result).encode())
    # The project's threads and exit handlers are no part of the load.
    os._exit(0)


main()
