"""The columns that benchmark tools print: `Min`, `Max`, and `Relative` with its reference row."""

import re
from itertools import pairwise

from holdwater.language.statements import Change, Figure, Form, Role, Statement
from holdwater.lint.citations.figure_direction import magnitude
from holdwater.lint.citations.identity import Identity, Name
from holdwater.lint.citations.metric_values import at_extreme, has_raw_samples
from holdwater.lint.citations.name_words import said_in
from holdwater.lint.citations.names import normalize, strip_marks
from holdwater.lint.citations.verdicts import Objection
from holdwater.model.metrics import Metric
from holdwater.model.terms import Measures

_RELATIVE = re.compile(r"\b(?:relative|rel|ratio|vs|versus|normali[sz]ed)\b", re.IGNORECASE)
_DIVISIONS = ("relative", "divided", "normalized", "normalised")
_UNCHANGED = {Form.MULTIPLIER: (1,), Form.PERCENT: (0, 100), Form.BARE: (0, 1, 100)}


def extreme_of_column(metric: Metric, figure: Figure) -> Metric:
    """Under `Min` or `Max`, a level stands for its smallest or largest sample."""
    statistic = figure.meaning.statistic
    # `Max RSS` is what each run measures.
    if statistic == "max" and metric.measures is Measures.MEMORY:
        return metric
    if statistic in ("min", "max") and has_raw_samples(metric):
        return at_extreme(metric, statistic)
    return metric


def is_reference_row(member: Identity, row: Statement) -> bool:
    """Whether a row is named for the series that every member of a family is compared with."""
    cells = {normalize(strip_marks(cell)) for cell in row.cells}
    reference = _fixed_side(member)
    names = {normalize(name) for name in reference.spellings}
    return not cells.isdisjoint(names) and not cells & set(map(normalize, member.member.spellings))


def check_reference(family: str, figure: Figure) -> Objection | None:
    """Against itself, the reference is `1.00`, `+0%` or `100%`."""
    if magnitude(figure.quantity) in _UNCHANGED.get(figure.quantity.form, (0,)):
        return None
    problem = f"is in the row that `{family}` compares the others with"
    return Objection(problem, "write `1.00` or `0%`, or leave the cell empty")


def marks_reference(member: Metric, figure: Figure, row: Statement) -> bool:
    """Whether it is the `1.00x` of `82 ms (1.00x)`, which only says that a level equals itself."""
    quantity = figure.quantity
    if member.compare or quantity.form is not Form.MULTIPLIER or magnitude(quantity) != 1:
        return False
    return any(cell.endswith(f" ({quantity.text})") for cell in row.cells)


def as_relative(member: Identity, figure: Figure) -> Figure | None:
    """Read `8.0` under `Relative` as the row's value over the reference's, be it good or bad."""
    quantity = figure.quantity
    if figure.meaning.change or quantity.form not in (Form.BARE, Form.MULTIPLIER):
        return None
    is_relative_column = _RELATIVE.search(figure.header) and _fixed_side(member) == member.control
    if not is_relative_column and not _is_table_relative_to(member.control, figure):
        return None
    change = Change.HIGHER if magnitude(quantity) >= 1 else Change.LOWER
    return figure._replace(
        quantity=quantity._replace(form=Form.MULTIPLIER),
        meaning=figure.meaning._replace(change=change),
    )


def _is_table_relative_to(control: Name, figure: Figure) -> bool:
    """`Each time is divided by grep's`, above a table, speaks for all of its columns."""
    for earlier, later in pairwise(figure.frame.with_role(Role.ABOVE)):
        if earlier.text.lower().endswith(_DIVISIONS) and control.is_said(said_in([later])):
            return True
    return False


def _fixed_side(member: Identity) -> Name:
    """Return the side of a family's comparisons that is the same in all, if there is one."""
    match = member.metric.member.match if member.metric.member else ""
    is_in_control, is_in_treatment = (
        any(match in name for name in side.spellings[:1])
        for side in (member.control, member.treatment)
    )
    if is_in_control == is_in_treatment:
        return Name()
    return member.treatment if is_in_control else member.control
