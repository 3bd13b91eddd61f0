"""The text around a statement that cites, where a version or a row's name may stand."""

from collections.abc import Iterator, Sequence

from holdwater.markup.blocks import Block, BlockKind, collapsed

ROWS = (BlockKind.ROW, BlockKind.HEADER_ROW)


def with_tables(blocks: Sequence[Block]) -> Iterator[tuple[Block, str]]:
    """Yield each block with the text of its table, which is empty unless it is a row."""
    groups: list[list[Block]] = []
    for block in blocks:
        if block.kind in (BlockKind.ALT, BlockKind.BADGE):
            yield block, ""  # An image in a cell does not end the table.
        elif groups and _continues_table(groups[-1][-1], block):
            groups[-1].append(block)
        else:
            groups.append([block])
    for group in groups:
        table = "\n".join(_row_text(block) for block in group if block.kind in ROWS)
        for block in group:
            yield block, table


def surroundings_of(block: Block) -> str:
    """Return a block's text with its header, caption and headings, a line for each."""
    texts = [text.visible for text in (*block.cells, *block.header)]
    return "\n".join([*texts, block.lead_in, *block.headings])


def _continues_table(previous: Block, block: Block) -> bool:
    """A table may have several header rows, but a header after a plain row starts another."""
    if block.kind is BlockKind.HEADER_ROW:
        return previous.kind is BlockKind.HEADER_ROW
    return block.kind is BlockKind.ROW and previous.kind in ROWS


def _row_text(row: Block) -> str:
    return "\t".join(collapsed(cell.visible) for cell in row.cells)
