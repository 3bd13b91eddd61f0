"""Code blocks that hold a benchmark's output, cited and not."""

import pytest

from holdwater.model.findings import Kind
from tests.lint.bench import fixed, said
from tests.support import Repo, around

ROWS = "lz4    N MB/s\nxz     150 MB/s"
INDENTED = "    lz4    N MB/s\n    xz     150 MB/s"

CATCH2 = """\
benchmark name     samples       iterations    est run time
                   mean          low mean      high mean
                   std dev       low std dev   high std dev
-----------------------------------------------------------
Parse                       20             7    4.10368 ms
                      # us      3.959 us    4.00906 us
                    55.1553 ns    30.9295 ns    82.8891 ns"""
# Tables whose result, `#`, is not the first number of its line, or has its unit elsewhere.
COLUMNS = [
    ("go", "Benchmark  (size)  Mode  Cnt  Score    Error  Units\n"
           "B.Print       100  avgt   25  # ±  1.234  ns/op", " 95.0"),
    ("ids", "name     runs  threads  ops/sec\nuuid v4    10        4    #", "998.0"),
    ("ids", "name      min       hz\nuuid v4   0.2    #", "998.0"),
    ("ids", "│ name    │ Latency avg (ns) │ Throughput avg (ops/s) │\n"
            "│ uuid v4 │ 63768 ± 4.02%    │ # ± 1.67%          │", "998.0"),
    ("go", "Name (time in us)    Min     Median\nParse                1.1      #", "  1.5"),
    ("go", "name    time (us)\nParse       #", "  1.5"),
    ("heap", "name    rounds    heap\nPrint       10   #", "128.0"),
    ("go", CATCH2, "  1.5"),
]  # fmt: skip


@pytest.fixture(scope="module")
def tools(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("tools").resolve())
    repo.git("init", "-q", "-b", "main")
    results = {
        "go": {"Parse": around(1480), "Print": around(95)},
        "heap": {"Parse": around(64), "Print": around(128)},
        "run": {"grep -r x": around(26), "ours x": around(10)},
        "ids": {
            "nanoid": around(3_693_964),
            "nanoid/non-secure": around(1_204),
            "uuid v4": around(998),
        },
    }
    metrics = [
        "id: go, series: /go/*, unit: ns",
        "id: heap, series: /heap/*, unit: B",
        "id: run, series: /run/*, unit: ms, statistic: mean",
        "id: speedup, control: /run/grep -r x, treatment: /run/ours x, unit: ms",
        "id: ids, series: /ids/*, unit: ops/s, labels: {nanoid~1non-secure: nanoid/non-secure}",
    ]
    repo.measure(results, metrics, more="statistics: {resamples: 1000}\n")
    return repo


def block(lines, *metrics):
    comments = "".join(f"<!--metric:{metric}-->\n" for metric in metrics)
    return f"{comments}```\n{lines}\n```\n"


@pytest.mark.parametrize(
    ("path", "page"),
    [
        ("a.md", block(ROWS, "decode")),
        ("a.md", f"<!-- metric: decode -->\n\n{INDENTED}\n"),
        ("a.md", "> <!--metric:decode-->\n> ```\n> lz4    N MB/s\n> ```\n"),
        ("a.md", f"- Results:\n\n    <!--metric:decode-->\n    ```\n{INDENTED}\n    ```\n"),
        ("a.mdx", f"{{/* metric:decode */}}\n```text\n{ROWS}\n```\n"),
        ("a.html", f"Results:\n<!--metric:decode-->\n<pre><code>{ROWS}</code></pre>\n"),
        ("a.rst", f".. metric:decode\n\n.. code-block:: text\n\n{INDENTED}\n"),
        ("a.rst", f".. metric:decode\n\nIt prints::\n\n{INDENTED}\n"),
        ("a.adoc", f"// metric:decode\n.Results\n[source]\n----\n{ROWS}\n----\n"),
        ("docs/a.txt", block(ROWS, "decode")),
        ("a.md", '<pre>\nlz4  7 s  <a href="EVIDENCE.md#decode.lz4">N MB/s</a>\n</pre>\n'),
    ],
)
def test_each_markup_cites_a_block(bench, path, page):
    wrong, true = page.replace("N ", "900 "), page.replace("N ", "500 ")
    assert [error.kind for error in said(bench, wrong, path)] == [Kind.QUANTITY_MISMATCH]
    assert not said(bench, true, path, strict=True)
    assert fixed(bench, wrong, path) == true


@pytest.mark.parametrize(
    ("metrics", "before", "after"),
    [
        (
            ["go", "heap"],
            "BenchmarkParse-8   \t 5000000\t       231 ns/op\t     512 B/op\n"
            "BenchmarkPrint-8   \t 1000000\t      1200 ns/op\t      16 B/op\nok  \tfmt\t3.2s",
            "BenchmarkParse-8   \t 5000000\t      1480 ns/op\t      64 B/op\n"
            "BenchmarkPrint-8   \t 1000000\t        95 ns/op\t     128 B/op\nok  \tfmt\t3.2s",
        ),
        (
            ["run", "speedup"],
            "$ hyperfine 'grep -r x' 'ours x'\nBenchmark 1: grep -r x\n"
            "  Time (mean ± σ):     126.0 ms ±   0.4 ms    [User: 8.1 ms, System: 4.0 ms]\n"
            "  Range (min … max):    25.1 ms …  27.0 ms    99 runs\n\nBenchmark 2: ours x\n"
            "  Time (mean ± σ):       5.0 ms ±   0.1 ms    [User: 3.0 ms, System: 1.0 ms]\n\n"
            "Summary\n  ours x ran\n    4.10 ± 0.05 times faster than grep -r x",
            "$ hyperfine 'grep -r x' 'ours x'\nBenchmark 1: grep -r x\n"
            "  Time (mean ± σ):      26.0 ms ±   0.4 ms    [User: 8.1 ms, System: 4.0 ms]\n"
            "  Range (min … max):    25.1 ms …  27.0 ms    99 runs\n\nBenchmark 2: ours x\n"
            "  Time (mean ± σ):      10.0 ms ±   0.1 ms    [User: 3.0 ms, System: 1.0 ms]\n\n"
            "Summary\n  ours x ran\n    2.60 ± 0.05 times faster than grep -r x",
        ),
        (
            ["ids"],
            "uuid v4           7,436,626 ops/sec\nnanoid              693,964 ops/sec\n\n"
            "Non-secure:\nnanoid/non-secure       500 ops/sec",
            "uuid v4                 998 ops/sec\nnanoid            3,693,964 ops/sec\n\n"
            "Non-secure:\nnanoid/non-secure     1,204 ops/sec",
        ),
        (
            ["go"],
            "Parse  231 ns    cold\nPrint  1200 ns   warm",
            "Parse  1480 ns   cold\nPrint  95 ns     warm",
        ),
        (
            ["go"],
            "Parse   time:   [1.10 µs 1.20 µs 1.30 µs]",
            "Parse   time:   [1.10 µs 1.48 µs 1.30 µs]",
        ),
        (
            ["go"],
            "name    min   median\nPrint    90      200",
            "name    min   median\nPrint    90       95",
        ),
        *(
            ([metric], page.replace("#", "777.0"), page.replace("#", true))
            for metric, page, true in COLUMNS
        ),
    ],
)
def test_real_output_is_fixed_with_its_columns_in_line(tools, metrics, before, after):
    assert fixed(tools, block(before, *metrics)) == block(after, *metrics)
    assert not said(tools, block(after, *metrics), strict=True)


@pytest.mark.parametrize(
    ("lines", "metric", "problem"),
    [
        ("gzip   500 MB/s", "decode", "no line gives `decode`"),
        ("lz4    500 ms", "decode", "`decode.lz4`"),
        ("lz4    500 MB/s", "decod", "unknown metric"),
        ("a   12 ms\nb   12 ms", "latency", "no line gives `latency`"),
    ],
)
def test_a_comment_that_backs_nothing_is_one_error(bench, lines, metric, problem):
    (error,) = said(bench, block(lines, metric), strict=True)
    assert error.kind is Kind.CITATION_UNSUPPORTED
    assert problem in error.problem


def test_of_several_bare_numbers_none_is_guessed(bench):
    page = block("lz4    500\nxz     10   4   900", "decode")
    (error,) = said(bench, page)
    assert (error.location.line, "several numbers" in error.problem) == (4, True)
    assert fixed(bench, page) == page


def test_a_line_that_names_no_member_warns_and_is_not_rewritten(bench):
    page = block("lz4               500 MB/s\nlz4 for browsers  200 MB/s", "decode")
    assert fixed(bench, page) == page
    assert not said(bench, page)
    assert [warning.location.line for warning in said(bench, page, strict=True)] == [4]


@pytest.mark.parametrize(
    "lines",
    [
        "BenchmarkZorbit-8   5000000   231 ns/op\nBenchmarkOther-8    1000000  1480 ns/op",
        "zorbit x 1,204,000 ops/sec ±0.51% (94 runs sampled)",
        "Benchmark 1: zorbit\n  Time (mean ± σ):      26.0 ms ±   0.4 ms",
        "zorbit: 1.27s\nother: 3.10s",
    ],
)
def test_uncited_output_under_a_heading_about_results_warns_once(bench, lines):
    assert not said(bench, f"## Benchmarks\n\n{block(lines)}")
    (warning,) = said(bench, f"## Benchmarks\n\n{block(lines)}", strict=True)
    assert "<!--metric:" in warning.remedy
    assert not said(bench, f"## Install\n\n{block(lines)}", strict=True)
    allowed = f"## Benchmarks\n\n<!-- holdwater: allow theirs -->\n{block(lines)}"
    assert not said(bench, allowed, strict=True)


@pytest.mark.parametrize(
    "lines",
    [
        "timeout: 30s\ninterval: 5s",
        "echo 'uuid: 1,200,000 ops/sec'\necho 'ours: 3,600,000 ops/sec'",
        "$ wrk -d 30s --rate 500 req/s",
        "2024-05-01 12:00:01 served in 1.2 ms\n2024-05-01 12:00:02 served in 1.4 ms",
        "sleep(0.5) # 500 ms\nlimit = 100 MB/s",
    ],
)
def test_code_logs_and_settings_are_no_output(bench, lines):
    assert not said(bench, f"## Performance\n\n{block(lines)}", strict=True)


@pytest.mark.parametrize(
    ("path", "page"),
    [
        ("a.md", "<!--metric:decode-->\n"),
        ("a.md", "---\ntitle: A\n---\n\n<!--metric:decode-->\n\nSee:\n\n```\nlz4\n```\n"),
        ("a.md", "<!--metric:decode-->\n\n| a | b |\n|---|---|\n| c | d |\n"),
        ("a.mdx", "{/* metric:decode */}\n\nText.\n"),
        ("a.html", "<p>Text.</p>\n<!--metric:decode-->\n<p>Text.</p>\n"),
        ("a.rst", ".. metric:decode\n\nText.\n"),
        ("a.adoc", "// metric:decode\n\nText.\n"),
    ],
)
def test_a_comment_with_no_figure_and_no_block_warns(bench, path, page):
    assert not said(bench, page, path)
    (warning,) = said(bench, page, path, strict=True)
    assert "cites `decode` for nothing" in warning.problem
