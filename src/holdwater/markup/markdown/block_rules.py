"""Block rules in place of those of markdown-it's that lose offsets or take more than linear time.

Each takes the state, the first line, the line to stop at, and whether only to look.
It returns whether its block starts there, and unless it only looks, moves `state.line` past it.
"""

import re
from typing import Any

from markdown_it.rules_block import blockquote

from holdwater.markup.markdown.link_definitions import DEFINITION
from holdwater.markup.markdown.parser_state import ParserState
from holdwater.markup.nodes import Node, NodeKind, container

_UNDERLINE = re.compile(r"(?:=++|-++)[ \t]*+$")
_HEADING_LEVELS = {"=": 1, "-": 2}
_MAY_START_BLOCK = frozenset("`~>*-+_<#0123456789[!?=:{/")
_DELIMITER_ROW = re.compile(r"(?!- )\|?(?:[ \t]*+:?-++:?[ \t]*+(?:\||$))++[ \t]*+$")
_PIPE = re.compile(r"(?<!\\)\|")
_RULE = re.compile(r"([-*_])(?:[ \t]*+\1){2,}+[ \t]*+$")
_MOST_LAZY_RUNS = 8


def begin_block(state: ParserState, line: int, stop: int, only_look: bool) -> bool:
    """The first rule for every block. It notes the line, and ends a partial parse."""
    state.first_line = line
    if line == state.stop_line and not state.containers and not state.tree.open_elements:
        state.has_stopped = True
        state.line = stop
        return True
    # Most blocks start with a capital, and then need not try every other rule.
    if not state.first_sign(line).isupper() or state.is_code_block(line):
        return False
    return read_table(state, line, stop, False) or read_paragraph(state, line, stop, only_look)


def read_paragraph(state: ParserState, first: int, stop: int, _only_look: bool) -> bool:
    """A paragraph, or a heading where `===` or `---` stands under it."""
    line = first + 1
    while line < stop and not state.isEmpty(line):
        indent = state.sCount[line]
        # The parser gives a negative indent to a line that lazily continues a quotation.
        if indent >= 0 and not state.is_code_block(line):
            if indent >= state.blkIndent and (underline := state.match(_UNDERLINE, line)):
                level = _HEADING_LEVELS[underline[0][0]]
                state.add_leaf(NodeKind.HEADING, state.spans(first, line), level)
                state.line = line + 1
                return True
            if _interrupts(state, line, "paragraph"):
                break
        line += 1
    state.add_leaf(NodeKind.PARAGRAPH, state.spans(first, line))
    state.line = line
    return True


def _interrupts(state: ParserState, line: int, parent: str) -> bool:
    """Whether a line starts a new block, and so ends the `paragraph` or `table` above it."""
    if state.first_sign(line) not in _MAY_START_BLOCK:
        return parent == "paragraph" and read_table(state, line, state.lineMax, True)
    rules: list[Any] = state.md.block.ruler.getRules("paragraph")
    if parent == "table":
        rules = [rule for rule in rules if rule is not read_table]
    outer_parent = state.parentType
    state.parentType = parent
    found = any(rule(state, line, state.lineMax, True) for rule in rules)
    state.parentType = outer_parent
    return found


def read_quotation(state: ParserState, first: int, stop: int, only_look: bool) -> bool:
    """The parser's own rule, with a bound on how far it looks ahead over lines without `>`."""
    if not blockquote(state, first, stop, True):
        return False
    if only_look:
        return True
    # A lazy line continues a quotation without a `>` of its own.
    lazy_runs = 0
    was_lazy = False
    for line in range(first, stop):
        if state.isEmpty(line):
            break
        is_lazy = state.first_sign(line) != ">"
        if was_lazy and not is_lazy:
            lazy_runs += 1
        if lazy_runs > _MOST_LAZY_RUNS:
            return blockquote(state, first, line, False)
        was_lazy = is_lazy
    return blockquote(state, first, stop, False)


def read_break(state: ParserState, line: int, _stop: int, only_look: bool) -> bool:
    """A thematic break: `---`."""
    # Looking at the end first spares a long line of bullets one scan for each of them.
    end = state.span(line)[1]
    if state.source[end - 1] not in "-*_ \t":
        return False
    if not state.match(_RULE, line) or state.is_code_block(line):
        return False
    if not only_look:
        state.line = line + 1
        state.add_code(line, state.line)
    return True


def read_table(state: ParserState, first: int, stop: int, only_look: bool) -> bool:
    """GitHub's table: a header, a row such as `|-|-|` with as many cells, and the body."""
    second = first + 1
    if second >= stop or not state.match(_DELIMITER_ROW, second) or not _continues(state, second):
        return False
    header = _row(state, first, NodeKind.HEADER_ROW)
    if not _PIPE.search(state.source, header.start, header.end):
        return False
    if len(header.children) != len(_row(state, second, NodeKind.ROW).children):
        return False
    if only_look:
        return True
    rows = [header]
    line = second + 1
    while line < stop and _continues(state, line) and not _interrupts(state, line, "table"):
        rows.append(_row(state, line, NodeKind.ROW))
        line += 1
    state.tree.add(container(NodeKind.TABLE, rows))
    state.line = line
    return True


def _continues(state: ParserState, line: int) -> bool:
    """Whether a line has text, and the indent of the block that is being read."""
    is_inside = state.sCount[line] >= state.blkIndent and not state.is_code_block(line)
    return is_inside and not state.isEmpty(line)


def _row(state: ParserState, line: int, kind: NodeKind) -> Node:
    start, end = state.span(line)
    end = start + len(state.source[start:end].rstrip())
    at = start
    if state.source.startswith("|", start):
        at += 1
    cells = []
    while at < end:
        pipe = _PIPE.search(state.source, at, end)
        cell_end = pipe.start() if pipe else end
        cells.append(state.cell(at, cell_end))
        at = cell_end + 1
    return Node(kind, start, end, children=cells)


def read_definition(state: ParserState, line: int, stop: int, _only_look: bool) -> bool:
    """A link's definition: `[label]: https://example.com`."""
    start = state.span(line)[0]
    definition = DEFINITION.match(state.source, start, state.span(stop - 1)[1])
    if not definition:
        return False
    state.line = line + 1 + definition[0].count("\n")
    state.definitions.append(start)
    state.add_code(line, state.line)
    return True
