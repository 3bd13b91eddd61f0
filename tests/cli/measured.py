"""A repository with a benchmark, an exact suite and a README that cites both."""

import json

from tests.recording.suites import in_process
from tests.support import around

METHODOLOGY = """
version: 1
suites:
  - id: speed
    kind: benchmark
    freshness_inputs: [src/times.json]
    format: json
    command: {command}
    {speed}
  - {{id: size, kind: exact, freshness_inputs: [src/size], format: json, command: cat src/size}}
metrics:
  - {{id: speedup, suite: speed, control: /old, treatment: /new, unit: ms}}
  - {{id: latency, suite: speed, series: /new, unit: ms}}
  - {{id: decode, suite: speed, series: /codecs/*, unit: MB/s}}
  - {{id: bytes, suite: size, series: '', unit: B}}
"""
README = """
It is [3x](EVIDENCE.md#speedup) faster.

It takes [10 ms](EVIDENCE.md#latency).

Its size is [118 bytes](EVIDENCE.md#bytes).
"""


class Measured:
    def __init__(self, repo, capfd):
        self.repo = repo
        self._capfd = capfd

    def set_up(
        self, readme=README, *, speed="", more="", spread=0.01, command="cat src/times.json"
    ):
        """Record and commit everything, and go on in a branch."""
        self.repo.write(
            "evidence/methodology.yaml", METHODOLOGY.format(speed=speed, command=command) + more
        )
        self.repo.write("README.md", readme)
        self.times(spread=spread)
        self.repo.write("src/size", "118")
        assert self.run("record").code == 0
        self.run("report")
        self.repo.commit()
        self.repo.git("checkout", "-qb", "topic")
        return self

    def times(self, new=10, old=30, spread=0.01, codecs=(("lz4", 400), ("zstd", 200))):
        result = {"old": around(old, spread=spread), "new": around(new, spread=spread)}
        result["codecs"] = {name: around(speed, spread=spread) for name, speed in codecs}
        self.repo.write("src/times.json", json.dumps(result))

    def run(self, *args):
        ran = in_process(self.repo, self._capfd, *args)
        assert ran.code != 3, ran.err
        return ran

    def json(self, *args):
        ran = self.run(*args, "--format", "json")
        answer = json.loads(ran.out)
        assert ran.code == (0 if answer.get("ok", True) else 1)
        return answer


def verdicts(answer):
    return {change["metric"]: change["verdict"] for change in answer["changes"]}
