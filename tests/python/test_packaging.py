"""Versions, ranges and requirements agree with `packaging` on seeded, generated strings."""

import random

import pytest
from packaging.markers import UndefinedComparison, UndefinedEnvironmentName
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name
from packaging.version import Version

CASES = 6000
SERVER = {
    "implementation_name": "cpython",
    "implementation_version": "3.14.8",
    "os_name": "posix",
    "platform_machine": "x86_64",
    "platform_python_implementation": "CPython",
    "platform_release": "6.1.0",
    "platform_system": "Linux",
    "platform_version": "#1 SMP",
    "python_full_version": "3.14.8",
    "python_version": "3.14",
    "sys_platform": "linux",
}
OPERATORS = ["==", "!=", "<", "<=", ">", ">=", "~=", "==="]


class Writer(random.Random):
    def maybe(self, chance, text):
        return text if self.random() < chance else ""

    def space(self):
        return self.choice(["", "", "", " ", "\t"])

    def number(self):
        return self.choices(["0", "1", "2", "01", "9" * 25], [8, 12, 2, 1, 1])[0]

    def label(self, *words):
        separators = ["", "", ".", "-", "_"]
        return self.choice(separators) + self.choice(words) + self.choice(separators) + self.maybe(0.7, self.number())

    def version(self):
        return (
            self.maybe(0.05, "v")
            + self.maybe(0.05, self.number() + "!")
            + ".".join(["1"] + [self.number() for _ in range(self.randrange(3))])
            + self.maybe(0.25, self.label("a", "a", "alpha", "B", "beta", "c", "rc", "pre", "preview"))
            + self.maybe(0.25, self.choice(["-1", self.label("post", "rev", "R")]))
            + self.maybe(0.25, self.label("dev"))
            + self.maybe(0.1, self.choice(["+a", "+A.1", "+1", "+01-b"]))
        )

    def range(self):
        def clause():
            return self.choice(OPERATORS) + self.space() + self.version() + self.maybe(0.1, ".*") + self.space()

        return ",".join(clause() for _ in range(self.choice([0, 1, 1, 1, 1, 2]))) + self.maybe(0.05, ",")

    def marker(self, depth=0):
        if depth < 3 and self.random() < 0.3:
            joined = f"{self.marker(depth + 1)} {self.choice(['and', 'or'])} {self.marker(depth + 1)}"
            return self.choice([joined, f"({joined})"])
        variable = self.choice([*SERVER, "extra", "extra", "extras", "os.name", "python_implementation"])
        value = self.choice([SERVER.get(variable, ""), "3.9", "3.14.*", "3", "linux2 posix", "os_name", r"\x70osix"])
        sides = [variable, self.choice(["'{}'", '"{}"']).format(value)]
        left, right = self.choices([sides, sides[::-1], sides[:1] * 2, sides[1:] * 2], [20, 6, 1, 1])[0]
        return left + self.space() + self.choice([*OPERATORS, " in ", " not in "]) + self.space() + right

    def requirement(self):
        return (
            self.space()
            + self.choice(["a", "Zope.Interface", "a__b-c", "3to2"])
            + self.space()
            + self.maybe(0.2, self.choice(["[]", "[a]", "[ a , b-c ]"]))
            + self.choice([self.range(), self.range(), f"({self.range()})", "@ https://example.com/a.zip ", ""])
            + self.maybe(0.6, ";" + self.space() + self.marker())
        )

    def spoilt(self, text):
        """Now and then, the text with one character added, changed or dropped."""
        if self.random() < 0.7:
            return text
        at = self.randrange(len(text) + 1)
        added = self.choice([*" .-_+*!,;=<()[]'@\\\n\x1cav1é\u00a0", ""])
        return text[:at] + added + text[at + self.randrange(2) :]


def compare(one, other):
    return (Version(one) > Version(other)) - (Version(one) < Version(other))


def contains(text, version):
    return SpecifierSet(text).contains(version, prereleases=True)


def requirement(text, version):
    parsed = Requirement(text)
    try:
        applies = parsed.marker is None or parsed.marker.evaluate(SERVER)
    except (UndefinedComparison, UndefinedEnvironmentName):
        applies = None
    return [canonicalize_name(parsed.name), parsed.specifier.contains(version, prereleases=True), applies]


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize(
    ("judge", "write"), [(compare, Writer.version), (contains, Writer.range), (requirement, Writer.requirement)]
)
def test_agrees_with_packaging(probe, judge, write):
    def expected(text, version):
        try:
            return judge(text, version)
        except ValueError:
            return None

    writer = Writer(440)
    cases = [(writer.spoilt(write(writer)), writer.version()) for _ in range(CASES)]
    answers = probe([judge.__name__, *case] for case in cases)

    assert [(case, answer) for case, answer in zip(cases, answers, strict=True) if answer != expected(*case)] == []
    assert CASES / 20 < answers.count(None) < CASES / 2
