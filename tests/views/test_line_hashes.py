"""The expected values are those of GitHub's own implementation, in github/codeql-action."""

import pytest

from holdwater.views.line_hashes import line_hashes


def hashes(text):
    return list(line_hashes(text.encode()).values())


def test_an_empty_file_has_one_line():
    assert line_hashes(b"") == {1: "c129715d7a2bc9a3:1"}


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_blanks_and_the_style_of_line_ends_do_not_count(line_end):
    assert hashes(" a\nb\n  \t\tc\n d".replace("\n", line_end)) == [
        "271789c17abda88f:1",
        "54703d4cd895b18:1",
        "180aee12dab6264:1",
        "a23a3dc5e078b07b:1",
    ]


def test_lines_with_the_same_hash_are_numbered():
    found = hashes("Lorem ipsum dolor sit amet.\n" * 10)
    assert found[:6] == [f"a7f2ff13bc495cf2:{number}" for number in range(1, 7)]
    assert found[6] == "a7f2ff1481e87703:1"
    assert found[10] == "c129715d7a2bc9a3:1"


def test_a_character_beyond_the_basic_plane_takes_two_places_of_the_window():
    assert hashes("😀" * 50 + "a") == hashes("😀" * 50 + "b")
    assert hashes("é" * 50 + "a") != hashes("é" * 50 + "b")


def test_a_bom_counts_and_a_bad_byte_is_the_replacement_character():
    assert hashes("\ufeffa") != hashes("a")
    assert line_hashes(b"a\xff") == line_hashes("a\ufffd".encode())
