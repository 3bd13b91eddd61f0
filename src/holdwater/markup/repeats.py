"""Reading a huge document without most of what merely repeats in it.

Every bullet, cell or bracket costs a reader microseconds and memory, and 10 MB hold millions.
Such files are generated, so they repeat. Far from any spot, one more copy of the same markup
tells a reader nothing, so the middle of a long run is left out and the offsets are put back after.
"""

from array import array
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import accumulate, pairwise

from holdwater.markup.blocks import Directive, Document, Text, TooDeep
from holdwater.markup.candidates import Spots
from holdwater.markup.runs import spare_characters, spare_lines
from holdwater.markup.texts import Span

_Reader = Callable[[str, Spots], Document]


def read_without_repeats(read: _Reader, source: str, spots: Spots) -> Document:
    return _read_without(spare_characters, partial(_read_without, spare_lines, read), source, spots)


def _read_without(
    spare: Callable[[str, Spots], Iterable[Span]], read: _Reader, source: str, spots: Spots
) -> Document:
    cuts = list(spare(source, spots))
    if not cuts:
        return read(source, spots)
    abridged = _Abridged(source, cuts)
    try:
        document = read(abridged.source, Spots([abridged.moved(spot) for spot in spots.offsets]))
    except TooDeep as error:
        raise TooDeep(abridged.start(error.offset)) from None
    return abridged.restored(document)


class _Abridged:
    """A source without some stretches, and the way between its offsets and the real ones."""

    def __init__(self, source: str, cuts: Sequence[Span]) -> None:
        around = pairwise([(0, 0), *cuts, (len(source), 0)])
        self.source = "".join(source[before[1] : after[0]] for before, after in around)
        self.cut_starts = [start for start, _ in cuts]
        self.lost = [0, *accumulate(end - start for start, end in cuts)]
        self.seams = [start - lost for start, lost in zip(self.cut_starts, self.lost, strict=False)]

    def moved(self, offset: int) -> int:
        return offset - self.lost[bisect_right(self.cut_starts, offset)]

    def start(self, offset: int) -> int:
        return offset + self.lost[bisect_right(self.seams, offset)]

    def end(self, offset: int) -> int:
        return self.start(offset - 1) + 1

    def restored(self, document: Document) -> Document:
        blocks = [
            block._replace(cells=self.texts(block.cells), header=self.texts(block.header))
            for block in document.blocks
        ]
        directives = [
            Directive(self.start(start), self.end(end), words, (self.start(first), self.end(last)))
            for start, end, words, (first, last) in document.directives
        ]
        return Document(blocks, directives)

    def texts(self, texts: tuple[Text, ...]) -> tuple[Text, ...]:
        return tuple(
            text._replace(
                starts=array("i", map(self.start, text.starts)),
                ends=array("i", map(self.end, text.ends)),
            )
            for text in texts
        )
