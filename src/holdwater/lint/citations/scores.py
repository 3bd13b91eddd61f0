"""Refuses `an error rate of 88%` where the metric is an accuracy."""

import re
from collections.abc import Iterable
from functools import lru_cache

from holdwater.language.statements import Frame, Role
from holdwater.lint.citations.identity import Identity
from holdwater.lint.citations.name_words import parts_of
from holdwater.lint.citations.verdicts import Objection

_SPELLINGS = {
    # The longer names come first, since they hold shorter ones.
    "mAP": r"(mean )?average precision|map|ap",
    "character error rate": r"character error( rate)?|cer",
    "word error rate": r"word error( rate)?|wer",
    "error rate": r"(error|failure) rates?|error$|wrong$|incorrectly$|^fails",
    "accuracy": r"accuracy|accurate|acc",
    "pass rate": r"pass(ing)? rate",
    "exact match": r"exact match",
    "precision": r"precision",
    "recall": r"recall",
    "F1": r"f 1|f score|f measure",
    "AUC": r"auc|auroc",
    "nDCG": r"n ?dcg",
    "MRR": r"mrr|reciprocal rank",
    "IoU": r"m? ?io ?u",
    "branch coverage": r"branch coverage",
    "line coverage": r"(line|statement) coverage",
    "coverage": r"coverage",
    "perplexity": r"perplexity|ppl",
    "BLEU": r"bleu",
    "ROUGE": r"rouge",
    "chrF": r"chr ?f",
    "uptime": r"uptime",
    "hit rate": r"hit (rate|ratio)",
    "miss rate": r"miss (rate|ratio)",
    "false positive rate": r"false positives?( rate)?|fpr",
    "false negative rate": r"false negatives?( rate)?|fnr",
}
"""Scores of which none can stand for another, as `parts_of` spells them."""

_TOP_N = re.compile(r"top[-_]?\d")
_ERROR_RATES = ("error rate", "word error rate", "character error rate")
_BROADER = {
    "error rate": (*_ERROR_RATES, "false positive rate", "false negative rate"),
    "accuracy": ("pass rate",),
    "coverage": ("branch coverage", "line coverage"),
}
"""A name that also covers these narrower ones."""
_BESIDE_ACCURACY = (*_ERROR_RATES, "precision", "recall", "F1")


def check_score(identity: Identity, frame: Frame) -> Objection | None:
    if identity.metric.unit not in ("ratio", ""):
        return None
    names = (*identity.names, identity.described)
    own = _scores_in(
        [*identity.spellings, *(spelling for name in names for spelling in name.spellings)]
    )
    if not own and any(map(_TOP_N.fullmatch, identity.spellings)):
        own = ["accuracy"]
    if not own:
        return None
    slots = [slot for slot in frame.slots if slot.role not in (Role.ABOVE, Role.AGAINST)]
    # `with mixed precision` names no score, though `at high recall` may name the metric's own.
    named = _scores_in(slot.text for slot in slots if slot.role is not Role.ON)
    said = _scores_in(slot.text for slot in slots)
    if not named or any(_is_same(one, other) for one in own for other in said):
        return None
    # Accuracy is also the everyday word for any score but those that are reported beside it.
    if named == ["accuracy"] and own[0] not in _BESIDE_ACCURACY:
        return None
    problem = f"names the {named[0]}, and `{identity.metric.id}` measures the {own[0]}"
    return Objection(problem, "reword it, or cite another metric")


def _scores_in(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(score for text in texts for score in _scores_in_text(text)))


@lru_cache(maxsize=1024)
def _scores_in_text(text: str) -> tuple[str, ...]:
    scores = []
    rest = " ".join(parts_of(text.replace("mAP", "map")))
    for score, spelling in _SPELLINGS.items():
        # Compiling every pattern would slow the hook, and none can match without its words.
        if not any(word in rest for word in re.findall("[a-z]+", spelling)):
            continue
        # Take each name out, so that `word error rate` is not also an `error rate`.
        rest, count = re.subn(rf"\b(?:{spelling})\b", "-", rest)
        if count:
            scores.append(score)
    return tuple(scores)


def _is_same(one: str, other: str) -> bool:
    return one == other or one in _BROADER.get(other, ()) or other in _BROADER.get(one, ())
