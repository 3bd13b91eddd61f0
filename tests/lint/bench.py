"""A repository with a metric of every sort, and a quick way to check a sentence against it."""

from dataclasses import replace

from holdwater.api import Request, run_check
from holdwater.model.metrics import Interval, Metric
from holdwater.model.terms import Comparison, MetricClass, Status
from holdwater.model.units import implied_by
from holdwater.repo.project import Source
from tests.support import around

CODECS = {"lz4": (100, 500), "zstd": (100, 300), "xz": (100, 150)}

RESULTS = {
    "time": {"old": around(1200), "new": around(400), "same": around(1201)},
    "rate": {"old": around(100), "new": around(200)},
    "memory": {"old": around(100), "new": around(60)},
    "tokens": {"old": around(1000), "new": around(598)},
    "score": {"old": around(80, spread=0.001), "new": around(92, spread=0.001)},
    "latency": around(12, n=400),
    "noisy": around(12, n=3),
    "bundle": around(4200, spread=0),
    "codecs": {name: {"old": around(a), "new": around(b)} for name, (a, b) in CODECS.items()},
}

METRICS = [
    "id: speedup, control: /time/old, treatment: /time/new, unit: ms",
    "id: slowdown, control: /time/new, treatment: /time/old, unit: ms",
    "id: tie, control: /time/old, treatment: /time/same, unit: ms",
    "id: gain, control: /time/old, treatment: /time/new, unit: ms, compare: difference",
    "id: before, series: /time/old, unit: ms",
    "id: after, series: /time/new, unit: ms",
    "id: before-rate, series: /rate/old, unit: ops/s",
    "id: rate, series: /rate/new, unit: ops/s",
    "id: rate-up, control: /rate/old, treatment: /rate/new, unit: ops/s",
    "id: rate-down, control: /rate/new, treatment: /rate/old, unit: ops/s",
    "id: memory, control: /memory/old, treatment: /memory/new, unit: MB, measures: memory",
    "id: rss, series: /memory/new, unit: MB, measures: memory",
    "id: tokens, control: /tokens/old, treatment: /tokens/new, unit: tokens",
    "id: context, control: /tokens/old, treatment: /tokens/new, unit: tokens, measures: context",
    "id: guess, control: /tokens/old, treatment: /tokens/new, unit: tokens, class: estimated",
    "id: accuracy, series: /score/new, unit: '%', measures: quality, better: higher",
    "id: gap, control: /score/old, treatment: /score/new, unit: '%', compare: difference,"
    " measures: quality, better: higher",
    "id: latency, series: /latency, unit: ms",
    "id: mean, series: /latency, unit: ms, statistic: mean",
    "id: tail, series: /latency, unit: ms, statistic: p99",
    "id: few, series: /noisy, unit: ms",
    "id: bundle, series: /bundle, unit: B",
    "id: decode, series: /codecs/*/new, unit: MB/s, labels: {zstd: Zstandard 1.5}",
    "id: boost, control: /codecs/*/old, treatment: /codecs/*/new, unit: MB/s",
    "id: overall, control: /codecs/*/old, treatment: /codecs/*/new, unit: MB/s, across: mean",
]
"""`speedup` is 3x, from 1.2 s to 400 ms; `rate-up` 2x; `memory` 40% less; `tokens` 40.2% fewer."""


def linked(text):
    """Write out the short citations: `[3x](#speedup)`."""
    return text.replace("](#", "](EVIDENCE.md#")


def shortened(text):
    return text.replace("](EVIDENCE.md#", "](#")


def outcome(repo, *paths, tracked=False, staged=False, rev=None, **options):
    """Check in this process, which is many times quicker than the command."""
    return run_check(Request(repo.root, paths, Source(tracked, staged, rev), **options))


def errors(repo, *paths, **options):
    return outcome(repo, *paths, **options).errors


def kinds(repo, *paths, **options):
    return [error.kind for error in errors(repo, *paths, **options)]


def said(repo, text, path="README.md", **options):
    """Return the findings of a document that holds `text`, and remove the document."""
    target = repo.write(path, linked(text))
    try:
        return errors(repo, **options)
    finally:
        target.unlink()


def fixed(repo, text, path="README.md"):
    """Return what `--fix` makes of `text`, with its citations short again."""
    target = repo.write(path, linked(text))
    try:
        outcome(repo, fix=True)
        return shortened(repo.read(path))
    finally:
        target.unlink()


def lines(text):
    return [line.strip() for line in text.strip().splitlines()]


def level(value, low=None, high=None, unit="s"):
    """The metric `m`, of one series."""
    measures, better = implied_by(unit)
    ends = {"low": low or value, "high": high or value}
    return Metric(
        id="m", title="", class_=MetricClass.OBSERVED, unit=unit, formula="", value=value,
        status=Status.VERIFIED, n=20, suite="speed", measures=measures, better=better,
        interval=Interval(level_bp=9500, method="", resamples=1, seed=1, **ends),
    )  # fmt: skip


def comparison(speedup, low=None, high=None):
    """The metric `m`, of two times."""
    shares = (1 - 1 / (factor or speedup) for factor in (speedup, low, high))
    return replace(level(*shares), unit="ratio", compare=Comparison.RATIO)


def rewritten(line, found):
    """Apply the edits of one line's findings."""
    text = linked(line)
    for location, digits in sorted((edit for it in found for edit in it.edits), reverse=True):
        text = text[: location.column - 1] + digits + text[location.end_column - 1 :]
    return shortened(text)
