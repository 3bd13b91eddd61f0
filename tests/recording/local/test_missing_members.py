"""A member for which the result has no number is left out of its family, but not in silence."""

import pytest

from holdwater.model.declarations import MetricDeclaration
from holdwater.recording.formats.result_file import ResultFile
from holdwater.recording.local.missing_members import missing_members
from tests.recording.suites import declare, suite


@pytest.mark.parametrize(
    ("result_format", "result", "series", "named"),
    [
        ("json", '{"a": 1, "b": null, "version": "1.2"}', "/*", "`/b`"),
        ("json", '{"a": {"ms": 1}, "b": null, "c": {"ms": "n/a"}}', "/*/ms", "`/b`, `/c/ms`"),
        ("json", '[{"name": "a", "ms": 1}, {"name": "b", "ms": null}]', "/*/ms", "`/b/ms`"),
        ("jsonl", '{"name": "a", "ms": 1}\n{"name": "b", "ms": null}', "/*/ms", "`/b/ms`"),
        ("json", '{"a": {"ms": 1, "note": null}, "version": "1.2"}', "/*/ms", None),
        ("json", '{"old_a": null, "new_a": 1}', "/new_*", None),
    ],
)
def test_each_gap_is_named(tmp_path, result_format, result, series, named):
    (path := tmp_path / "result").write_text(result)
    family = MetricDeclaration(id="m", suite="s", series=series)
    warnings = missing_members(result_format, [ResultFile("result", path)], [family])
    assert [f"at {named}, so" in warning for warning in warnings] == ([True] if named else [])


def test_it_is_recorded_with_one_warning(repo, cli):
    total = {"id": "total", "suite": "speed", "series": "/*", "across": "sum", "unit": "B"}
    declare(repo, suite(kind="exact"), metrics=[total], result={"a": 1, "b": None, "c": 2})
    code, out, err = cli("record")
    assert (code, err.count("warning: the result has no number at `/b`, so `total`")) == (0, 1)
    assert "total: 3 B" in out
