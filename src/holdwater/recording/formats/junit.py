"""Reads JUnit XML, and counts its tests by outcome.

The totals in the file are not used: they hold no count of passes, and pytest's count some tests
twice.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from holdwater.model.errors import Unreadable
from holdwater.model.terms import Better, Measures
from holdwater.recording.formats.importer import Importer, RawSeries
from holdwater.recording.formats.preview import Preview
from holdwater.recording.formats.result_file import ResultFile
from holdwater.recording.formats.shares import Share, share_series

_Test = list[Element]
"""The <testcase> elements of one test."""

# The child elements that say that a test did not pass, and the aliases of their series.
_OUTCOMES = {"failure": ["failures", "failed"], "error": ["errors"], "skipped": []}
# Some tools say it only in the attribute `status`. A disabled test is `notrun` in googletest, and
# `disabled` in ctest.
_STATUSES = {
    "notrun": "skipped", "disabled": "skipped", "skipped": "skipped", "ignored": "skipped",
    "fail": "failure", "failed": "failure", "error": "error",
}  # fmt: skip
_NO_TESTS = "check that the command finds its tests"


def read(files: Sequence[ResultFile]) -> Iterator[RawSeries]:
    tests = [test for file in files for test in _tests(file)]
    if not tests:
        raise Unreadable(files[0].name, "holds no <testcase>", _NO_TESTS)
    counts: Counter[str] = Counter()
    for test in tests:
        counts.update(_outcomes(test))

    yield _count("distinct_tests", len(tests), Better.HIGHER, ["tests", "total"])
    yield _count("testcase_elements", sum(len(test) for test in tests), Better.HIGHER, [])
    yield _count("passed", counts["passed"], Better.HIGHER, [])
    for outcome, aliases in _OUTCOMES.items():
        yield _count(outcome, counts[outcome], Better.LOWER, aliases)
    yield share_series("pass_rate", Share(counts["passed"], len(tests)), _NO_TESTS)


def _tests(file: ResultFile) -> list[_Test]:
    """Return each <testcase> as a test, since two tests may share a name in most tools.

    pytest is the exception. Its names are unique, and it repeats a test that fails and then errs
    in its teardown, or that a plugin runs again.
    """
    root = file.xml("JUnit report", "testsuites", "testsuite")
    if not _is_from_pytest(root):
        return [[case] for case in root.iter("testcase")]
    tests: dict[object, _Test] = defaultdict(list)
    for suite in root.iter():
        for case in suite.iterfind("testcase"):
            # An interrupted test has no name, and is a test of its own.
            name = case.get("name") or case
            tests[suite, case.get("classname"), name].append(case)
    return list(tests.values())


def _is_from_pytest(root: Element) -> bool:
    if root.get("name") == "pytest tests":
        return True
    # Older versions name only the suite, and a setting can rename that.
    if any(suite.get("name") == "pytest" for suite in root.iter("testsuite")):
        return True
    messages = [error.get("message", "") for error in root.iter("error")]
    return any(text.startswith(("failed on teardown", "test teardown")) for text in messages)


def _outcomes(test: _Test) -> set[str]:
    """Return `{"passed"}`, or else each of `failure`, `error` and `skipped` that applies."""
    outcomes = set()
    for case in test:
        stated = {child.tag for child in case if child.tag in _OUTCOMES}
        status = case.get("status", "").lower()
        if not stated and status in _STATUSES:
            stated = {_STATUSES[status]}
        outcomes |= stated
    return outcomes or {"passed"}


def _count(name: str, count: int, better: Better, aliases: Sequence[str]) -> RawSeries:
    return RawSeries(name, [count], None, better, Measures.QUALITY, aliases=aliases)


def recognises(preview: Preview) -> bool:
    return preview.xml_root in ("testsuites", "testsuite")


IMPORTER = Importer(read, recognises, output_name="result.xml", in_folder=("*.xml",))
