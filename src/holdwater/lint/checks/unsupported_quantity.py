"""A measured result is typed, and nothing backs it."""

from collections.abc import Iterator, Sequence

from holdwater.evidence.methodology import load_methodology
from holdwater.language.statements import Figure, Statement
from holdwater.lint.citations.citation_checker import CitationChecker
from holdwater.lint.citations.metric_index import MetricIndex
from holdwater.lint.citations.verdicts import Verdict
from holdwater.lint.counted_things import metrics_by_noun
from holdwater.lint.identity_patterns import cited_figures, pattern_without
from holdwater.lint.scanning.copied_figures import entry_for
from holdwater.lint.subjects import (
    Context,
    Declarations,
    JudgedClaim,
    Refusal,
    Sentence,
    how_to_bind,
)
from holdwater.markup.markups import citation_syntax
from holdwater.model.findings import Diagnostic, Kind, KindPage
from holdwater.model.markup_table import is_manifest, markup_of
from holdwater.model.printable import listed

ID = Kind.UNSUPPORTED_QUANTITY

_SMALL_COUNT = 10

PAGE = KindPage(
    finds="A measured result is typed into prose, a claim or the methodology, and nothing "
    "backs it.",
    why="A reader cannot tell it from a guess, and nobody notices when it stops being true.",
    remedy="Measure it and cite the metric, or drop the number. Someone else's figure takes a "
    "suppression that names its source.",
    refused="quickgrep is 3x faster than grep.",
    accepted="quickgrep is [2.6x](EVIDENCE.md#speedup) faster than grep.",
)


def check_sentence(sentence: Sentence, context: Context) -> Iterator[Diagnostic]:
    """Refuse an uncited figure in a document, and suggest the metric that it may mean."""
    path, statement = sentence.path, sentence.statement
    figure = _first_uncited(statement)
    if figure is None:
        return
    if figure.is_pasted:
        yield _finding(path, statement, figure, _how_to_cite_output(path))._replace(is_warning=True)
        return
    if figure.counts:
        candidates = _metrics_that_count(figure, statement, context)
        if not candidates:
            return
    else:
        candidates = _candidate_metrics(figure, statement, context.metrics)

    finding = _finding(path, statement, figure, _remedy(sentence, figure, candidates, context))
    evidence = candidates[0].evidence if len(candidates) == 1 else None
    is_warning = figure.only_warns or bool(figure.counts) or is_manifest(path)
    yield finding._replace(evidence=evidence, is_sure=figure.is_sure, is_warning=is_warning)


def check_claim(judged: JudgedClaim, context: Context) -> Iterator[Diagnostic]:
    """Refuse the uncited figures of a claim that has no binding."""
    if judged.is_bound:
        return
    claim = judged.claim
    remedy = f"drop the number, or {how_to_bind(claim, context)}"
    for statement in claim.statements:
        if figure := _first_uncited(statement):
            yield _finding(claim.path, statement, figure, remedy)


def check_refusal(refusal: Refusal, context: Context) -> Iterator[Diagnostic]:
    """Refuse a figure of a bound claim that none of its metrics backs."""
    if not refusal.is_cited and not refusal.is_mismatch:
        yield refusal.diagnostic(ID)


def check_declarations(declarations: Declarations, context: Context) -> Iterator[Diagnostic]:
    """Refuse an uncited figure in a title or description of the methodology."""
    remedy = "drop the number: the report gives the measured one"
    for statement in context.methodology.prose.statements:
        if figure := _first_uncited(statement):
            yield _finding(context.project.settings.methodology, statement, figure, remedy)


def _first_uncited(statement: Statement) -> Figure | None:
    """Return the figure to report: a sure one, if there is any. A statement gets one finding."""
    uncited = [figure for figure in statement.figures if not figure.citation]
    if statement.suppressed or not uncited:
        return None
    # A count only warns, so it must not stand in for a result.
    uncited = [figure for figure in uncited if not figure.counts] or uncited
    return min(uncited, key=lambda figure: (figure.only_warns, not figure.is_sure))


def _finding(path: str, statement: Statement, figure: Figure, remedy: str) -> Diagnostic:
    return Diagnostic(
        ID,
        path,
        f'"{figure.phrase}" has no evidence',
        remedy,
        figure.quantity.location,
        quantity=figure.quantity.text,
        identity=statement.text,
        identity_pattern=pattern_without(cited_figures(statement), statement),
        cues=figure.cues,
    )


def _candidate_metrics(figure: Figure, statement: Statement, metrics: MetricIndex) -> list[Verdict]:
    """Find a metric that backs the figure as it stands, else those that other digits would fit."""
    checker = CitationChecker(metrics, statement, may_fix=False)
    verdicts = []
    for family in metrics.families:
        if metrics.members_named(family, statement.cells):
            verdicts.append(checker.check_figure(family, figure, by_row=True))
    cited_nearby = [citation.metric for citation in statement.citations]
    # With no subject to go by, any metric of the right size would seem to fit.
    for metric_id in (*cited_nearby, *metrics.ids_about(figure.meaning.subjects)):
        verdicts.append(checker.check_figure(metric_id, figure)._replace(metric=metric_id))

    # A family and its member may both come down to the same metric, which is suggested once.
    mismatches: dict[tuple[str, ...], Verdict] = {}
    for verdict in verdicts:
        if not verdict.objection:
            return [verdict]
        if verdict.objection.is_mismatch:
            mismatches.setdefault(tuple(metric.id for metric in verdict.shown), verdict)
    preferred = [verdict for verdict in mismatches.values() if verdict.metric in cited_nearby]
    return preferred or list(mismatches.values())


def _remedy(
    sentence: Sentence, figure: Figure, candidates: Sequence[Verdict], context: Context
) -> str:
    """Say how to back a figure. The `candidates` are the metrics that it may mean."""
    path = sentence.path
    if is_manifest(path):
        return _how_to_declare_copy(path, figure, candidates, context)
    if len(candidates) == 1:
        remedy = _how_to_cite(sentence, figure, candidates[0], context.links.address_from(path))
        if advice := context.links.advice_for(path):
            return f"{advice}; {remedy}"
        return remedy
    if candidates:
        names = listed([f"`{candidate.metric}`" for candidate in candidates])
        return f"cite the metric that it means ({names}) and run holdwater check --fix, or drop it"
    how = "holdwater add"
    if context.metrics.declared_ids:
        how = "holdwater summary lists the metrics"
    return f"measure it ({how}) and cite the metric, or drop the number"


def _how_to_cite(sentence: Sentence, figure: Figure, candidate: Verdict, report_url: str) -> str:
    """Return a remedy with the citation to paste, in the markup of the sentence's file."""
    path, statement = sentence.path, sentence.statement
    link = citation_syntax(path, figure.quantity.text, f"{report_url}#{candidate.metric}")
    if any(citation.metric == candidate.metric for citation in statement.citations):
        return f"the citation beside it covers no figure; put it on this one: {link}"
    if candidate.objection:
        return f"if it means `{candidate.metric}`, cite it and run holdwater check --fix: {link}"
    member = candidate.shown[0].member
    if statement.cells and member:
        return f"link the column's header to {report_url}#{member.family}, or cite it: {link}"
    return f"cite it: {link}"


def _metrics_that_count(figure: Figure, statement: Statement, context: Context) -> list[Verdict]:
    """Find a metric that backs a count as it stands, else all that count that thing."""
    checker = CitationChecker(context.metrics, statement, may_fix=False)
    number = figure.quantity.numbers[0]
    typed = number.value * number.scale
    verdicts = []
    for metric_id in metrics_by_noun(load_methodology(context.project))[figure.counts]:
        verdict = checker.check_figure(metric_id, figure)
        if not verdict.objection:
            return [verdict]
        total = max((metric.value or 0 for metric in verdict.shown), default=0)
        # `Add 2 tests` does not say how many there are.
        is_only_a_few = typed < _SMALL_COUNT and typed * _SMALL_COUNT < total
        if not is_only_a_few:
            verdicts.append(verdict)
    return verdicts


def _how_to_cite_output(path: str) -> str:
    comment = markup_of(path).block_citation.format(metric="METRIC")
    return (
        f"cite the block with {comment} on the line before it, where METRIC has a member "
        "of this line's name; or drop it"
    )


def _how_to_declare_copy(
    path: str, figure: Figure, candidates: Sequence[Verdict], context: Context
) -> str:
    """Return a remedy with the entry of `copies` to paste."""
    metric = candidates[0].metric if len(candidates) == 1 else "METRIC"
    entry = entry_for(metric, path, figure.quantity)
    if entry is None:
        return "type it in digits, so that `copies` can cite it; or drop it"
    remedy = f"add under `copies` in {context.project.settings.methodology}: {entry}"
    if not candidates:
        return f"drop the number, or measure it and {remedy}"
    return remedy
