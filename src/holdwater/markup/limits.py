"""The limits that keep a huge document from taking minutes and gigabytes.

They lie above what people write: a table of 100,000 rows is within them. Past one, a document
is refused as a whole. Nothing is ever left unread to stay within a limit.
"""

from holdwater.model.errors import Unreadable
from holdwater.repo.text import NESTING_LIMIT, TEXT_LIMIT

LINE_LIMIT = 500_000
SIGN_LIMIT = 2_000_000

LONGEST_CHAIN = 5
"""How many substitutions, attributes or link names may lead one to the next."""

# Each of these may start a block, a cell or inline markup, and then costs time and memory.
_SIGNS = (*"|<[]*_`\\&{~$^#,", "- ", "+ ", "> ", ">>")
# A use takes work even where its value is empty, so it counts as this many characters more.
_COST_OF_A_USE = 20


class PastLimit(Exception):
    """A reader met a limit at this offset. `read_document` makes an `Unreadable` of it."""

    def __init__(self, problem: str, remedy: str, offset: int) -> None:
        super().__init__(problem, remedy, offset)
        self.problem = problem
        self.remedy = remedy
        self.offset = offset


def refuse_if_too_large(path: str, source: str) -> None:
    """Raise `Unreadable` for too many lines or too much markup. It only counts, so it is quick."""
    if len(source) <= LINE_LIMIT:
        return
    lines = source.count("\n")
    if lines > LINE_LIMIT:
        problem = f"has {lines:,} lines, over the limit of {LINE_LIMIT:,}"
        raise Unreadable(path, problem, "split it, or leave it out")
    signs = sum(source.count(sign) for sign in _SIGNS)
    if signs > SIGN_LIMIT:
        problem = f"has {signs:,} signs of markup, over the limit of {SIGN_LIMIT:,}"
        raise Unreadable(path, problem, "split it, or leave it out")


def limit_nesting(depth: int, offset: int) -> None:
    if depth > NESTING_LIMIT:
        raise PastLimit(f"is nested past the limit of {NESTING_LIMIT}", "flatten it", offset)


class ExpansionCounter:
    """Adds up the text that substitutions or attributes put in place, and refuses too much."""

    def __init__(self) -> None:
        self.total = 0

    def count(self, start: int, end: int) -> None:
        """Count one use of the value that is defined between these offsets."""
        self.total += end - start + _COST_OF_A_USE
        if self.total > TEXT_LIMIT:
            megabytes = TEXT_LIMIT // 1_000_000
            problem = f"grows past the limit of {megabytes} MB with its substitutions in place"
            raise PastLimit(problem, "use this one less often, or split the file", start)
