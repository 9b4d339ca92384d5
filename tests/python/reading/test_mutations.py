"""Seeded mistakes in working extensions, judged by really loading them. `FIRST_SEED` gives fresh ones."""

import io
import json
import keyword
import multiprocessing
import os
import random
import signal
import sys
import tokenize
from collections import Counter

import test_extensions
import test_snippets
from judging import ROOT, judge, really_load

LITERALS = ["0", "-1", "1.5", "99999", '""', '"5"', '"a b"', '"0,19"', '"(a"', "None", "True", "[]", "{}", "()", 'b"a"']
OPERATORS = [["+", "-", "*", "/", "%", "|", "//", "**"], ["==", "<", "in", "is"], [",", "+", ""], ["=", ":", "+="]]


def ordinary_projects():
    lines = (ROOT / "tests/conformance/loading.jsonl").read_text(encoding="utf-8").splitlines()
    extensions = [test_extensions.read(path)[0] for path in test_extensions.EXTENSIONS]
    ordinary = [
        test_snippets.project(it.code) for it in test_snippets.snippets() if it.group in ("ordinary", "libraries")
    ]
    return [*extensions * 4, *ordinary, *(case["files"] for case in map(json.loads, lines) if case["accepted"])]


def replacement(chance, token, names):
    """What someone might have typed instead of a token."""
    text = token.string
    if token.type == tokenize.NAME and not keyword.iskeyword(text):
        cut = chance.randrange(len(text))
        typos = [text[:cut] + text[cut + 1 :], text + "s", text.lower(), text.title()]
        return chance.choice(
            [chance.choice(typos), chance.choice(names), chance.choice(names), f"{text}()", chance.choice(LITERALS)]
        )
    if token.type in (tokenize.NUMBER, tokenize.STRING) or text in ("None", "True", "False"):
        cut = chance.randrange(len(text))
        spoiled = text[:cut] + chance.choice(["", " ", ",", "%", "(", "{", "\\", "9"]) + text[cut + 1 :]
        return chance.choice([chance.choice(LITERALS), chance.choice(names), spoiled, f"{text},", repr(text)])
    if text == ")":
        return chance.choice(
            [f", {chance.choice(LITERALS)})", f", {chance.choice(names)}=1)", ")()", "),", ")[0]", ").name"]
        )
    return chance.choice(next((group for group in OPERATORS if text in group), [text]))


def mutated(chance, code):
    lines = code.splitlines(keepends=True)
    tokens = [
        it
        for it in tokenize.generate_tokens(io.StringIO(code).readline)
        if it.string.strip() and it.start[0] == it.end[0]
    ]
    # The body of a method seldom runs on import.
    token = chance.choice([it for it in tokens if not it.line.startswith(" " * 8)])
    (row, start), (_, end) = token.start, token.end
    if chance.random() < 0.15:
        line = lines.pop(row - 1)
        lines[(at := chance.randrange(len(lines) + 1)) : at] = [line] * chance.randrange(2)
    else:
        names = [it.string for it in tokens if it.type == tokenize.NAME and not keyword.iskeyword(it.string)] or ["x"]
        lines[row - 1] = lines[row - 1][:start] + replacement(chance, token, names) + lines[row - 1][end:]
    return "".join(lines)


def mutation(seed, projects):
    """A project with one mistake, and the lines that differ."""
    chance = random.Random(seed)
    files = chance.choice(projects)
    paths = [path for path, text in files.items() if path.endswith(".py") and text.strip()]
    path = chance.choices(paths, [len(files[path]) for path in paths])[0]
    while (code := mutated(chance, files[path])) == files[path]:
        pass
    before, after = set(files[path].splitlines()), set(code.splitlines())
    return {**files, path: code}, f"seed {seed}, {path}: {before - after} became {after - before}"


def load_apart(files):
    """In its own process, since a mutation can patch a library or make a loop endless."""
    receiver, sender = multiprocessing.Pipe(duplex=False)

    def load():
        signal.signal(signal.SIGPROF, lambda *_: sys.exit("The load does not end."))
        signal.setitimer(signal.ITIMER_PROF, 5)
        sender.send(really_load(files))

    multiprocessing.get_context("fork").Process(target=load).start()
    sender.close()
    return receiver.recv()


def test_no_mutation_gets_a_wrong_verdict_or_schema(probe, exhaustive, monkeypatch):
    monkeypatch.setitem(sys.modules, "pytest", None)  # Smarter does not have it.
    first = int(os.environ.get("FIRST_SEED", "0"))
    # Loading them here also imports their libraries once, before the forks.
    projects = [files for files in ordinary_projects() if really_load(files)[0]]
    mutations = [mutation(seed, projects) for seed in range(first, first + (5000 if exhaustive else 600))]
    judgments = judge(probe, [files for files, _ in mutations], load_apart)

    wrong = [f"{change}\n{it}" for (_, change), it in zip(mutations, judgments, strict=True) if it.is_wrong]
    assert not wrong, "\n\n".join(wrong)
    counts = Counter(("loads" if it.tools else "refused", it.report["verdict"]) for it in judgments)
    print(sorted(counts.items()))
    assert min(counts["loads", "valid"], counts["refused", "invalid"]) > len(mutations) / 10
