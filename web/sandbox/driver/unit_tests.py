"""Runs the project's tests with pytest, and measures the line coverage of its package."""

import os
import sys
from contextlib import suppress
from typing import Any

import coverage
import pytest
from coverage.exceptions import CoverageException

from standin.manifest import read_manifest
from toolsmith_load import Json, causes, project

from .output import Line, Output

# The project's own options may name plugins that are not here.
_OPTIONS = [
    "--quiet",
    "--capture=sys",
    "--continue-on-collection-errors",
    "--override-ini=addopts=",
    "--disable-plugin-autoload",
]
_UNUSED_PLUGINS = ["cacheprovider", "faulthandler", "stepwise"]


def run(output: Output) -> Json:
    os.chdir(project.ROOT)
    sys.path.insert(0, str(project.ROOT))
    results = _Results(output)
    try:
        package = project.ROOT / read_manifest(project.ROOT).package
        measure = coverage.Coverage(data_file=None, source=[str(package)])
    except (OSError, ValueError, CoverageException) as error:
        results.add("pyproject.toml", "failed", output.traceback(error))
        return {"tests": results.tests}
    measure.set_option("run:branch", False)
    measure.set_option("run:disable_warnings", ["no-data-collected", "module-not-imported"])

    output.start_clock()
    with measure.collect():
        results.run_pytest()
    failures_first = sorted(results.tests, key=lambda test: test["outcome"] != "failed")
    return {"tests": failures_first, "coverage": _coverage(measure)}


def _coverage(measure: coverage.Coverage) -> list[Json]:
    """Return the lines of each file of the package, run or not, unless the project's settings omit it."""
    files = []
    for path in sorted(measure.get_data().measured_files()):
        with suppress(CoverageException, SyntaxError):  # A file that does not parse has no lines to cover.
            _, statements, _, missed, ranges = measure.analysis2(path)
            file = project.relative(path)
            files.append({"file": file, "statements": len(statements), "missed": len(missed), "ranges": ranges})
    return files


class _Results:
    """A pytest plugin that keeps each test's outcome."""

    def __init__(self, output: Output) -> None:
        self._output = output
        self._failed: set[str] = set()
        self.tests: list[Json] = []

    def add(self, name: str, outcome: str, detail: list[Line]) -> None:
        self.tests.append({"name": self._output.shown(name), "outcome": outcome, "detail": detail})

    def run_pytest(self) -> None:
        with self._output.collecting() as printed:
            status = pytest.main([*_OPTIONS, *(f"-pno:{name}" for name in _UNUSED_PLUGINS)], plugins=[self])
        has_failure = any(test["outcome"] == "failed" for test in self.tests)
        if status not in (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED) and not has_failure:
            self.add("pytest", "failed", [self._output.line("", printed.getvalue().strip())])

    def pytest_runtest_logstart(self, location: tuple[str, int | None, str]) -> None:
        self._output.event("test", location[2].rpartition(".")[2])

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> Any:
        report = yield
        if report.failed and call.excinfo:
            causes.note_gaps(call.excinfo.value)
            report.project_traceback = self._output.traceback(call.excinfo.value)
        return report

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        # pytest reports a pass for each subtest, and for a test even if one of its subtests failed.
        is_whole_test = report.when == "call" and not isinstance(report, pytest.SubtestReport)
        if report.failed:
            self._failed.add(report.nodeid)
        name = (report.head_line or "").split(".", report.nodeid.partition("[")[0].count("::") - 1)[-1]
        if hasattr(report, "wasxfail") and not report.failed:
            self.add(name, "passed", [])
        elif not report.passed or (is_whole_test and report.nodeid not in self._failed):
            self.add(name, report.outcome, getattr(report, "project_traceback", None) or self._reason(report))
        if report.when == "teardown":
            for title, text in report.sections:
                if "log" not in title:
                    self._output.log(name, text.strip(), None)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.skipped:
            self.add(report.nodeid, "skipped", self._reason(report))

    def pytest_exception_interact(self, call: pytest.CallInfo[Any], report: pytest.CollectReport) -> None:
        if isinstance(report, pytest.CollectReport) and call.excinfo:
            error = call.excinfo.value.__cause__ or call.excinfo.value
            causes.note_gaps(error)
            self.add(report.nodeid, "failed", self._output.traceback(error))

    def _reason(self, report: pytest.TestReport | pytest.CollectReport) -> list[Line]:
        """Return why a test was skipped, or failed without an exception."""
        text = report.longrepr[2] if isinstance(report.longrepr, tuple) else report.longreprtext
        return [self._output.line("", text.removeprefix("Skipped: "))] if text else []
