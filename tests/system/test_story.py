"""From a first finding to a cited figure, and on to the change that withdraws it."""

import re

from tests.support import PROJECT, program

METHODOLOGY = """
    version: 1
    suites:
      - id: speed
        kind: benchmark
        freshness_inputs: [src]
        command: >-
          hyperfine -N --runs 2 --export-json {output}
          -n grep 'sleep 0.15' -n ours 'sh src/match.sh'
        format: hyperfine
        publication: {max_interval_width_bp: 100000}
    metrics:
      - {id: speedup, suite: speed, control: grep, treatment: ours}
"""


def test_the_story_with_real_hyperfine(repo):
    program("hyperfine")
    repo.write("src/match.sh", "sleep 0.02\n")
    repo.write("README.md", "quickgrep is 30x faster than grep.\n")
    repo.commit()
    assert repo.kinds() == ["unsupported_quantity"]

    assert repo.holdwater("init").returncode == 0
    repo.write("evidence/methodology.yaml", METHODOLOGY)
    assert "EVIDENCE.md#speedup" in repo.record().stdout
    repo.write("README.md", "quickgrep is [30x](EVIDENCE.md#speedup) faster than grep.\n")
    assert repo.holdwater("check", "--fix").returncode == 0
    figure = re.search(r"\[(.*)x\]", repo.read("README.md"))[1]
    assert 1 < float(figure) < 15
    repo.commit()
    assert repo.kinds("--tracked") == []

    repo.write("src/match.sh", "sleep 0.03\n")
    (finding,) = (f for f in repo.findings("--tracked") if f["path"] == "README.md")
    assert (finding["kind"], finding["line"], finding["column"]) == ("citation_unsupported", 1, 15)
    assert "src/match.sh" in finding["detail"]
    assert "holdwater record speed" in finding["detail"]


def test_the_demo_plays_to_its_end(repo):
    result = repo.run("sh", PROJECT / "examples/story/play.sh")
    assert result.returncode == 0, result.stdout + result.stderr

    finding, add, citation, harmless, regression, refresh = result.stdout.split("\n## ")[1:]
    assert "unsupported_quantity" in finding
    assert "(EVIDENCE.md#speed-vs.regex) faster" in add
    assert "EVIDENCE.md: written from the evidence" in citation
    assert "warning: citation_unsupported the suite `speed` has stale evidence" in harmless
    assert re.search(r"speed-vs.regex .*x faster .*x faster", harmless)
    assert "quantity_mismatch now flatters" in regression
    assert float(re.search(r"quickgrep is \[over (.*)x\]", refresh)[1]) < 10
