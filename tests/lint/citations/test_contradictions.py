"""Words that rule a metric out are an error, and words that only look like them are not."""

from dataclasses import replace

import pytest

from holdwater.lint.citations.parameters import Parameter, parameters_in
from holdwater.model.terms import Better, Measures
from tests.lint.bench import comparison, level
from tests.lint.citations.made_up import family, of_series, ratio, table
from tests.lint.citations.test_attribution import CALL, CODEC, LEAD, SESSIONS, named


def score(metric_id, value=0.88):
    metric = named(metric_id, level(value, unit="ratio"), "/score")
    return replace(metric, measures=Measures.QUALITY, better=Better.HIGHER)


THREADS = [named("m", level(2), "/scan/threads_8"), named("one", level(9), "/scan/threads_1")]
ROWS = named("m", level(2), "/insert/rows_1m")
PYTHON = named("m", level(2), "/python3.12")
CACHE = named("m", comparison(4), "/disk", "/cache")
NO_CACHE = named("m", comparison(4), "/disk", "/no-cache")
ERAS = named("m", comparison(4), "/before", "/after")
BUILDS = [
    named("cold", comparison(4), "/cold/oak", "/cold/plum"),
    named("warm", comparison(20), "/warm/oak", "/warm/plum"),
]
RIVALS = family(
    oak=of_series(comparison(4), "/oak", "/plum"), elm=of_series(comparison(9), "/elm", "/plum")
)
TOOLS = family(
    labels={"rapid": "RapidJSON"},
    net_http=of_series(level(2), "/net_http"),
    rapid=of_series(level(5), "/rapid"),
    zap=of_series(level(7), "/zap"),
    zap_sugared=of_series(level(9), "/zap_sugared"),
)
PACKING = [
    named("compress", comparison(2), "/compress/old", "/compress/new"),
    named("decompress", comparison(4), "/decompress/old", "/decompress/new"),
]
LABELLED = [*TOOLS, named("lead", comparison(4), "/rapid", "/plum")]
STEPS = of_series(ratio(0.75), "/old", "/new", unit="instructions", measures=None)
GROUPED = "| tool | Time |\n|-|-|\n| **{}** | |\n| plum | [9 ms](#decode) |"
TWO_HEADERS = "| tool | Time |\n|-|-|\n| | {} |\n| plum | [9 ms](#decode) |"
TALL = (
    "<table><tr><th>Task</th><th>Tool</th><th>Time</th></tr>"
    "<tr><td rowspan=2>{}</td><td>oak</td><td>none</td></tr>"
    '<tr><td>plum</td><td><a href="EVIDENCE.md#decode">9 ms</a></td></tr></table>'
)

LENGTHS = family(
    seq_512=of_series(comparison(2), "/seq_512/oak", "/seq_512/plum"),
    seq_4k=of_series(comparison(4), "/seq_4k/oak", "/seq_4k/plum", statistic="median"),
)
TASKS = family(gsm8k=comparison(4), chat=comparison(2))
TITLED = replace(score("recall"), title="ImageNet recall")
HEAP = replace(level(5000, unit="B"), measures=Measures.MEMORY)
TRACING = named("m", comparison(0.8), "/plain", "/traced")
INDEXING = [named("build", level(9), "/files_500"), named("m", level(2), "/update")]
REMOVED = named("removed", level(0.07, unit="ratio"), "/removed")
WIKI = replace(named("m", level(2), "/index"), title="Indexing English Wikipedia")
PROMPTS = replace(named("m", level(2), "/p10"), title="10 point prompts")
LOOKUP = named("lookup", level(2), "/lookup")
PHOTOS = of_series(ratio(0.75), "/old", "/new", unit="B", measures=Measures.SIZE)
MEAN = named("m", replace(level(2), statistic=None), "/time/mean")
STRINGS = family(long=of_series(level(2), "/long"), short=of_series(level(9), "/short"))
SLOWER = family(logs=of_series(comparison(0.5), "/logs/oak", "/logs/elm"))

SILENT = [
    (SLOWER, "Each time is divided by oak.\n\n" + table("input | [elm](#m)", "logs | 2.0")),
    (REMOVED, "It removes [7%](#removed) of the records."),
    (REMOVED, table("set | [% Removed](#removed)", "all | 7")),
    (WIKI, "It indexes English Wikipedia in [2 s](#m)."),
    (
        PROMPTS,
        "Run time by number of point prompts (s).\n\n" + table("tool | [10](#m)", "ours | 2"),
    ),
    (PHOTOS, "It shrinks the size to [25%](#m)."),
    (MEAN, "It takes [2 s](#m) on average."),
    ([MEAN, LOOKUP], "It has a mean time of [2 s](#m), settling at [2 s](#lookup)."),
    (LEAD, "It is parsed [4x](#m) as fast by plum as by oak_json."),
    (LEAD, "oak_json is outperformed by plum by [4x](#m)."),
    (TITLED, "It scores [88%](#recall) on ImageNet with SGD."),
    (LENGTHS, "It is [4x](#m.seq_4k) faster at best."),
    (LENGTHS, "It is typically [4x](#m.seq_4k) faster at 4K."),
    (LENGTHS, "It is typically [2x](#m.seq_512) faster."),
    (TASKS, "It saves [75%](#m.gsm8k) (GSM8K)."),
    (TRACING, "Tracing costs [25%](#m)."),
    (INDEXING, "An update of a file takes [2 s](#m)."),
    (THREADS, "With eight threads, a scan of 1 table takes [2 s](#m)."),
    (ROWS, "Inserting 1,000,000 rows takes [2 s](#m)."),
    (ROWS, "Inserting one row after another takes [2 s](#m)."),
    (PYTHON, "On Python 3.12.1 it takes [2 s](#m)."),
    (CODEC[0], "It decompresses in [9 ms](#decode)."),
    (CODEC[0], "It decodes what it encodes in [9 ms](#decode)."),
    (CODEC, "After encoding, it takes [9 ms](#decode)."),
    (CODEC, GROUPED.format("Decoding")),
    (CODEC, TWO_HEADERS.format("decode")),
    (CODEC, TALL.format("Decoding")),
    (PACKING, "Decompressing compressed data is [4x](#decompress) faster."),
    (PACKING, "Compression gains [100%](#compress)."),
    (SESSIONS, "Before plum, it took [5 s](#plain)."),
    (SESSIONS, "plum removes the [5 s](#plain) delay."),
    (SESSIONS, "Replace plum ([2 s](#plum))."),
    (CACHE, "Without the cache, it is [4x](#m) slower."),
    (CACHE, "Moving from the disk to the cache makes it [4x](#m) faster."),
    (NO_CACHE, "With no-cache, it is [4x](#m) faster."),
    (ERAS, "The previous release was [4x](#m) slower."),
    (LEAD, "The gain drops to [4x](#m)."),
    (LEAD, "Your oak_json projects build [4x](#m) faster."),
    (BUILDS, "All warm builds are [20x](#warm) faster."),
    (BUILDS, "Nearly all builds are [20x](#warm) faster."),
    (RIVALS, "plum is up to [9x](#m.elm) faster than the alternatives."),
    (RIVALS, "plum beats oak by [4x](#m.oak) and elm by [9x](#m.elm)."),
    (named("m", comparison(4), "/next_best", "/plum"), "plum is [4x](#m) faster than any other."),
    (TOOLS, "An alternative to zap, in [2 s](#m.net_http)."),
    (TOOLS, "It is zap-like and takes [2 s](#m.net_http)."),
    (TOOLS, table("tool | [Time](#m)", "Net/HTTP (ours) | 2 s", ":zap: zap (sugared) | 9 s")),
    (LABELLED, "plum is [4x](#lead) faster than RapidJSON."),
    (CALL, "Every call takes about [10 ms](#m)."),
    (STEPS, "It runs [75%](#m) fewer instructions."),
    (score("recall"), "It catches [88%](#recall) of errors."),
    (score("recall"), "It finds the page [88%](#recall) of the time."),
    (score("recall"), "Despite being faster, it still scores [88%](#recall)."),
    (score("recall"), "It improves on the baseline with a score of [88%](#recall)."),
    (score("recall"), "It is less accurate ([88%](#recall))."),
    (score("wer"), "It has an error rate of [88%](#wer)."),
    (score("line-coverage"), "It has a coverage of [88%](#line-coverage)."),
]

REFUSED = [
    (REMOVED, "It keeps [7%](#removed) of the records.", 'is said of "keeps"'),
    (PHOTOS, "It shrinks the size to [75%](#m).", "does not agree"),
    (MEAN, "It has a maximum time of [2 s](#m).", "names the max"),
    (CALL, "It takes [10 ms](#m) in its slowest run.", "is said of an extreme run"),
    (LEAD, "It is parsed [4x](#m) as fast by oak_json as by plum.", "points the other way"),
    (TRACING, "Its time is [25%](#m) below plain.", "points the other way"),
    (STRINGS, "Given short strings, it takes [2 s](#m.long).", "what `m.short` measures"),
    (THREADS, "It takes [2 s](#m), measured on 4 threads, with 8 byte keys.", '"4 threads"'),
    (LEAD, "plum is outperformed by oak_json by [4x](#m).", "points the other way"),
    (LENGTHS, "At a length of 512, it is [4x](#m.seq_4k) faster.", "`m.seq_512` measures"),
    (LENGTHS, "It is typically [4x](#m.seq_4k) faster.", "is one member of `m`"),
    (LENGTHS, "It is [4x](#m.seq_4k) faster at worst.", "names the max"),
    (LENGTHS, "The stock oak binary is [4x](#m.seq_4k) faster.", "points the other way"),
    (LEAD, "It costs [75%](#m) less.", "is about cost"),
    (THREADS, "With 4 threads a scan takes [2 s](#m).", 'is said of "4 threads"'),
    (THREADS, "Even on one thread, a scan takes [2 s](#m).", 'is said of "one thread"'),
    (ROWS, "Inserting 10 million rows takes [2 s](#m).", "measures `/insert/rows_1m`"),
    (ROWS, "Deleting takes [2 s](#m).", 'is said of "Deleting"'),
    (PYTHON, "On Python 3.9 it takes [2 s](#m).", 'is said of "Python 3.9"'),
    (CODEC[0], "It compresses in [9 ms](#decode).", 'is said of "compresses"'),
    (CODEC[1], "It decodes in [2 ms](#encode).", 'is said of "decodes"'),
    (CODEC, "Encoded, it takes [9 ms](#decode).", "what `encode` measures"),
    (CODEC, "# Encoding\n\n- plum: [9 ms](#decode)", "what `encode` measures"),
    (CODEC, GROUPED.format("Encoding"), "what `encode` measures"),
    (CODEC, TWO_HEADERS.format("encode"), "what `encode` measures"),
    (CODEC, TALL.format("Encoding"), "what `encode` measures"),
    (SESSIONS, "Without plum, it takes [2 s](#plum).", 'is said of "without plum"'),
    (SESSIONS, "It grows the wait from [5 s](#plain) to [2 s](#plum).", "points the other way"),
    (CACHE, "Without the cache, it is [4x](#m) faster.", "points the other way"),
    (CACHE, "With no cache, it is [4x](#m) faster.", "points the other way"),
    (CACHE, "Disabling the cache makes it [4x](#m) faster.", "points the other way"),
    (CACHE, "Moving from the cache to the disk makes it [4x](#m) faster.", "points the other way"),
    (ERAS, "The previous release was [4x](#m) faster.", "points the other way"),
    (LEAD, "oak_json has [4x](#m) our speed.", "points the other way"),
    (LEAD, "plum is [4x](#m) faster than every other parser.", "is said of every parser"),
    (BUILDS, "It is [20x](#warm) faster across the board.", "does not hold for `cold`"),
    (BUILDS, "It is [20x](#warm) faster, no matter what.", "does not hold for `cold`"),
    (BUILDS, "Cold and warm builds are [20x](#warm) faster.", "does not hold for `cold`"),
    (PACKING, "Compression saves [50%](#compress) of the size.", "is about"),
    (RIVALS, "plum is [9x](#m.elm) faster than elm and oak.", "does not hold for `m.oak`"),
    (RIVALS, "plum is [9x](#m.elm) faster than the alternatives.", "is one member of `m`"),
    (TOOLS, table("tool | [Time](#m)", "zapper | 7 s"), "names no member"),
    (CALL, "It takes at most [12 ms](#m).", "is a median"),
    (CALL, "All calls finish in [10 ms](#m).", "is said of every run"),
    (CALL, "The slowest call took [10 ms](#m).", "is said of an extreme run"),
    (CALL, "At worst, it takes [10 ms](#m).", "names the max"),
    (score("recall"), "It improves recall by [88%](#recall).", "is no comparison"),
    (score("recall"), "Recall gained: [88%](#recall)", "is no comparison"),
    (score("recall"), "It has an nDCG of [88%](#recall).", "names the nDCG"),
    (score("wer"), "It has a character error rate of [88%](#wer).", "the word error rate"),
    (score("accuracy"), "It gets [88%](#accuracy) wrong.", "names the error rate"),
]

DOUBTED = [
    (WIKI, "It indexes German Wikipedia in [2 s](#m).", "German Wikipedia"),
    (WIKI, "Common Crawl is indexed in [2 s](#m).", '"Common Crawl"'),
    (LOOKUP, "It builds a dictionary in [2 s](#lookup).", '"builds dictionary"'),
    (HEAP, table("tool | [Output size](#m)", "ours | 5 kB"), '"Output size"'),
    (TITLED, table("model | [ObjectNet recall](#recall)", "ours | 88%"), '"ObjectNet recall"'),
    (TOOLS, table("tool | [Time](#m)", "zap (level 19) | 7 s"), '"zap level 19"'),
    (TOOLS, table("tool | [Time](#m)", "Net/HTTP v1.2 | 2 s"), "which `m.net_http` does not"),
    (level(160, unit="1/s"), table("[Sentences per second](#m) | x", "160 | y"), '"Sentences"'),
    (level(200, unit="1/s"), "It serves [200 requests per second](#m) per core.", '"core"'),
    (LEAD, "plum is always [4x](#m) faster.", "is one value"),
]


@pytest.mark.parametrize(("metrics", "text"), SILENT, ids=[case[1] for case in SILENT])
def test_words_that_fit_are_silent(judged, metrics, text):
    assert [finding.problem for finding in judged(metrics, text)] == []


@pytest.mark.parametrize(("metrics", "text", "problem"), REFUSED, ids=[case[1] for case in REFUSED])
def test_words_that_rule_the_metric_out_are_an_error(judged, metrics, text, problem):
    (found,) = judged(metrics, text)
    assert problem in found.problem
    assert not found.is_warning


@pytest.mark.parametrize(("metrics", "text", "problem"), DOUBTED, ids=[case[1] for case in DOUBTED])
def test_words_that_say_more_are_a_warning(judged, metrics, text, problem):
    (found,) = judged(metrics, text, units={"m": "req/s"})
    assert problem in found.problem
    assert found.is_warning


@pytest.mark.parametrize(
    ("metrics", "text", "alias"),
    [
        (THREADS, "With 4 threads a scan takes [2 s](#m).", "4 threads"),
        (ROWS, "Deleting takes [2 s](#m).", "Deleting"),
    ],
)
def test_the_alias_that_an_error_offers_removes_it(judged, metrics, text, alias):
    (found,) = judged(metrics, text)
    assert f'add "{alias}" to the `aliases` of `m`' in found.remedy
    assert not judged(metrics, text, aliases={"m": (alias,)})


def test_a_query_is_a_request(judged):
    text = "It answers [200 queries per second](#m)."
    assert not judged(level(200, unit="1/s"), text, units={"m": "req/s"})


def test_a_number_belongs_to_the_word_on_each_side():
    assert parameters_in("insert_10k_rows") == (
        Parameter("insert", "10", 1000, ("10", "k")),
        Parameter("row", "10", 1000, ("10", "k")),
    )


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("1k", "1,024", True),
        ("1k", "1100", False),
        ("1.5m", "1,500,000", True),
        ("2 billion", "2b", True),
        ("twelve", "12", True),
        ("100", "101", False),
        ("3.12", "312", True),
        ("3.12", "3.12.1", True),
        ("3.1", "3.12", False),
        ("1.2.3k", "1200", False),
    ],
)
def test_two_spellings_of_a_number(one, other, is_same):
    assert parameters_in(one)[0].has_value_of(parameters_in(other)[0]) is is_same
