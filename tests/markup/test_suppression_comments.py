import pytest

from holdwater.markup.blocks import Directive
from holdwater.markup.suppression_comments import resolve

LENGTH = 99


def resolved(*comments):
    """The comments stand at 0, 10, 20 and so on, each 2 long and covering from 4 to 8 on."""
    directives = [
        Directive(10 * n, 10 * n + 2, words, (10 * n + 4, 10 * n + 8))
        for n, words in enumerate(comments)
    ]
    suppressions, invalid = resolve(reversed(directives), LENGTH)
    return [(start, end) for _, start, end in suppressions], [r.problem for r in invalid]


@pytest.mark.parametrize(
    ("comments", "spans"),
    [
        (["allow why"], [(4, 8)]),
        (["Allow: 引用"], [(4, 8)]),
        (["off why", "on"], [(2, 10)]),
        (["off why", "allow why", "on again", "off why"], [(2, 20), (14, 18), (32, LENGTH)]),
    ],
)
def test_valid_suppressions(comments, spans):
    assert resolved(*comments) == (spans, [])


@pytest.mark.parametrize(
    ("comments", "spans", "problem"),
    [
        (["allow"], [], "`holdwater: allow` gives no reason"),
        (["allow -- ..."], [], "gives no reason"),
        (["off", "on"], [], "`holdwater: off` gives no reason"),
        (["off", "off why", "on"], [(12, 20)], "gives no reason"),
        (["on"], [], "follows no `holdwater: off`"),
        (["off why", "on", "on"], [(2, 10)], "follows no"),
        (["off why", "off why", "on"], [(2, 20)], "off already"),
        (["allowed why"], [], "`holdwater: allowed` is no suppression"),
        (["allow-next-line why"], [], "is no suppression"),
        ([""], [], "`holdwater:` is no suppression"),
    ],
)
def test_one_slip_is_reported_once_and_excuses_nothing(comments, spans, problem):
    found, (refusal,) = resolved(*comments)
    assert found == spans
    assert problem in refusal
