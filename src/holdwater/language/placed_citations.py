"""Parses text whose citation stands somewhere else: in the methodology, or over a code block."""

from bisect import bisect_right

from holdwater.language.block_parser import BlockParser
from holdwater.language.statements import Statement
from holdwater.markup.blocks import Block, BlockKind, Comment, Text


def statement_citing(
    metric: str, text: Text, number_end: int, parser: BlockParser
) -> Statement | None:
    """Parse a text as if `<!--metric:ID-->` followed the number that ends at a source offset.

    Return the sentence of that number, or None if it is no figure, as in `0.1.2`.
    """
    comment = Comment(bisect_right(text.ends, number_end), f"metric:{metric}")
    block = Block(BlockKind.PARAGRAPH, (text._replace(links=(), comments=(comment,)),))
    for parsed in parser.parse(block):
        if parsed.statement.figures:
            return parsed.statement
    return None
