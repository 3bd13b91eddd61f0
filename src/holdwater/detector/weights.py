"""How cues are added up, and the cues that a sentence and a table's cell have in common."""

from collections.abc import Iterable

from holdwater.language.labels import NO_RESULT, Context
from holdwater.language.mentions import Mention
from holdwater.language.sentences import Sentence, roles_of
from holdwater.language.statements import Form
from holdwater.language.tags import Tag

THRESHOLD = 4.0

Cue = tuple[str, float, object]
"""Its name, its weight, and whether it holds."""


def verdict(cues: Iterable[Cue]) -> tuple[str, ...]:
    """Return the cues that hold, if together they make a claim."""
    held = [(name, weight) for name, weight, holds in cues if holds and weight]
    if sum(weight for _, weight in held) < THRESHOLD:
        return ()
    return tuple(f"{name} {weight:+g}" for name, weight in held)


def first(*cues: Cue) -> Cue:
    """Of cues that are degrees of one thing, only the first that holds counts."""
    for cue in cues:
        if cue[2]:
            return cue
    return cues[0]


def of_kind(mention: Mention, sentence: Sentence) -> list[Cue]:
    number, suffix = sentence.words[mention.stop - 2], sentence.words[mention.stop - 1]
    is_scale = mention.unit_word.scale and number.end == suffix.start
    is_billions = is_scale and (0 < mention.value < 80 or mention.value % 1)
    is_small = mention.is_in("B") and mention.unit and mention.unit.factor in (1000, 1024)
    return [
        _prior(mention),
        ("billions, not bytes", -6, is_billions),
        ("part of a kilobyte", 1, is_small and mention.value % 1),
        ("not round", 1, mention.is_in("s") and _is_odd(mention.value)),
    ]


def _is_odd(value: float) -> bool:
    """Nobody chooses 38 or 69, though they are too short to look precise."""
    return 12 < value < 100 and value.is_integer() and bool(value % 5 and value % 4 and value != 14)


def _prior(mention: Mention) -> Cue:
    """How often a quantity of this kind is a result, whatever stands around it."""
    factor = mention.unit.factor if mention.unit else 1.0
    is_rate, is_time = mention.is_rate, mention.is_in("s")
    return first(
        ("multiplier", 2.5, mention.form is Form.MULTIPLIER and mention.is_sign),
        ("percentage", 1.5, mention.form in (Form.PERCENT, Form.POINTS)),
        ("slow rate", 1, is_rate and mention.unit_word.unit in ("min", "h", "d")),
        ("rate", 4, is_rate),
        ("short time", 2.5, mention.is_brief),
        ("days", -2.5, is_time and factor > 3600),
        ("hours", -1, is_time and factor >= 3600),
        ("time", 1, is_time),
        ("tokens", 2, mention.is_in("tokens")),
        ("money", 0, mention.is_money),
        ("size", 1, mention.is_in("B")),
        ("amount", 0.5, mention.form is Form.AMOUNT),
    )


def of_context(context: Context, weight: float) -> list[Cue]:
    """`weight` is what a heading of results is worth."""
    heading, outer, lead_in, is_task, is_header = context
    of_settings = heading.roles & NO_RESULT
    return [
        ("checklist", -4, is_task),
        ("in a header", -2, is_header),
        first(
            ("heading of targets", -2, Tag.TARGET in roles_of(heading.entries[-1:])),
            ("mixed heading", 0, of_settings and heading.speaks_of_results),
            ("heading of settings", -1.5, of_settings),
            ("heading of results", weight, heading.speaks_of_results),
            ("introduced as results", weight, lead_in.speaks_of_results),
            ("section of results", 0.5, outer.roles & {Tag.MEASURED, Tag.MERIT}),
        ),
        (
            "section of targets",
            -1.5,
            Tag.TARGET in outer.roles and Tag.TARGET not in heading.roles,
        ),
        ("introduced as targets", -2, Tag.TARGET in roles_of(lead_in.entries[-6:])),
        ("introduced as conditions", -3, Tag.CONDITION in roles_of(lead_in.entries[-2:])),
        ("a survey", -4, Tag.SURVEY in heading.roles or Tag.SURVEY in lead_in.roles),
    ]
