"""holdwater refuses figures in prose that no measurement backs.

The functions here are the public API; all else is private. Each answer's `to_dict()` is the
JSON that the command line prints.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from holdwater.api import check, diff, explain, runs, summarize
    from holdwater.model.answers import Explanation as Explanation
    from holdwater.model.answers import Summary as Summary
    from holdwater.model.changes import Diff as Diff
    from holdwater.model.check_report import CheckReport as CheckReport
    from holdwater.model.errors import HoldwaterError
    from holdwater.model.runs import RunList as RunList

__all__ = ["HoldwaterError", "check", "diff", "explain", "runs", "summarize"]
__version__ = "0.2.0"

_MODULE_OF = {
    "HoldwaterError": "holdwater.model.errors",
    "check": "holdwater.api",
    "diff": "holdwater.api",
    "explain": "holdwater.api",
    "runs": "holdwater.api",
    "summarize": "holdwater.api",
    # The functions' annotations name these, so that `typing.get_type_hints` can resolve them.
    "CheckReport": "holdwater.model.check_report",
    "Diff": "holdwater.model.changes",
    "Explanation": "holdwater.model.answers",
    "RunList": "holdwater.model.runs",
    "Summary": "holdwater.model.answers",
}


def __getattr__(name: str) -> Any:
    # Imports are the hook's main cost, so nothing is loaded until it is asked for.
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULE_OF[name]), name)
