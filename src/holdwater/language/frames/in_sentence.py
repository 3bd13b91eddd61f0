"""Reads the frame of a quantity, or of a word such as `faster`, where it stands in a document."""

from bisect import bisect_left
from collections.abc import Callable, Container, Sequence

from holdwater.language.frames.frame_reader import Reading, read_frame
from holdwater.language.frames.words import Span, words_in
from holdwater.language.mentions import Mention
from holdwater.language.passage import Passage
from holdwater.language.sentences import Sentence
from holdwater.language.statements import Form, Role, Slot

_REACH = 60
"""How many tokens on each side belong to a frame. Only generated text has longer sentences."""

SlotReader = Callable[[], Sequence[Slot]]
"""Gives the slots of the labels over a sentence. Few sentences have a figure that needs them."""


class SentenceFrames:
    """The frames of one sentence. `cited` holds the `Mention.first` of each cited quantity."""

    def __init__(
        self, passage: Passage, sentence: Sentence, cited: Container[int], read_labels: SlotReader
    ) -> None:
        self._read_labels = read_labels
        self._passage = passage
        self._sentence = sentence
        self._cited = cited

    @property
    def _labels(self) -> Sequence[Slot]:
        return self._read_labels()

    def of_quantity(self, mention: Mention) -> Reading:
        return _with_slots(self._read(mention.outer, mention), self._counted(mention))

    def of_token(self, index: int) -> Reading:
        """Return the frame of `faster`, which stands where a figure would."""
        return self._read((index, index + 1), None)

    def _read(self, focus: tuple[int, int], mention: Mention | None) -> Reading:
        tokens = self._sentence.tokens
        first, stop = max(focus[0] - _REACH, 0), min(focus[1] + _REACH, len(tokens))
        others = [
            other.outer
            for other in self._mentions_between(first, stop)
            if self._is_figure(other, mention)
            and (other.outer[1] <= focus[0] or focus[1] <= other.outer[0])
        ]
        figures = [self._span(*outer) for outer in sorted([focus, *others])]
        visible, prose = self._passage.text.visible, self._passage.prose
        words = words_in(visible, prose, self._span(first, stop), tokens, figures)
        start = tokens[focus[0]].start
        reading = read_frame(words, next(word for word in words if word.start == start))
        return _with_slots(reading, self._labels)

    def _mentions_between(self, first: int, stop: int) -> Sequence[Mention]:
        mentions = self._sentence.mentions
        low = bisect_left(mentions, first, key=lambda mention: mention.outer[0])
        high = bisect_left(mentions, stop + 1, key=lambda mention: mention.outer[1])
        return mentions[low:high]

    def _is_figure(self, other: Mention, focus: Mention | None) -> bool:
        """The `10 MB` of `3x faster on a 10 MB file` is no figure, but part of a name."""
        if other.first in self._cited:
            return True
        if other.is_name or other.form is Form.BARE:
            return False
        return other.is_ratio or (focus is not None and other.kind == focus.kind)

    def _span(self, first: int, stop: int) -> Span:
        tokens = self._sentence.tokens
        return tokens[first].start, tokens[stop - 1].end

    def _counted(self, mention: Mention) -> list[Slot]:
        """Return the `rows` of `9k rows per second`, which the unit has swallowed."""
        if not mention.is_in("1/s"):
            return []
        inside = self._sentence.tokens[mention.numerals[-1].stop : mention.stop - 2]
        words = [token.text for token in inside if token.text.isalpha() and not token.entry.scale]
        if not words or words == ["times"]:
            return []
        return [Slot(Role.COUNTED, tuple(words))]


def _with_slots(reading: Reading, more: Sequence[Slot]) -> Reading:
    return reading._replace(frame=reading.frame._replace(slots=(*reading.frame.slots, *more)))
