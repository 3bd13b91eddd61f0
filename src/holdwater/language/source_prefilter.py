"""The prefilter's search in a document's source, before any reader has run.

Besides the figures that `prefilter` finds in plain text, it takes each number that starts a table's
cell, and any markup that could hide or spell a figure: `tw**ice**`, `&times;`, `|name|`.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property

from holdwater.language.prefilter import (
    DECIMAL,
    MARKS,
    NUMBER,
    OPAQUE,
    REACH,
    WHAT_FOLLOWS,
    ProseSearch,
)
from holdwater.language.prefilter_words import Triggers, words_of
from holdwater.language.unspaced.script import beyond_ascii, runs_near_numerals

_CELL_STARTS = (rb"\|", rb"<t[dh]\b[^<>]{0,400}>", rb"\t(?<=\S\t)", rb"  (?<=\S  )")
_CELL_END = re.compile(rb"\||\S\t|\S  ")
_DRAWN_TABLE_SIGNS = (b"== ", b"-table::", b"===\n", b"-+\n")
_DRAWN_TABLE = rb"== +==|-table::|[,:!]===|format=.?[cdt]sv|[%\[][cdt]sv|separator=|\+--"

ALWAYS_CANDIDATES = (
    rb"holdwater\s*:",
    rb"shields\.io/(?:badge/|:|static/)",
    # An entity may be a digit or part of a word. These common ones are neither.
    rb"&(?!(?:nbsp|amp|[lg]t|quot|apos|[mn]dash|[lr][sd]quo|copy|#39|#x27|#82[12][0-9]);)#?\w+;",
    # Alt text that is only a figure is read as part of the text around it.
    rb"alt\s*+=\W{0,4}[0-9]",
    rb"!\[\W?[0-9]",
    # A digit that looks like the end of a word: `\sim3`.
    rb"\\[a-z]++[0-9]",
)
"""These matter wherever they stand, and in every markup."""
_CANDIDATES_OUTSIDE_MARKDOWN = (
    # The definition of a substitution or an attribute. The readers then look at its uses.
    rb"\| ++(?:replace|unicode|image)::",
    rb":(?<![^\n]:)[\w-]++:(?!`)",
    # A line of comment inside a paragraph of AsciiDoc.
    rb"\n//(?<=[\w ]\n//)",
    # Markup that is made of letters, or may stand anywhere in a word: AsciiDoc's `image:a.png[]`
    # and `(((index)))`, reStructuredText's escaped space, and MDX's `{"string"}`.
    rb":(?<=[a-z]:)[^\s\[\]()]{0,200}+\[",
    rb"\(\(\(",
    rb"\\ ",
    rb"\{[\"'`][^\"'`]{0,999}+[\"'`]\}",
)
_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u2060\ufeff]")
# Markup right after a letter, and the letters or the opaque markup that it leads to.
_REST_OF_WORD = re.compile(MARKS + rb"(?:(?P<rest>[a-z]++)|" + OPAQUE + rb")")
# The word ends where a space follows, at `]:` and the like, and at a `<` that opens no tag: `<'a>`.
_MARKUP_AFTER_LETTER = re.compile(
    rb"[<\[\]{\\^*~`#+!_](?<=[a-z].)(?![ \n]|(?<=_)[a-z]|(?<=\])[:.,;)]\s|(?<=<)['(&\[])"
)
_WORD_BEFORE_MARKUP = re.compile(rb"(?<![a-z0-9])([a-z0-9]++)[\s*_]*+(?:[<\[\]{`#+]|!\[|&n)")
_WORD_AFTER_MARKUP = re.compile(rb"[>\[\])}#+_;][\s*_]*+([a-z0-9]++)")
_OPENERS = {b">": b"<", b")": b"("}
_HIDDEN_TEXT = (b"<!--", b"-->", b"<script", b"</script", b"<style", b"</style")


def candidates_in_source(source: str, triggers: Triggers) -> list[int]:
    """Return sorted offsets into a document of any markup: `[8]` for `It is **3x** faster`."""
    return SourceSearch(source, triggers).candidates()


class SourceSearch(ProseSearch):
    """The search in a document's source.

    Markup adds words that no reader sees, such as those of a URL. So words are not counted
    here: what a word needs may stand anywhere in its paragraph.
    """

    always_candidates: tuple[bytes, ...] = (*ALWAYS_CANDIDATES, *_CANDIDATES_OUTSIDE_MARKDOWN)
    # A blank line alone ends no sentence in HTML or in a table's cell.
    paragraph_end = rb"\.\n\n"

    def __init__(self, original: str, triggers: Triggers) -> None:
        super().__init__(original, triggers)
        self.paragraphs: dict[int, _Paragraph] = {}

    def candidates(self) -> list[int]:
        found = self.figures()
        found.update(self.cells(), self.drawn_tables(), self.marks())
        found.update(self.split_words(), self.split_phrases(), runs_near_numerals(self.original))
        return sorted(found)

    def cells(self) -> Iterator[int]:
        """A number that starts a table's cell, and so may have its unit in the header."""
        for start in self.cell_starts():
            cell = WHAT_FOLLOWS.match(self.text, start)
            if not cell:
                continue
            if cell["number"]:
                yield cell.start("number")
                continue
            number = self.number_from(cell.end())
            if number and self.triggers.qualifiers.among(words_of(cell["words"])):
                yield number

    def cell_starts(self) -> Iterator[int]:
        for border in _CELL_STARTS:
            for match in re.finditer(border, self.text):
                yield match.end()
        # A row's first cell needs no border before it.
        for line in re.finditer(rb"\n(?=[^\n|0-9]{0,60}+[0-9]([^\n]{0,400}+))", self.text):
            if _CELL_END.search(self.text, line.start(1) - 1, line.end(1)):
                yield line.end()

    def drawn_tables(self) -> Iterator[int]:
        """Every number from the first table on whose cells only its reader can tell apart."""
        if not any(sign in self.text for sign in _DRAWN_TABLE_SIGNS):
            return
        table = re.search(_DRAWN_TABLE, self.text)
        if not table:
            return
        for number in NUMBER.finditer(self.text, table.start()):
            yield number.start()
        for start, _, _ in self.triggers.phrases_in(self.text):
            if start >= table.start():
                yield start

    def split_words(self) -> Iterator[int]:
        """Words of the packs that may have markup inside: `tw**ice**`, `tw<!-- -->ice`."""
        for markup in _MARKUP_AFTER_LETTER.finditer(self.text):
            at = markup.start()
            following = _REST_OF_WORD.match(self.text, at)
            if not following:
                continue
            beginning = words_of(self.text[max(at - 40, 0) : at])[-1]
            if following["rest"]:
                may_be_known = self.triggers.has_word_starting(beginning + following["rest"])
            else:
                may_be_known = self.triggers.has_word_longer_than(beginning)
            if may_be_known:
                yield at - 1

    def split_phrases(self) -> Iterator[int]:
        """Phrases of the packs that may have markup inside: `order <b>of</b> magnitude`."""
        for later in _WORD_AFTER_MARKUP.finditer(self.text):
            leaders = self.triggers.leaders.get(later[1])
            if leaders:
                at = later.start(1)
                earlier = _WORD_BEFORE_MARKUP.findall(self.text, max(at - REACH, 0), at)
                # A comment, a tag or a link's target may be longer than the reach.
                opener = _OPENERS.get(later[0][:1])
                is_out_of_reach = opener and opener not in self.before(at)[-REACH:]
                if is_out_of_reach or not leaders.isdisjoint(earlier):
                    yield at

    def marks(self) -> Iterator[int]:
        """Suppressions, badges, and markup that may stand for a figure or a part of one."""
        for pattern in self.always_candidates:
            for match in re.finditer(pattern, self.text):
                yield match.start()
        if _INVISIBLE.search(beyond_ascii(self.original)):
            for invisible in _INVISIBLE.finditer(self.original):
                yield invisible.start()
        # In front matter, an escape such as `\x33` may be any character.
        if self.text.startswith((b"---", b"+++")) and b"\\" in self.text:
            yield self.text.index(b"\\")

    def is_said_of_subject(self, start: int) -> bool:
        return self.paragraph_at(start).names_measure

    def has_number(self, end: int) -> bool:
        return True

    def has_decimals(self, start: int) -> bool:
        return self.paragraph_at(start).has_decimals

    def has_subject(self, start: int) -> bool:
        return self.paragraph_at(start).names_measure

    def has_change(self, start: int, end: int) -> bool:
        paragraph = self.paragraph_at(start)
        return paragraph.names_measure and paragraph.names_change

    @cached_property
    def paragraph_edges(self) -> list[int]:
        ends = [match.end() for match in re.finditer(self.paragraph_end, self.text)]
        return [0, *ends, len(self.text)]

    def paragraph_at(self, offset: int) -> "_Paragraph":
        index = bisect_right(self.paragraph_edges, offset)
        if index not in self.paragraphs:
            start, end = self.paragraph_edges[index - 1 : index + 1]
            self.paragraphs[index] = _Paragraph(self.text[start:end], self.triggers)
        return self.paragraphs[index]


class _Paragraph:
    """What a paragraph of source may say.

    A comment or a script may hide its true end, so a paragraph with one may say anything.
    """

    def __init__(self, text: bytes, triggers: Triggers) -> None:
        self._text = text
        self._is_open = any(sign in text for sign in _HIDDEN_TEXT)
        words = set(words_of(text))
        self.names_measure = self._is_open or triggers.measures.scattered_among(words)
        self.names_change = self._is_open or triggers.changes.scattered_among(words)

    @cached_property
    def has_decimals(self) -> bool:
        return self._is_open or DECIMAL.search(self._text) is not None
