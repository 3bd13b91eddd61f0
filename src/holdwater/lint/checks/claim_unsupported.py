"""A bound claim is missing, or is a guarantee that its metrics do not back."""

from collections.abc import Iterator

from holdwater.lint.subjects import Context, Declarations, JudgedClaim, diagnostic_of_verdict
from holdwater.model.findings import Diagnostic, Kind, KindPage

ID = Kind.CLAIM_UNSUPPORTED

PAGE = KindPage(
    finds="A bound claim is missing, or it is guaranteed and its metric does not support it.",
    why="The metric must stand, be current, measure the claim's subject and point its way.",
    remedy="Record the evidence, or set the claim to `planned`.",
    refused="{id: beats-grep, claim: It is faster, status: guaranteed}  # nothing recorded",
    accepted="{id: beats-grep, claim: It is faster, status: planned}",
)


def check_claim(judged: JudgedClaim, context: Context) -> Iterator[Diagnostic]:
    if judged.failure is None:
        return
    claim = judged.claim
    finding = diagnostic_of_verdict(ID, claim.path, f"the claim `{claim.id}`", judged.failure)
    yield finding._replace(
        remedy=f"{finding.remedy}; or set the claim to planned",
        line=claim.line,
        identity=f"{claim.id}: {claim.text}",
    )


def check_declarations(declarations: Declarations, context: Context) -> Iterator[Diagnostic]:
    for binding in declarations.dangling_bindings:
        yield Diagnostic(
            ID,
            binding.path,
            f"the bound claim `{binding.text}` {binding.why}",
            "add the claim or correct its id, or drop the binding",
            line=binding.line,
            metric=binding.metric,
            identity=binding.text,
        )
