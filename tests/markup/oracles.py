"""The words that each markup's reference parser shows, to hold our readers to."""

import re
import subprocess
from collections import Counter
from html.parser import HTMLParser

from docutils import nodes
from docutils.core import publish_doctree
from markdown_it import MarkdownIt

from holdwater.markup.blocks import BlockKind
from holdwater.markup.markups import read_document
from tests.support import program

WORD = re.compile(r"[^\W_]+")


def our_words(path, source):
    blocks = read_document(path, source, range(len(source))).blocks
    shown = (b for b in blocks if b.kind not in (BlockKind.ALT, BlockKind.BADGE))
    return Counter(word for b in shown for cell in b.cells for word in WORD.findall(cell.visible))


class _Page(HTMLParser):
    INLINE = frozenset({"a", "b", "i", "em", "strong", "code", "span", "s", "sub", "mark", "img"})

    def __init__(self):
        super().__init__()
        self.pieces, self.hidden = [], 0

    def handle_starttag(self, tag, attrs):
        self.hidden += tag in ("pre", "script", "style", "textarea")
        self.pieces.append("" if tag in self.INLINE else " ")

    def handle_endtag(self, tag):
        self.hidden -= tag in ("pre", "script", "style", "textarea") and self.hidden > 0
        self.pieces.append("" if tag in self.INLINE else " ")

    def handle_data(self, data):
        self.pieces.append("" if self.hidden else data)


def html_text(source):
    page = _Page()
    page.feed(source)
    page.close()
    return "".join(page.pieces)


def html_words(source):
    return Counter(WORD.findall(html_text(source)))


def markdown_html(source):
    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(source)


def markdown_words(source):
    return html_words(markdown_html(source))


def asciidoc_words(source):
    command = [
        program("asciidoctor"),
        "-q",
        "-s",
        "-S",
        "secure",
        "-a",
        "showtitle",
        "-a",
        "toc!",
        "-",
    ]
    done = subprocess.run(command, input=source, capture_output=True, encoding="utf-8", check=True)
    return html_words(done.stdout)


def rst_words(source):
    settings = {"report_level": 5, "halt_level": 5, "file_insertion_enabled": False}
    return Counter(WORD.findall(_rst_text(publish_doctree(source, settings_overrides=settings))))


_UNSHOWN = (
    nodes.FixedTextElement,
    nodes.system_message,
    nodes.substitution_definition,
    nodes.footnote_reference,
    nodes.citation_reference,
    nodes.label,
    nodes.problematic,
)


def _rst_text(node):
    if isinstance(node, nodes.Text):
        return node.astext()
    if isinstance(node, _UNSHOWN) or "contents" in node["classes"]:
        return " "
    text = "".join(map(_rst_text, node.children))
    return text if isinstance(node, nodes.Inline) else f" {text} "


ORACLES = {
    ".md": markdown_words,
    ".rst": rst_words,
    ".adoc": asciidoc_words,
    ".html": html_words,
}
