"""MDX: Markdown with JSX and expressions, in which indenting makes no code."""

import re
from functools import cached_property, lru_cache

from holdwater.markup.blocks import Document, Text
from holdwater.markup.candidates import Spots
from holdwater.markup.front_matter import with_front_matter
from holdwater.markup.html_inline import BLOCK_TAGS, UNREAD_TAGS, opens
from holdwater.markup.inline import Inline
from holdwater.markup.markdown.inline import FIRST_SIGNS, SYNTAX, MarkdownInline
from holdwater.markup.markdown.jsx import Jsx
from holdwater.markup.markdown.parsers import parser
from holdwater.markup.markdown.references import References
from holdwater.markup.markdown.structure import Readers, Structure
from holdwater.markup.nodes import NodeKind
from holdwater.markup.outline import assemble

_MODULE_CODE = re.compile(
    r"""import\s+(?:[{*"']|[\w$]+\s*(?:,|from\s*["']))"""
    r"|export\s+(?:[{*]|(?:const|let|var|default|function|async|class)\b)"
)
_BRACE_OR_BLANK_LINE = re.compile(r"\{|(?=\n[ \t]*+\n)|\Z")
_STRING = re.compile(r"""\{\s*+(["'`])(?P<chars>[^"'`\\$]*+)\1\s*+\}""")
_ELEMENT_TEXT = re.compile(r"""(?<=[\w"}])>([^<>{}`]++)(?=</(?!code|pre)|<[a-z])""")
_COMMENT = re.compile(r"\{\s*+/\*(?P<body>.*)\*/\s*+\}", re.DOTALL)
_OPENING = re.compile(r"\{|<!--|</?(?P<name>[A-Za-z][\w.:-]*+|(?=>))")
_SPACES = re.compile(r"[ \t]*")
_TEXT_LINE = re.compile(r"(?!```|~~~|[-*+#|] )[^<]")


@with_front_matter
def read(source: str, start: int, spots: Spots) -> Document:
    references = References(source)
    spots = spots.adding(references.uses_of_spotted(spots))

    def read_inline(raw: Text) -> Inline:
        return _MdxInline(raw, references.url).read(spots)

    readers = Readers(read_inline, read_inline)
    state = Structure(parser(_module_code, _jsx), source, (start, len(source)), readers)
    parts = state.parts()
    references.parsed.append((0, len(source)))
    references.confirmed.update(state.definitions)
    return assemble(source, parts, spots)


class _MdxInline(MarkdownInline):
    syntax = re.compile(rf"{FIRST_SIGNS}(?:{SYNTAX}|(?P<brace>\{{))")

    @cached_property
    def jsx(self) -> Jsx:
        return Jsx(self.chars)

    def match_tag(self, at: int) -> re.Match[str] | None:
        return self.jsx.tag(at)

    def on_brace(self, match: re.Match[str]) -> int:
        start, end = match.start(), self.jsx.end(match.start())
        if not end:
            return match.end()
        if comment := _COMMENT.fullmatch(self.chars, start, end):
            return self.comment(start, comment["body"], end)
        if string := _STRING.fullmatch(self.chars, start, end):
            return self.unwrap(start, string.span("chars"), end)
        # The elements in an expression show their text: `{isNew && <b>3x faster</b>}`.
        for text in _ELEMENT_TEXT.finditer(self.chars, start, end):
            self.code.append((start, text.start(1)))
            start = text.end(1)
        self.code.append((start, end))
        return end


_jsx_of = lru_cache(maxsize=1)(Jsx)


def _module_code(state: Structure, line: int, stop: int, only_look: bool) -> bool:
    if only_look or state.containers or not state.match(_MODULE_CODE, line):
        return False
    jsx, at = _jsx_of(state.source), state.span(line)[0]
    while (found := _BRACE_OR_BLANK_LINE.search(state.source, at)) and found[0]:
        at = jsx.end(found.start()) or found.end()
    state.line = _line_after(state, line, found.start() if found else at, stop)
    state.add_code(line, state.line)
    return True


def _jsx(state: Structure, line: int, stop: int, only_look: bool) -> bool:
    """Lines of tags and expressions. What stands between two such lines is Markdown."""
    opening = state.match(_OPENING, line)
    if not opening:
        return False
    name = opening["name"] or ""
    end = _markup_end(_jsx_of(state.source), opening.start(), name)
    after = _line_after(state, line, end, stop)
    rest = state.source[end : state.span(after - 1)[1]].rstrip()
    is_html = name in BLOCK_TAGS or name in UNREAD_TAGS
    is_whole = not rest or (name[:1].isupper() and rest.endswith(">"))
    if end == opening.start() or not (is_html or is_whole):
        return False
    if not only_look:
        is_running = rest and not rest.endswith(">")
        while is_running and after < stop and state.match(_TEXT_LINE, after):
            after += 1
        if is_html:
            state.add_html(state.spans(line, after))
        else:
            state.tree.add(state.leaf(NodeKind.PARAGRAPH, state.spans(line, after)))
        state.line = after
    return True


def _markup_end(jsx: Jsx, at: int, name: str) -> int:
    """Return where a run of tags, comments and expressions ends."""
    if name in UNREAD_TAGS and (tag := jsx.tag(at)) and opens(tag):
        at = jsx.after(f"</{name}>", at) or at
    while end := jsx.end(at):
        spaces = _SPACES.match(jsx.chars, end)
        at = spaces.end() if spaces else end
    return at


def _line_after(state: Structure, line: int, offset: int, stop: int) -> int:
    while line + 1 < stop and state.span(line)[1] < offset:
        line += 1
    return line + 1
