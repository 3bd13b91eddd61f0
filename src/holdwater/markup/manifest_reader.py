"""A package's manifest, whose only prose is its description."""

from holdwater.markup.blocks import Document
from holdwater.markup.candidates import Candidates
from holdwater.markup.fields import read_values, string_text
from holdwater.markup.manifest_description import find_description


def read(source: str, candidates: Candidates) -> Document:
    """Return the description, wherever the candidates are."""
    description = find_description(source)
    if description is None:
        return Document([])
    # A `# holdwater:` comment counts on the description's lines, and on the line above them.
    line_start = source.rfind("\n", 0, description.start()) + 1
    line_above = source.rfind("\n", 0, max(line_start - 1, 0)) + 1
    line_end = source.find("\n", description.end())
    if line_end < 0:
        line_end = len(source)
    return read_values(source, [string_text(description)], (line_above, line_end))
