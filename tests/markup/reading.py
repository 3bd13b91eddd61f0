"""Short ways to read a text and look at its blocks."""

import textwrap

from holdwater.markup.markups import read_document

ENDINGS = ("md", "mdx", "rst", "adoc", "html", "txt")
_COMMENTS = {"mdx": "{/* @ */}", "rst": ".. @", "adoc": "// @"}


def comment(ending, body):
    return _COMMENTS.get(ending, "<!-- @ -->").replace("@", body)


def clean(source):
    return textwrap.dedent(source[1:]) if source.startswith("\n") else source


def read(ending, source):
    source = clean(source)
    return read_document(f"page.{ending}", source, range(len(source)))


def read_near(ending, source, needle):
    """Read with one candidate, at the last `needle`."""
    source = clean(source)
    return read_document(f"page.{ending}", source, [source.rindex(needle)])


def line(block):
    return " | ".join(cell.visible for cell in block.cells)


def shown(ending, source):
    return [line(block) for block in read(ending, source).blocks]


def prose(ending, source):
    """Return all that is shown, with a `#` for each character of code."""
    texts = []
    for cell in cells(read(ending, source)):
        chars = list(cell.visible)
        for start, end in cell.code:
            chars[start:end] = "#" * (end - start)
        texts.append("".join(chars))
    return " / ".join(texts)


def cells(document):
    return [cell for block in document.blocks for cell in block.cells]


def links(document):
    return [
        (cell.visible[link.start : link.end], link.target)
        for cell in cells(document)
        for link in cell.links
    ]


def headed(document):
    """Return each row as its pairs of header and cell."""
    return [
        [(head.visible, cell.visible) for head, cell in zip(block.header, block.cells, strict=True)]
        for block in document.blocks
        if block.header
    ]


def position(ending, source, needle):
    """Return `line:column` for each place where `needle` is shown as prose."""
    places = []
    for cell in cells(read(ending, source)):
        at = cell.visible.find(needle)
        if at >= 0 and not any(start <= at < end for start, end in cell.code):
            before = clean(source)[: cell.starts[at]].split("\n")
            places.append(f"{len(before)}:{len(before[-1]) + 1}")
    return places


def covered(source, document):
    """Return the texts that the one directive covers."""
    (directive,) = document.directives
    assert "holdwater:" in clean(source)[directive.start : directive.end]
    start, end = directive.covers
    return [c.visible for c in cells(document) if c.visible and start <= c.starts[0] < end]
