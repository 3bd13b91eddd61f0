"""A repository with a live suite of tiny shell tasks, and an agent that is a script."""

import json
from pathlib import Path

from tests.support import Repo

SOLVE = "echo right > answer\n"
RULE = {
    "min_valid_pairs": 1,
    "min_categories": 1,
    "min_pairs_per_category": 1,
    "min_repetitions": 1,
    "min_valid_pair_rate_bp": 8000,
    "max_interval_width_bp": 2000,
    "require_current": True,
}
PATCH = "--- a/answer\n+++ b/answer\n@@ -1 +1 @@\n-wrong\n+right\n"


def reporting(tokens=100, **more):
    """Return the line of an agent that prints its usage. `tokens` may be a shell expression."""
    rest = "".join(f', \\"{key}\\": {value}' for key, value in more.items())
    return f'echo "{{\\"input_uncached\\": {tokens}, \\"output\\": 0{rest}}}"\n'


class Pilot(Repo):
    """Scripts may leave notes in `$NOTES`, which is outside the repository."""

    def __init__(self, folder):
        super().__init__(folder.resolve() / "repo")
        self.notes, self.temporary = folder.resolve() / "notes", folder.resolve() / "tmp"
        for path in (self.root, self.notes, self.temporary):
            path.mkdir()
        self.env = {"NOTES": str(self.notes), "TMPDIR": str(self.temporary)}
        self.git("init", "-q", "-b", "main")

    def task(self, name, *, sessions=1, **keys):
        folder = f"evidence/tasks/{name}"
        prompts = [f"prompt-{number + 1}.md" for number in range(sessions)]
        for prompt in prompts:
            self.write(f"{folder}/{prompt}", f"Do {prompt}\n")
        self.write(f"{folder}/fixture/answer", "wrong\n")
        self.write(f"{folder}/fixture/tests/visible.sh", "test -f answer\n")
        self.write(f"{folder}/hidden/tests/hidden.sh", 'read a < answer; [ "$a" = right ] # s3cret')
        self.write(f"{folder}/solution.patch", PATCH)
        declared = {
            "category": "bugfix",
            "fixture": "fixture",
            "prompts": prompts,
            "acceptance": "hidden",
            "reference": "solution.patch",
            "verify": 'for test in tests/*.sh; do (. "./$test") || exit 1; done',
        }
        self.write(f"{folder}/task.yaml", json.dumps(declared | keys))

    def agent(self, script):
        note = 'run="$HOLDWATER_TASK--$HOLDWATER_VARIANT--r$HOLDWATER_REPETITION"\n'
        self.write("src/agent.sh", f'{note}echo "$run" >> "$NOTES/started"\n{script}')

    def declare(self, *, setup=None, rule=None, top=None, **keys):
        suite = {
            "id": "pilot",
            "kind": "live",
            "freshness_inputs": ["src"],
            "harness": "command",
            "command": '. "$HOLDWATER_ROOT/src/agent.sh"',
            "control": "base",
            "treatment": "tool",
            "repetitions": 1,
            "tasks": "evidence/tasks",
        } | keys
        assert suite["harness"] == "command" or Path(suite["command"]).is_absolute()
        words = {"title": "An arm", "description": "As it is"}
        treatment = {"id": "tool", "role": "treatment", **words}
        methodology = {
            "version": 1,
            "statistics": {"resamples": 200},
            "suites": [suite],
            "variants": [
                {"id": "base", "role": "control", **words},
                treatment | ({"setup": setup} if setup else {}),
            ],
            "publication": RULE | (rule or {}),
        }
        self.write("evidence/methodology.yaml", json.dumps(methodology | (top or {}), indent=1))

    def paths(self):
        return sorted(self.root.glob("evidence/runs/pilot/*/*--r*.json"))

    def records(self):
        return {path.stem: json.loads(path.read_text()) for path in self.paths()}

    def failed_gates(self):
        return {
            name: {gate["id"]: gate["detail"] for gate in record["gates"] if not gate["passed"]}
            for name, record in self.records().items()
        }

    def noted(self, name="started"):
        path = self.notes / name
        return path.read_text().splitlines() if path.exists() else []
