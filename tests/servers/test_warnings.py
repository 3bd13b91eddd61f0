"""Both servers give warnings, and take the arguments that decide what is one."""

import holdwater
from holdwater.servers.http import API
from holdwater.servers.mcp import build_server
from tests.servers.running import call_tools, serving

ARGUMENTS = [{}, {"strict": True}, {"block": "sure", "stale": "warn", "strict": False}]


def test_the_servers_answer_as_python_does(repo):
    repo.write("README.md", "Plain. <!-- holdwater: allow from the paper -->\n")
    expected = [holdwater.check(repo.root, **given).to_dict() for given in ARGUMENTS]
    assert [answer["ok"] for answer in expected] == [True, False, True]
    assert ["warnings" in answer for answer in expected] == [True, False, True]

    results = call_tools(build_server(repo.root), *(("check", given) for given in ARGUMENTS))
    assert [result.structured_content for result in results] == expected
    with serving(repo.root) as client:
        assert [client.get(f"{API}/check", params=given).json() for given in ARGUMENTS] == expected
        assert client.get(f"{API}/check?block=some").status_code == 422
        assert "suppresses nothing" in client.get("/").text
