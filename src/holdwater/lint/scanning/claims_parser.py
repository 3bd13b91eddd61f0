"""Parses a claims file, and scans the text and the note of each claim."""

from collections import defaultdict

from holdwater.detector.scan import scan_fields
from holdwater.language.lexicon import Lexicon
from holdwater.language.statements import Statement
from holdwater.lint.scanning.claims_file import Claim, ScannedClaims
from holdwater.lint.scanning.claims_shape import validate_claims
from holdwater.model.report_address import ReportAddress
from holdwater.repo.yamltree import Node, parse_yaml


def parse_claims(path: str, source: str, lexicon: Lexicon, report: ReportAddress) -> ScannedClaims:
    """Return the claims of a file's text. Raises Unreadable."""
    root = parse_yaml(path, source)
    entries = validate_claims(path, source, root).claims
    nodes = [root.nearest(["claims", index]) for index in range(len(entries))]

    # Each claim has two fields in the scan: its text, and then its note.
    fields = []
    for entry, node in zip(entries, nodes, strict=True):
        fields.append(node.nearest(["claim"]))
        if entry.note:
            fields.append(node.nearest(["note"]))
        else:
            fields.append(Node(None, node.line))
    scan = scan_fields(path, source, fields, lexicon, report)
    by_field: dict[int | None, list[Statement]] = defaultdict(list)
    for statement in scan.statements:
        by_field[statement.field].append(statement)

    claims = []
    for index, (entry, node) in enumerate(zip(entries, nodes, strict=True)):
        claim = Claim(
            path=path,
            line=node.line,
            id=entry.id,
            text=" ".join(entry.claim.split()),
            status=entry.status.lower(),
            text_statements=tuple(by_field[2 * index]),
            note_statements=tuple(by_field[2 * index + 1]),
        )
        claims.append(claim)
    return ScannedClaims(tuple(claims), scan.bad_suppressions)
