"""`claim_duplicate`, `claim_unbound`, and bindings whose claim is missing."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from holdwater.lint.checks.citations import shortened
from holdwater.lint.checks.quantities import first_uncited, unsupported
from holdwater.lint.claims_file import Claim
from holdwater.model.findings import Diagnostic, Kind, Standing
from holdwater.model.publication import Binding
from holdwater.repo.settings import Settings


def duplicates(claims: Iterable[Claim]) -> Iterator[Diagnostic]:
    firsts: dict[str, Claim] = {}
    for claim in claims:
        first = firsts.setdefault(claim.id, claim)
        if first is not claim:
            problem = f"the id `{claim.id}` also stands at {first.path}:{first.line}"
            remedy = "give each claim an id of its own"
            kind = Kind.CLAIM_DUPLICATE
            yield Diagnostic(kind, claim.path, problem, remedy, line=claim.line, identity=claim.id)


def unbound(claim: Claim, methodology: str) -> Iterator[Diagnostic]:
    bind = f"bind it under `claims` in {methodology}: {{claim: {claim.id}, metric: METRIC}}"
    for statement in (*claim.said, *claim.noted):
        if figure := first_uncited(statement):
            yield unsupported(claim.path, statement, figure, f"drop the number, or {bind}")
    meanings = [it for said in claim.said for it in said.changes]
    meanings += [figure.meaning for said in claim.said for figure in said.figures]
    if claim.status == "guaranteed" and any(meaning.is_gain for meaning in meanings):
        yield Diagnostic(
            Kind.CLAIM_UNBOUND,
            claim.path,
            f'`{claim.id}` guarantees "{shortened(claim.text)}", and is bound to no metric',
            f"set it to planned, or {bind}",
            line=claim.line,
            identity=f"{claim.id}: {claim.text}",
        )


def missing(
    bindings: Iterable[Binding], ids: Collection[str], lines: Mapping[str, int], settings: Settings
) -> Iterator[Diagnostic | Standing]:
    for binding in bindings:
        if binding.claim not in ids:
            path, line = settings.methodology, lines.get(binding.claim)
            why = f"is missing from {' and '.join(settings.claims_files)}"
            yield Standing(path, line, binding.claim, binding.metric, False, why, binding.claim)
            yield Diagnostic(
                Kind.CLAIM_UNSUPPORTED,
                path,
                f"the bound claim `{binding.claim}` {why}",
                "add the claim or correct its id, or drop the binding",
                line=line,
                metric=binding.metric,
                identity=binding.claim,
            )
