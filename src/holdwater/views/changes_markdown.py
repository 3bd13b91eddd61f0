"""The answers of `diff`, `verify` and `refresh` as a pull request's comment or a job's summary."""

from collections.abc import Iterable, Iterator, Sequence

from holdwater.model.changes import ChangeVerdict, MetricChange, Review
from holdwater.model.git_commands import git_add
from holdwater.report.markdown_syntax import text
from holdwater.views import changes_text, findings_text
from holdwater.views.github import code_span, finding_items

# GitHub refuses a comment of more than 65,536 characters.
_MOST_CHARACTERS = 60_000
_TABLE_HEAD = ("| Metric | Before | After | Change | Verdict |", "|---|---|---|---|---|")


def render(review: Review, command: str) -> str:
    """Return the findings, then what has moved, then the rest. A long answer loses its end."""
    lines = []
    room = _MOST_CHARACTERS
    for line in _lines(review, command):
        room -= len(line) + 1
        if room < 0:
            lines += ["", "The rest is left out. `--format json` has all of it."]
            break
        lines.append(line)
    return "\n".join(lines)


def _lines(review: Review, command: str) -> Iterator[str]:
    yield f"## holdwater {command}"
    yield ""
    yield changes_text.tally(review.changes)
    if review.outcome:
        yield findings_text.tally(review.outcome)
        yield from _block(finding_items(review.outcome))

    same = [change for change in review.changes if change.verdict is ChangeVerdict.SAME]
    others = [change for change in review.changes if change.verdict is not ChangeVerdict.SAME]
    yield from _changes(others)
    if review.outcome and review.outcome.fixed:
        yield from ("", "Written:")
        yield from _block(f"- {code_span(line)}" for line in review.outcome.fixed)
    if review.outcome and review.outcome.not_fixed:
        yield from ("", "Not fixed:")
        yield from _block(f"- {code_span(line)}" for line in review.outcome.not_fixed)
    if review.to_add:
        yield from ("", f"To commit it: {code_span(git_add(review.to_add))}")
    if review.notes:
        yield from ("", "Notes:")
        yield from _block(f"- {code_span(note)}" for note in review.notes)
    if same:
        yield from ("", "<details><summary>The metrics that are the same</summary>")
        yield from _changes(same)
        yield from ("", "</details>")


def _changes(changes: Sequence[MetricChange]) -> Iterator[str]:
    if changes:
        yield from _block([*_TABLE_HEAD, *map(_row, changes)])
        yield from _block(line for change in changes for line in _details(change))


def _row(change: MetricChange) -> str:
    verdict = str(change.verdict)
    if change.has_moved:
        verdict = f"**{verdict}**"
    # A unit is the user's text. Outside a code span, `@name` would mention somebody.
    values = [text(cell).replace("@", "@&#8203;") for cell in changes_text.cells_of(change)]
    return f"| {' | '.join([f'`{change.metric}`', *values, verdict])} |"


def _details(change: MetricChange) -> Iterator[str]:
    """Yield a list item with a metric's reason, and under it the sentences that cite the metric."""
    if remarks := changes_text.remarks_on(change):
        yield f"- `{change.metric}`: {text('; '.join(remarks))}"
    elif change.cited_by:
        yield f"- `{change.metric}`"
    for mention in change.cited_by[: changes_text.MOST_MENTIONS]:
        position, sentence = changes_text.position_of(mention), changes_text.sentence_of(mention)
        yield f"  - {code_span(position)}: {code_span(sentence)}"
    if len(change.cited_by) > changes_text.MOST_MENTIONS:
        yield f"  - and {len(change.cited_by) - changes_text.MOST_MENTIONS} more"


def _block(lines: Iterable[str]) -> list[str]:
    """Return the lines after an empty one, or nothing where there are none."""
    lines = list(lines)
    if not lines:
        return []
    return ["", *lines]
