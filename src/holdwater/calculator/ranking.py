"""Ranks the members of each family, and says which is best and by how much."""

from collections.abc import Sequence

from holdwater.model.answers import Family
from holdwater.model.declarations import Methodology
from holdwater.model.formatting import amount, gain_factor, times
from holdwater.model.metrics import Metric
from holdwater.model.terms import Comparison


def families_of(methodology: Methodology, metrics: Sequence[Metric]) -> tuple[Family, ...]:
    titles = {declared.id: declared.title for declared in methodology.metrics}
    members: dict[str, list[Metric]] = {}
    for metric in metrics:
        if metric.member:
            members.setdefault(metric.member.family, []).append(metric)
    return tuple(_family(name, titles.get(name) or name, found) for name, found in members.items())


def ranked(members: Sequence[Metric]) -> list[Metric]:
    """Order members from best to worst within each unit, with the unmeasured ones last."""
    return sorted(members, key=_rank_key)


def _rank_key(member: Metric) -> tuple[bool, str, int, float]:
    # Where no direction is known, the highest comes first.
    sign = member.gain_sign or 1
    return member.value is None, member.unit, sign, -sign * (member.value or 0)


def _family(name: str, title: str, members: Sequence[Metric]) -> Family:
    order = ranked(members)
    measured = [member for member in order if member.value is not None]
    directions = {member.better for member in measured or order}
    better = directions.pop() if len(directions) == 1 else None
    best, statement = _best_and_lead(measured)
    ranking = tuple(member.id for member in order)
    return Family(
        id=name, title=title, better=better, ranking=ranking, best=best, statement=statement
    )


def _best_and_lead(order: Sequence[Metric]) -> tuple[str | None, str | None]:
    """Return the best member's id, and a sentence such as: `lz4` is best, 2.5x ahead of `zstd`."""
    if len(order) < 2:
        return None, None
    if len({(member.unit, member.better) for member in order}) > 1:
        return None, "The members differ in their unit or direction, so none is called best."
    first, second = order[:2]
    if not first.gain_sign:
        return None, "No direction is declared (`better`), so none is called best."
    if first.value == second.value:
        return None, f"{_name(first)} and {_name(second)} share the first place."

    statement = _first_place(first, second)
    if _intervals_overlap(first, second):
        statement += ", but their intervals overlap"
    elif not first.stands or not second.stands:
        statement += ", on preliminary values"
    return first.id, f"{statement}."


def _first_place(first: Metric, second: Metric) -> str:
    lead = _lead(first, second)
    # The rival against which the gain is largest is the worst of them, and not the best.
    if first.member and first.member.is_rival:
        best = f"The result is best against {_name(first)}"
        return f"{best}, {lead} ahead of that against {_name(second)}"
    place = "loses least" if first.is_loss else "is best"
    return f"{_name(first)} {place}, {lead} ahead of {_name(second)}"


def _name(member: Metric) -> str:
    assert member.member is not None
    return f"`{member.member.label or member.member.match}`"


def _lead(first: Metric, second: Metric) -> str:
    """Say the gap between two members as a factor where there is one, else as a difference."""
    assert first.value is not None
    assert second.value is not None
    if first.compare is Comparison.RATIO:
        ahead, behind = gain_factor(first, first.value), gain_factor(second, second.value)
        if ahead and behind:
            return times(ahead / behind)

    low, high = sorted((first.value, second.value))
    if first.unit == "ratio":
        return amount((high - low) * 100, "points")
    if first.compare or low <= 0:
        return amount(high - low, first.unit)
    return times(high / low)


def _intervals_overlap(first: Metric, second: Metric) -> bool:
    if not first.interval or not second.interval:
        return False
    return first.interval.low <= second.interval.high and second.interval.low <= first.interval.high
