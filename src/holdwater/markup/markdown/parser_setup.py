"""markdown-it, set up with our block rules."""

import sys
from collections.abc import Callable
from functools import cache
from typing import Any

from markdown_it import MarkdownIt

from holdwater.markup.markdown import block_rules, dialect_rules
from holdwater.markup.markdown.parser_state import ParserState

Rule = Callable[[ParserState, int, int, bool], bool]

# The blocks that a rule may end without a blank line.
_INTERRUPTS_TEXT: Any = {"alt": ["paragraph", "blockquote"]}
_INTERRUPTS_ALL: Any = {"alt": ["paragraph", "blockquote", "list"]}


@cache
def parser(*mdx_rules: Rule) -> MarkdownIt:
    """Return a parser. MDX's rules, if given, take the place of indented code and HTML."""
    # `ParserState` refuses deep nesting. The parser's own limit would drop the text in silence.
    markdown_it = MarkdownIt("commonmark", {"maxNesting": sys.maxsize})
    ruler: Any = markdown_it.block.ruler
    # `read_paragraph` reads underlined headings too.
    ruler.disable("lheading")
    if mdx_rules:
        ruler.disable(["code", "html_block"])
    ruler.before("table", "begin", block_rules.begin_block)
    ruler.before("html_block", "opening_tag", dialect_rules.read_opening_tag)
    ruler.before("html_block", "myst_comment", dialect_rules.read_myst_comment)
    ruler.at("blockquote", block_rules.read_quotation, _INTERRUPTS_ALL)
    ruler.at("hr", block_rules.read_break, _INTERRUPTS_ALL)
    ruler.at("reference", block_rules.read_definition)
    ruler.at("paragraph", block_rules.read_paragraph)
    added_rules = (
        dialect_rules.read_note,
        dialect_rules.read_footnote,
        dialect_rules.read_container,
        *mdx_rules,
        block_rules.read_table,
    )
    for rule in added_rules:
        ruler.before("paragraph", rule.__name__, rule, _INTERRUPTS_TEXT)
    return markdown_it
