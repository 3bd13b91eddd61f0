"""markdown-it, set up with our block rules."""

import sys
from collections.abc import Callable
from functools import cache
from typing import Any

from markdown_it import MarkdownIt

from holdwater.markup.markdown import block_rules, notes
from holdwater.markup.markdown.structure import Structure

Rule = Callable[[Structure, int, int, bool], bool]

_INTERRUPTS: Any = {"alt": ["paragraph", "blockquote"]}
_INTERRUPTS_ALL: Any = {"alt": ["paragraph", "blockquote", "list"]}


@cache
def parser(*dialect: Rule) -> MarkdownIt:
    """Return a parser, where a dialect's rules take the place of indented code and HTML."""
    # `Structure` refuses deep nesting. The parser's own limit would drop the text in silence.
    made = MarkdownIt("commonmark", {"maxNesting": sys.maxsize})
    ruler: Any = made.block.ruler
    ruler.disable(["lheading", *(("code", "html_block") if dialect else ())])
    ruler.before("table", "begin", block_rules.begin_block)
    ruler.before("html_block", "opening_tag", notes.read_opening_tag)
    ruler.at("blockquote", block_rules.read_quotation, _INTERRUPTS_ALL)
    ruler.at("hr", block_rules.read_break, _INTERRUPTS_ALL)
    ruler.at("reference", block_rules.read_definition)
    ruler.at("paragraph", block_rules.read_paragraph)
    # `rules` counts on the table's rule coming last.
    for rule in (
        notes.read_note,
        notes.read_footnote,
        notes.read_container,
        *dialect,
        block_rules.read_table,
    ):
        ruler.before("paragraph", rule.__name__, rule, _INTERRUPTS)
    return made
