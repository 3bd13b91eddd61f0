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
    sign = chars[start]
    # The start and the end of the text count as white space.
    before = chars[start - 1 : start] or " "
    after = chars[end : end + 1] or " "
    opens = _flanks(inner=after, outer=before)
    closes = _flanks(inner=before, outer=after)
    if sign == "_" and opens and closes:
        # Inside a word, as in `snake_case`, an underscore does neither.
        opens, closes = _is_punctuation(before), _is_punctuation(after)
    if not opens and not closes:
        return None
    return Run(sign, start, end, end - start, opens, closes)


def _flanks(inner: str, outer: str) -> bool:
    """CommonMark's test of a run: `inner` is the character on the side of the stressed text."""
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
            if index is None:
                floors[sort] = run.start
                break
            opener = openers[index]
            used = min(opener.end - opener.start, run.end - run.start)
            edits += (opener.end - used, opener.end, ""), (run.start, run.start + used, "")
            opener.end -= used
            run.start += used
            # The openers between the two are now plain text.
            del openers[index + 1 :]
            if opener.start == opener.end:
                openers.pop()
        if run.opens and run.start < run.end:
            openers.append(run)
    return edits


def _opener_for(closer: Run, openers: list[Run], floor: int) -> int | None:
    """Return the index of the nearest opener that a run can close."""
    for index in reversed(range(len(openers))):
        opener = openers[index]
        if opener.start < floor:
            break
        if opener.sign == closer.sign and not _breaks_rule_of_three(opener, closer):
            return index
    return None


def _breaks_rule_of_three(opener: Run, closer: Run) -> bool:
    """CommonMark's rule 9, by which `*a**b*` is one emphasis and not two."""
    is_ambiguous = opener.closes or closer.opens
    return is_ambiguous and (opener.length + closer.length) % 3 == 0 and opener.length % 3 != 0
