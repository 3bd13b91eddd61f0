"""The lines of Markdown that matter beyond their own block, found without a parser.

Only fences and HTML can reach across a blank line and an unindented one, and only headings matter
to later blocks. A line that may start one of these is a landmark.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

HEADING = r"#{1,6}(?![^ \t\n]).*"
LANDMARK = re.compile(
    rf"\n(?:(?P<heading>{HEADING})"
    r"|(?P<indent> {0,3}+)(?:(?P<fence>`{3,}+(?![^`\n]*+`)|~{3,}+)|[<#]|[=-]++[ \t]*+$))",
    re.MULTILINE,
)
"""A landmark, with the line end before it."""


def end_of_fence(landmark: re.Match[str]) -> int | None:
    """Return where the fence that a landmark opens ends, or None where only a parser can tell."""
    pattern = _last_line_of(landmark["indent"], landmark["fence"])
    last_line = pattern.search(landmark.string, landmark.end())
    if not last_line or not last_line["closer"]:
        return None
    return last_line.end()


def may_be_note(fence: re.Match[str]) -> bool:
    """Whether a fence may hold prose, as MyST's ```` ```{note} ```` does."""
    return "{" in fence.string[fence.end() : fence.end() + 2]


def sure_code(source: str, start: int) -> Iterator[tuple[int, int]]:
    """Yield the span of each unindented fence of code after `start`, up to the first doubt.

    The source must have no HTML that goes on over a blank line, other than comments.
    """
    # The first line gets a line end before it too, so each offset here is one too high.
    padded = f"\n{source}\n\n"
    at = 0
    # A fence before one of these may be no fence, but part of HTML or of a comment.
    end_of_html = end_of_comment = 0
    while landmark := LANDMARK.search(padded, at):
        at = landmark.end()
        if landmark["fence"]:
            end = end_of_fence(landmark)
            if end is None or landmark.start() < max(start, end_of_html, end_of_comment):
                return
            if not landmark["indent"] and not may_be_note(landmark):
                yield landmark.start(), end - 1
            at = end
        elif not landmark["heading"] and landmark[0].endswith("<"):
            if at > end_of_html:
                end_of_html = padded.index("\n\n", at)
            if at > end_of_comment and padded.startswith("!--", at):
                end_of_comment = padded.find("-->", at)


@lru_cache
def _last_line_of(indent: str, fence: str) -> re.Pattern[str]:
    """Match the line that closes a fence, or the first that leaves its end in doubt.

    An indented fence may stand in a list, where the indent that closes it is not known here.
    """
    run = f"{fence[0]}{{{len(fence)},}}+[ \\t]*+$"
    if not indent:
        return re.compile(rf"\n(?P<closer> {{0,3}}{run})", re.MULTILINE)
    doubt = rf"[ \t]*+{run}|(?!{indent}|[ \t]*+$)"
    return re.compile(rf"\n(?:(?P<closer>{indent}{run})|{doubt})", re.MULTILINE)
