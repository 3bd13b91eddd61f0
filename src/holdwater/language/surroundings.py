"""The text around a statement that cites, where a version or a row's name may stand."""

from collections.abc import Iterator, Sequence

from holdwater.markup.blocks import Block, BlockKind, collapsed

ROWS = (BlockKind.ROW, BlockKind.HEADER_ROW)


def with_tables(blocks: Sequence[Block]) -> Iterator[tuple[Block, str]]:
    """Yield each block, and with a row the text of its table. A header after a row starts one."""
    groups: list[list[Block]] = []
    for block in blocks:
        is_row = block.kind in ROWS
        last = groups[-1][-1] if groups else None
        if block.kind in (BlockKind.ALT, BlockKind.BADGE):
            yield block, ""
        elif is_row and last and last.kind in ROWS and block.kind in (BlockKind.ROW, last.kind):
            groups[-1].append(block)
        else:
            groups.append([block])
    for group in groups:
        rows = (block.cells for block in group if block.kind in ROWS)
        table = "\n".join("\t".join(collapsed(cell.visible) for cell in row) for row in rows)
        yield from ((block, table) for block in group)


def surroundings_of(block: Block) -> str:
    texts = [text.visible for text in (*block.cells, *block.header)]
    return "\n".join([*texts, block.lead_in, *block.headings])
