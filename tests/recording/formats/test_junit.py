import pytest

from tests.recording.formats.reading import FIXTURES, read, read_paths, samples


def counts(results):
    found = samples(results)
    return tuple(found[name][0] for name in ("distinct_tests", "passed", "failure", "skipped"))


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("googletest-disabled", (4, 1, 0, 3)),
        ("ctest-disabled", (2, 1, 0, 1)),
        ("node-test-same-names", (6, 6, 0, 0)),
        ("vitest-each", (4, 4, 0, 0)),
        ("pytest-mixed", (10, 4, 2, 2)),
    ],
)
def test_the_counts_are_those_that_the_tool_printed(name, expected):
    assert counts(read_paths("junit", FIXTURES / f"junit/{name}.xml")) == expected


PASSES = '<testcase name="t"/>'
FAILS = '<testcase name="t"><failure/></testcase>'
ERRS = '<testcase name="t"><error message="no database"/></testcase>'
ERRS_IN_TEARDOWN = '<testcase name="t"><error message="failed on teardown with x"/></testcase>'


@pytest.mark.parametrize(
    ("suite", "cases", "expected"),
    [
        ("jest", PASSES + FAILS + FAILS, (3, 1, 2, 0)),
        ("surefire", FAILS + ERRS, (2, 0, 1, 0)),
        ("renamed pytest", FAILS + ERRS_IN_TEARDOWN, (1, 0, 1, 0)),
        # pytest-rerunfailures writes an attempt that it repeats as an empty element.
        ("pytest", PASSES + PASSES + FAILS, (1, 0, 1, 0)),
        ("any", '<testcase name="t" status="FAILED"/>', (1, 0, 1, 0)),
    ],
)
def test_elements_with_one_name_are_one_test_only_in_pytest(tmp_path, suite, cases, expected):
    report = f'<testsuite name="{suite}">{cases}</testsuite>'
    assert counts(read(tmp_path, "junit", report)) == expected


def test_junit_adds_up_the_files_of_a_folder(tmp_path):
    cases = {"a": "<system-out/>", "b": "<failure/>"}
    for name, child in cases.items():
        (tmp_path / name).write_text(
            f'<testsuite><testcase name="t">{child}</testcase></testsuite>'
        )
    found = samples(read_paths("junit", tmp_path / "a", tmp_path / "b"))
    assert (found["passed"], found["failure"], found["pass_rate"]) == ([1], [1], [0.5])
