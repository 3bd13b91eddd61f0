"""JUnit XML. It has no count of passes, and its totals count some tests twice, so we count."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from holdwater.model.errors import Unreadable
from holdwater.model.terms import Better, Measures
from holdwater.recording.formats.files import ResultFile
from holdwater.recording.formats.imported import Reading
from holdwater.recording.formats.shares import Share, share

_OUTCOMES = {"failure": ["failures", "failed"], "error": ["errors"], "skipped": []}
_NO_TESTS = "check that the command finds its tests"


def read(files: Sequence[ResultFile]) -> Iterator[Reading]:
    tests = [test for file in files for test in _tests(file)]
    if not tests:
        raise Unreadable(files[0].name, "holds no <testcase>", _NO_TESTS)
    outcomes = [{child.tag for case in test for child in case} for test in tests]
    passed = sum(tags.isdisjoint(_OUTCOMES) for tags in outcomes)
    yield _count("distinct_tests", len(tests), Better.HIGHER, ["tests", "total"])
    yield _count("testcase_elements", sum(map(len, tests)), Better.HIGHER, [])
    yield _count("passed", passed, Better.HIGHER, [])
    for tag, aliases in _OUTCOMES.items():
        yield _count(tag, sum(tag in tags for tags in outcomes), Better.LOWER, aliases)
    yield share("pass_rate", Share(passed, len(tests)), _NO_TESTS)


def _tests(file: ResultFile) -> list[list[Element]]:
    """Group the elements by test: one that fails, and then errs in its teardown, has two."""
    tests: dict[object, list[Element]] = defaultdict(list)
    for parent in file.xml("JUnit report", "testsuites", "testsuite").iter():
        for case in parent.iterfind("testcase"):
            name = case.get("name") or case
            tests[parent.get("name"), case.get("classname"), name].append(case)
    return list(tests.values())


def _count(name: str, count: int, better: Better, aliases: Sequence[str]) -> Reading:
    return Reading(name, [count], None, better, Measures.QUALITY, aliases=aliases)
