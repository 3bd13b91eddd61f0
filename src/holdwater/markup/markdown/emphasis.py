"""Which `*`, `_` and `~` are emphasis, by CommonMark's rules, in linear time."""

from dataclasses import dataclass
from unicodedata import category

from holdwater.markup.texts import Edit


@dataclass(slots=True)
class Run:
    """A run of one sign. `start` and `end` close in as its signs are used."""

    sign: str
    start: int
    end: int
    length: int
    opens: bool
    closes: bool


def run_at(chars: str, start: int, end: int) -> Run | None:
    """Return the run, if it can open or close emphasis."""
    sign, before, after = chars[start], chars[start - 1 : start] or " ", chars[end : end + 1] or " "
    opens, closes = _flanks(after, before), _flanks(before, after)
    if sign == "_" and opens and closes:
        opens, closes = _is_punctuation(before), _is_punctuation(after)
    return Run(sign, start, end, end - start, opens, closes) if opens or closes else None


def _flanks(inner: str, outer: str) -> bool:
    if inner.isspace():
        return False
    return not _is_punctuation(inner) or outer.isspace() or _is_punctuation(outer)


def _is_punctuation(char: str) -> bool:
    return category(char)[0] in "PS"


def emphasis_marks(runs: list[Run]) -> list[Edit]:
    """Pair the runs, and return the edits that hide the paired signs."""
    edits: list[Edit] = []
    openers: list[Run] = []
    # For each sort of closer: no opener that starts before this offset can match it.
    floors: dict[tuple[str, bool, int], int] = {}
    for run in runs:
        sort = run.sign, run.opens, run.length % 3
        while run.closes and run.start < run.end:
            index = _opener_for(run, openers, floors.get(sort, 0))
            if index < 0:
                floors[sort] = run.start
                break
            opener = openers[index]
            used = min(opener.end - opener.start, run.end - run.start)
            edits += (opener.end - used, opener.end, ""), (run.start, run.start + used, "")
            opener.end -= used
            run.start += used
            del openers[index + (opener.start < opener.end) :]
        if run.opens and run.start < run.end:
            openers.append(run)
    return edits


def _opener_for(closer: Run, openers: list[Run], floor: int) -> int:
    for index in range(len(openers) - 1, -1, -1):
        opener = openers[index]
        if opener.start < floor:
            break
        if opener.sign == closer.sign and not _breaks_rule_of_three(opener, closer):
            return index
    return -1


def _breaks_rule_of_three(opener: Run, closer: Run) -> bool:
    is_ambiguous = opener.closes or closer.opens
    return is_ambiguous and (opener.length + closer.length) % 3 == 0 and opener.length % 3 != 0
