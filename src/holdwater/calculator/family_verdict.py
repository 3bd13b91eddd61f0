"""The sentences of a verdict that speak of a whole family."""

from collections.abc import Sequence

from holdwater.calculator.ranking import ranked
from holdwater.model.formatting import in_one_unit, short_headline
from holdwater.model.metrics import Metric
from holdwater.model.printable import counted, listed

_MOST_LOSSES_NAMED = 10
_MOST_OTHERS_NAMED = 3


def family_sentences(name: str, members: Sequence[Metric]) -> list[str]:
    """Account for every member, with the losses first.

    For example: `speedup` has 3 members. Worse in 2: `speedup.c` (5x slower), `speedup.b`
    (3x slower). Better in 1: `speedup.a` (2x faster).
    """
    members = ranked(in_one_unit(members))
    measured = [member for member in members if member.value is not None]
    size = f"`{name}` has {counted(len(members), 'member')}"
    if measured and measured[0].compare:
        sentences = [f"{size}.", *_comparisons(measured)]
    elif len(measured) > _MOST_OTHERS_NAMED:
        sentences = [f"{size}, from {_with_value(measured[0])} to {_with_value(measured[-1])}."]
    else:
        sentences = [f"{size}: {', '.join(_with_value(member) for member in measured)}."]

    preliminary = [f"`{member.id}`" for member in measured if not member.stands]
    if 0 < len(preliminary) < len(measured):
        sentences.append(f"Preliminary: {listed(preliminary)}.")
    if unmeasured := [f"`{member.id}`" for member in members if member.value is None]:
        sentences.append(f"Not measured: {listed(unmeasured)}.")
    return sentences


def _comparisons(measured: Sequence[Metric]) -> list[str]:
    losses, unclear, gains, undirected = [], [], [], []
    for member in measured:
        if member.is_loss:
            losses.append(member)
        elif member.is_unclear or not member.value:
            unclear.append(member)
        elif member.gain_sign:
            gains.append(member)
        else:
            undirected.append(member)

    sentences = []
    for label, found, most in (
        ("Worse", losses[::-1], _MOST_LOSSES_NAMED),
        ("No clear change", unclear, _MOST_OTHERS_NAMED),
        ("Better", gains, _MOST_OTHERS_NAMED),
        ("Changed", undirected, _MOST_OTHERS_NAMED),
    ):
        if found:
            names = listed([_with_value(member) for member in found], most)
            sentences.append(f"{label} in {len(found)}: {names}.")
    return sentences


def _with_value(member: Metric) -> str:
    value = short_headline(member)
    if member.statistic not in (None, "median"):
        value += f", {member.statistic}"
    return f"`{member.id}` ({value})"
