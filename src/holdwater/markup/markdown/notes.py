"""Block rules for what popular dialects add: admonitions, tabs, footnotes and `:::` containers."""

import re

from holdwater.markup.markdown.block_rules import read_paragraph
from holdwater.markup.markdown.structure import Structure
from holdwater.markup.nodes import TITLE_LEVEL, NodeKind

_NOTE = re.compile(
    r"""(?:(?:!!!|\?\?\?\+?)[ \t]*+(?=[\w"])[\w \t-]*+|===[+!]{0,2}[ \t]++(?="))"""
    r"""(?:"(?P<title>.*)"[ \t]*$)?"""
)
_FOOTNOTE = re.compile(r"\[\^[^\s\]]{1,99}\]:[ \t]*|:[ \t]++(?=\S)")
_CONTAINER = re.compile(
    r"(?::::++|///++(?=[ \t]*+[\w-]*+[ \t]*+(?:\||$)))[ \t]*+(?:\{[^}]*\}|[a-z][\w.-]*+)?"
    r"[ \t|\[]*+(?P<title>.*?)\]?$"
)
_MARKDOWN_INSIDE = re.compile(
    r"""<(?:div|section|article|aside|details|figure|blockquote)\s[^<>]{0,400}?(?<=\s)"""
    r"""markdown(?:=["']?(?:1|block|span)["']?)?(?:\s[^<>]{0,400}+)?>[ \t]*+$"""
)


def read_note(state: Structure, line: int, stop: int, only_look: bool) -> bool:
    """An admonition or a tab of MkDocs, whose indented content is prose."""
    note = state.match(_NOTE, line)
    if note and not only_look:
        state.open(NodeKind.GROUP, note.start())
        if note["title"]:
            state.tree.add(state.leaf(NodeKind.HEADING, [note.span("title")], TITLE_LEVEL))
        else:
            state.tree.add(
                state.leaf(NodeKind.PARAGRAPH, [(note.start() + 4, state.span(line)[1])])
            )
        _read_indented(state, line + 1, stop, state.sCount[line] + 4)
    return bool(note)


def read_footnote(state: Structure, line: int, stop: int, only_look: bool) -> bool:
    """A footnote, or the `: ` under a term of a definition list. Both go on where indented."""
    label = state.match(_FOOTNOTE, line)
    if label and not only_look:
        state.open(NodeKind.GROUP, label.start())
        state.tShift[line] += len(label[0])
        read_paragraph(state, line, stop, False)
        state.tShift[line] -= len(label[0])
        _read_indented(state, state.line, stop, state.blkIndent + 4)
    return bool(label)


def _read_indented(state: Structure, line: int, stop: int, indent: int) -> None:
    outer, state.blkIndent, state.line = state.blkIndent, indent, line
    state.md.block.tokenize(state, line, stop)
    state.blkIndent, state.line = outer, min(state.line, stop)
    state.close()


def read_container(state: Structure, line: int, stop: int, only_look: bool) -> bool:
    """A `:::` line, which opens or closes a note and may give it a title."""
    marker = state.match(_CONTAINER, line)
    if marker and not only_look:
        state.tree.add(state.leaf(NodeKind.PARAGRAPH, [marker.span("title")]))
        _go_on_under(state, line, stop)
    return bool(marker)


def read_opening_tag(state: Structure, line: int, stop: int, _: bool) -> bool:
    """After `<div markdown>`, MkDocs and Jekyll read Markdown with no blank line between."""
    found = state.match(_MARKDOWN_INSIDE, line) and not state.is_code_block(line)
    if found:
        state.add_html([state.span(line)])
        _go_on_under(state, line, stop)
    return bool(found)


def _go_on_under(state: Structure, marker: int, stop: int) -> None:
    """Where the marker means nothing, as on GitHub, an indented line under it is no code."""
    state.line = marker + 1
    if state.line < stop and not state.isEmpty(state.line) and state.is_code_block(state.line):
        read_paragraph(state, state.line, stop, False)
