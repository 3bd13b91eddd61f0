"""Block rules for what popular dialects add: admonitions, tabs, footnotes and `:::` containers."""

import re

from holdwater.markup.markdown.block_rules import read_paragraph
from holdwater.markup.markdown.parser_state import ParserState
from holdwater.markup.nodes import TITLE_LEVEL, NodeKind, comment_node

# `!!! note "Title"`, `??? tip` or `=== "Tab"`.
_NOTE = re.compile(
    r"""(?:(?:!!!|\?\?\?\+?)[ \t]*+(?=[\w"])[\w \t-]*+|===[+!]{0,2}[ \t]++(?="))"""
    r"""(?:"(?P<title>.*)"[ \t]*$)?"""
)
_FOOTNOTE = re.compile(r"\[\^[^\s\]]{1,99}\]:[ \t]*|:[ \t]++(?=\S)")
# `::: tip Title` or `/// note | Title`.
_CONTAINER = re.compile(
    r"(?::::++|///++(?=[ \t]*+[\w-]*+[ \t]*+(?:\||$)))[ \t]*+(?:\{[^}]*\}|[a-z][\w.-]*+)?"
    r"[ \t|\[]*+(?P<title>.*?)\]?$"
)
_MYST_COMMENT = re.compile(r"%(?P<body>(?:[ \t].*|holdwater:.*)?)$")
_MARKDOWN_INSIDE = re.compile(
    r"""<(?:div|section|article|aside|details|figure|blockquote)\s[^<>]{0,400}?(?<=\s)"""
    r"""markdown(?:=["']?(?:1|block|span)["']?)?(?:\s[^<>]{0,400}+)?>[ \t]*+$"""
)


def read_note(state: ParserState, line: int, stop: int, only_look: bool) -> bool:
    """An admonition or a tab of MkDocs, whose indented content is prose."""
    note = state.match(_NOTE, line)
    if not note or only_look:
        return note is not None
    state.open(NodeKind.GROUP, note.start())
    if note["title"]:
        state.add_leaf(NodeKind.HEADING, [note.span("title")], TITLE_LEVEL)
    else:
        state.add_leaf(NodeKind.PARAGRAPH, [(note.start() + len("!!! "), state.span(line)[1])])
    _read_indented(state, line + 1, stop, state.sCount[line] + 4)
    state.close()
    return True


def read_footnote(state: ParserState, line: int, stop: int, only_look: bool) -> bool:
    """A footnote, or the `: ` under a term of a definition list. Both go on where indented."""
    label = state.match(_FOOTNOTE, line)
    if not label or only_look:
        return label is not None
    state.open(NodeKind.GROUP, label.start())
    # While the paragraph is read, the label counts as indent.
    state.tShift[line] += len(label[0])
    read_paragraph(state, line, stop, False)
    state.tShift[line] -= len(label[0])
    _read_indented(state, state.line, stop, state.blkIndent + 4)
    state.close()
    return True


def _read_indented(state: ParserState, line: int, stop: int, indent: int) -> None:
    outer_indent = state.blkIndent
    state.blkIndent = indent
    state.line = line
    state.md.block.tokenize(state, line, stop)
    state.blkIndent = outer_indent
    state.line = min(state.line, stop)


def read_container(state: ParserState, line: int, stop: int, only_look: bool) -> bool:
    """A `:::` line, which opens or closes a note and may give it a title."""
    marker = state.match(_CONTAINER, line)
    if not marker or only_look:
        return marker is not None
    state.add_leaf(NodeKind.PARAGRAPH, [marker.span("title")])
    _go_on_under(state, line, stop)
    return True


def read_myst_comment(state: ParserState, line: int, _stop: int, _only_look: bool) -> bool:
    """A line such as `% a comment`. Inside a paragraph, it may be the end of a wrapped `40 %`."""
    comment = state.match(_MYST_COMMENT, line)
    if not comment:
        return False
    state.tree.add(comment_node(comment["body"], *comment.span()))
    state.line = line + 1
    return True


def read_opening_tag(state: ParserState, line: int, stop: int, _only_look: bool) -> bool:
    """After `<div markdown>`, MkDocs and Jekyll read Markdown with no blank line between."""
    if not state.match(_MARKDOWN_INSIDE, line) or state.is_code_block(line):
        return False
    state.add_html([state.span(line)])
    _go_on_under(state, line, stop)
    return True


def _go_on_under(state: ParserState, marker: int, stop: int) -> None:
    """Where the marker means nothing, as on GitHub, an indented line under it is no code."""
    state.line = marker + 1
    if state.line < stop and not state.isEmpty(state.line) and state.is_code_block(state.line):
        read_paragraph(state, state.line, stop, False)
