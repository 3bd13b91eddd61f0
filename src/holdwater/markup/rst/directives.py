"""Which parts of a directive are prose."""

import re
from collections.abc import Callable

from holdwater.markup.html_tree import html_parts
from holdwater.markup.inline import Inline, InlineReader, Picture, picture_texts
from holdwater.markup.lines import Line, LineReader, holder, next_blank
from holdwater.markup.nodes import TITLE_LEVEL, Node, NodeKind
from holdwater.markup.rst.names import Names
from holdwater.markup.tables import assume_header, csv_rows
from holdwater.markup.texts import EMPTY

_CODE = re.compile(
    r"(?:code|sourcecode|literal|parsed-literal|doctest|ipython|jupyter|program-|command-).*"
    r"|test(?:code|output|setup|cleanup)"
    r"|math|graphviz|(?:di)?graph|mermaid|uml|plot|toctree|autosummary|productionlist|highlight"
    r"|include|index|prompt|console|raw|replace|unicode|role|argparse|click"
)
_NOTE = re.compile(
    r"attention|caution|danger|error|hint|important|note|tip|warning|seealso|todo|centered"
    r"|epigraph|highlights|pull-quote|compound|header|footer|meta|version\w+|deprecated"
)
_TITLED = re.compile(
    r"admonition|topic|sidebar|rubric|contents|dropdown|collapse"
    r"|(?:group-)?tab(?:-item)?|(?:grid-item-)?card"
)
_WORDS = re.compile(r"[^\s(=]++(?: [^\s(=]++){2}")
_OPTION = re.compile(r":(?P<name>[\w-]++):(?: |$)")


class Directive:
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
            current.append(line.piece(option.end()) if option else line)

    def parts(self, name: str, names: Names, substitution: str) -> list[Node]:
        if name in ("image", "figure") or "alt" in self.options:
            return [self.picture(names, substitution), *self.read_body(self.content)]
        if name in ("table", "list-table", "csv-table"):
            return self.table(name)
        if name == "raw" and self.argument and "html" in self.argument[0].text.lower().split():
            return html_parts(self.reader.raw(self.argument[1:] + self.content))
        if _CODE.fullmatch(name):
            return self.leaves(self.options.get("caption", []), NodeKind.PARAGRAPH)
        if name == "meta":
            return [
                part
                for value in self.options.values()
                for part in self.leaves(value, NodeKind.FIELD)
            ]
        if _NOTE.fullmatch(name) or (self.argument and not self.argument[0].text):
            return self.read_body(self.argument + self.content)
        # The argument of a directive that we do not know is mostly a signature or a path.
        is_title = _TITLED.fullmatch(name) or (
            self.argument and _WORDS.match(self.argument[0].text)
        )
        title = self.argument if is_title else []
        subtitle = self.leaves(self.options.get("subtitle", []), NodeKind.PARAGRAPH)
        return [*self.leaves(title, NodeKind.HEADING), *subtitle, *self.read_body(self.content)]

    def leaves(self, lines: list[Line], role: NodeKind) -> list[Node]:
        return [self.reader.leaf(lines, role, TITLE_LEVEL)] if any(n.text for n in lines) else []

    def option(self, name: str) -> str:
        return " ".join(line.text for line in self.options.get(name, ())).strip()

    def picture(self, names: Names, substitution: str) -> Node:
        alt = InlineReader(self.reader.raw(self.options.get("alt", []))).read().text
        url = self.reader.raw([line for line in self.argument if line.text])
        target = names.resolved(self.option("target")) or names.url(substitution)
        inline = Inline(EMPTY, list(picture_texts(Picture(0, alt, url, target))))
        lines = [line for value in (self.argument, *self.options.values()) for line in value]
        return Node(NodeKind.PARAGRAPH, min(lines).start, max(lines).end, lambda: inline)

    def table(self, name: str) -> list[Node]:
        caption = self.leaves(self.argument, NodeKind.CAPTION)
        if name == "table":
            return [*caption, *self.read_body(self.content)]
        if name == "csv-table":
            header = self.csv(self.options.get("header", []))
            return [*caption, *self.headed(header + self.csv(self.content), len(header))]
        body = self.read_body(self.content)
        entries = _entries(body)
        if not all(entry.is_blank() or _is_row(entry) for entry in entries):
            return [*caption, *body]
        return [*caption, *self.headed([_as_row(e) if e.children else e for e in entries], 0)]

    def headed(self, parts: list[Node], given_headers: int) -> list[Node]:
        rows, count = (
            [part for part in parts if part.role is NodeKind.ROW],
            self.option("header-rows"),
        )
        for row in rows[: given_headers + (int(count[:3]) if count.isdecimal() else 0)]:
            row.role = NodeKind.HEADER_ROW
        assume_header(rows)
        return [holder(NodeKind.TABLE, parts)] if parts else []

    def csv(self, lines: list[Line]) -> list[Node]:
        written = self.option("delim")
        delimiter = {"tab": "\t", "space": " "}.get(written, written[:1] or ",")
        return csv_rows(self.reader.raw(lines), delimiter, self.reader.read_inline)


def _entries(parts: list[Node]) -> list[Node]:
    """Return the items of lists, and whatever stands between those lists."""
    return [e for part in parts for e in (part.children if part.role is NodeKind.LIST else [part])]


def _is_row(entry: Node) -> bool:
    return entry.role is NodeKind.ITEM and any(
        child.role is NodeKind.LIST for child in entry.children
    )


def _as_row(item: Node) -> Node:
    cells = _entries(item.children)
    for cell in cells:
        cell.columns = int(cell.role is NodeKind.ITEM)
    return Node(NodeKind.ROW, item.start, item.end, children=cells)
