"""Each word of the small classes by which a frame is judged has its effect."""

import pytest

from holdwater.lint.citations.name_words import stem
from tests.lint.bench import comparison, level
from tests.lint.citations.made_up import difference, family, of_series, table
from tests.lint.citations.test_attribution import CALL, CODEC, LEAD, named
from tests.lint.citations.test_contradictions import RIVALS, score


def answer(findings):
    if not findings:
        return "silent"
    return "warning" if all(finding.is_warning for finding in findings) else "error"


@pytest.mark.parametrize(
    "preposition", ["on", "for", "with", "in", "at", "when", "using", "across", "over"]
)
def test_an_unknown_case_is_doubted(judged, preposition):
    assert answer(judged(LEAD, f"{preposition} sparc, plum is [4x](#m) faster.")) == "warning"


@pytest.mark.parametrize("opening", ["Without", "When you disable", "From", "Before", "After"])
def test_a_siblings_name_need_not_be_whose_the_figure_is(judged, opening):
    assert answer(judged(CODEC, f"{opening} encoding, it takes [9 ms](#decode).")) == "silent"


@pytest.mark.parametrize("means", ["with", "using", "via", "when", "after", "through", "under"])
def test_a_loss_by_means_of_the_control_is_the_controls(judged, means):
    assert answer(judged(LEAD, f"It is [4x](#m) slower {means} oak_json.")) == "silent"


@pytest.mark.parametrize(
    "rivals", ["alternatives", "competitors", "competition", "rivals", "others", "rest"]
)
def test_the_best_member_does_not_speak_for_all_rivals(judged, rivals):
    assert answer(judged(RIVALS, f"plum is [9x](#m.elm) faster than the {rivals}.")) == "error"


@pytest.mark.parametrize("control", ["best", "fastest", "runner_up", "others", "rest"])
def test_a_control_may_stand_for_all_rivals(judged, control):
    metric = named("m", comparison(4), f"/{control}", "/plum")
    assert answer(judged(metric, "plum is [4x](#m) faster than any other.")) == "silent"


@pytest.mark.parametrize("word", ["slowest", "fastest", "worst", "best", "longest", "quickest"])
def test_a_median_is_no_extreme(judged, word):
    assert answer(judged(CALL, f"The {word} call took [10 ms](#m).")) == "error"


@pytest.mark.parametrize(
    "pair",
    [
        ("encode", "decode"),
        ("encrypt", "decrypt"),
        ("write", "read"),
        ("insert", "delete"),
        ("upload", "download"),
        ("train", "inference"),
        ("train", "predict"),
        ("cold", "warm"),
    ],
)
def test_the_opposite_task_is_refused(judged, pair):
    for ours, theirs in (pair, pair[::-1]):
        metric = named("m", level(2), f"/{ours}")
        assert answer(judged(metric, f"{ours}: [2 s](#m)")) == "silent"
        assert answer(judged(metric, f"{theirs}: [2 s](#m)")) == "error"


@pytest.mark.parametrize(
    ("metric_id", "name"),
    [
        ("map", "mAP"),
        ("cer", "character error rate"),
        ("wer", "word error rate"),
        ("error-rate", "error rate"),
        ("pass-rate", "pass rate"),
        ("exact-match", "exact match"),
        ("precision", "precision"),
        ("f1", "F1"),
        ("auroc", "AUC"),
        ("ndcg", "nDCG"),
        ("reciprocal-rank", "MRR"),
        ("miou", "IoU"),
        ("branch-coverage", "branch coverage"),
        ("statement-coverage", "line coverage"),
        ("coverage", "coverage"),
        ("ppl", "perplexity"),
        ("bleu", "BLEU"),
        ("rouge", "ROUGE"),
        ("chrf", "chrF"),
        ("uptime", "uptime"),
        ("hit-ratio", "hit rate"),
        ("miss-ratio", "miss rate"),
        ("fpr", "false positive rate"),
        ("fnr", "false negative rate"),
    ],
)
def test_no_score_stands_for_another(judged, metric_id, name):
    (found,) = judged(score("recall"), f"Its {name} is [88%](#recall).")
    assert found.problem.endswith(f"names the {name}, and `recall` measures the recall")
    (found,) = judged(score(metric_id), f"Its recall is [88%](#{metric_id}).")
    assert found.problem.endswith(f"names the recall, and `{metric_id}` measures the {name}")
    assert found.remedy == "reword it, or cite another metric"


@pytest.mark.parametrize(
    ("metric_id", "name"),
    [
        ("cer", "error rate"),
        ("fpr", "error rate"),
        ("fnr", "error rate"),
        ("branch-coverage", "coverage"),
        ("accuracy", "pass rate"),
        ("bleu", "accuracy"),
    ],
)
def test_a_broader_name_fits_a_score(judged, metric_id, name):
    assert answer(judged(score(metric_id), f"Its {name} is [88%](#{metric_id}).")) != "error"


@pytest.mark.parametrize("metric_id", ["wer", "precision", "recall", "f1"])
def test_accuracy_is_not_a_score_that_is_reported_beside_it(judged, metric_id):
    assert answer(judged(score(metric_id), f"Its accuracy is [88%](#{metric_id}).")) == "error"


@pytest.mark.parametrize(
    "forms",
    [
        "build builds built building builder builders",
        "write written wrote writes writings",
        "run ran running runs",
        "send sent",
        "query queries queried",
        "compress compression compressions compressor compressors compressed",
        "serialize serialisation serializations",
    ],
)
def test_the_forms_of_a_word_have_one_stem(forms):
    assert len({stem(form) for form in forms.split()}) == 1


@pytest.mark.parametrize(("cell", "expected"), [("0 s", "silent"), ("1 s", "error")])
def test_the_reference_row_of_a_difference_is_zero(judged, cell, expected):
    gaps = family(slow=of_series(difference(3), "/fast", "/slow"))
    assert answer(judged(gaps, table("tool | [Gap](#m)", f"fast | {cell}"))) == expected


def test_a_list_speaks_for_no_sibling_that_only_shares_a_word(judged):
    metrics = [
        named("m", comparison(4), "/json_read/oak", "/json_read/plum"),
        named("other", comparison(2), "/json_scan/oak", "/json_scan/plum"),
    ]
    assert answer(judged(metrics, "Opening and reading JSON are [4x](#m) faster.")) == "silent"


@pytest.mark.parametrize(("ending", "expected"), [("at max", "silent"), ("at worst", "error")])
def test_max_names_the_best_member(judged, ending, expected):
    gains = family(tiny=comparison(2), huge=comparison(12))
    assert answer(judged(gains, f"It is [12x](#m) faster {ending}.")) == expected


def test_a_count_of_an_unknown_thing_is_doubted(judged):
    count = level(42, unit="languages")
    assert answer(judged(count, "Es kennt [42](#m) Sprachen.")) == "warning"
