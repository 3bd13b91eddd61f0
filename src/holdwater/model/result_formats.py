"""The result formats that a suite may declare.

The table names modules and does not import them, so `check` can validate a methodology without
loading any code that records.
"""

from typing import TYPE_CHECKING, Literal

# Each value of a suite's `format`, and the module in recording/formats that reads it.
RESULT_FORMATS = {
    "hyperfine": "hyperfine",
    "pytest-benchmark": "pytest_benchmark",
    "pyperf": "pyperf",
    "google-benchmark": "google_benchmark",
    "go-bench": "go_bench",
    "criterion": "criterion",
    "jmh": "jmh",
    "coverage": "coverage",
    "cobertura": "cobertura",
    "junit": "junit",
    "json": "json_pointers",
}

# pydantic validates against the Literal. A type checker cannot evaluate one that is computed.
if TYPE_CHECKING:
    ResultFormat = str
else:
    ResultFormat = Literal[tuple(RESULT_FORMATS)]
