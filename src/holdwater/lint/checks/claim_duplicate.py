"""One claim id stands twice, in one claims file or in two."""

from collections.abc import Iterator

from holdwater.lint.scanning.claims_file import Claim
from holdwater.lint.subjects import Context, Declarations
from holdwater.model.findings import Diagnostic, Kind, KindPage

ID = Kind.CLAIM_DUPLICATE

PAGE = KindPage(
    finds="One claim id stands twice.",
    why="A binding names a claim by its id, so it could vouch for the wrong one.",
    remedy="Rename one of them, or remove it.",
)


def check_declarations(declarations: Declarations, context: Context) -> Iterator[Diagnostic]:
    first_by_id: dict[str, Claim] = {}
    for claim in declarations.claims:
        first = first_by_id.setdefault(claim.id, claim)
        if first is not claim:
            yield Diagnostic(
                ID,
                claim.path,
                f"the id `{claim.id}` also stands at {first.path}:{first.line}",
                "give each claim an id of its own",
                line=claim.line,
                identity=claim.id,
            )
