"""Which links and comments cite a metric, and which quantities each covers."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from holdwater.language.mentions import Mention
from holdwater.language.sentences import Sentence
from holdwater.language.statements import Form
from holdwater.language.tokenizer import MASK
from holdwater.markup.blocks import Text

_COMMENT = re.compile(r"\s*metric\s*:\s*(\S+)\s*")
_PINNED = re.compile(r"//.*/(?:[0-9a-f]{40}|(?:blob|raw|tree|src|commit)/[0-9a-f]{7,64})/")


class Anchor(NamedTuple):
    """A citation in visible text. A comment's stretch is empty."""

    start: int
    end: int
    metric: str
    is_link: bool


def anchors_in(text: Text, report_name: str) -> list[Anchor]:
    links = ((link, _metric_of(link.target, report_name)) for link in text.links)
    comments = ((comment.at, _COMMENT.fullmatch(comment.body)) for comment in text.comments)
    anchors = [Anchor(link.start, link.end, metric, True) for link, metric in links if metric]
    return sorted(anchors + [Anchor(at, at, match[1], False) for at, match in comments if match])


def _metric_of(target: str, report_name: str) -> str | None:
    address, _, fragment = target.strip().partition("#")
    if not fragment:
        return None
    path = address.partition("?")[0]
    if "%" in target:
        from urllib.parse import unquote

        path, fragment = unquote(path), unquote(fragment)
    is_report = path.rpartition("/")[2] == report_name.rpartition("/")[2]
    return fragment if is_report and not _PINNED.match(path.partition(":")[2] or path) else None


def masked(text: Text, anchors: Sequence[Anchor] = ()) -> str:
    """Return the text without its code, except what is cited: a cited number is always checked."""
    ends = sorted(anchor.end for anchor in anchors)
    starts = {anchor.end: anchor.start for anchor in anchors}
    pieces, done = [], 0
    for start, end in sorted(text.code):
        index = bisect_left(ends, end)
        is_cited = index < len(ends) and (ends[index] == end or starts[ends[index]] <= start)
        if not is_cited and end > done:
            pieces += [text.visible[done:start], MASK * (end - max(start, done))]
            done = end
    return "".join([*pieces, text.visible[done:]])


def covered(anchor: Anchor, sentence: Sentence) -> list[Mention]:
    """Return the quantities in a link's text, or the one that a comment touches."""
    words, mentions = sentence.words, sentence.mentions
    stop = bisect_left(mentions, anchor.end, key=lambda mention: words[mention.first].start)
    if not anchor.is_link:
        return [m for m in mentions[max(stop - 1, 0) : stop] if anchor.end <= _reach(sentence, m)]
    first = bisect_left(mentions, anchor.start + 1, key=lambda m: words[m.stop - 1].end)
    whole = (anchor.start, anchor.end)
    return foremost(
        [
            mention
            for mention in mentions[first:stop]
            if not (mention.is_spelled and mention.form is Form.BARE)
            or (words[mention.first].start, words[mention.stop - 1].end) == whole
        ]
    )


def foremost(mentions: Sequence[Mention]) -> list[Mention]:
    """Beside a real quantity, a bare number is a version or a count, and `GPT-4` is a name."""
    numbers = [mention for mention in mentions if not mention.is_name]
    return [m for m in numbers if m.form is not Form.BARE] or numbers or list(mentions)


def _reach(sentence: Sentence, mention: Mention) -> int:
    """Return where a quantity ends, with a suffix that no pack knows: `3fach`."""
    words, stop = sentence.words, mention.outer[1]
    is_suffix = stop < len(words) and words[stop].start == words[stop - 1].end
    return words[stop if is_suffix and words[stop].text.isalpha() else stop - 1].end
