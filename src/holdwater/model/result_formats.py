"""The result formats that a suite may declare.

The table names modules and does not import them, so `check` can validate a methodology without
loading any code that records.
"""

from typing import TYPE_CHECKING, Literal, NamedTuple


class FormatTraits(NamedTuple):
    """What the code outside a format's own module needs to know about it."""

    module: str
    """The module in recording/formats that reads it."""
    names_are_pointers: bool = False
    """Whether a series is named by a JSON Pointer. Its alias is then its pointer by position."""
    names_hold_stars: bool = False
    """Whether a name is free text, such as a shell command, and so may hold any number of `*`."""
    takes_pattern: bool = False
    """Whether the suite declares a `pattern`, which the importer gets as a second argument."""


# Each value of a suite's `format`. An unknown result gets the first format that recognises it, so
# the general ones stand last.
RESULT_FORMATS = {
    "hyperfine": FormatTraits("hyperfine", names_hold_stars=True),
    "pytest-benchmark": FormatTraits("pytest_benchmark"),
    "pyperf": FormatTraits("pyperf"),
    "google-benchmark": FormatTraits("google_benchmark"),
    "go-bench": FormatTraits("go_bench"),
    "criterion": FormatTraits("criterion"),
    "jmh": FormatTraits("jmh"),
    "vitest": FormatTraits("vitest"),
    "size-limit": FormatTraits("size_limit"),
    "libtest": FormatTraits("libtest"),
    "catch2": FormatTraits("catch2"),
    "benchmarkdotnet": FormatTraits("benchmarkdotnet"),
    "asv": FormatTraits("asv"),
    "k6": FormatTraits("k6"),
    "github-action-benchmark": FormatTraits("github_action_benchmark"),
    "bencher": FormatTraits("bencher"),
    "lcov": FormatTraits("lcov"),
    "coverage": FormatTraits("coverage"),
    "cobertura": FormatTraits("cobertura"),
    "junit": FormatTraits("junit"),
    "json": FormatTraits("json_pointers", names_are_pointers=True),
    "jsonl": FormatTraits("json_lines", names_are_pointers=True),
    "csv": FormatTraits("csv_table", names_hold_stars=True),
    "text": FormatTraits("text_patterns", names_hold_stars=True, takes_pattern=True),
}

# pydantic validates against the Literal. A type checker cannot evaluate one that is computed.
if TYPE_CHECKING:
    ResultFormat = str
else:
    ResultFormat = Literal[tuple(RESULT_FORMATS)]
