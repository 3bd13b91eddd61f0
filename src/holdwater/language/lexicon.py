"""The selected rule packs, ready for use. It holds plain data, so that it can be cached."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property
from typing import TYPE_CHECKING

from holdwater.language.pack_patterns import Pattern
from holdwater.language.prefilter_words import Triggers
from holdwater.language.tokenizer import Dictionary

if TYPE_CHECKING:
    from holdwater.language.packs import Pack


class Lexicon:
    def __init__(
        self, dictionary: Dictionary, selected: Sequence["Pack"], has_all_topics: bool
    ) -> None:
        self.dictionary = dictionary
        self.reads_unspaced = False
        self.triggers = Triggers(dictionary)
        self.topics = frozenset(pack.name for pack in selected)
        self.has_all_topics = has_all_topics
        """Whether every bundled pack is on, so that a claim need not show its topic."""
        self.patterns = [Pattern(pack.name, text) for pack in selected for text in pack.patterns]
        self.exceptions = [
            Pattern(pack.name, text) for pack in selected for text in pack.exceptions
        ]

    @cached_property
    def with_unspaced(self) -> "Lexicon":
        """This lexicon with Chinese and Japanese. A selected pack's words win a conflict."""
        # Import boundary: only a text in one of these languages pays for their packs.
        from holdwater.language.pack_merging import unspaced_entries
        from holdwater.language.unspaced.segmenter import Segmenter

        extended = copy(self)
        extended.dictionary = Segmenter(unspaced_entries() | self.dictionary.entries)
        extended.reads_unspaced = True
        return extended


def build_lexicon(selected: Sequence["Pack"]) -> Lexicon:
    """Merge the selected packs. The other bundled ones flag nothing, but still give meanings."""
    # Import boundary: a lexicon that comes from the cache needs no YAML parser or validator.
    from holdwater.language.pack_merging import merge_packs, unselected_packs

    unselected = unselected_packs(selected)
    dictionary = merge_packs([*unselected, *selected])
    return Lexicon(dictionary, selected, has_all_topics=not unselected)
