"""CLAIMS.yaml, and the bindings that tie its claims to metrics."""

import pytest

from holdwater.model.findings import Kind
from tests.lint.bench import errors, kinds, outcome

METHODOLOGY = "evidence/methodology.yaml"
UNBOUND, UNSUPPORTED = Kind.CLAIM_UNBOUND, Kind.CLAIM_UNSUPPORTED
UNCITED, MISMATCH = Kind.UNSUPPORTED_QUANTITY, Kind.QUANTITY_MISMATCH


def claim(repo, text, status="guaranteed", more="", path="CLAIMS.yaml"):
    repo.write(path, f"claims:\n  - id: c\n    claim: {text}\n    status: {status}\n{more}")


def bind(repo, *metrics):
    bindings = "".join(f"  - {{claim: c, metric: {metric}}}\n" for metric in metrics)
    repo.write(METHODOLOGY, f"{repo.read(METHODOLOGY)}claims:\n{bindings}")


def own_kinds(repo, **options):
    return [kind for kind in kinds(repo, **options) if kind is not Kind.REPORT_STALE]


@pytest.mark.parametrize(
    ("text", "status", "expected"),
    [
        ("It is faster than grep", "guaranteed", [UNBOUND]),
        ("It lowers token usage", "Guaranteed", [UNBOUND]),
        ("Context goes down", "GUARANTEED", [UNBOUND]),
        ("Sessions cost less", "guaranteed", [UNBOUND]),
        ("It improves recall", "guaranteed", [UNBOUND]),
        ("Ušetří tokeny", "guaranteed", [UNBOUND]),
        ("It is faster than grep", "advisory", []),
        ("It never deletes a file", "guaranteed", []),
        ("Every token is validated", "guaranteed", []),
        ("It saves the session to disk", "guaranteed", []),
        ("It is slower than grep", "guaranteed", []),
        ("It is 3x faster", "guaranteed", [UNBOUND, UNCITED]),
        ("It is 3x faster", "planned", [UNCITED]),
        ("It is 3x faster  # holdwater: allow from the paper", "advisory", []),
        ("It is 3x faster  # holdwater: allow from the paper", "guaranteed", [UNBOUND]),
    ],
)
def test_a_claim_with_no_binding(repo, text, status, expected):
    claim(repo, text, status)
    assert kinds(repo) == expected


@pytest.mark.parametrize(
    ("text", "status", "metrics", "expected"),
    [
        ("It is faster", "guaranteed", ["speedup"], []),
        ("It is 3x faster", "guaranteed", ["speedup, requires: verified"], []),
        ("It answers in under 20 ms", "guaranteed", ["latency"], []),
        ("It is never slower", "guaranteed", ["speedup"], []),
        ("It is 3x faster in 40% less memory", "guaranteed", ["speedup", "memory"], []),
        ("It is faster, and uses no more memory", "guaranteed", ["speedup", "memory"], []),
        ("It is 3x faster, and loses no data", "guaranteed", ["speedup"], []),
        ("It is faster", "guaranteed", ["slowdown"], [UNSUPPORTED]),
        ("It is never slower", "guaranteed", ["slowdown"], [UNSUPPORTED]),
        ("Es ist schneller", "guaranteed", ["slowdown"], [UNSUPPORTED]),
        ("It is faster", "guaranteed", ["memory"], [UNSUPPORTED]),
        ("It is faster", "guaranteed", ["latency"], [UNSUPPORTED]),
        ("It is quick", "guaranteed", ["few"], [UNSUPPORTED]),
        ("It saves tokens", "guaranteed", ["guess"], [UNSUPPORTED]),
        ("It is faster", "guaranteed", ["speedup", "slowdown"], [UNSUPPORTED]),
        ("It is faster and uses less memory", "guaranteed", ["speedup"], [UNSUPPORTED]),
        ("It is 3x faster and uses less memory", "guaranteed", ["speedup"], [UNSUPPORTED]),
        ("It is 9x faster", "guaranteed", ["speedup"], [MISMATCH]),
        ("The limit is 20 ms or less", "guaranteed", ["latency"], []),
        ("Its default buffer is 10 MB", "guaranteed", ["latency"], []),
        ("It must stay below 5 ms", "guaranteed", ["latency"], [MISMATCH]),
        ("Es ist 9x schneller", "guaranteed", ["speedup"], [MISMATCH]),
        ("Es ist 3x schneller", "guaranteed", ["speedup"], []),
        ("It is 9x faster", "advisory", ["speedup"], [MISMATCH]),
        ("It is 3x faster", "advisory", ["slowdown"], [UNCITED]),
        ("It is faster", "advisory", ["slowdown"], []),
        ("It is 9x faster", "planned", ["slowdown"], []),
        ("It is 9x faster", "rejected", ["few"], []),
    ],
)
def test_a_bound_claim(measured, text, status, metrics, expected):
    claim(measured, text, status)
    bind(measured, *metrics)
    assert own_kinds(measured) == expected


def test_a_fix_leaves_a_figure_that_may_be_a_setting(measured):
    claim(measured, "The timeout is 5 ms")
    bind(measured, "latency")
    assert kinds(measured, fix=True) == [MISMATCH]


def test_only_a_sampled_metric_can_be_verified(repo):
    repo.measure({"size": 4200}, ["id: size, series: /size, unit: B"], kind="exact")
    claim(repo, "It is under 5 kB")
    bind(repo, "size, requires: measured")
    assert not errors(repo)
    repo.write(METHODOLOGY, repo.read(METHODOLOGY).replace("measured", "verified"))
    (found,) = errors(repo)
    assert (found.kind, found.line) == (UNSUPPORTED, 2)


def test_a_change_of_code_withdraws_the_guarantee(measured):
    claim(measured, "It is 3x faster")
    bind(measured, "speedup")
    measured.write("src/code.py", "changed\n")
    (found,) = [it for it in errors(measured, "src") if it.kind is UNSUPPORTED]
    assert found.problem == "the claim `c` rests on stale evidence: src/code.py changed"
    assert found.remedy == "holdwater record speed; or set the claim to planned"
    assert not errors(measured, stale="warn")
    claim(measured, "It is 9x faster")
    assert kinds(measured, stale="warn") == [UNSUPPORTED]


@pytest.mark.parametrize(
    ("rest", "expected"),
    [("40% less memory", []), ("90% less memory", [UNCITED]), ("40% fewer tokens", [UNCITED])],
)
def test_a_stale_figure_does_not_hide_a_false_one_after_it(measured, rest, expected):
    claim(measured, f"It is 3x faster and uses {rest}", "advisory")
    bind(measured, "speedup", "memory")
    measured.write("src/code.py", "changed\n")
    assert kinds(measured, stale="warn") == expected


@pytest.mark.parametrize(
    "text",
    [
        "{}x faster",
        '"It is \\"{}x\\" faster"',
        "'It''s {}x faster'",
        ">\n      It is\n      {}x faster",
    ],
)
def test_a_fix_rewrites_the_figures_of_a_claim_and_its_note(measured, text):
    bind(measured, "speedup")
    claim(measured, text.format(3), more="    note: 67% less time\n")
    true = measured.read("CLAIMS.yaml")
    claim(measured, text.format(15), more="    note: 90% less time\n")
    assert not errors(measured, fix=True)
    assert measured.read("CLAIMS.yaml") == true


@pytest.mark.parametrize("claims", [None, "claims: []\n", "", "# none yet\nclaims:\n"])
def test_a_binding_whose_claim_is_missing(measured, claims):
    bind(measured, "speedup")
    if claims is not None:
        measured.write("CLAIMS.yaml", claims)
    assert own_kinds(measured) == [UNSUPPORTED]


def test_an_id_stands_once_in_both_files(repo):
    claim(repo, "It works")
    claim(repo, "It still works", path="docs/CLAIMS.yaml")
    (found,) = errors(repo)
    assert (found.kind, found.path) == (Kind.CLAIM_DUPLICATE, "docs/CLAIMS.yaml")
    assert "CLAIMS.yaml:2" in found.problem


def test_the_user_has_keys_and_statuses_of_their_own(measured):
    more = (
        "    owner: {name: 9x faster}\n    note:\nstatuses: [{id: Beta, means: soon}]\nversion: 2\n"
    )
    claim(measured, "It is 9x faster", "beta", more)
    bind(measured, "speedup")
    assert own_kinds(measured) == [MISMATCH]


SOURCE = "claims:\n  - id: c\n    claim: It is 3x faster\n    status: guaranteed\n"
SAVED = {
    "BOM": "\ufeff" + SOURCE,
    "CRLF": SOURCE.replace("\n", "\r\n"),
    "CR": SOURCE.replace("\n", "\r"),
    "no last line end": SOURCE.rstrip(),
    "trailing space": SOURCE.replace("\n", "  \n") + "\n\n",
    "no-break space": SOURCE.replace("3x ", "3x\u00a0").replace("teed", "teed\u00a0"),
    "document markers": f"---\n{SOURCE}...\n",
    "padded status": SOURCE.replace("guaranteed", "' Guaranteed '"),
    "numeric id": SOURCE.replace("id: c", "id: 12"),
    "JSON": '{"claims": [{"id": "c", "claim": "It is 3x faster", "status": "guaranteed"}]}',
    "merge key": "base: &b {status: guaranteed}\nclaims: [{<<: *b, id: c, claim: It is 3x faster}]",
}


@pytest.mark.parametrize("source", SAVED.values(), ids=list(SAVED))
def test_as_editors_save_it(repo, source):
    repo.write("CLAIMS.yaml", source.encode())
    assert sorted(kinds(repo)) == [UNBOUND, UNCITED]


BROKEN = {
    "a typo in the status": (SOURCE.replace("guaranteed", "garanteed"), "`guaranteed`"),
    "no status": (SOURCE.replace("status", "state"), "status"),
    "a typo in the key": (SOURCE.replace("claims:", "Claims:"), "claims"),
    "a bare list": (SOURCE.removeprefix("claims:\n"), "under `claims:`"),
    "entries that slipped out": (
        "claims:\nid: c\nclaim: It is faster\nstatus: guaranteed\n",
        "claims",
    ),
    "a key twice": (SOURCE + "    status: planned\n", "status"),
    "a second document": ("claims: []\n---\n" + SOURCE, "document"),
    "tabs": (SOURCE.replace("  ", "\t"), "tab"),
    "a colon in the text": (SOURCE.replace("It is", "Speed: it is"), "quot"),
    "a comma in braces": (
        "claims: [{id: c, claim: Small, and 3x faster, status: advisory}]",
        "quot",
    ),
    "a comma in a number": ("claims: [{id: c, status: advisory, claim: Up to 10,000}]", "`000`"),
    "a conflict": (f"<<<<<<< a\n{SOURCE}=======\n>>>>>>> b\n", "conflict"),
    "UTF-16": (SOURCE.encode("utf-16"), "UTF-16"),
}


@pytest.mark.parametrize(("source", "cause"), BROKEN.values(), ids=list(BROKEN))
def test_what_cannot_be_read_names_its_cause(repo, source, cause):
    repo.write("CLAIMS.yaml", source)
    (found,) = errors(repo)
    assert found.kind is Kind.CLAIMS_UNREADABLE
    assert cause in found.finding().detail


@pytest.mark.parametrize("path", ["CLAIMS.yml", "docs/claims.yaml"])
def test_a_near_name_does_not_switch_the_check_off(repo, path):
    repo.write(path, SOURCE)
    assert kinds(repo) == [Kind.CLAIMS_UNREADABLE]
    repo.write(".holdwater.toml", f'claims = "{path}"\n')
    assert kinds(repo) == [UNBOUND, UNCITED]


def test_a_file_that_the_setting_names_must_exist(repo):
    repo.write(".holdwater.toml", 'claims = "promises.yaml"\n')
    assert kinds(repo) == [Kind.CLAIMS_UNREADABLE]


def test_the_methodology_is_no_claims_file(measured):
    bind(measured, "speedup")
    measured.write(".holdwater.toml", f'claims = "{METHODOLOGY}"\n')
    assert own_kinds(measured) == [Kind.CLAIMS_UNREADABLE]


def test_bindings_are_counted_whatever_their_status(measured):
    claim(measured, "It is faster", "planned")
    bind(measured, "speedup", "memory")
    found = outcome(measured)
    assert (found.claims_checked, found.scanned) == (2, 1)


def test_a_figure_in_a_title_of_the_methodology_has_no_evidence(measured):
    source = measured.read(METHODOLOGY).replace("id: speedup,", "id: speedup, title: 3x faster,")
    measured.write(METHODOLOGY, source)
    (found,) = [it for it in errors(measured) if it.path == METHODOLOGY]
    assert (found.kind, found.location.source) == (UNCITED, "3x")
