"""Refuses `42 themes` where the metric counts languages, and doubts `42 idiomas`."""

from holdwater.language.statements import Figure, Form
from holdwater.lint.citations.identity import Identity
from holdwater.lint.citations.name_words import is_among, stems_of
from holdwater.lint.citations.verdicts import Objection
from holdwater.lint.counted_things import is_counted_thing


def check_counted_thing(identity: Identity, figure: Figure) -> Objection | None:
    metric, noun = identity.metric, figure.plural
    if figure.quantity.form is not Form.BARE or not noun or not is_counted_thing(metric.unit):
        return None
    if any(is_among(stem, identity.stems) for stem in stems_of(noun)):
        return None
    problem = f"counts {noun}, and `{metric.id}` counts {metric.unit}"
    return Objection(problem, f'cite another metric, or add "{noun}" to its `aliases`')


def doubt_of_counted_thing(identity: Identity, figure: Figure, sentence: str) -> Objection | None:
    """Doubt any other word after the number, unless the sentence names what the metric counts."""
    metric, noun = identity.metric, figure.frame.noun
    things = _things_counted(identity, figure)
    if figure.quantity.form is not Form.BARE or not noun or not things:
        return None
    # Chinese and Japanese set no word apart, so a name is also looked for as it stands.
    names = (things.removesuffix("s"), *identity.described.spellings)
    if any(name and name.lower() in sentence.lower() for name in names):
        return None
    if any(is_among(stem, identity.stems) for stem in stems_of(f"{noun} {figure.plural}")):
        return None
    problem = f'may count "{noun}", and `{metric.id}` counts {things}'
    remedy = f'if that is the same thing, add "{noun}" to its `aliases`; or cite another metric'
    return Objection(problem, remedy, is_doubt=True)


def _things_counted(identity: Identity, figure: Figure) -> str | None:
    """Return its unit. Without one, a name such as JUnit's `tests` is set only against a plural."""
    unit = identity.metric.unit
    if is_counted_thing(unit):
        return unit
    if unit or not figure.plural:
        return None
    names = (spelling.rpartition("_")[2] for spelling in identity.spellings)
    return next(filter(is_counted_thing, names), None)
