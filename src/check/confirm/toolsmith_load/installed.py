"""Which distributions this Python has, whatever the platform has."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.machinery import PathFinder
from importlib.metadata import Distribution, DistributionFinder


def normalized(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def name_of(distribution: Distribution) -> str:
    return normalized(distribution.metadata.get("Name") or "")


@cache
def version(name: str) -> str | None:
    return next((distribution.version for distribution in _find(name)), None)


def owners(module: str) -> list[str]:
    """Return the distributions that provide a top-level module."""
    return [name for name, modules in _modules().items() if module in modules]


def with_requirements(names: Iterable[str]) -> set[str]:
    """Return these distributions, and all that they cannot do without."""
    found, pending = set(), list(names)
    while pending:
        if (name := pending.pop()) not in found:
            found.add(name)
            lines = (line for distribution in _find(name) for line in distribution.requires or [])
            pending += (normalized(re.split(r"[^\w.-]", line)[0]) for line in lines if "extra ==" not in line)
    return found


def forget() -> None:
    """Look again, now that a distribution has been added."""
    version.cache_clear()
    _modules.cache_clear()


@cache
def _modules() -> dict[str, set[str]]:
    return {
        name_of(distribution): set(re.findall(r"^\w+", distribution.read_text("RECORD") or "", re.MULTILINE))
        for distribution in _find(None)
    }


def _find(name: str | None) -> Iterator[Distribution]:
    """Yield the distributions of a name, or all for None."""
    if name != "":
        yield from PathFinder.find_distributions(DistributionFinder.Context(name=name))
