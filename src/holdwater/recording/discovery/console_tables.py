"""Knows the tables that tools print for people, which a proposed pattern would misread."""

import re

# What shows the tool, and how to make it write its result instead.
_TOOLS = {
    "hyperfine": (r"Time \((?:mean ± σ|abs ≡)\):", "--export-json {output}"),
    "vitest": (
        r"name +hz +min +max +mean",
        "--outputJson {output}, or from version 5 --reporter=json --outputFile={output}",
    ),
    "pytest-benchmark": (r"Name \(time in \w+\) +Min", "--benchmark-json {output}"),
    "JMH": (r"Benchmark .* Mode +Cnt +Score", "-rf json -rff {output}"),
    "k6": (r"iteration_duration\.+:", "--summary-export {output}"),
    "asv": (r"· Running \d+ total benchmarks", "--set-commit-hash HEAD"),
    "size-limit": (r"Size: +\d.* (?:gzipped|brotlied)", "--json"),
}
# Tools that write no result: what shows each, and the patterns that read its table.
_PATTERNS = {
    # wrk
    r"Thread Stats +Avg +Stdev": (
        r"^(?P<name>Requests(?P<unit>/sec)): +(?P<value>\S+)",
        r"^ +(?P<name>Latency|[\d.]+%) +(?P<value>\d\S*)",
    ),
    # ab
    r"Requests per second: +\S+ \[#/sec\]": (
        r"^(?P<name>.+): +(?P<value>\S+) \[(?P<unit>.+)\] \(mean\)",
    ),
    # divan, whose first column is the fastest run and whose third is the median
    r"fastest +│ slowest +│ median": (
        r"─ (?P<name>\S+) [^│\n]+│[^│\n]+│ (?P<value>\d\S*) (?P<unit>\S+)",
    ),
}


def patterns_for_console_table(text: str) -> tuple[str, ...] | None:
    """Return the patterns that read `text`, if it is the table of a known tool."""
    for sign, patterns in _PATTERNS.items():
        if re.search(sign, text):
            return patterns
    return None


def advice_for_console_table(text: str) -> str | None:
    """Say how to get the real result of the tool that printed `text`, if it is a known one."""
    for tool, (sign, flags) in _TOOLS.items():
        if re.search(sign, text):
            return f"this is what {tool} prints for people; to get its result, give it {flags}"
    return None
