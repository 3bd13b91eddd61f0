"""The quick search that comes before any parser: where might a statement be?

A candidate is an offset at which it sees something, such as the `3` of `3x`. Only the blocks
and sentences with a candidate are read. The search may see too much, but must never miss what
reading every sentence would find. So each check here mirrors a demand of the detector, and
markup that the search cannot see through is a candidate too. A test compares the two answers.

This module searches visible text. `source_prefilter` extends that search to a document's source,
which is why the patterns here allow for markup.

All patterns of bytes run on `folded` text: lower case, with `?` for what Latin-1 lacks.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from holdwater.language.prefilter_words import Needs, Triggers, folded, words_of
from holdwater.language.unspaced.script import beyond_ascii
from holdwater.model.report_address import ReportAddress

# Simple markup shows nothing, and its end is sure: `<b class="a">`, `</b>`, `](a.md)`, `***`.
_SIMPLE_MARKUP = re.compile(
    rb"""<(?!script|style)[a-z/](?:[^<>"'{]{1,99}+|"[^"<>]{0,400}+"){0,20}+>"""
    rb"""|\]\([^()"'<\\]{0,400}+\)|&nbsp;|\*{3,}+"""
)
# Opaque markup may hide or show any text: `<!--`, `[^1]`, `{name}`, `![`, `:sup:`, `&times;`.
OPAQUE = rb"[<\[\]{\\^]|!\[|\(\(|&#?\w+;"
# What may stand inside a word, and show nothing.
MARKS = rb"(?:[*_~`#+]++|" + _SIMPLE_MARKUP.pattern + rb")*+"
# What may stand between two words that a reader sees side by side. A `]` before a space or a
# stop opens no target, so it hides nothing.
_GAP = rb"(?:[\s*_~`+>#?\xa0-]++|=>|\](?=[:.,;)]?\s)|" + _SIMPLE_MARKUP.pattern + rb")*+"

NUMBER = re.compile(
    rb"[0-9](?<![a-z0-9][0-9])[0-9]*+(?:[.,][0-9]++)*+(?:e[-+]?[0-9]+)?+"
    rb"(?P<unitless>(?=-[0-9]|[.,;)]|h[0-9]++[^ms ]))?"
)
_PIECE = re.compile(rb"[a-z\xb5\xe0-\xff]+|[%$\xa2-\xa5\xd7]|/(?!/)")
# The words and signs after a number that may be its unit, and what ends them.
_TAIL = re.compile(
    rb"(?P<pieces>(?:" + _GAP + rb"(?:" + _PIECE.pattern + rb")){0,7}+)" + _GAP
    + rb"(?:(?P<digit>[0-9])|(?P<opaque>" + OPAQUE + rb"|:\S|//|\|[^\s|]))?"
)  # fmt: skip
_FRACTION = re.compile(rb"/[0-9]{1,4}+(?![/0-9])|:1(?![0-9])")
# `0.91` and `84.3`, with any markup between the digits, but not `0.9.1`.
_SCORE = re.compile(
    rb"(?:0|[1-9](?:" + MARKS + rb"[0-9]){1,40}+)" + MARKS + rb"\." + MARKS
    + rb"(?:[0-9]++(?!\.[0-9])|" + OPAQUE + rb")"
)  # fmt: skip
_TIMES_FIRST = re.compile(rb"x(?<![a-z0-9.]x)(?!86|64|32)" + MARKS + rb"[0-9][0-9.,]*+(?![a-z])")
_TO_NEXT_NUMBER = re.compile(rb"(?:" + _SIMPLE_MARKUP.pattern + rb"|[^0-9|]){1,60}+[0-9]")
_ARROW = re.compile(rb"\?|[-=]>|&\w+;")
DECIMAL = re.compile(rb"[.,](?:[0-9]|(?<=[0-9].)\S)")
_REFERENCE = re.compile(rb"((?:\]\[|\[\^)[^\[\]]*+\]|\](?=\([^().#:]{1,40}\)))\(")
_GOES_ON = re.compile(rb" [a-z]")
_LONE_LETTER = re.compile(rb"[a-z](?<![(\[/a-z][a-z])(?![a-z])")
_INSIDE_URL = re.compile(r"https?://[\w./?=&%#@+~-]*+\Z", re.ASCII)
_FOREIGN_DIGIT = re.compile(r"[^\x00-\xff](?<=\d)")

# From a currency sign, a label's colon or the start of a cell, on to a number or to words.
WHAT_FOLLOWS = re.compile(
    rb"(?:[\s*_~`+>#?\[(=$.\xa0\xb1-]++|" + _SIMPLE_MARKUP.pattern + rb")*+"
    rb"(?:(?P<number>[0-9]|(?:" + OPAQUE + rb")(?=[^|0-9]{0,400}+[^|]))"
    rb"|(?P<words>[a-z][a-z?\xe0-\xff. ]{1,20}+))"
)
# A label's colon, with any signs or words such as `about` between it and a number.
_LABEL_END = re.compile(
    rb":(?:[^\w\n]{1,6}(?=[0-9])|[^\w\n]{1,4}[a-z .]{1,16}? (?=[0-9])|(?![a-z0-9]))"
)

REACH = 500
"""How many bytes to each side of a word are searched for the words that it needs."""


def may_cite(source: str, report: ReportAddress) -> bool:
    """Whether a document may hold a citation. Then it is read whole: anything can be cited."""
    # The longest run of letters is the part that no URL encoding changes: `EVIDENCE`.
    stem = report.name.rpartition(".")[0] or report.name
    name = max(re.findall(r"[A-Za-z0-9]+", stem), key=len, default="")
    if name in source and re.search(rf"{name}\S{{0,99}}\n? *#", source):
        return True
    if report.url and report.url.rstrip("/") in source:
        return True
    if not re.search(r"metric\s*:", source):
        return False
    return re.search(r"(?:<!--|/\*|//|\.\.|%)\s*metric\s*:", source) is not None


def candidates_in_prose(prose: str, triggers: Triggers) -> list[int]:
    """Return sorted offsets into the visible text of a block: `[6]` for `It is 3x faster`."""
    return ProseSearch(prose, triggers).candidates()


class ProseSearch:
    """The search for figures in running text. Each `has_` method asks what stands near a word."""

    def __init__(self, original: str, triggers: Triggers) -> None:
        self.original = original
        self.text = folded(original)
        self.triggers = triggers

    def candidates(self) -> list[int]:
        return sorted(self.figures())

    def figures(self) -> set[int]:
        found = {*self.numbers(), *self.announced_numbers(), *self.words(), *self.non_latin()}
        return {at for at in found if not _INSIDE_URL.search(self.original, max(at - 200, 0), at)}

    def numbers(self) -> Iterator[int]:
        """Digits that what follows makes a quantity: `12 ms`, `2/3`, `from 90k to 12k`.

        A score needs nothing to follow it: `0.91`.
        """
        for number in NUMBER.finditer(self.text):
            start, end = number.span()
            may_have_unit = number["unitless"] is None
            if _SCORE.match(self.text, start) or (may_have_unit and self.is_quantity(start, end)):
                yield start

    def is_quantity(self, start: int, end: int) -> bool:
        if _FRACTION.match(self.text, end):
            return True
        return self.has_unit(end) or self.is_paired(start, end)

    def announced_numbers(self) -> Iterator[int]:
        """Digits that what goes before makes a quantity: `$5`, `Time (ms): 12`, `x3`."""
        for sign in self.triggers.leading_signs:
            for match in re.finditer(re.escape(sign), self.text):
                if number := self.number_from(match.end()):
                    yield number
        for colon in _LABEL_END.finditer(self.text):
            number = self.number_from(colon.end())
            if number and self.has_unit_in_label(colon.start()):
                yield number
        for match in _TIMES_FIRST.finditer(self.text):
            yield match.start()

    def has_unit_in_label(self, colon: int) -> bool:
        """`Time (ms): 12`"""
        # The `(ms)` of `[latency][ref](ms)` is text, and that of `[latency](ms)` may be.
        before = _REFERENCE.sub(rb"\1 (", self.before(colon))
        label = _without_simple_markup(before)[-80:]
        pieces = _PIECE.findall(_LONE_LETTER.sub(b" ", label))
        return not self.triggers.suffixes.isdisjoint(pieces)

    def number_from(self, at: int) -> int | None:
        """Return the offset of the number that follows, with only signs and markup between."""
        following = WHAT_FOLLOWS.match(self.text, at)
        if not following or not following["number"]:
            return None
        return following.start("number")

    def words(self) -> Iterator[int]:
        """Quantities in words, promises, and the words that make something of a bare number."""
        for start, end, needs in self.triggers.phrases_in(self.text):
            if self.has(needs, start, end):
                yield start

    def non_latin(self) -> Iterator[int]:
        """The words, signs and digits that folding loses: `μs`, `€`, `３`."""
        text = self.original
        rare = beyond_ascii(text)
        if not rare:
            return
        rare_letters = set(self.triggers.non_latin.values())
        present = {letter for letter in rare_letters if letter in rare or letter.upper() in rare}
        for word, letter in self.triggers.non_latin.items():
            if letter in present:
                for match in re.finditer(re.escape(word), text, re.IGNORECASE):
                    yield match.start()
        if _FOREIGN_DIGIT.search(rare):
            for digit in _FOREIGN_DIGIT.finditer(text):
                yield digit.start()

    def has_unit(self, end: int) -> bool:
        """Whether a unit may follow the number that ends here: `ms`, `k input tokens`, `of 10`."""
        triggers = self.triggers
        tail = _TAIL.match(self.text, end)
        assert tail, "the pattern matches the empty text too"
        if tail["opaque"]:
            return True
        pieces = _PIECE.findall(_without_simple_markup(tail["pieces"]))
        if tail["digit"] and 0 < len(pieces) < 3 and pieces[0] in triggers.out_of:
            return True
        if triggers.suffixes.isdisjoint(pieces):
            return False
        while pieces[0] in triggers.scales and pieces[0] not in triggers.suffixes:
            del pieces[0]
        if pieces[0] in triggers.suffixes:
            return True
        for previous, piece in pairwise(pieces):
            if piece in triggers.counted:
                return True
            if piece in triggers.suffixes and previous in triggers.before_units:
                return True
        return False

    def is_paired(self, start: int, end: int) -> bool:
        """Whether a number is the first of a before and an after: `tokens from 90k to 12k`."""
        joint = _TO_NEXT_NUMBER.match(self.text, end)
        if not joint:
            return False
        between = words_of(_without_simple_markup(joint[0]))
        if len(between) >= 9:
            return False
        if not _ARROW.search(joint[0]) and not self.triggers.joints.among(between[:4]):
            return False
        return self.is_said_of_subject(start)

    def has(self, needs: Needs, start: int, end: int) -> bool:
        """Whether a word has near it what it needs."""
        match needs:
            case Needs.NOTHING:
                return True
            case Needs.UNIT:
                return self.has_unit(end)
            case Needs.NUMBER:
                return self.has_number(end)
            case Needs.DECIMALS:
                return self.has_decimals(start)
            case Needs.SUBJECT:
                return self.has_unit(end) or self.has_subject(start)
            case Needs.CHANGE:
                return self.has_change(start, end)

    # These count more words than the detector's features do, since a token may be a phrase.

    def is_said_of_subject(self, start: int) -> bool:
        return self.triggers.measures.among(self.words_before(start, 12))

    def has_number(self, end: int) -> bool:
        """`a factor of 3`"""
        following = words_of(self.after(end))[:5]
        return any(word.isdigit() or word in self.triggers.scales for word in following)

    def has_decimals(self, start: int) -> bool:
        """`accuracy is 0.91`"""
        return DECIMAL.search(self.before(start) + self.after(start)) is not None

    def has_subject(self, start: int) -> bool:
        """`half the memory`, `twice as fast`, `cuts memory by half`"""
        triggers = self.triggers
        before, after = self.words_before(start, 22), words_of(self.after(start))[:18]
        is_attached = (
            triggers.changes.among(after[:10])
            or triggers.subjects.among(after[:7])
            or triggers.prepositions.among(before[-6:])
        )
        return is_attached and triggers.measures.among(before + after)

    def has_change(self, start: int, end: int) -> bool:
        """`always faster`. Only a promise that ends its clause looks back: `faster, guaranteed`."""
        triggers = self.triggers
        before, after = self.words_before(start, 22), words_of(self.after(start))[:18]
        promised = before + after
        if _GOES_ON.match(self.text, end):
            promised = after[:12]
        if triggers.measured_changes.among(promised):
            return True
        return triggers.changes.among(promised) and triggers.subjects.among(before + after)

    def before(self, at: int) -> bytes:
        return self.text[max(at - REACH, 0) : at].rpartition(b"\n\n")[2]

    def after(self, at: int) -> bytes:
        return self.text[at : at + REACH]

    def words_before(self, at: int, count: int) -> list[bytes]:
        return words_of(self.before(at))[-count:]


def _without_simple_markup(text: bytes) -> bytes:
    return _SIMPLE_MARKUP.sub(b" ", text)
