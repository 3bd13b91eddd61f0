"""Features of the quantity itself, whatever stands around it."""

from holdwater.detector.registry import FeatureTable
from holdwater.language.quantity_context import QuantityContext
from holdwater.language.statements import Form

KIND = FeatureTable()

_HOUR = 3600

# The group `prior` says how often a quantity of each kind is a result.


@KIND.feature("multiplier", +2.5, "It is 3x faster.", group="prior")
def multiplier(quantity: QuantityContext) -> bool:
    """`3x` is seldom anything but a comparison."""
    return quantity.mention.form is Form.MULTIPLIER and quantity.mention.is_sure_ratio


@KIND.feature("percentage", +1.5, "It is 40% faster.", group="prior")
def percentage(quantity: QuantityContext) -> bool:
    """Percentages are often results, but also shares and settings."""
    return quantity.mention.form in (Form.PERCENT, Form.POINTS)


@KIND.feature("slow rate", +1, "It sends 60 requests per minute.", group="prior")
def slow_rate(quantity: QuantityContext) -> bool:
    """A rate per minute, hour or day is often a quota."""
    return quantity.mention.is_rate and quantity.mention.unit_word.unit in ("min", "h", "d")


@KIND.feature("rate", +4, "It reads 900 MB/s.", group="prior")
def rate(quantity: QuantityContext) -> bool:
    """A rate per second is nearly always measured."""
    return quantity.mention.is_rate


@KIND.feature("short time", +2.5, "It takes 12 ms.", group="prior")
def short_time(quantity: QuantityContext) -> bool:
    """A time below a second is usually measured."""
    return quantity.mention.is_subsecond


@KIND.feature("days", -2.5, "It takes 3 days.", group="prior")
def days(quantity: QuantityContext) -> bool:
    """Days measure schedules, not software."""
    unit = quantity.mention.unit
    return unit is not None and unit.base == "s" and unit.factor > _HOUR


@KIND.feature("hours", -1, "It takes 3 hours.", group="prior")
def hours(quantity: QuantityContext) -> bool:
    """Hours are more often a person's time than a program's."""
    unit = quantity.mention.unit
    return unit is not None and unit.base == "s" and unit.factor == _HOUR


@KIND.feature("time", +1, "It takes 3 seconds.", group="prior")
def seconds_or_minutes(quantity: QuantityContext) -> bool:
    """Seconds and minutes are as often timeouts as results."""
    return quantity.mention.is_in("s")


@KIND.feature("tokens", +2, "It uses 900 tokens.", group="prior")
def tokens(quantity: QuantityContext) -> bool:
    """A count of tokens is often a cost that was measured."""
    return quantity.mention.is_in("tokens")


@KIND.feature("money", 0, "It costs $20.", group="prior")
def money(quantity: QuantityContext) -> bool:
    """Money is mostly a price, so it does not get the weight of other amounts."""
    return quantity.mention.is_money


@KIND.feature("size", +1, "It is 12 MB.", group="prior")
def size(quantity: QuantityContext) -> bool:
    """Sizes are as often limits and inputs as results."""
    return quantity.mention.is_in("B")


@KIND.feature("amount", +0.5, "It draws 3 Wh.", group="prior")
def other_amount(quantity: QuantityContext) -> bool:
    """A unit that a user's pack adds says a little."""
    return quantity.mention.form is Form.AMOUNT


@KIND.feature("billions, not bytes", -6, "It is 7B.")
def billions(quantity: QuantityContext) -> bool:
    """A small number that touches its `B` counts a model's parameters."""
    mention, tokens = quantity.mention, quantity.sentence.tokens
    if not mention.unit_word.scale:
        return False
    number, suffix = tokens[mention.stop - 2], tokens[mention.stop - 1]
    return number.end == suffix.start and (0 < mention.value < 80 or mention.value % 1 != 0)


@KIND.feature("part of a kilobyte", +1, "It is 4.2 kB.")
def part_of_kilobyte(quantity: QuantityContext) -> bool:
    """Nobody sets a limit of 4.2 kB."""
    unit = quantity.mention.unit
    is_kilobytes = unit is not None and unit.base == "B" and unit.factor in (1000, 1024)
    return is_kilobytes and quantity.mention.value % 1 != 0


@KIND.feature("not round", +1, "It takes 38 s.")
def time_not_round(quantity: QuantityContext) -> bool:
    """Nobody chooses 38 s or 69 ms, though they are too short to look precise."""
    value = quantity.mention.value
    if not (quantity.mention.is_in("s") and 12 < value < 100 and value.is_integer()):
        return False
    is_fortnight = value == 14
    return value % 5 != 0 and value % 4 != 0 and not is_fortnight
