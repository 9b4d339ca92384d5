"""The sandbox's libraries must follow the platform's when its data is refreshed."""

import json
import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
TEST_TOOLS = {"coverage", "iniconfig", "pluggy", "pygments", "pytest"}


def test_each_wheel_is_at_the_platforms_version():
    libraries = json.loads((ROOT / "src/platform/libraries.json").read_text())["libraries"]
    platform = {library["name"]: library["version"] for library in libraries}
    wheels = dict(re.findall(r"^(\S+)==(\S+) --hash=", (ROOT / "web/sandbox/wheels.txt").read_text(), re.MULTILINE))
    assert "pydantic" in wheels
    assert {name for name, version in wheels.items() if platform.get(name) != version} == {
        "certifi",
        "numpy",
        *TEST_TOOLS,
    }
