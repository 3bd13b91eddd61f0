"""What a sentence says of its figure: of what, which way, and by which statistic."""

import pytest

from tests.detector.scanning import cited, figures, statements


@pytest.mark.parametrize(
    ("text", "subjects", "change"),
    [
        ("It is «3x» faster.", "time throughput", "better"),
        ("It is «3x» slower.", "time throughput", "worse"),
        ("It is not «3x» faster.", "time throughput", "worse"),
        ("With no setup it is «3x» faster.", "time throughput", "better"),
        ("It is «3x» less fast.", "time throughput", "worse"),
        ("It fails to be «3x» faster.", "time throughput", "worse"),
        ("Memory use is up «40%».", "memory", "higher"),
        ("Memory use is down «40%».", "memory", "lower"),
        ("It skips «40%» of the tokens.", "tokens context", "lower"),
        ("It mangles «40%» of the tokens.", "tokens context", None),
        ("| level | speed |\n|-|-|\n| better | «400 MB/s» |", "throughput", None),
        ("It gives a «3x» speed-up.", "time throughput", "better"),
        ("It is «half» as fast.", "time throughput", "worse"),
        ("It has «twice» the speed.", "time throughput", "better"),
        ("Throughput rose by «40%».", "throughput", "higher"),
        ("It takes «40%» less time.", "time", "lower"),
        ("It adds «5%» overhead.", "", "higher"),
        ("It cuts memory by «40%» in short runs.", "memory", "lower"),
        ("It is faster and uses «40%» less memory.", "memory", "lower"),
        ("It is 3x faster and the binary is «40%» smaller.", "size", "lower"),
        ("A «40%» reduction in token usage.", "tokens context", "lower"),
        ("It lowers token cost by «40%».", "cost", "lower"),
        ("It lowers the cost per token by «40%».", "cost", "lower"),
        ("It takes «40%» off your bill.", "cost", "lower"),
        ("It uses «40%» fewer total tokens.", "tokens", "lower"),
        ("It makes «40%» fewer tool calls.", "tool_calls", "lower"),
        ("It saves «$400» a month.", "cost", "lower"),
        ("Latency fell by «12 ms».", "time", "lower"),
        ("Latency fell to «12 ms».", "time", None),
        ("Latency fell from 30 ms to «12 ms».", "time", None),
        ("Latency: «−12%».", "time", "lower"),
        ("It is right «92%» of the time.", "quality", None),
        ("It gains 2x on smaller files and «9x» on the rest.", "", "better"),
        ("Faster, with «95%» accuracy.", "quality", None),
        ("It handles «9,000 requests per second».", "throughput", None),
        ("Ušetří «50 %» tokenů.", "tokens context", "lower"),
        ("Zvýší náklady o «21,5 %».", "cost", "higher"),
        ("| tool | tokens saved |\n|-|-|\n| ours | «54%» |", "tokens context", "lower"),
        ("| tool | speed-up |\n|-|-|\n| ours | «2.6» |", "time throughput", "better"),
        ("| | ours |\n|-|-|\n| peak memory | «12 MB» |", "memory", None),
    ],
)
def test_subject_and_direction(text, subjects, change):
    meaning = cited(text).meaning
    assert (meaning.subjects, meaning.change) == (set(subjects.split()), change)


@pytest.mark.parametrize(
    ("text", "remains"),
    [
        ("It cuts the time to «a quarter».", True),
        ("It cuts the time by «a quarter».", False),
        ("It runs in «40%» of the time.", True),
        ("It saves «40%» of the time.", False),
        ("It needs «half» the memory.", True),
    ],
)
def test_what_remains_is_told_from_what_is_saved(text, remains):
    meaning = cited(text).meaning
    assert (meaning.remains, meaning.change) == (remains, "lower")


@pytest.mark.parametrize(
    ("text", "statistic"),
    [
        ("It takes «5 ms».", None),
        ("It takes «5 ms» on average.", "mean"),
        ("The p99 latency is «5 ms».", "p99"),
        ("It takes «5 ms» (p99.9).", "p99.9"),
        ("The median is «5 ms» and the p99 is 9 ms.", "median"),
        ("The median is 5 ms and the p99 is «9 ms».", "p99"),
        ("It never takes more than «5 ms».", "max"),
        ("95% of calls finish in «5 ms».", "p95"),
        ("It takes «5 ms» at worst.", "max"),
        ("Every request takes under «5 ms».", "max"),
        ("It finds the maximum in «5 ms».", None),
        ("It takes «5 ms» on an M1 Max.", None),
        ("It is «3x» faster at max compression.", None),
        ("It is «3x» faster, in ops/min.", None),
        ("It is «4 kB» min+gzip.", None),
        ("Trvá průměrně «5 ms».", "mean"),
        ("| tool | p95 (ms) |\n|-|-|\n| ours | «5» |", "p95"),
        ("| tool | time (min) |\n|-|-|\n| ours | «5» |", None),
        ("| tool | time (min) |\n|-|-|\n| ours | «5 ms» |", "min"),
        ("| tool | min time (min) |\n|-|-|\n| ours | «5» |", "min"),
        ("Time (min): «5»", None),
        ("Mean time (min): «5»", "mean"),
        ("Time (min): «5 ms»", "min"),
    ],
)
def test_statistic(text, statistic):
    assert cited(text).meaning.statistic == statistic


@pytest.mark.parametrize(
    ("text", "level"),
    [
        ("It cut the time from «1.2 s» to 400 ms.", "from"),
        ("It cut the time from 1.2 s to «400 ms».", "to"),
        ("Start-up: 1.2 s → «400 ms»", "to"),
        ("It takes «400 ms».", "at"),
        ("It adds «400 ms».", "added"),
        ("It saves «400 ms».", None),
        ("The difference in latency is «400 ms».", None),
    ],
)
def test_a_level_is_told_from_the_size_of_a_change(text, level):
    assert cited(text).meaning.level == level


def test_a_link_without_a_figure_has_the_changes_of_its_own_words():
    text = "It is slower to build, but [uses less memory](EVIDENCE.md#a) and [wins](EVIDENCE.md#b)."
    (statement,) = statements(text)
    said = [[(it.subjects, it.change) for it in link.changes] for link in statement.citations]
    assert said == [[({"memory"}, "lower")], [(set(), "better")]]


def test_a_cited_column_is_checked_even_where_its_cells_are_code():
    (figure,) = figures("| tool | [speed](EVIDENCE.md#a) |\n|-|-|\n| ours | `900 MB/s` |")
    assert (figure.quantity.text, figure.citation.metric) == ("900 MB/s", "a")


@pytest.mark.parametrize(
    ("text", "gains"),
    [
        ("It reduces the total number of tokens used", True),
        ("It reduces what you pay", True),
        ("It outperforms grep", True),
        ("It has the lowest latency", True),
        ("It uses a fraction of the memory", True),
        ("It is on par with grep", False),
        ("No token savings are claimed", False),
        ("It does not promise lower cost", False),
    ],
)
def test_a_gain_needs_no_figure(text, gains):
    (statement,) = statements(f"[{text}](EVIDENCE.md#a).")
    assert any(change.is_gain for change in statement.changes) == gains


def test_a_cell_takes_the_unit_of_its_header():
    unit = cited("| tool | speed (MB/s) |\n|-|-|\n| ours | «780» |").quantity.unit
    assert (unit.base, unit.factor) == ("B/s", 1e6)


@pytest.mark.parametrize(
    ("text", "is_promise"),
    [
        ("It is guaranteed to lower your bill.", True),
        ("Memory use is guaranteed to drop.", True),
        ("It is always faster than grep.", True),
        ("It is proven to reduce memory use.", True),
        ("Lower latency, guaranteed.", True),
        ("Zaručeně sníží náklady.", True),
        ("It is not always faster.", False),
        ("It is almost always faster.", False),
        ("It is always slower than a lookup.", False),
        ("Always save your work.", False),
        ("Always use a faster linker.", False),
        ("We always welcome ideas to improve performance.", False),
        ("It has better performance and safety guarantees.", False),
        ("It lowers your bill.", False),
    ],
)
def test_promises(text, is_promise):
    assert any(each.promise for each in statements(text)) == is_promise
