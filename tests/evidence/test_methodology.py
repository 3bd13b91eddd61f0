import pytest

from holdwater.evidence.digests import digests_of, set_of
from holdwater.evidence.methodology import parse_methodology
from holdwater.model.errors import Unreadable

METHODOLOGY = """\
version: 1
suites:
  - id: speed
    kind: benchmark
    freshness_inputs: [src]
    command: ./bench {output}
    format: json
  - {id: size, kind: exact, freshness_inputs: [src], command: ./size, format: json}
  - {id: context, kind: context, freshness_inputs: [src], seeds: [samples], selected: ./shrink}
  - id: pilot
    kind: live
    freshness_inputs: [src]
    harness: claude-code
    control: plain
    treatment: tool
    repetitions: 3
    tasks: evidence/tasks
    timeout_s: 600
metrics:
  - {id: speedup, suite: speed, control: /old, treatment: /new}
variants:
  - {id: plain, role: control, title: Without, description: As it is}
  - {id: tool, role: treatment, title: With, description: Installed, setup: ./install}
publication:
  {min_valid_pairs: 30, min_categories: 4, min_pairs_per_category: 5, min_repetitions: 3,
   min_valid_pair_rate_bp: 8000, max_interval_width_bp: 2000, require_current: true}
"""
FILES = {"src/a.c": "1" * 40, "src/č.c": "2" * 40}


def edited(old, new):
    assert old in METHODOLOGY
    return parse_methodology("m.yaml", METHODOLOGY.replace(old, new, 1))


def digests(methodology):
    return {suite.id: digests_of(methodology, suite, FILES) for suite in methodology.suites}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format: json", "fromat: json", ":7: unknown key `fromat`; did you mean `format`"),
        ("version: 1", "version: 1\nsuite: []", ":2: unknown key `suite`; did you mean `suites`"),
        ("    command: ./bench {output}\n", "", ":3: the key `command` is missing"),
        ("kind: benchmark", "kind: bench", ":3: unknown kind `bench`; did you mean `benchmark`"),
        ("    kind: benchmark\n", "", ":3: an entry of `suites` has no `kind`"),
        ("[src]", "src", ":5: `freshness_inputs` must be a list"),
        ("[src]", "[]", ":5: `freshness_inputs` is empty"),
        ("id: size", "id: speed", ":8: `speed` stands twice"),
        ("id: speedup", "id: Speed Up", ":20: `id` is `Speed Up`; .* lower-case letters"),
        ("/old", "/old, statistic: avg", "`statistic` is `avg`; it should be `median`, `mean`"),
        ("/old", "/*/*", "more than one"),
        ("suite: speed", "suite: sped", ":20: `sped` is not among .* did you mean `speed`"),
        ("suite: speed", "suite: pilot", "brings its own metrics"),
        ("control: /old, ", "", "does not say what it measures"),
        ("/old", "/new", "with itself"),
        ("/old", "/old, across: mean", "needs a family"),
        ("suite: speed", "suite: size, statistic: p99", "no p99"),
        ("control: plain", "control: tool", ":14: the control `tool` has the role treatment"),
        ("harness: claude-code", "harness: command", "add `command`"),
        ("evidence/tasks", "../tasks", ":17: `../tasks` leaves the repository"),
        ("format: json", "format: json\n    output: /tmp/out", ":8: `/tmp/out` leaves"),
        (", selected: ./shrink", "", "selects nothing"),
        (", require_current: true", "", "the key `require_current` is missing"),
        ("timeout_s: 600", "timeout_s: nan", ":18: `timeout_s` is `nan`"),
        (METHODOLOGY, "", "the key `version` is missing"),
        (METHODOLOGY, "- a", "must hold keys"),
    ],
    ids=lambda value: value[:30],
)
def test_refusals_name_the_line_and_the_cause(old, new, message):
    with pytest.raises(Unreadable, match=message):
        edited(old, new)


def test_digests_never_change():
    """Users' stored evidence goes stale if any of these does."""
    found = digests(edited("", ""))
    assert {suite: set_of(each) for suite, each in found.items()} == {
        "speed": "9dcb0cc5b050",
        "size": "4922131476db",
        "context": "e74df5230920",
        "pilot": "8c3e01e40a89",
    }


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("version: 1", "# A comment.\nversion: 1\nclaims: [{claim: a, metric: speedup}]"),
        ("version: 1", "version: 1\nstatistics: {seed: 1, resamples: 10000}"),
        ("format: json", "format: 'json'\n    title: Speed\n    publication: {min_samples: 10}"),
        ("repetitions: 3", "repetitions: 4\n    max_budget_usd: 9\n    metric_prefix: first"),
        ("repetitions: 3", "repetitions: 3\n    max_budget_usd_per_session: 1"),
        ("title: With, description: Installed", "title: Other, description: Words"),
        ("timeout_s: 600", "timeout_s: 600.0"),
        ("/new}", "/new}\n  - {id: level, suite: speed, series: /new}"),
    ],
)
def test_what_keeps_the_evidence(old, new):
    assert digests(edited(old, new)) == digests(edited("", ""))


@pytest.mark.parametrize(
    ("old", "new", "suite", "digest"),
    [
        ("./bench", "./other", "speed", "inputs"),
        ("format: json", "format: json\n    build: make", "speed", "inputs"),
        ("./install", "./other", "pilot", "inputs"),
        ("format: json", "format: json\n    publication: {min_samples: 6}", "speed", "rule"),
        ("format: json", "format: json\n    version: 2", "speed", "rule"),
        ("min_valid_pairs: 30", "min_valid_pairs: 9", "pilot", "rule"),
    ],
)
def test_what_changes_one_digest_of_one_suite(old, new, suite, digest):
    before, after = digests(edited("", "")), digests(edited(old, new))
    changed = [
        (name, key)
        for name in before
        for key in ("inputs", "rule")
        if getattr(before[name], key) != getattr(after[name], key)
    ]
    assert changed == [(suite, digest)]


def test_other_statistics_change_the_rule_of_every_suite():
    before = digests(edited("", ""))
    after = digests(edited("version: 1", "version: 1\nstatistics: {seed: 2}"))
    for suite in before:
        assert after[suite].inputs == before[suite].inputs
        assert after[suite].rule != before[suite].rule
