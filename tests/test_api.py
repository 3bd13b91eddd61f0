"""The public functions, as a program that inspects them sees them."""

import typing

import pytest

import holdwater


@pytest.mark.parametrize(
    ("name", "arguments"), [("check", ()), ("summarize", ()), ("explain", ("a",)), ("runs", ())]
)
def test_an_answer_has_the_type_that_its_function_declares(repo, name, arguments):
    function = getattr(holdwater, name)
    answer = function(*arguments, root=repo.root)
    assert type(answer) is typing.get_type_hints(function)["return"]
