"""Which parts of a directive are prose.

.. name:: argument
   :option: value

   content
"""

import re
from collections.abc import Callable

from holdwater.markup.blocks import Link
from holdwater.markup.code_directives import CODE_DIRECTIVES
from holdwater.markup.html.html_tree import html_nodes
from holdwater.markup.inline_reader import Inline, InlineReader, Picture, picture_texts
from holdwater.markup.line_reader import Line, LineReader, code_node, next_blank, text_at
from holdwater.markup.nodes import TITLE_LEVEL, Node, NodeKind, container
from holdwater.markup.rst.definitions import Definitions
from holdwater.markup.tables import assume_header, csv_rows
from holdwater.markup.texts import EMPTY

_CODE = re.compile(CODE_DIRECTIVES)
# The directives whose content starts in the argument.
_NOTE = re.compile(
    r"attention|caution|danger|error|hint|important|note|tip|warning|seealso|todo|centered"
    r"|epigraph|highlights|pull-quote|compound|header|footer|meta|version\w+|deprecated"
)
# Those whose argument is a title.
_TITLED = re.compile(
    r"admonition|topic|sidebar|rubric|contents|dropdown|collapse"
    r"|(?:group-)?tab(?:-item)?|(?:grid-item-)?card"
)
_THREE_WORDS = re.compile(r"[^\s(=]++(?: [^\s(=]++){2}")
_OPTION = re.compile(r":(?P<name>[\w-]++):(?: |$)")


class RstDirective:
    def __init__(
        self,
        lines: list[Line],
        reader: LineReader,
        read_body: Callable[[list[Line]], list[Node]],
    ) -> None:
        """`lines` begin with what follows the `::`."""
        self.reader = reader
        self.read_body = read_body
        self.argument: list[Line] = []
        self.options: dict[str, list[Line]] = {}
        head_end = next_blank(lines, 1)
        self.content = lines[head_end:]
        current = self.argument
        for line in lines[:head_end]:
            if option := _OPTION.match(line.text):
                current = self.options.setdefault(option["name"], [])
                line = line.piece(option.end())
            current.append(line)

    def nodes(self, name: str, definitions: Definitions, substitution: str) -> list[Node]:
        """Return its prose. `substitution` is the name that it defines, as in `.. |a| image::`."""
        first_line = text_at(self.argument, 0)
        if name in ("image", "figure") or "alt" in self.options:
            return [self.picture(definitions, substitution), *self.read_body(self.content)]
        if name in ("table", "list-table", "csv-table"):
            return self.leaves(self.argument, NodeKind.CAPTION) + self.table(name)
        if name == "raw" and "html" in first_line.lower().split():
            return html_nodes(self.reader.raw(self.argument[1:] + self.content))
        if name == "parsed-literal" or _CODE.fullmatch(name):
            return self.code(name)
        if name == "meta":
            fields = []
            for value in self.options.values():
                fields += self.leaves(value, NodeKind.FIELD)
            return fields
        if _NOTE.fullmatch(name) or (self.argument and not first_line):
            return self.read_body(self.argument + self.content)
        nodes = []
        # The argument of a directive that we do not know is mostly a signature or a path.
        if _TITLED.fullmatch(name) or _THREE_WORDS.match(first_line):
            nodes += self.leaves(self.argument, NodeKind.HEADING)
        nodes += self.leaves(self.options.get("subtitle", []), NodeKind.PARAGRAPH)
        return nodes + self.read_body(self.content)

    def code(self, name: str) -> list[Node]:
        nodes = self.leaves(self.options.get("caption", []), NodeKind.PARAGRAPH)
        if name == "parsed-literal":
            # Its content may start in the argument.
            if lines := [line for line in self.argument + self.content if line.text]:
                nodes.append(self.reader.code_with_links(lines))
        elif self.content:
            nodes.append(code_node(self.content))
        return nodes

    def leaves(self, lines: list[Line], kind: NodeKind) -> list[Node]:
        """Return one leaf for the lines, or none if they are blank."""
        if not any(line.text for line in lines):
            return []
        return [self.reader.leaf(lines, kind, TITLE_LEVEL)]

    def option(self, name: str) -> str:
        return " ".join(line.text for line in self.options.get(name, ())).strip()

    def picture(self, definitions: Definitions, substitution: str) -> Node:
        alt = InlineReader(self.reader.raw(self.options.get("alt", []))).read().text
        if definitions.figure_shown_by(substitution):
            # It is read where the substitution is used.
            alt = EMPTY
        url = self.reader.raw([line for line in self.argument if line.text])
        target = definitions.resolved(self.reader.raw(self.options.get("target", [])))
        if not target.visible:
            target = definitions.url(substitution)
        inline = Inline(EMPTY, list(picture_texts(Picture(0, alt, url, Link.to(target, 0, 0)))))
        head = [line for lines in (self.argument, *self.options.values()) for line in lines]
        return Node(NodeKind.PARAGRAPH, min(head).start, max(head).end, lambda: inline)

    def table(self, name: str) -> list[Node]:
        if name == "csv-table":
            header = self.csv_rows(self.options.get("header", []))
            return self.table_of(header + self.csv_rows(self.content), len(header))
        body = self.read_body(self.content)
        if name == "table":
            return body
        # A list-table is a list of rows, each a list of cells. Comments may stand between them.
        entries = _entries(body)
        if not all(entry.is_blank() or _is_row(entry) for entry in entries):
            return body
        return self.table_of([_as_row(entry) if entry.children else entry for entry in entries])

    def table_of(self, nodes: list[Node], header_rows: int = 0) -> list[Node]:
        if not nodes:
            return []
        if self.option("header-rows").isdecimal():
            header_rows += int(self.option("header-rows")[:3])
        rows = [node for node in nodes if node.kind is NodeKind.ROW]
        for row in rows[:header_rows]:
            row.kind = NodeKind.HEADER_ROW
        assume_header(rows)
        return [container(NodeKind.TABLE, nodes)]

    def csv_rows(self, lines: list[Line]) -> list[Node]:
        written = self.option("delim") or ","
        delimiter = {"tab": "\t", "space": " "}.get(written, written[0])
        return csv_rows(self.reader.raw(lines), delimiter, self.reader.read_inline)


def _entries(nodes: list[Node]) -> list[Node]:
    """Return the items of lists, and whatever stands between those lists."""
    entries = []
    for node in nodes:
        if node.kind is NodeKind.LIST:
            entries += node.children
        else:
            entries.append(node)
    return entries


def _is_row(entry: Node) -> bool:
    has_list = any(child.kind is NodeKind.LIST for child in entry.children)
    return entry.kind is NodeKind.ITEM and has_list


def _as_row(item: Node) -> Node:
    cells = _entries(item.children)
    for cell in cells:
        # A comment between two cells takes no column.
        if cell.kind is not NodeKind.ITEM:
            cell.columns = 0
    return Node(NodeKind.ROW, item.start, item.end, children=cells)
