"""Rule packs: the YAML files that hold the detector's words."""

import re
from collections.abc import Iterator
from dataclasses import field
from itertools import product
from math import prod
from typing import Annotated, Any, Literal

from holdwater.language.statements import Change, Qualifier
from holdwater.language.tags import Tag
from holdwater.model.errors import Unreadable
from holdwater.model.shapes import Id, Limits, Shape, Words
from holdwater.model.terms import Measures
from holdwater.repo.installation import BUNDLED_RULES
from holdwater.repo.validation import from_yaml, refuse_newer_format
from holdwater.repo.yamltree import Node, parse_yaml

FORMAT = 1
BUNDLED = ("economics", "speed", "size", "quality")
LANGUAGE = "language"
"""The file of words that belong to no topic, which is always loaded."""

_MOST_FORMS = 1000
_ENDINGS = re.compile(r"\(([^()]+)\)")

Statistic = Annotated[str, Limits(pattern=r"^(median|mean|min|max|p[0-9]+(\.[0-9]+)?)$")]
Symbol = Annotated[str, Limits(pattern=r"^((0\.0{0,9})?[1-9][0-9]{0,15}(e[0-9]{1,2})? )?[^ ]+$")]
Value = Annotated[float, Limits(gt=0)]


class Subjects(Shape):
    """Words that name something measurable."""

    words: Words
    measures: tuple[Measures, ...] = ()


class Changes(Shape):
    """Words that say which way something moves, and perhaps what."""

    words: Words
    way: Change
    measures: tuple[Measures, ...] = ()


class Examples(Shape):
    """Markdown that the pack must flag, and Markdown that it must let pass."""

    flag: tuple[Words, ...] = ()
    pass_: tuple[Words, ...] = ()


class Pack(Shape):
    """The words of one topic or language. Each list of words is one text, with commas."""

    format: Annotated[int, Limits(ge=1)]
    name: Id
    description: Words
    subjects: tuple[Subjects, ...] = ()
    changes: tuple[Changes, ...] = ()
    units: dict[Symbol, Words] = field(default_factory=dict)
    roles: dict[Tag, Words] = field(default_factory=dict)
    qualifiers: dict[Qualifier, Words] = field(default_factory=dict)
    statistics: dict[Statistic, Words] = field(default_factory=dict)
    numbers: dict[Literal["number", "scale", "fraction", "multiple"], dict[Value, Words]] = field(
        default_factory=dict
    )
    patterns: tuple[Words, ...] = ()
    """Regular expressions. A figure inside a match is a claim."""
    exceptions: tuple[Words, ...] = ()
    """Regular expressions. A figure inside a match is none."""
    examples: Examples = field(default_factory=Examples)


def bundled_source(name: str) -> str:
    return (BUNDLED_RULES / f"{name}.yaml").read_text(encoding="utf-8")


def parse_pack(path: str, source: str) -> Pack:
    root = parse_yaml(path, source)
    refuse_newer_format(path, root.plain(), FORMAT)
    pack: Pack = from_yaml(path, root, Pack)
    for key in ("subjects", "changes", "units", "roles", "qualifiers", "statistics", "numbers"):
        if getattr(pack, key):
            _check_words(path, root.nearest([key]))
    for key in ("patterns", "exceptions"):
        for index, pattern in enumerate(getattr(pack, key)):
            _check_pattern(path, pattern, root.nearest([key, index]).line)
    return pack


def phrases(words: str) -> Iterator[str]:
    """Spell out a list: `cut(s), sav(e|ed)` is cut, cuts, save and saved."""
    for phrase in _listed(words):
        yield from map("".join, product(*_choices(phrase)))


def _listed(words: str) -> list[str]:
    return [phrase for phrase in map(str.strip, words.split(",")) if phrase]


def _choices(phrase: str) -> list[list[str]]:
    parts: list[Any] = _ENDINGS.split(phrase)
    parts[::2] = [[fixed] for fixed in parts[::2]]
    parts[1::2] = [ends.split("|") if "|" in ends else ["", ends] for ends in parts[1::2]]
    return parts


def _check_words(path: str, node: Node) -> None:
    if isinstance(node.value, dict | list):
        for child in node.value.values() if isinstance(node.value, dict) else node.value:
            _check_words(path, child)
        return
    for phrase in _listed(node.value or ""):
        if set("()|") & set(_ENDINGS.sub("", phrase)):
            remedy = "write endings as `sav(e|es|ed)`, with no comma or brackets inside"
            raise Unreadable(path, f"`{phrase}` has a stray bracket or bar", remedy, node.line)
        if prod(map(len, _choices(phrase))) > _MOST_FORMS:
            problem = f"`{phrase}` has more than {_MOST_FORMS} forms"
            raise Unreadable(path, problem, "split it", node.line)


def _check_pattern(path: str, pattern: str, line: int) -> None:
    import regex

    try:
        regex.compile(pattern)
    except (regex.error, RecursionError, OverflowError) as error:
        problem = f"`{pattern}` is no regular expression: {error}"
        raise Unreadable(path, problem, "correct it", line) from None
