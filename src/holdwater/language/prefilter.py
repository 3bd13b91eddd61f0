"""The cheap search that comes before any parser: where might a statement be?

It may see too much, but must never miss what reading every sentence would find. So each search
here mirrors something that the detector demands, and a test compares the two.
"""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise

from holdwater.language.prefilter_words import LETTERS, Company, Triggers, folded

_MARKUP = re.compile(
    rb"<[a-z/!][^<>]{0,400}>|\](?:\([^)]{0,400}\)|\[[^\]]{0,99}\])|\{[^{}]{0,20}\}|&nbsp;"
)
_GAP = rb"(?:[\s*_~`\\+>#?\[\xa0-]++|" + _MARKUP.pattern + rb"|\]){0,9}+"
_PIECE = re.compile(rb"[a-z\xb5\xe0-\xff]+|[%/$\xa2-\xa5\xd7]|&#?\w+;")
_TAIL = re.compile(rb"(?:" + _GAP + rb"(?:" + _PIECE.pattern + rb")){1,7}+")
_AFTER_TAIL = re.compile(_GAP + rb"[0-9]")
_NUMBER = re.compile(
    rb"[0-9](?<![a-z0-9][0-9])[0-9]*+(?:[.,][0-9]++)*+(?:e[-+]?[0-9]+)?+"
    rb"(?P<unitless>(?=-[0-9]|[.,;)]|h[0-9]++[^ms ]))?"
)
_FRACTION = re.compile(rb"/[0-9]{1,4}+(?![/0-9])|:1(?![0-9])")
_TIMES_FIRST = re.compile(rb"x(?<![\w.]x)(?!86|64|32)[0-9][0-9.,]*\s")
_ADDRESS = re.compile(rb"https?://[^\s()<>\[\]|\"'`*]*+\Z")
_TO_DIGIT = rb"(?:[\s*_~`\\+>#?\[(=$.\xa0\xb1-]++|<[a-z/!][^<>]{0,400}>|<|&#?\w+;){0,9}+()[0-9]"
_LEAD = rb"( *+[a-z][a-z?\xe0-\xff. ]{1,20}+|)"
_AFTER_LABEL = re.compile(rb":(?:[^\w\n]{1,6}|[^\w\n]{1,4}[a-z .]{1,16}? )()[0-9]")
_LONE_LETTER = re.compile(rb"[a-z](?<![(\[/a-z][a-z])(?![a-z])")
_JOINT = re.compile(rb"[^0-9|]{1,60}+[0-9]")
_ARROW = re.compile(rb"\?|[-=]>|&\w+;")
_DECIMAL = re.compile(rb"[.,][0-9]")
_GOES_ON = re.compile(rb" [a-z]")
_PLAIN_TABLE = rb"== +==|-table::|[,:]===|format=.?[cdt]sv|%csv"
_LOOK = 500
"""How many bytes to each side of a word are searched for its company."""


def may_cite(source: str, report_name: str) -> bool:
    """A cited figure may be anything at all, so a document that cites is read whole."""
    name = max(re.findall(r"[A-Za-z0-9]+", report_name.rpartition("/")[2]) or [""], key=len)
    is_linked = name in source and re.search(rf"{name}\S{{0,99}}#", source)
    comment = r"(?:<!--|/\*|//|\.\.)\s*metric\s*:"
    return bool(is_linked or (re.search(r"metric\s*:", source) and re.search(comment, source)))


def spots_in_source(source: str, triggers: Triggers) -> list[int]:
    """Return sorted offsets into a document of any markup."""
    text = folded(source)
    marks = (rb"holdwater\s*:", rb"shields\.io/(?:badge/|:|static/)")
    marked = (match.start() for mark in marks for match in re.finditer(mark, text))
    return sorted({*spots_in(source, triggers), *_cells(text, triggers), *marked})


def spots_in(prose: str, triggers: Triggers) -> list[int]:
    """Return sorted offsets into running text, with or without markup."""
    text = folded(prose)
    found = {*_numbers(text, triggers), *_words(text, triggers), *_rare(prose, triggers)}
    return sorted(spot for spot in found if not _ADDRESS.search(text, max(spot - 200, 0), spot))


def _numbers(text: bytes, triggers: Triggers) -> Iterator[int]:
    """Digits before a unit, after a currency sign, or in a fraction."""
    for match in _NUMBER.finditer(text):
        start, end = match.span()
        if match["unitless"] is None and (
            _FRACTION.match(text, end)
            or _has_unit(text, end, triggers)
            or _is_paired(text, start, end, triggers)
        ):
            yield start
    for sign in triggers.signs:
        if sign in text:
            yield from (match.start(1) for match in re.finditer(re.escape(sign) + _TO_DIGIT, text))
    for match in _AFTER_LABEL.finditer(text):
        label = text[max(match.start() - 80, 0) : match.start()].rpartition(b"\n")[2]
        if not triggers.suffixes.isdisjoint(_PIECE.findall(_LONE_LETTER.sub(b" ", label))):
            yield match.start(1)
    yield from (match.start() for match in _TIMES_FIRST.finditer(text))


def _is_paired(text: bytes, start: int, end: int, triggers: Triggers) -> bool:
    """`tokens from 90k to 12k`"""
    joint = _JOINT.match(text, end)
    between = _words_after(joint[0], 0, 9) if joint else []
    if not (
        joint
        and len(between) < 9
        and (_ARROW.search(joint[0]) or triggers.joints.among(between[:4]))
    ):
        return False
    words = _words_before(text, start, 12)
    return triggers.subjects.among(words) or triggers.own_changes.among(words)


def _has_unit(text: bytes, end: int, triggers: Triggers) -> bool:
    if not (tail := _TAIL.match(text, end)):
        return False
    pieces = _PIECE.findall(_MARKUP.sub(b" ", tail[0]))
    if (
        pieces
        and pieces[0] in triggers.out_of
        and len(pieces) < 3
        and _AFTER_TAIL.match(text, tail.end())
    ):
        return True
    if triggers.suffixes.isdisjoint(pieces) and b"&" not in tail[0]:
        return False
    while pieces and pieces[0] in triggers.scales and pieces[0] not in triggers.suffixes:
        del pieces[0]
    if not pieces or pieces[0] in triggers.suffixes or pieces[0].startswith(b"&"):
        return bool(pieces)
    return any(
        piece in triggers.counted or (piece in triggers.suffixes and last in triggers.before_units)
        for last, piece in pairwise(pieces[:7])
    )


def _cells(text: bytes, triggers: Triggers) -> Iterator[int]:
    """A number that starts a table's cell, and so may have its unit in the header."""
    for border in (rb"\|", rb"<t[dh]\b[^<>]{0,400}>"):
        for match in re.finditer(border + _LEAD + _TO_DIGIT, text):
            if not match[1] or triggers.qualifiers.among(_words_after(match[1], 0, 4)):
                yield match.start(2)
    may_have_table = any(sign in text for sign in (b"== ", b"-table::", b"===\n"))
    if may_have_table and (table := re.search(_PLAIN_TABLE, text)):
        cell = re.compile(rb"[-,:\t ](?:(?<=[,:\t])|[ \n])\"?" + _TO_DIGIT)
        yield from (match.start(1) for match in cell.finditer(text, table.start()))


def _words(text: bytes, triggers: Triggers) -> Iterator[int]:
    """Quantities in words, promises, and the words that make something of a bare number."""
    for match in re.finditer(triggers.words, b" " + text.translate(LETTERS) + b" "):
        start, end = match.start(), match.end() - 1
        if _HAS_COMPANY[triggers.needs[b" ".join(match[1].split())]](text, start, end, triggers):
            yield start


def _has_number(text: bytes, start: int, end: int, triggers: Triggers) -> bool:
    return any(word.isdigit() or word in triggers.scales for word in _words_after(text, end, 5))


def _has_decimals(text: bytes, start: int, end: int, triggers: Triggers) -> bool:
    return bool(_DECIMAL.search(_before(text, start)) or _DECIMAL.search(_after(text, end)))


def _has_subject(text: bytes, start: int, end: int, triggers: Triggers) -> bool:
    """`half the memory`, `twice as fast`, `cuts memory by half`."""
    if _has_unit(text, end, triggers):
        return True
    before, after = _words_before(text, start, 22), _words_after(text, start, 18)
    is_said_of = triggers.changes.among(after[:10]) or triggers.subjects.among(after[:7])
    is_said_of = is_said_of or triggers.leads.among(before[-6:])
    words = before + after
    return is_said_of and (triggers.own_changes.among(words) or triggers.subjects.among(words))


def _has_change(text: bytes, start: int, end: int, triggers: Triggers) -> bool:
    """Only a promise that ends its sentence is of a change that went before."""
    before, after = _words_before(text, start, 22), _words_after(text, start, 18)
    changed = after[:12] if _GOES_ON.match(text, end) else before + after
    if not triggers.changes.among(changed):
        return False
    return triggers.own_changes.among(changed) or triggers.subjects.among(before + after)


_HAS_COMPANY: dict[Company, Callable[[bytes, int, int, Triggers], bool]] = {
    Company.NONE: lambda *_: True,
    Company.UNIT: lambda text, _, end, triggers: _has_unit(text, end, triggers),
    Company.NUMBER: _has_number,
    Company.DECIMALS: _has_decimals,
    Company.SUBJECT: _has_subject,
    Company.CHANGE: _has_change,
}
"""Each looks at as many words as the detector does, and more, as some of those are phrases."""


def _before(text: bytes, at: int) -> bytes:
    return text[max(at - _LOOK, 0) : at].rpartition(b"\n\n")[2]


def _after(text: bytes, at: int) -> bytes:
    return text[at : at + _LOOK].partition(b"\n\n")[0]


def _words_before(text: bytes, at: int, count: int) -> list[bytes]:
    return _MARKUP.sub(b" ", _before(text, at)).translate(LETTERS).rsplit(None, count)[-count:]


def _words_after(text: bytes, at: int, count: int) -> list[bytes]:
    return _MARKUP.sub(b" ", _after(text, at)).translate(LETTERS).split(None, count)[:count]


def _rare(prose: str, triggers: Triggers) -> Iterator[int]:
    """The words and signs that one byte cannot hold. Most texts have none of their letters."""
    if not prose.isascii():
        present = {c for c in set(triggers.rare.values()) if c in prose or c.upper() in prose}
        for word in (word for word, letter in triggers.rare.items() if letter in present):
            yield from (m.start() for m in re.finditer(re.escape(word), prose, re.IGNORECASE))
