"""An improvement is guaranteed or promised, and no metric is tied to it."""

from collections.abc import Iterator

from holdwater.language.statements import Meaning, Statement
from holdwater.lint.citations.citation_checker import CitationChecker
from holdwater.lint.identity_patterns import cited_figures, pattern_without
from holdwater.lint.subjects import (
    Context,
    JudgedClaim,
    Sentence,
    citations_in,
    how_to_bind,
    shortened,
)
from holdwater.model.findings import Diagnostic, Kind, KindPage

ID = Kind.CLAIM_UNBOUND

PAGE = KindPage(
    finds="A guaranteed claim, or a promise in prose, says that something measurable improves, "
    "and no metric is tied to it.",
    why="A guarantee needs a measurement that could withdraw it.",
    remedy="Bind the claim under `claims` in the methodology, or cite the metric in the "
    "sentence. Until then the claim is `planned`, and the sentence promises nothing.",
    refused="It is guaranteed to lower your bill.",
    accepted="It is [guaranteed to lower your bill](EVIDENCE.md#cost_reduction).",
)


def check_claim(judged: JudgedClaim, context: Context) -> Iterator[Diagnostic]:
    """Refuse a guaranteed claim of a gain that has no binding."""
    claim = judged.claim
    if judged.is_bound or not claim.is_guaranteed:
        return
    meanings: list[Meaning] = []
    for statement in claim.text_statements:
        meanings += statement.changes
        meanings += [figure.meaning for figure in statement.figures]
    if any(meaning.is_gain for meaning in meanings):
        yield Diagnostic(
            ID,
            claim.path,
            f'`{claim.id}` guarantees "{shortened(claim.text)}", and is bound to no metric',
            f"set it to planned, or {how_to_bind(claim, context)}",
            line=claim.line,
            identity=f"{claim.id}: {claim.text}",
        )


def check_sentence(sentence: Sentence, context: Context) -> Iterator[Diagnostic]:
    """Refuse a promise in a document, such as `always faster`, that cites no metric for it."""
    statement = sentence.statement
    if not statement.promise or statement.suppressed:
        return
    if _has_another_finding(sentence, context) or _cites_each_gain(statement, context):
        return
    yield Diagnostic(
        ID,
        sentence.path,
        f'"{shortened(statement.text)}" promises an improvement, and cites no metric for it',
        "link the promise to a metric that shows it, or soften it",
        statement.promise,
        identity=statement.text,
        identity_pattern=pattern_without(cited_figures(statement), statement),
    )


def _has_another_finding(sentence: Sentence, context: Context) -> bool:
    """Whether its citation cannot be judged, or has an error that no fix or recording removes."""
    if context.broken_declarations and citations_in(sentence.statement):
        return True
    for refusal in sentence.refusals:
        may_only_warn = refusal.objection.is_doubt or refusal.objection.only_stale
        if not may_only_warn and not refusal.is_mismatch:
            return True
    return False


def _cites_each_gain(statement: Statement, context: Context) -> bool:
    """Whether some cited metric shows each improvement. How well it stands is judged elsewhere."""
    checker = CitationChecker(context.metrics, statement)
    cited = {citation.metric for citation in citations_in(statement)}
    for change in statement.changes:
        if change.is_gain and not any(
            checker.shows_change(metric_id, change) for metric_id in cited
        ):
            return False
    return True
