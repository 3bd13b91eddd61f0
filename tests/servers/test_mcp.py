import asyncio

import holdwater
from holdwater.servers.mcp import build_server
from tests.report.showcase import showcase
from tests.servers.running import call_tools


def test_the_tools_only_read_and_teach_how_to_cite(repo):
    tools = {tool.name: tool for tool in asyncio.run(build_server(repo.root).list_tools())}
    assert list(tools) == ["check", "summary", "explain", "runs", "diff"]
    for tool in tools.values():
        assert tool.annotations.read_only_hint
        assert tool.output_schema["type"] == "object"
        # Only `before` and `after` of a metric that is new or gone are ever null.
        assert str(tool.output_schema).count("'null'") == (2 if tool.name == "diff" else 0)
    assert "fix" not in tools["check"].input_schema["properties"]
    assert "(EVIDENCE.md#" in tools["check"].description
    assert "(EVIDENCE.md#" in tools["summary"].description


def test_diff_gives_what_python_does(repo):
    repo.commit()
    repo.measure({"size": 900}, ["id: size, series: /size, unit: B"], kind="exact")
    [result] = call_tools(build_server(repo.root), ("diff", {"ref": "HEAD~1"}))
    (change,) = result.structured_content["changes"]
    assert (change["before"], change["after"], change["verdict"]) == (None, 900, "new")
    assert result.structured_content == holdwater.diff("HEAD~1", repo.root).to_dict()


def test_check_takes_paths(repo):
    repo.write("README.md", "It is 3x faster.\n")
    repo.write("docs/a.md", "It is 5x faster.\n")
    [result] = call_tools(build_server(repo.root), ("check", {"paths": ["docs"]}))
    assert [finding["path"] for finding in result.structured_content["findings"]] == ["docs/a.md"]


def test_an_unknown_metric_names_the_known_ones(repo):
    [result] = call_tools(build_server(showcase(repo).root), ("explain", {"metric": "speedpu"}))
    assert result.is_error
    assert "did you mean `speedup`" in result.content[0].text


def test_bad_settings_and_no_repository_reach_the_agent(repo):
    calls = [("check", {}), ("summary", {}), ("explain", {"metric": "a"}), ("runs", {})]
    repo.write(".holdwater.toml", "exclud = []\n")
    for result in call_tools(build_server(repo.root), *calls):
        assert result.is_error
        assert "unknown setting `exclud`" in result.content[0].text
    for result in call_tools(build_server(repo.root.parent), *calls):
        assert "not in a git repository" in result.content[0].text
