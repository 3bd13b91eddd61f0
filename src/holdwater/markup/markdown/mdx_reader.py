"""MDX: Markdown with JSX and expressions, in which indenting makes no code."""

import re
from functools import cached_property, lru_cache

from holdwater.markup.blocks import Document, Text
from holdwater.markup.candidates import Candidates
from holdwater.markup.front_matter import with_front_matter
from holdwater.markup.html.html_inline import BLOCK_TAGS, UNREAD_TAGS, has_content
from holdwater.markup.inline_reader import Inline
from holdwater.markup.markdown.jsx import Jsx
from holdwater.markup.markdown.leaves import InlineReaders
from holdwater.markup.markdown.link_definitions import LinkDefinitions
from holdwater.markup.markdown.markdown_inline import FIRST_SIGNS, SYNTAX, MarkdownInline
from holdwater.markup.markdown.parser_setup import parser
from holdwater.markup.markdown.parser_state import ParserState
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
def read(source: str, start: int, candidates: Candidates) -> Document:
    definitions = LinkDefinitions(source)
    candidates = candidates.adding(definitions.uses_of(candidates))

    def read_inline(raw: Text) -> Inline:
        return _MdxInline(raw, definitions.url).read()

    readers = InlineReaders(markdown=read_inline, html=read_inline)
    state = ParserState(parser(_read_module_code, _read_jsx), source, (start, len(source)), readers)
    nodes = state.parse()
    definitions.note_parsed((0, len(source)), state.definitions)
    return assemble(source, nodes, candidates)


class _MdxInline(MarkdownInline):
    syntax = re.compile(rf"{FIRST_SIGNS}(?:{SYNTAX}|(?P<brace>\{{))")

    @cached_property
    def jsx(self) -> Jsx:
        return Jsx(self.chars)

    def match_tag(self, at: int) -> re.Match[str] | None:
        return self.jsx.tag(at)

    def on_brace(self, match: re.Match[str]) -> int:
        start = match.start()
        end = self.jsx.end(start)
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


# The block rules below share one `Jsx` for a source, so that it passes no brace twice.
_jsx_of = lru_cache(maxsize=1)(Jsx)


def _read_module_code(state: ParserState, line: int, stop: int, only_look: bool) -> bool:
    """An `import` or `export`, up to the first blank line outside braces."""
    if only_look or state.containers or not state.match(_MODULE_CODE, line):
        return False
    jsx = _jsx_of(state.source)
    end = state.span(line)[0]
    while found := _BRACE_OR_BLANK_LINE.search(state.source, end):
        if found[0] != "{":
            end = found.start()
            break
        end = jsx.end(found.start()) or found.end()
    state.line = _line_after(state, line, end, stop)
    state.add_code(line, state.line)
    return True


def _read_jsx(state: ParserState, line: int, stop: int, only_look: bool) -> bool:
    """Lines of tags and expressions. What stands between two such lines is Markdown."""
    opening = state.match(_OPENING, line)
    if not opening:
        return False
    name = opening["name"] or ""
    end = _markup_end(_jsx_of(state.source), opening.start(), name)
    if end == opening.start():
        return False
    after = _line_after(state, line, end, stop)
    rest_of_line = state.source[end : state.span(after - 1)[1]].rstrip()
    is_html = name in BLOCK_TAGS or name in UNREAD_TAGS
    is_whole_component = name[:1].isupper() and rest_of_line.endswith(">")
    if rest_of_line and not is_html and not is_whole_component:
        return False
    if only_look:
        return True
    if rest_of_line and not rest_of_line.endswith(">"):
        # The text that began on this line runs on.
        while after < stop and state.match(_TEXT_LINE, after):
            after += 1
    if is_html:
        state.add_html(state.spans(line, after))
    else:
        state.add_leaf(NodeKind.PARAGRAPH, state.spans(line, after))
    state.line = after
    return True


def _markup_end(jsx: Jsx, at: int, name: str) -> int:
    """Return where a run of tags, comments and expressions ends."""
    if name in UNREAD_TAGS and (tag := jsx.tag(at)) and has_content(tag):
        at = jsx.after(f"</{name}>", at) or at
    while end := jsx.end(at):
        spaces = _SPACES.match(jsx.chars, end)
        at = spaces.end() if spaces else end
    return at


def _line_after(state: ParserState, line: int, offset: int, stop: int) -> int:
    """Return the number of the line after the one that holds `offset`."""
    while line + 1 < stop and state.span(line)[1] < offset:
        line += 1
    return line + 1
