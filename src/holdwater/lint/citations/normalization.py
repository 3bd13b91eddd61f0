"""Two cases in which a cited figure is checked as if it had been typed in another way."""

from holdwater.language.statements import Figure, Number, Qualifier, Role
from holdwater.model.units import Unit

_INDIVISIBLE_UNITS = (Unit("B"), Unit("tokens"))
_MAX = ("max", "maximum")


def point_as_thousands(figure: Figure) -> Figure:
    """Read `4.200 Bytes` as 4200 bytes, since there is no fifth of a byte."""
    quantity = figure.quantity
    if quantity.unit not in _INDIVISIBLE_UNITS:
        return figure
    numbers = tuple(_as_thousands(number) for number in quantity.numbers)
    return figure._replace(quantity=quantity._replace(numbers=numbers))


def _as_thousands(number: Number) -> Number:
    if number.decimal_mark != "." or number.scale != 1 or not looks_like_thousands(number):
        return number
    value = round(number.value * 1000)
    return Number(value, digits=number.digits, decimal_mark=",", group_mark=".")


def looks_like_thousands(number: Number) -> bool:
    """Whether its decimal mark could be taken for a group mark: `4.200`, but not `0.200`."""
    return number.decimals == 3 and 1 <= abs(number.value) < 1000


def max_as_up_to(figure: Figure) -> Figure:
    """Read `5x max` as `up to 5x`: the largest change in a family, and not the largest sample."""
    quantity, meaning = figure.quantity, figure.meaning
    # Not `5x at max compression`, nor `at worst 5x`.
    ends = [slot for slot in figure.frame.with_role(Role.WHAT, Role.ON) if not slot.is_shared]
    if meaning.statistic != "max" or not any(slot.text.lower() in _MAX for slot in ends):
        return figure
    if quantity.qualifier is Qualifier.EXACT:
        quantity = quantity._replace(qualifier=Qualifier.UP_TO)
    return figure._replace(quantity=quantity, meaning=meaning._replace(statistic=None))
