"""What a caller may choose about the scan of a document."""

from collections.abc import Sequence
from typing import NamedTuple


class ScanOptions(NamedTuple):
    counted: Sequence[str] = ()
    """The things of which a count is a claim, such as `languages`."""
    use_prefilter: bool = True
    """Without it, every sentence is parsed: the same answer, several times slower."""
    every_figure: bool = True
    """Without it, a statement that cites nothing is read only up to its first sure result.

    That is the figure which its one finding names.
    """
    with_meanings: bool = True
    """Without it, the figures of such a statement lack what only a metric could be set against."""
    workers: int = 1
    """How many processes may share the blocks of a long document."""
