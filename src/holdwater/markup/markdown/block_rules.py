"""Block rules in place of those of markdown-it's that lose offsets or take more than linear time.

Each takes the state, the first line, the line to stop at, and whether only to look.
"""

import re
from typing import Any

from markdown_it.rules_block import blockquote

from holdwater.markup.markdown.references import DEFINITION
from holdwater.markup.markdown.structure import Structure
from holdwater.markup.nodes import Node, NodeKind

_UNDERLINE = re.compile(r"(?:=++|-++)[ \t]*+$")
_MAY_START_BLOCK = frozenset("`~>*-+_<#0123456789[!?=:{/")
_DELIMITER_ROW = re.compile(r"(?!- )\|?(?:[ \t]*+:?-++:?[ \t]*+(?:\||$))++[ \t]*+$")
_PIPE = re.compile(r"(?<!\\)\|")
_RULE = re.compile(r"([-*_])(?:[ \t]*+\1){2,}+[ \t]*+$")
_MOST_LAZY_RUNS = 8


def begin_block(state: Structure, line: int, stop: int, _: bool) -> bool:
    state.first_line = line
    if line == state.stop_line and not state.containers and not state.tree.open:
        state.has_stopped, state.line = True, stop
        return True
    # Most blocks start with a capital, and then need not try every other rule.
    if state.first_sign(line).isupper():
        is_code = state.is_code_block(line)
        return not is_code and (
            read_table(state, line, stop, False) or read_paragraph(state, line, stop, _)
        )
    return False


def read_paragraph(state: Structure, first: int, stop: int, _: bool) -> bool:
    line, level = first + 1, 0
    while line < stop and not state.isEmpty(line):
        indent = state.sCount[line]
        if indent >= 0 and not state.is_code_block(line):
            if indent >= state.blkIndent and (underline := state.match(_UNDERLINE, line)):
                level = 1 if underline[0][0] == "=" else 2
                break
            if _interrupts(state, line, "paragraph"):
                break
        line += 1
    state.tree.add(
        state.leaf(
            NodeKind.HEADING if level else NodeKind.PARAGRAPH, state.spans(first, line), level
        )
    )
    state.line = line + bool(level)
    return True


def _interrupts(state: Structure, line: int, parent: str) -> bool:
    if state.first_sign(line) not in _MAY_START_BLOCK:
        return parent == "paragraph" and read_table(state, line, state.lineMax, True)
    outer, state.parentType = state.parentType, parent
    rules: list[Any] = state.md.block.ruler.getRules("paragraph")
    others = rules if parent == "paragraph" else rules[:-1]
    found = any(rule(state, line, state.lineMax, True) for rule in others)
    state.parentType = outer
    return found


def read_quotation(state: Structure, first: int, stop: int, only_look: bool) -> bool:
    """The parser's rule looks ahead over every line without `>`, so bound how far."""
    if not blockquote(state, first, stop, True):
        return False
    line, lazy_runs, was_lazy = first, 0, False
    while not only_look and line < stop and not state.isEmpty(line):
        is_lazy = state.first_sign(line) != ">"
        lazy_runs += was_lazy and not is_lazy
        if lazy_runs > _MOST_LAZY_RUNS:
            stop = line
        line, was_lazy = line + 1, is_lazy
    return only_look or blockquote(state, first, stop, False)


def read_break(state: Structure, line: int, _stop: int, only_look: bool) -> bool:
    # Looking at the end first spares a long line of bullets one scan for each of them.
    end = state.span(line)[1]
    found = state.source[end - 1] in "-*_ \t" and state.match(_RULE, line)
    if not found or state.is_code_block(line):
        return False
    if not only_look:
        state.line = line + 1
        state.add_code(line, state.line)
    return True


def read_table(state: Structure, first: int, stop: int, only_look: bool) -> bool:
    line = first + 1
    if line >= stop or not state.match(_DELIMITER_ROW, line) or not _goes_on(state, line):
        return False
    header = _row(state, first, NodeKind.HEADER_ROW)
    has_pipe = _PIPE.search(state.source, header.start, header.end)
    if not has_pipe or len(header.children) != len(_row(state, line, NodeKind.ROW).children):
        return False
    if not only_look:
        rows, line = [header], line + 1
        while line < stop and _goes_on(state, line) and not _interrupts(state, line, "table"):
            rows.append(_row(state, line, NodeKind.ROW))
            line += 1
        state.tree.add(Node(NodeKind.TABLE, header.start, rows[-1].end, children=rows))
        state.line = line
    return True


def _goes_on(state: Structure, line: int) -> bool:
    is_inside = state.sCount[line] >= state.blkIndent and not state.is_code_block(line)
    return is_inside and not state.isEmpty(line)


def _row(state: Structure, line: int, role: NodeKind) -> Node:
    start, end = state.span(line)
    end = start + len(state.source[start:end].rstrip())
    cells, at = [], start + state.source.startswith("|", start)
    while at < end:
        pipe = _PIPE.search(state.source, at, end)
        cell_end = pipe.start() if pipe else end
        cells.append(state.cell(at, cell_end))
        at = cell_end + 1
    return Node(role, start, end, children=cells)


def read_definition(state: Structure, line: int, stop: int, _: bool) -> bool:
    start = state.span(line)[0]
    found = DEFINITION.match(state.source, start, state.span(stop - 1)[1])
    if found:
        state.line = line + 1 + found[0].count("\n")
        state.definitions.append(start)
        state.add_code(line, state.line)
    return bool(found)
