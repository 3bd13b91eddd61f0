"""The answers of `diff`, `verify` and `refresh` for a terminal."""

from collections import Counter
from collections.abc import Iterator, Sequence

from holdwater.model.changes import RELATIVE, ChangeVerdict, Mention, MetricChange, Review
from holdwater.model.formatting import amount, short_headline
from holdwater.model.git_commands import git_add
from holdwater.model.metrics import Metric
from holdwater.model.printable import printable
from holdwater.views import findings_text
from holdwater.views.columns import Styled, columns, paragraphs
from holdwater.views.terminal import Palette

HEAD = ("metric", "before", "after", "change", "verdict")
MOST_MENTIONS = 5

_LONGEST_SENTENCE = 200
_STYLES = {
    ChangeVerdict.BETTER: "green",
    ChangeVerdict.WORSE: "red",
    ChangeVerdict.GONE: "yellow",
    ChangeVerdict.SAME: "dim",
}


def render(review: Review, paint: Palette) -> str:
    notes = [printable(note) for note in review.notes]
    findings = []
    if review.outcome:
        findings = [findings_text.render(review.outcome, paint)]
    to_add = [printable(f"To commit this: {git_add(review.to_add)}")] if review.to_add else []
    table = [*_table(review, paint), tally(review.changes)]
    return paragraphs(notes, table, findings, to_add)


def cells_of(change: MetricChange) -> tuple[str, str, str]:
    """Return the values before and after, and the change between them."""
    before, after = _value(change.old), _value(change.new)
    # Both 1,165 B and 1,171 B are `1.17 kB`.
    if before == after and change.has_moved:
        before, after = (f"{value:,.12g} {change.unit}" for value in (change.before, change.after))
    return before, after, movement_of(change)


def movement_of(change: MetricChange) -> str:
    """Return a text such as `+30% time (+24% to +36%)`."""
    movement = change.change
    if movement is None:
        return ""
    text = _signed(movement.value, movement.unit)
    if movement.unit == RELATIVE and change.subject.measures:
        text += f" {change.subject.measures}"
    if movement.low is None or movement.high is None:
        return text
    low, high = _signed(movement.low, movement.unit), _signed(movement.high, movement.unit)
    return f"{text} ({low} to {high})"


def remarks_on(change: MetricChange) -> list[str]:
    """Return the reason for a verdict, and the warning on its interval, where there are any."""
    remarks = []
    if change.reason:
        remarks.append(change.reason)
    if change.change and change.change.warning:
        remarks.append(change.change.warning)
    return remarks


def in_one_line(change: MetricChange) -> str:
    """Return a text such as `size is worse: from 2 kB to 3 kB`."""
    before, after, _ = cells_of(change)
    text = f"{change.metric} is {change.verdict}"
    if before and after:
        text += f": from {before} to {after}"
    return text


def tally(changes: Sequence[MetricChange]) -> str:
    """Return a line such as `Metrics: 1 worse, 9 same.`"""
    if not changes:
        return "No metric to compare."
    counts = Counter(change.verdict for change in changes)
    parts = [f"{counts[verdict]} {verdict}" for verdict in ChangeVerdict if counts[verdict]]
    return f"Metrics: {', '.join(parts)}."


def position_of(mention: Mention) -> str:
    if mention.line is None:
        return mention.path
    return f"{mention.path}:{mention.line}"


def sentence_of(mention: Mention) -> str:
    sentence = " ".join(mention.text.split())
    if len(sentence) > _LONGEST_SENTENCE:
        return f"{sentence[:_LONGEST_SENTENCE]}..."
    return sentence


def _table(review: Review, paint: Palette) -> Iterator[str]:
    """Yield a row for each metric, with its reason and its sentences under it."""
    if not review.changes:
        return
    rows = [
        (change.metric, *cells_of(change), Styled(_STYLES.get(change.verdict, ""), change.verdict))
        for change in review.changes
    ]
    head, *lines = columns(paint, rows, HEAD)
    yield head
    for change, line in zip(review.changes, lines, strict=True):
        yield line
        details = remarks_on(change)
        # Where there are findings, they show the sentences that matter.
        if review.outcome is None:
            details += _mention_lines(change.cited_by)
        for detail in details:
            yield paint("dim", f"  {printable(detail)}")


def _mention_lines(mentions: Sequence[Mention]) -> Iterator[str]:
    for mention in mentions[:MOST_MENTIONS]:
        yield f"{position_of(mention)}: {sentence_of(mention)}"
    if len(mentions) > MOST_MENTIONS:
        yield f"and {len(mentions) - MOST_MENTIONS} more, which --format json lists"


def _value(metric: Metric | None) -> str:
    if metric is None:
        return ""
    return short_headline(metric)


def _signed(value: float, unit: str) -> str:
    sign = "-" if value < 0 else "+"
    if unit == RELATIVE:
        return f"{sign}{_percent(abs(value))}"
    if unit == "ratio":
        return f"{sign}{amount(abs(value) * 100, 'points')}"
    return f"{sign}{amount(abs(value), unit)}"


def _percent(share: float) -> str:
    """Keep two digits, so that noise does not look precise: `30%`, `2.4%`, `0.08%`."""
    if share >= 0.1:
        return f"{share:,.0%}"
    return amount(float(f"{share:.2g}"), "ratio")
