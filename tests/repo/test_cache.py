from pathlib import Path

import pytest

from holdwater.model.findings import Kind, Outcome, Skipped
from holdwater.repo.cache import Cache
from holdwater.repo.installation import installation_key
from holdwater.repo.snapshot import fingerprint


def remembered(folder, key, value):
    cache = Cache(folder)
    answer = cache.remember("shelf", key, lambda: value)
    cache.save()
    return answer


def test_a_key_gives_its_first_value_again(tmp_path):
    value = (Outcome(scanned=3), Kind.SCAN_FAILED, frozenset({1}))
    assert remembered(tmp_path, "a", value) == value
    assert remembered(tmp_path, "b", 2) == 2
    assert remembered(tmp_path, "a", "computed again") == value


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-3], lambda data: data.replace(b"first", b"wrong")],
)
def test_a_damaged_shelf_is_forgotten(tmp_path, damage):
    remembered(tmp_path, "a", "first")
    shelf = tmp_path / "shelf"
    shelf.write_bytes(damage(shelf.read_bytes()))
    assert remembered(tmp_path, "a", "second") == "second"
    assert remembered(tmp_path, "a", "third") == "second"


def test_a_cache_that_cannot_be_written_still_answers(tmp_path):
    (tmp_path / "file").write_text("no folder")
    assert remembered(tmp_path / "file", "a", 1) == 1


class Calls:
    """Unpickles as a call."""

    def __init__(self, function, *args):
        self.call = function, args

    def __reduce__(self):
        return self.call


@pytest.mark.parametrize(
    "value",
    [Path("no class of ours"), Calls(fingerprint), Calls(Kind, "no member"), Calls(Skipped)],
)
def test_an_entry_that_cannot_be_loaded_is_a_miss_and_is_replaced(tmp_path, value):
    remembered(tmp_path, "a", value)
    assert remembered(tmp_path, "a", "second") == "second"
    assert remembered(tmp_path, "a", "third") == "second"


def test_an_enum_is_found_again_where_python_pickles_it_by_name(tmp_path, monkeypatch):
    def as_in_python_3_11_2(member, protocol):
        return getattr, (type(member), member.name)

    monkeypatch.setattr(Kind, "__reduce_ex__", as_in_python_3_11_2)
    remembered(tmp_path, "a", Kind.SCAN_FAILED)
    assert remembered(tmp_path, "a", "computed again") is Kind.SCAN_FAILED


def test_another_version_of_a_library_empties_the_cache(tmp_path, monkeypatch):
    monkeypatch.setattr("holdwater.repo.cache.installation_key", installation_key.__wrapped__)
    metadata = tmp_path / "libraries/markdown_it_py-4.0.0.dist-info"
    metadata.mkdir(parents=True)
    monkeypatch.syspath_prepend(metadata.parent)
    remembered(tmp_path, "a", "first")
    assert remembered(tmp_path, "a", "second") == "first"
    metadata.rename(metadata.with_name("markdown_it_py-4.1.0.dist-info"))
    assert remembered(tmp_path, "a", "second") == "second"


def test_what_is_no_longer_used_is_dropped(tmp_path):
    for key in range(10):
        remembered(tmp_path, key, "x" * 400_000)
    assert (tmp_path / "shelf").stat().st_size < 1_500_000
