"""What `--fix` promises in every markup, on seeded documents with true and drifted figures."""

import random
import re

import docutils.core
import pytest

from holdwater.markup.markups import citation_syntax
from tests.lint.bench import outcome

PATHS = ["a.md", "a.mdx", "a.rst", "a.adoc", "a.html", "llms.txt", "README.txt"]
SENTENCES = [
    ("It is {} faster.", "{}x", "speedup", "3"),
    ("Version 2 of the café app needs {} less memory.", "{}%", "memory", "40"),
    ("Latency is {}.", "{} ms", "latency", "12"),
    ("The bundle is {}.", "{} kB", "bundle", "4.2"),
]
TRUE_ROWS = {"lz4": "500", "xz": "150"}
DRIFTED = ["7", "90", "25.5", "1000"]
FILLER = ["See RFC 7231, and port 8080.", "Žluťoučký  kůň 🐎 漢字", "Released in 2019."]
NUMBER = re.compile(r"\d+(?:\.\d+)?")


class Page:
    """Writes one document twice: as it is true, and with some figures drifted."""

    def __init__(self, path, draw):
        self.path, self.draw = path, draw
        blocks = [
            draw.choice([self.sentence, self.title, self.table, self.filler]) for _ in range(8)
        ]
        pairs = [block() for block in (self.sentence, self.table, *blocks)]
        line_end, start = draw.choice(["\n", "\r\n"]), draw.choice(["", "\ufeff"])
        self.true, self.drifted = (
            start + ("\n\n".join(texts) + "\n").replace("\n", line_end)
            for texts in zip(*pairs, strict=True)
        )

    def cite(self, text, metric):
        return citation_syntax(self.path, text, f"EVIDENCE.md#{metric}")

    def maybe_drifted(self, number):
        return self.draw.choice([number, *DRIFTED])

    def paragraph(self, text):
        return f"<p>{text}</p>" if self.path.endswith("html") else text

    def filler(self):
        return [self.paragraph(self.draw.choice(FILLER))] * 2

    def claims(self):
        words, figure, metric, true = self.draw.choice(SENTENCES)
        numbers = (true, self.maybe_drifted(true))
        return [words.format(self.cite(figure.format(number), metric)) for number in numbers]

    def sentence(self):
        return [self.paragraph(claim) for claim in self.claims()]

    def title(self):
        forms = {"adoc": "== {}", "html": "<h2>{}</h2>", "rst": "{}\n{}"}
        form = forms.get(self.path.partition(".")[2], "## {}")
        return [form.format(claim, "=" * len(claim)) for claim in self.claims()]

    def table(self):
        header = (self.cite("MB/s", "decode"), "codec")
        true = [(number, name) for name, number in TRUE_ROWS.items()]
        drifted = [(self.maybe_drifted(number), name) for number, name in true]
        return [self.drawn([header, *rows]) for rows in (true, drifted)]

    def drawn(self, rows):
        if self.path.endswith("html"):
            cells = "\n".join(f"<tr><td>{figure}</td><td>{name}</td></tr>" for figure, name in rows)
            return f"<table>\n{cells.replace('td>', 'th>', 4)}\n</table>"
        width = len(rows[0][0])
        header, *body = (f"| {figure:{width}} | {name:5} |" for figure, name in rows)
        if self.path.endswith("adoc"):
            return "\n".join(["|===", header[:-1], "", *(row[:-1] for row in body), "|==="])
        if self.path.endswith("rst"):
            border = f"+-{'-' * width}-+-------+"
            rest = [line for row in body for line in (row, border)]
            return "\n".join([border, header, border.replace("-", "="), *rest])
        return "\n".join([header, f"| {'-' * width} | ----- |", *body])


def without_figures_and_padding(text):
    return re.sub(r"N +", "N ", re.sub("=+", "=", NUMBER.sub("N", text)))


def after_fix(repo, texts):
    """Return each text after `--fix`, and the outcome."""
    files = [repo.write(path, text.encode()) for path, text in texts.items()]
    try:
        result = outcome(repo, *texts, fix=True)
        return {file.name: file.read_bytes().decode() for file in files}, result
    finally:
        for file in files:
            file.unlink()


@pytest.mark.parametrize("seed", range(4))
def test_a_fix_mends_drift_once_and_changes_nothing_else(bench, seed):
    draw = random.Random(seed)
    pages = [Page(path, draw) for path in PATHS]

    true = {page.path: page.true for page in pages}
    left_alone, result = after_fix(bench, true)
    assert (left_alone, result.fixed, result.errors) == (true, (), ())
    assert result.scanned == len(PATHS)

    once, result = after_fix(bench, {page.path: page.drifted for page in pages})
    assert result.fixed
    assert not result.errors
    twice, result = after_fix(bench, once)
    assert (twice, result.fixed) == (once, ())

    for page in pages:
        fixed = once[page.path]
        assert without_figures_and_padding(fixed) == without_figures_and_padding(page.drifted)
        numbers = (NUMBER.findall(text) for text in (page.true, page.drifted, fixed))
        for right, typed, written in zip(*numbers, strict=True):
            assert written == typed or typed != right
        widths = [
            [len(line) for line in text.split("\n") if line.startswith(("|", "+"))]
            for text in (page.drifted, fixed)
        ]
        assert widths[0] == widths[1]
    strictly = {"halt_level": 2}
    docutils.core.publish_doctree(once["a.rst"].lstrip("\ufeff"), settings_overrides=strictly)
