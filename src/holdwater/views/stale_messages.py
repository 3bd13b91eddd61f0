"""One message for all the findings that a stale suite causes."""

from collections.abc import Sequence

from holdwater.model.findings import Diagnostic, Kind, StaleSuite, Standing
from holdwater.model.printable import counted


def one_for_each_suite(
    findings: Sequence[Diagnostic], standings: Sequence[Standing]
) -> list[Diagnostic]:
    """Return the other findings as they are, and then a message for each stale suite."""
    others = []
    by_suite: dict[StaleSuite, list[Diagnostic]] = {}
    for finding in findings:
        if finding.is_warning or not finding.stale_suites:
            others.append(finding)
            continue
        for suite in finding.stale_suites:
            by_suite.setdefault(suite, []).append(finding)
    return others + [_message(suite, caused, standings) for suite, caused in by_suite.items()]


def _message(
    suite: StaleSuite, findings: Sequence[Diagnostic], standings: Sequence[Standing]
) -> Diagnostic:
    """Return a message that stands at the first affected line, or else at the report."""
    in_prose = [finding for finding in findings if finding.kind is not Kind.REPORT_STALE]
    paths = {finding.path for finding in in_prose}
    # Findings would count too few: a table's whole column has one.
    metrics = set(suite.metrics)
    fallen = [each for each in standings if each.path in paths and each.metric in metrics]
    figures = [each for each in fallen if each.claim is None]
    claims = {each.claim for each in fallen if each.claim is not None}

    affected = []
    if figures:
        affected.append(counted(len(figures), "figure"))
    if len(claims) == 1:
        affected.append(f"the claim `{claims.pop()}`")
    elif claims:
        affected.append(counted(len(claims), "claim"))
    if len(in_prose) < len(findings):
        affected.append("the report")
    problem = f"the suite `{suite.id}` {suite.problem}"
    if len(affected) > 1:
        problem += f"; this affects {', '.join(affected[:-1])} and {affected[-1]}"
    elif affected:
        problem += f"; this affects {affected[0]}"
    first = (in_prose or findings)[0]
    return Diagnostic(first.kind, first.path, problem, suite.remedy, line=first.start_line)
