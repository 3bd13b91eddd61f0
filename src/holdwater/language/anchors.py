"""Finds the links and comments that cite a metric, and the quantities that each one covers."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from holdwater.language.mentions import HYPHENS, Mention
from holdwater.language.sentences import Sentence
from holdwater.language.statements import Form
from holdwater.language.tokenizer import MASK
from holdwater.markup.blocks import Text
from holdwater.model.report_address import ReportAddress

_METRIC_COMMENT = re.compile(r"\s*metric\s*:\s*(\S+)\s*")


class Anchor(NamedTuple):
    """A citation, by its span in the visible text. A comment's span is empty."""

    start: int
    end: int
    metric: str
    is_link: bool
    address: str = ""
    """A link's target, without its query and fragment."""
    address_start: int = 0
    """The offset of that in the source."""


def find_anchors(text: Text, report: ReportAddress) -> list[Anchor]:
    """Return each `[3x](EVIDENCE.md#speedup)` and `<!--metric:speedup-->`, in order."""
    if not text.links and not text.comments:
        return []
    anchors = []
    for link in text.links:
        before_fragment, _, fragment = link.target.partition("#")
        address = before_fragment.partition("?")[0]
        if fragment and report.is_meant_by(address):
            anchor = Anchor(link.start, link.end, unquote(fragment), is_link=True)
            anchors.append(anchor._replace(address=address, address_start=link.target_start))
    for comment in text.comments:
        if metric := metric_in_comment(comment.body):
            anchors.append(Anchor(comment.at, comment.at, metric, is_link=False))
    return sorted(anchors)


def metric_in_comment(body: str) -> str | None:
    """Return `speedup` for `metric:speedup`."""
    match = _METRIC_COMMENT.fullmatch(body)
    return match[1] if match else None


def mask_code(text: Text, anchors: Sequence[Anchor] = ()) -> str:
    """Return the visible text with its code masked. Cited code stays, since it must be checked."""
    if not text.code:
        return text.visible
    ends = sorted(anchor.end for anchor in anchors)
    start_by_end = {anchor.end: anchor.start for anchor in anchors}
    pieces = []
    done = 0
    for start, end in sorted(text.code):
        index = bisect_left(ends, end)
        is_cited = index < len(ends) and (ends[index] == end or start_by_end[ends[index]] <= start)
        if not is_cited and end > done:
            pieces += [text.visible[done:start], MASK * (end - max(start, done))]
            done = end
    return "".join([*pieces, text.visible[done:]])


def anchors_by_sentence(
    anchors: Sequence[Anchor], spans: Sequence[tuple[int, int]]
) -> Iterator[list[Anchor]]:
    """Yield the anchors of each sentence. A link over two sentences belongs to both."""
    waiting = list(reversed(anchors))
    for index, (_, end) in enumerate(spans):
        is_last = index == len(spans) - 1
        own = []
        while waiting and (is_last or waiting[-1].start <= end):
            own.append(waiting.pop())
        waiting += [anchor for anchor in own if anchor.end > end + 1]
        yield own


def covered_mentions(anchor: Anchor, sentence: Sentence) -> list[Mention]:
    """Return the quantities in a link's text, or the one that a comment touches."""
    mentions = sentence.mentions
    stop = bisect_left(mentions, anchor.end, key=lambda mention: sentence.span_of(mention)[0])
    if not anchor.is_link:
        if stop > 0 and anchor.end <= _end_with_suffix(sentence, mentions[stop - 1]):
            return [mentions[stop - 1]]
        return []

    first = bisect_left(
        mentions, anchor.start + 1, key=lambda mention: sentence.span_of(mention)[1]
    )
    covered = []
    for mention in mentions[first:stop]:
        # `[one]` cites a number, but `[one of the fastest]` does not.
        is_number_word = mention.is_spelled and mention.form is Form.BARE
        if _ends_a_label(sentence, mention):
            continue
        if not is_number_word or sentence.span_of(mention) == (anchor.start, anchor.end):
            covered.append(mention)
    return likeliest_figures(covered)


def _ends_a_label(sentence: Sentence, mention: Mention) -> bool:
    """Whether it is the number of `Top-3` or `pass@1`, which no evidence gives."""
    if not mention.is_name or mention.form is not Form.BARE or mention.first < 2:
        return False
    word, connector = sentence.tokens[mention.first - 2 : mention.first]
    return connector.text in (*HYPHENS, "@") and word.text[-1].isalpha()


def likeliest_figures(mentions: Sequence[Mention]) -> list[Mention]:
    """Prefer quantities to bare numbers, and those to names: `3x` in `3x on GPT-4 since 2.1`."""
    numbers = [mention for mention in mentions if not mention.is_name]
    quantities = [mention for mention in numbers if mention.form is not Form.BARE]
    return quantities or numbers or list(mentions)


def _end_with_suffix(sentence: Sentence, mention: Mention) -> int:
    """Return where a quantity ends, with any suffix that no pack knows: `3fach`."""
    stop = mention.outer[1]
    end = sentence.tokens[stop - 1].end
    if stop < len(sentence.tokens):
        following = sentence.tokens[stop]
        if following.start == end and following.text.isalpha():
            return following.end
    return end
