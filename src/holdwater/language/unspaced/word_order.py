"""Finds the parts of a quantity that Chinese and Japanese put where English does not.

The denominator comes first in `三分之一`, the period in `每秒 9 万次`, and the bound
last in `3倍以上`.
"""

from collections.abc import Sequence

from holdwater.language.mentions import Cited, Mention, TokenView
from holdwater.language.numerals import Numeral
from holdwater.language.sentences import Sentence
from holdwater.language.statements import Form, Number, Qualifier
from holdwater.language.tags import UNKNOWN, Tag, Token, is_per, scaled_unit
from holdwater.language.unspaced.script import is_unspaced
from holdwater.model.units import unit_of

_PERIOD_REACH = 5
"""How many words may stand between `每秒` and its number."""
_BOUND_REACH = 4


def has_unspaced_grammar(tokens: Sequence[Token]) -> bool:
    """Whether a sentence is in Chinese or Japanese, and does not merely hold a name in either."""
    return any(token.entry is not UNKNOWN and is_unspaced(token.text) for token in tokens)


class UnspacedSentence(Sentence):
    def parse(self, cited: Cited) -> list[Mention]:
        view = TokenView(self.tokens, cited)
        mentions = _with_fractions(view, super().parse(cited))
        for mention in mentions:
            if mention.form is Form.BARE:
                _take_percent(view, mention)
            _take_leading_period(view, mention)
            _take_bound(view, mention)
            if _follows_label(view, mention):
                mention.is_name = False
        return mentions


def _follows_label(view: TokenView, mention: Mention) -> bool:
    """`耗时:5` is a label and its value, though no space follows the colon."""
    colon = mention.first - 1
    return view.at(colon).text == ":" and is_unspaced(view.at(colon - 1).text)


def _with_fractions(view: TokenView, mentions: Sequence[Mention]) -> list[Mention]:
    """Make one mention of the two numbers of `三分之一` or `30分の1`."""
    joined: list[Mention] = []
    for mention in mentions:
        if joined and _is_denominator_of(view, joined[-1], mention):
            whole = joined[-1]
            whole.numerals = [Numeral(Number(mention.value / whole.value), mention.stop)]
            whole.form = Form.FRACTION
            whole.stop = mention.stop
            whole.outer = whole.outer[0], mention.outer[1]
        else:
            joined.append(mention)
    return joined


def _is_denominator_of(view: TokenView, whole: Mention, part: Mention) -> bool:
    return whole.value > 0 and view.has(whole.stop, Tag.PARTS) and part.first == whole.stop + 1


def _take_percent(view: TokenView, mention: Mention) -> None:
    """`3割` and `三成` are 30%, and so is `百分之三十`."""
    if view.has(mention.stop, Tag.TENTHS) and mention.value <= 10:
        mention.form = Form.PERCENT
        for index in range(len(mention.numerals)):
            mention.scale_by(10, index)
        mention.stop += 1
        mention.outer = mention.outer[0], mention.stop
    elif view.has(mention.first - 1, Tag.HUNDREDTHS):
        mention.form = Form.PERCENT
        mention.first -= 1
        mention.outer = mention.first, mention.outer[1]


def _take_leading_period(view: TokenView, mention: Mention) -> None:
    """Make a rate of `每秒处理 9 万条` or `毎秒 5 MB`."""
    is_count = mention.form is Form.BARE and (mention.value > 1 or not mention.is_spelled)
    if not (is_count or mention.is_in("B", "tokens")):
        return
    first = mention.outer[0]
    for index in range(first - 1, first - 2 - _PERIOD_REACH, -1):
        word = view.at(index)
        if not word.text[:1].isalpha():
            return
        period = word.entry.unit
        if period and unit_of(period).base == "s" and is_per(view.at(index - 1).entry):
            mention.unit = scaled_unit(f"{mention.unit_word.unit or 'ops'}/{period}")
            mention.form = Form.AMOUNT
            mention.unit_word = word.entry
            return


def _take_bound(view: TokenView, mention: Mention) -> None:
    """Take the bound of `3倍以上`, or the one that a verb parts from its figure: `至少快 3 倍`."""
    first, stop = mention.outer
    if view.has(first, Tag.POSTPOSED) and first < mention.first:
        mention.qualifier = Qualifier.EXACT  # `以下` before a figure means `the following`.
    if view.has(stop, Tag.POSTPOSED) and view.at(stop).entry.qualifier:
        _set_bound(mention, view.at(stop).entry.qualifier)
        mention.outer = first, stop + 1
        return
    for index in range(first - 1, first - 1 - _BOUND_REACH, -1):
        entry = view.at(index).entry
        if entry.qualifier and Tag.POSTPOSED not in entry.tags:
            _set_bound(mention, entry.qualifier)
            return
        if not (entry.change or entry.tags & {Tag.PARTICLE, Tag.TO, Tag.WORK}):
            return


def _set_bound(mention: Mention, qualifier: Qualifier | None) -> None:
    """A bound says more than `about` does."""
    if qualifier and mention.qualifier in (Qualifier.EXACT, Qualifier.ABOUT):
        mention.qualifier = qualifier
