"""A program written against 0.1.0 keeps working. test_stored_files.py runs the JSON commands."""

import pytest

import holdwater
from tests.compatibility import interface
from tests.compatibility.comparing import losses
from tests.compatibility.release import API, python_answers, run, stored
from tests.servers.running import call_tools, over_stdio, serving

ONE_RUN = "runs --format json --suite pilot --task task1 --variant plain"
ONE_RUN_FILTER = {"suite": "pilot", "task": "task1", "variant": "plain"}


def lost_names(part, names):
    return sorted(set(stored("interface")[part]) - set(names))


def lost_values(command, answer):
    return losses(stored("answers")[command]["output"], answer)


def test_every_command_and_flag_is_still_offered(edited_repo):
    assert lost_names("flags", interface.flags(edited_repo)) == []


@pytest.mark.parametrize(
    ("command", "code", "printed"),
    [
        ("--version", 0, "holdwater "),
        ("check --verbose --format text", 1, "docs/new.md:1:9: unsupported_quantity"),
        ("check --format github", 1, "::error file=docs/new.md,line=1,col=9"),
        ("check --rev no-such-ref", 2, ""),
        ("summary --format text", 0, "decode.lz4"),
        ("explain speedup --format text", 0, "holdwater record speed"),
        ("explain no-such-metric", 2, ""),
        ("runs --format text", 0, "task1--plain--r1"),
        ("rules --format text", 0, "energy"),
    ],
)
def test_commands_that_read(edited_repo, command, code, printed):
    exit_code, output = run(edited_repo, command)
    assert exit_code == code
    assert printed in output


def test_commands_that_write(old_repo):
    for name in ("task1--plain--r1", "task1--indexed--r1"):
        (record,) = old_repo.root.glob(f"evidence/runs/pilot/*/{name}.json")
        record.unlink()

    def live_runs():
        return holdwater.runs(old_repo.root, suite="pilot").count

    assert run(old_repo, "prove pilot")[0] == 0
    assert (run(old_repo, "record pilot --dry-run")[0], live_runs()) == (0, 12)
    assert (run(old_repo, "record pilot --yes --jobs 2 --shard 1/1")[0], live_runs()) == (0, 14)
    for command in ("init", "report --format markdown", "report --format html --output site"):
        assert run(old_repo, command)[0] == 0
    assert "holdwater" in old_repo.read(".pre-commit-config.yaml")
    assert "speedup" in old_repo.read("site/index.html")


def test_python_names_and_answers(edited_repo):
    assert lost_names("python", interface.python_names(edited_repo)) == []
    for command, answer in python_answers(edited_repo.root).items():
        assert lost_values(command, answer.to_dict()) == []


def test_python_arguments(edited_repo):
    root = edited_repo.root
    for arguments in ({"tracked": True}, {"staged": True}, {"rev": "HEAD"}, {"paths": "README.md"}):
        assert holdwater.check(root, **arguments).ok
    report = holdwater.check(str(root), ["docs"], since="HEAD", stale="warn", cache=False)
    assert [finding.kind.value for finding in report.findings] == [
        "unsupported_quantity",
        "quantity_mismatch",
    ]
    assert lost_values(ONE_RUN, holdwater.runs(root, **ONE_RUN_FILTER).to_dict()) == []
    with pytest.raises(holdwater.HoldwaterError) as refusal:
        holdwater.explain(metric="no-such-metric", root=root)
    assert refusal.value.exit_code == 2


def test_http_routes(edited_repo):
    requests = {
        "summary --format json": ("", {}),
        "check --format json": ("/check", {}),
        "explain decode --format json": ("/explain", {"metric": "decode"}),
        ONE_RUN: ("/runs", ONE_RUN_FILTER),
    }
    with serving(edited_repo.root) as client:
        assert lost_names("routes", interface.routes(client)) == []
        for command, (route, query) in requests.items():
            response = client.get(API + route, params=query)
            assert (response.status_code, lost_values(command, response.json())) == (200, [])
        assert "speedup" in client.get("/").text
        assert client.get(f"{API}/explain?metric=no-such-metric").status_code == 404


def test_mcp_tools(edited_repo):
    assert lost_names("tools", interface.tools(edited_repo)) == []
    calls = {
        "check --format json --staged": ("check", {"staged": True}),
        "check --format json --since HEAD": ("check", {"since": "HEAD"}),
        "check --format json --stale error docs": ("check", {"paths": ["docs"], "stale": "error"}),
        "summary --format json": ("summary", {}),
        "explain speedup --format json": ("explain", {"metric": "speedup"}),
        ONE_RUN: ("runs", ONE_RUN_FILTER),
    }
    results = call_tools(over_stdio(edited_repo.root), *calls.values())
    for command, result in zip(calls, results, strict=True):
        assert lost_values(command, result.structured_content) == []
