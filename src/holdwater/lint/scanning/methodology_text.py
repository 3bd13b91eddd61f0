"""Reads what the checks need of the methodology as it is typed: its prose, lines and units."""

from collections.abc import Iterator

from holdwater.detector.scan import scan_fields
from holdwater.language.lexicon import Lexicon
from holdwater.lint.subjects import MethodologyText
from holdwater.model.report_address import ReportAddress
from holdwater.repo.yamltree import Node, parse_yaml


def parse_methodology_text(
    path: str, source: str, lexicon: Lexicon, report: ReportAddress
) -> MethodologyText:
    """Return the prose, lines and units of a methodology's text. Raises Unreadable."""
    root = parse_yaml(path, source)
    # An alias repeats a value, which is still typed only once.
    by_offset = {node.start: node for node in _prose_nodes(root)}
    fields = [by_offset[offset] for offset in sorted(by_offset)]
    claims = _values(root, "claims", id_key="claim", value_key="claim")
    units = _values(root, "metrics", id_key="id", value_key="unit")
    return MethodologyText(
        prose=scan_fields(path, source, fields, lexicon, report),
        binding_lines={claim: node.line for claim, node in claims},
        units={metric: str(node.value) for metric, node in units},
    )


def _prose_nodes(node: Node) -> Iterator[Node]:
    """Yield every `title` and `description`, at any depth."""
    if isinstance(node.value, list):
        for item in node.value:
            yield from _prose_nodes(item)
    elif isinstance(node.value, dict):
        for key, child in node.value.items():
            if key in ("title", "description") and isinstance(child.value, str):
                yield child
            yield from _prose_nodes(child)


def _values(root: Node, section: str, id_key: str, value_key: str) -> Iterator[tuple[str, Node]]:
    """Yield the id and one value of each entry of a list, such as each metric's id and unit."""
    entries = root.nearest([section]).value
    if not isinstance(entries, list):
        return
    for entry in entries:
        id_node, value_node = entry.nearest([id_key]), entry.nearest([value_key])
        if isinstance(id_node.value, str) and isinstance(value_node.value, str):
            yield id_node.value.strip(), value_node
