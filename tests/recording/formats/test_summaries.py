"""Where a tool gives only a summary, every surface says which statistic it was."""

import json

from tests.recording.formats.reading import FIXTURES
from tests.recording.suites import declare, suite


def test_a_mean_is_called_a_mean(repo, cli):
    result = json.loads((FIXTURES / "vitest-bench/v3.2.7-outputJson.json").read_text())
    metric = {"id": "sort", "suite": "speed", "series": "native"}
    declare(repo, suite(format="vitest"), metrics=[metric], result=result)
    assert cli("record").code == 0
    cli("report")
    said = "each is the mean that the tool gave for one run"
    assert said in repo.read("EVIDENCE.md")
    assert said in cli("explain", "sort").out
    answer = json.loads(cli("explain", "sort", "--format", "json").out)
    assert answer["metric"]["arms"][0]["summary"] == "mean"


def test_the_median_of_means_backs_no_median(repo, cli):
    # Each run prints a slightly larger mean.
    counter = "n=$(cat .git/n || echo 10); echo $((n + 1)) >.git/n"
    template = {
        "files": [{"groups": [{"fullName": "f", "benchmarks": [{"name": "a", "mean": 7}]}]}]
    }
    replay = suite(format="vitest", command=f'{counter}; sed "s/7/3.00$n/" src/result.json')
    declare(repo, replay, metrics=[{"id": "m", "suite": "speed", "series": "a"}], result=template)
    repo.commit()
    for _ in range(10):
        if ": verified" in cli("record", "speed").out:
            break
    cli("report")
    for statistic, code in (("mean", 0), ("median", 1)):
        repo.write("README.md", f"The {statistic} time is [3 ms](EVIDENCE.md#m).\n")
        repo.git("add", "-A")
        checked = cli("check")
        assert checked.code == code, checked.out
    assert "`m` is a mean" in checked.out
