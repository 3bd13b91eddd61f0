"""The public functions, as a program that inspects them sees them."""

import typing
from pathlib import Path

import pytest

import holdwater


@pytest.mark.parametrize(
    ("name", "arguments"), [("check", ()), ("summarize", ()), ("explain", ("a",)), ("runs", ())]
)
def test_an_answer_has_the_type_that_its_function_declares(repo, name, arguments):
    function = getattr(holdwater, name)
    answer = function(*arguments, root=repo.root)
    assert type(answer) is typing.get_type_hints(function)["return"]


@pytest.mark.parametrize("path", ["a.md", Path("a.md")])
def test_one_path_needs_no_list(repo, path):
    for name in ("a.md", "b.md"):
        repo.write(name, "It is 3x faster.\n")
    assert [finding.path for finding in holdwater.check(repo.root, path).findings] == ["a.md"]
