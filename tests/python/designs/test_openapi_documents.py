"""The operations of real OpenAPI documents become valid projects, whose requests conform to the documents."""

import json
import lzma
import re
import tempfile
import textwrap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import pytest
import yaml
from llm_arguments import Arguments
from local_server import Request, Server
from openapi_validation import errors

pytestmark = pytest.mark.filterwarnings("ignore:Unsupported scheme type")

DOCUMENTS = ["notion.json", "nws.yaml", "petstore3.yaml"]
LARGE_DOCUMENTS = ["github.json", "stripe-2023.yaml"]
METHODS = ["get", "put", "post", "delete", "patch"]
TOOLS_PER_PROJECT = 50
TARGET = 0.98


class Loader(yaml.CSafeLoader):
    """Leaves dates as the strings that they are in OpenAPI."""


Loader.add_constructor("tag:yaml.org,2002:timestamp", Loader.construct_scalar)


@dataclass
class Trial:
    """One document, and what it takes to try its operations."""

    toolsmith: Any
    standin: Any
    server: Server
    file: Path
    document: Any = field(repr=False)

    def supported(self) -> list[str]:
        lines = self.toolsmith("new", "--import", self.file, "--list").stdout.splitlines()
        return [re.findall(r" ([A-Z]+ /\S*)", line)[0] for line in lines if "Not supported" not in line]

    def requests(self, endpoints: Sequence[str]) -> Iterator[tuple[str, Request | str]]:
        """Import the endpoints, and call each tool with its fewest arguments and with all. A text is a refusal."""
        with tempfile.TemporaryDirectory() as out:
            only = [f"--only={endpoint}" for endpoint in endpoints]
            done = self.toolsmith("new", "repository_name=project", "--import", self.file, *only, "--out", out)
            assert done.returncode == 0, done.stderr
            report = json.loads(self.toolsmith("check", f"{out}/project", "--format", "json").stdout)
            assert report["verdict"] == "valid", report["findings"]
            extension = self.standin.loader.load(Path(out, "project"))
        settings = {it.name: self.server.url if it.type == "url" else "made-up" for it in extension.manifest.settings}
        context = self.standin.settings.make_context(extension.manifest, settings, {})
        for endpoint, tool in zip(endpoints, extension.tools.values(), strict=True):
            definition = tool.parameters()
            for arguments in sorted({json.dumps(Arguments(definition, fill).draw()) for fill in (False, True)}):
                outcome = self.standin.calls.run_call(tool, arguments, context, timeout=10)
                yield endpoint, str(outcome.result) if outcome.failed else self.server.requests.pop()

    def failures(self, endpoints: Sequence[str]) -> dict[str, list[str]]:
        failed = {}
        for start in range(0, len(endpoints), TOOLS_PER_PROJECT):
            for endpoint, request in self.requests(endpoints[start : start + TOOLS_PER_PROJECT]):
                if found := [request] if isinstance(request, str) else errors(self.document, endpoint, request):
                    failed[endpoint] = found
        return failed


@pytest.fixture
def trial(toolsmith: Any, standin: Any, server: Server, shared: Path, tmp_path: Path) -> Callable[[str], Trial]:
    def of(name: str) -> Trial:
        contents = lzma.decompress((shared / "outside/openapi" / f"{name}.xz").read_bytes())
        (tmp_path / name).write_bytes(contents)
        document = json.loads(contents) if name.endswith(".json") else yaml.load(contents, Loader)
        return Trial(toolsmith, standin, server, tmp_path / name, document)

    return of


def test_requests_conform_to_their_documents(trial: Callable[[str], Trial], exhaustive: bool) -> None:
    tried, failed = 0, {}
    for name in DOCUMENTS + (LARGE_DOCUMENTS if exhaustive else []):
        each = trial(name)
        endpoints = each.supported()
        assert len(endpoints) > 0.9 * sum(
            method in METHODS for item in each.document["paths"].values() for method in item
        )
        failures = each.failures(endpoints)
        print(f"{name}: {len(endpoints) - len(failures)} of {len(endpoints)} conform")
        tried, failed = tried + len(endpoints), failed | failures
    for endpoint, found in failed.items():
        print(endpoint, textwrap.shorten(found[0], 300))
    assert len(failed) <= (1 - TARGET) * tried


def test_the_validator_notices_a_wrong_request(trial: Callable[[str], Trial]) -> None:
    petstore = trial("petstore3.yaml")
    [(endpoint, request), *_] = petstore.requests(["POST /pet"])
    assert isinstance(request, Request)
    assert errors(petstore.document, endpoint, request) == []
    assert errors(petstore.document, endpoint, replace(request, body=b'{"name": 1}'))
    assert errors(petstore.document, endpoint, replace(request, target="/pets"))
    [(endpoint, request)] = petstore.requests(["GET /store/inventory"])
    assert isinstance(request, Request)
    del request.headers["api_key"]
    assert errors(petstore.document, endpoint, request)
