"""Fits the line under a title, and the one over it, to the title's new length."""

from holdwater.lint.rewriting.draft import Draft
from holdwater.markup.line_reader import UNDERLINE
from holdwater.model.markup_table import RST, Markup
from holdwater.model.text_width import docutils_width

_SHORTEST_UNDERLINE = 4


def fit_underline(draft: Draft, line: int, markup: Markup) -> None:
    """An underline that had the title's length keeps it. In rst, a longer one grows if it must."""
    above, underline = _text_of(draft, line - 1), _text_of(draft, line + 1)
    signs = underline.lstrip()
    has_overline = above == underline
    if len(signs) < _SHORTEST_UNDERLINE or not UNDERLINE.match(signs):
        return
    # In other markups, such lines also close a block of code or the front matter.
    if markup is not RST and above:
        return

    title = _text_of(draft, line)
    old_width, new_width = docutils_width(title), docutils_width(draft.new_text(line).rstrip())
    # Between two lines, a title may be set in by as much on each side.
    inset = _indent(title) - _indent(underline)
    if len(underline) == old_width + inset:
        growth = new_width - old_width
    elif markup is RST and old_width <= len(underline) < new_width:
        growth = new_width - len(underline)
    else:
        return

    fitted = signs[0] * (len(signs) + growth)
    draft.replace(line + 1, _indent(underline), len(underline), fitted)
    if has_overline:
        draft.replace(line - 1, _indent(underline), len(underline), fitted)


def _text_of(draft: Draft, line: int) -> str:
    if 0 <= line < len(draft.lines):
        return draft.lines[line].rstrip()
    return ""


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip())
