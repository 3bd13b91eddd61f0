"""Draw the lines that measure recall: sample_lines.py REPOSITORIES > lines.tsv

Run it with the Python of holdwater 0.1.0. It uses only that release's default choice of files, so
the sample does not depend on the detector that it measures.
"""

import random
import re
import subprocess
import sys
from pathlib import Path

from holdwater.repo.selection import _EXCLUDED, _EXCLUDED_IN_CAPITALS, _INCLUDED

SEED = 17
QUOTA = {"unit": 32, "other": 12}
"""How many lines to draw from a repository: with a unit, a decimal or a cell, and without."""
NUMBER = re.compile(
    r"(?i)\d|\b(half|halve[sd]?|twice|double[sd]|triple[sd]?|a (third|quarter)|\w+fold(?<!scaffold)"
    r"|orders? of magnitude|(two|three|four|five|ten|hundred|thousand) times)\b"
)
UNIT = re.compile(
    r"(?i)(?<![\w.])\d+\.\d+(?!\.?\d)|^\s*\||\s\|\s|<td"
    r"|(?<![a-z\d])\d+\s*(%|×|(x|times|percent|[nµμum]?s|(milli|micro|nano)?sec(ond)?s?"
    r"|min(ute)?s?|h(ours?)?|[kmgt]i?b(ps)?|bytes?|[km]|tokens|[qr]ps)\b)"
)
URL = re.compile(r"(?<=\]\()[^)\s]+|https?://(?!img\.shields\.io/badge)[^\s)\"'>]+")
BULLET = re.compile(r"^[\s#>]*\d+[.)]\s")
FENCE = re.compile(r"[\s>]*(`{3,}(?=[^`]*$)|~{3,})")
CODE_HTML = re.compile(r"(?is)<(pre|script|style)\b.*?</\1>")
CODE_RST = re.compile(
    r"\s*(\.\. (code|code-block|sourcecode|doctest|test\w+)::.*|(?!\s|\.\. ).*::\s*)$"
)
ENGLISH = re.compile(r"(?i)\b(the|and|of|to|is|for|with)\b")
TRANSLATED = re.compile(r"(?i)readme[._-](?!en\b|md$)[a-z]{2}([_-][a-z]{2})?\.\w+$")
LAST_LATIN_LETTER = 0x24F


def is_scanned(path):
    lower_case = f"/{path.lower()}"
    if _EXCLUDED.search(lower_case) or _EXCLUDED_IN_CAPITALS.search(f"/{path}"):
        return False
    return bool(_INCLUDED.search(lower_case)) and not path.startswith("evidence/")


def is_english(path, text):
    foreign = [letter for letter in text if letter.isalpha() and ord(letter) > LAST_LATIN_LETTER]
    if len(foreign) > len(text) / 20 or TRANSLATED.search(path):
        return False
    return len(text.split()) <= 200 or bool(ENGLISH.search(text))


def prose(path, text):
    """Yield the number and text of each line outside code blocks."""
    is_rst = path.endswith(".rst")
    fence = code_indent = None
    text = CODE_HTML.sub(lambda code: "\n" * code[0].count("\n"), text)
    for number, line in enumerate(text.split("\n"), 1):
        indent = len(line) - len(line.lstrip())
        mark = None if is_rst else FENCE.match(line)
        if fence:
            if mark and mark[1].startswith(fence):
                fence = None
        elif mark:
            fence = mark[1]
        elif line.strip() and (code_indent is None or indent <= code_indent):
            code_indent = indent if is_rst and CODE_RST.match(line) else None
            yield number, line


def lines_with_numbers(root):
    """Return the (path, line number) of each English line with a number, by stratum."""
    strata = {name: [] for name in QUOTA}
    listing = subprocess.check_output(["git", "-C", root, "ls-files", "-z"], text=True)
    for path in sorted(filter(is_scanned, listing.split("\0"))):
        if (root / path).is_symlink() or not (root / path).is_file():
            continue
        text = (root / path).read_text(encoding="utf-8", errors="replace")
        if not is_english(path, text):
            continue
        for number, line in prose(path, text):
            words = URL.sub("", BULLET.sub("", line))
            if NUMBER.search(words):
                strata["unit" if UNIT.search(words) else "other"].append((path, number))
    return strata


def main():
    print("repository\tpath\tline\tstratum\tweight")
    for root in sorted(Path(sys.argv[1]).iterdir()):
        for name, lines in lines_with_numbers(root).items():
            chance = random.Random(f"{SEED} {root.name} {name}")
            drawn = chance.sample(lines, min(QUOTA[name], len(lines)))
            for path, number in sorted(drawn):
                print(root.name, path, number, name, f"{len(lines) / len(drawn):.4f}", sep="\t")


if __name__ == "__main__":
    main()
