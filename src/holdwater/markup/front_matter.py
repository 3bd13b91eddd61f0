"""The YAML or TOML at the top of a page, whose values are prose."""

import re
from collections.abc import Callable

from holdwater.markup.blocks import Document
from holdwater.markup.candidates import Candidates

# It must start with a key: a page may also start with a rule, and have another further down.
_OPENING = re.compile(
    r"(?P<fence>---|\+\+\+)[ \t]*+\n(?=(?:[ \t]*+(?:#.*+)?\n)*+[ \t]*+(?:[^\n:=]++[:=]|[\[{]))"
)
_CLOSINGS = {
    "---": re.compile(r"\n(?:---|\.\.\.)[ \t]*+(?:\n|\Z)"),
    "+++": re.compile(r"\n\+\+\+[ \t]*+(?:\n|\Z)"),
}


def with_front_matter(
    read_body: Callable[[str, int, Candidates], Document],
) -> Callable[[str, Candidates], Document]:
    """Turn a reader that starts at an offset into one for a page that may have front matter."""

    def read(source: str, candidates: Candidates) -> Document:
        opening = _OPENING.match(source)
        closing = opening and _CLOSINGS[opening["fence"]].search(source, opening.end())
        if not opening or not closing:
            return read_body(source, 0, candidates)
        body = read_body(source, closing.end(), candidates)
        if not candidates.within(0, closing.end()):
            return body
        span = opening.end(), closing.start() + 1
        # Import boundary: few pages have a candidate up there.
        from holdwater.markup.front_matter_values import read_front_matter

        head = read_front_matter(source, span, is_toml=opening["fence"] == "+++")
        blocks = [block for block in head.blocks if block.cells[0].visible]
        directives = [*head.directives, *body.directives]
        return body._replace(blocks=[*blocks, *body.blocks], directives=directives)

    return read
