"""`unsupported_quantity`: a measured result is typed, and nothing backs it."""

import posixpath
from collections.abc import Iterator

from holdwater.language.statements import Figure, Statement
from holdwater.lint.citations.judge import Judge
from holdwater.lint.citations.metric_index import MetricIndex, listed
from holdwater.lint.citations.verdicts import Verdict
from holdwater.model.findings import Diagnostic, Kind


def uncited_figures(
    path: str, statement: Statement, ledger: MetricIndex, report: str
) -> Iterator[Diagnostic]:
    if not (figure := first_uncited(statement)):
        return
    candidates, evidence = _candidates(figure, statement, ledger), None
    if len(candidates) == 1:
        remedy = _how_to_cite(path, figure, candidates[0], report, statement)
        evidence = candidates[0].evidence
    elif candidates:
        names = listed([f"`{it.metric}`" for it in candidates])
        remedy = (
            f"cite the metric that it means ({names}) and run holdwater check --fix, or drop it"
        )
    else:
        how = "holdwater summary lists the metrics" if ledger.declared else "holdwater init"
        remedy = f"measure it ({how}) and cite the metric, or drop the number"
    yield unsupported(path, statement, figure, remedy)._replace(evidence=evidence)


def first_uncited(statement: Statement) -> Figure | None:
    """A sentence or row gets one finding, however many figures it has."""
    if statement.suppressed:
        return None
    return next((figure for figure in statement.figures if not figure.citation), None)


def unsupported(path: str, statement: Statement, figure: Figure, remedy: str) -> Diagnostic:
    return Diagnostic(
        Kind.UNSUPPORTED_QUANTITY,
        path,
        f'"{figure.phrase}" has no evidence',
        remedy,
        figure.quantity.location,
        quantity=figure.quantity.text,
        identity=statement.text,
        cues=figure.cues,
    )


def _candidates(figure: Figure, statement: Statement, ledger: MetricIndex) -> list[Verdict]:
    """Find a metric that backs the figure as it stands, else those that other digits would fit."""
    judge = Judge(ledger, statement, may_fix=False)
    rows = [it for it in ledger.families if ledger.members_in_row(it, statement.cells)]
    verdicts = [judge.figure(family, figure, by_row=True) for family in rows]
    beside = [citation.metric for citation in statement.citations]
    # With no subject to go by, any metric of the right size would seem to fit.
    for metric_id in (*beside, *ledger.about(figure.meaning.subjects)):
        verdicts.append(judge.figure(metric_id, figure)._replace(metric=metric_id))
    near: dict[object, Verdict] = {}
    for verdict in verdicts:
        if not verdict.objection:
            return [verdict]
        if verdict.objection.is_mismatch:
            near.setdefault(tuple(it.id for it in verdict.shown), verdict)
    return [it for it in near.values() if it.metric in beside] or list(near.values())


def _how_to_cite(
    path: str, figure: Figure, backing: Verdict, report: str, statement: Statement
) -> str:
    from urllib.parse import quote

    from holdwater.markup.markups import citation_syntax

    relative = quote(posixpath.relpath(f"/{report}", posixpath.dirname(f"/{path}")))
    link = citation_syntax(path, figure.quantity.text, f"{relative}#{backing.metric}")
    if any(citation.metric == backing.metric for citation in statement.citations):
        return f"the citation beside it covers no figure; put it on this one: {link}"
    if backing.objection:
        return f"if it means `{backing.metric}`, cite it and run holdwater check --fix: {link}"
    member = backing.shown[0].member
    if statement.cells and member:
        return f"link the column's header to {relative}#{member.family}, or cite it: {link}"
    return f"cite it: {link}"
