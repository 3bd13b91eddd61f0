"""Rule packs: the YAML files that hold every word that holdwater knows.

The field names of these shapes are the keys of a stored format, and must not change.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import field
from itertools import product
from math import prod
from typing import Annotated, Any, Literal, TypeVar

from holdwater.language.pack_patterns import syntax_error_in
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
UNSPACED = ("chinese", "japanese")
"""The files of words that are loaded for a text in one of these languages."""

_MOST_FORMS = 1000
_ENDINGS = re.compile(r"\(([^()]+)\)")

Key = TypeVar("Key")
Statistic = Annotated[str, Limits(pattern=r"^(median|mean|min|max|p[0-9]+(\.[0-9]+)?)$")]
Symbol = Annotated[str, Limits(pattern=r"^((0\.0{0,9})?[1-9][0-9]{0,15}(e[0-9]{1,2})? )?[^ ]+$")]
Value = Annotated[float, Limits(gt=0)]


class Subjects(Shape):
    """Words that name something measurable."""

    words: Words
    measures: tuple[Measures, ...] = ()


class Changes(Shape):
    """Words that state a direction, such as `fewer`, and perhaps of what, such as `faster`."""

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


def bundled_pack(name: str) -> Pack:
    """Return one of our own packs. The tests validate them, which spares a check pydantic."""
    data = parse_yaml(f"rules/{name}.yaml", bundled_source(name)).plain()
    subjects = [
        Subjects(words=each["words"], measures=_measures(each)) for each in data.get("subjects", ())
    ]
    changes = [
        Changes(words=each["words"], way=Change(each["way"]), measures=_measures(each))
        for each in data.get("changes", ())
    ]
    examples = data.get("examples", {})
    return Pack(
        format=FORMAT,
        name=data["name"],
        description=data["description"],
        subjects=tuple(subjects),
        changes=tuple(changes),
        units=data.get("units", {}),
        roles=_with_keys(Tag, data.get("roles", {})),
        qualifiers=_with_keys(Qualifier, data.get("qualifiers", {})),
        statistics=data.get("statistics", {}),
        numbers={kind: _with_keys(float, each) for kind, each in data.get("numbers", {}).items()},
        examples=Examples(flag=_stripped(examples, "flag"), pass_=_stripped(examples, "pass")),
    )


def _measures(data: dict[str, Any]) -> tuple[Measures, ...]:
    return tuple(map(Measures, data.get("measures", ())))


def _with_keys(key_type: Callable[[str], Key], words: dict[str, str]) -> dict[Key, str]:
    return {key_type(key): value for key, value in words.items()}


def _stripped(examples: dict[str, list[str]], key: str) -> tuple[str, ...]:
    return tuple(example.strip() for example in examples.get(key, ()))


def parse_pack(path: str, source: str) -> Pack:
    """Return the pack in `source`. Raises Unreadable, with the line of the mistake."""
    root = parse_yaml(path, source)
    refuse_newer_format(path, root.plain(), FORMAT)
    pack: Pack = from_yaml(path, root, Pack)
    for key in ("subjects", "changes", "units", "roles", "qualifiers", "statistics", "numbers"):
        if getattr(pack, key):
            _check_word_lists(path, root.nearest([key]))
    for key in ("patterns", "exceptions"):
        for index, pattern in enumerate(getattr(pack, key)):
            if error := syntax_error_in(pattern):
                problem = f"`{pattern}` is no regular expression: {error}"
                raise Unreadable(path, problem, "correct it", root.nearest([key, index]).line)
    return pack


def phrases(words: str) -> Iterator[str]:
    """Spell out a list: `cut(s), sav(e|ed)` is cut, cuts, save and saved."""
    for item in _items(words):
        for parts in product(*_alternatives(item)):
            yield "".join(parts)


def _items(words: str) -> list[str]:
    return [item.strip() for item in words.split(",") if item.strip()]


def _alternatives(item: str) -> list[list[str]]:
    """Return the choices for each part: `sav(e|ed)` gives `[["sav"], ["e", "ed"], [""]]`."""
    choices = []
    for index, part in enumerate(_ENDINGS.split(item)):
        is_bracketed = index % 2 == 1
        if not is_bracketed:
            choices.append([part])
        elif "|" in part:
            choices.append(part.split("|"))
        else:
            choices.append(["", part])
    return choices


def _check_word_lists(path: str, node: Node) -> None:
    """Check every list of words at or below `node`."""
    if isinstance(node.value, dict):
        for child in node.value.values():
            _check_word_lists(path, child)
    elif isinstance(node.value, list):
        for child in node.value:
            _check_word_lists(path, child)
    else:
        for item in _items(node.value or ""):
            _check_item(path, item, node.line)


def _check_item(path: str, item: str, line: int) -> None:
    outside_brackets = _ENDINGS.sub("", item)
    if any(sign in outside_brackets for sign in "()|"):
        remedy = "write endings as `sav(e|es|ed)`, with no comma or brackets inside"
        raise Unreadable(path, f"`{item}` has a stray bracket or bar", remedy, line)
    if prod(len(choices) for choices in _alternatives(item)) > _MOST_FORMS:
        raise Unreadable(path, f"`{item}` has more than {_MOST_FORMS} forms", "split it", line)
