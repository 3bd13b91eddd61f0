import pytest

from holdwater.model.formatting import amount, headline, interval_text, treatment_over_control
from holdwater.model.metrics import Interval, Metric
from holdwater.model.terms import Better, Comparison, Measures, MetricClass, Status


def metric(value, measures=None, better="lower", compare="ratio", unit="ratio", ends=None):
    how = {"level_bp": 9500, "method": "bootstrap", "resamples": 100, "seed": 1}
    return Metric(
        id="m",
        title="m",
        class_=MetricClass.DERIVED,
        unit=unit,
        formula="",
        value=value,
        status=Status.VERIFIED,
        n=20,
        suite="s",
        interval=ends and Interval(low=ends[0], high=ends[1], **how),
        measures=measures and Measures(measures),
        better=Better(better),
        compare=compare and Comparison(compare),
    )


@pytest.mark.parametrize(
    ("value", "unit", "text"),
    [
        (0.01234, "s", "12.3 ms"),
        (0.99999, "s", "1 s"),
        (4e-10, "s", "0.4 ns"),
        (-0.0025, "s", "-2.5 ms"),
        (0.0, "s", "0 s"),
        (-0.0, "", "0"),
        (4200, "B", "4.2 kB"),
        (999, "B", "999 B"),
        (1.2e9, "B/s", "1.2 GB/s"),
        (12345.6, "1/s", "12,346/s"),
        (0.961, "ratio", "96.1%"),
        (0.9997, "ratio", "99.97%"),
        (1, "ratio", "100%"),
        (0.00001, "ratio", "0.001%"),
        (148597, "tokens", "148,597 tokens"),
        (0.0421, "USD", "$0.0421"),
        (2.101, "x", "2.1x"),
        (3e40, "", "3e+40"),
    ],
)
def test_an_amount(value, unit, text):
    assert amount(value, unit) == text


@pytest.mark.parametrize(
    ("shown", "text"),
    [
        (metric(1 - 1 / 2.6, "time"), "2.6x faster (61.5% less time)"),
        (metric(0.7537, "time", ends=(0.751, 0.7555)), "4.06x faster (75.4% less time)"),
        (metric(0.7537, "time", ends=(0.74, 0.77)), "4.1x faster (75.4% less time)"),
        (metric(-0.25, "time"), "1.25x slower (25% more time)"),
        (metric(0.002, "time"), "1.002x faster (0.2% less time)"),
        (metric(1, "time"), "100% less time"),
        (metric(0, "time"), "no change"),
        (metric(2, "throughput", "higher"), "3x faster (200% more throughput)"),
        (metric(-0.5, "throughput", "higher"), "2x slower (50% less throughput)"),
        (metric(-0.18, "tokens"), "18% more tokens"),
        (metric(0.3, "size"), "30% smaller"),
        (metric(0.1, "quality", "higher"), "10% higher"),
        (metric(-0.004, "time", compare="difference", unit="s"), "4 ms less time"),
        (metric(150, "tokens", compare="difference", unit="tokens"), "150 more tokens"),
        (metric(-0.021, "quality", "higher", "difference"), "2.1 points lower"),
        (metric(0.012, "time", compare=None, unit="s"), "12 ms"),
        (metric(None), "not measured"),
    ],
)
def test_a_headline(shown, text):
    assert headline(shown) == text


@pytest.mark.parametrize(
    ("shown", "text"),
    [
        (metric(0.61, "time", ends=(0.6, 0.62)), "95% interval 2.5x to 2.63x faster"),
        (metric(-0.2, "tokens", ends=(-0.3, -0.1)), "95% interval 10% to 30% more tokens"),
        (metric(0, "size", ends=(-0.03, 0.05)), "95% interval 3% larger to 5% smaller"),
        (metric(1, compare=None, unit="s", ends=(0.9, 1.1)), "95% interval 900 ms to 1.1 s"),
        (metric(0.4), "no interval"),
    ],
)
def test_an_interval(shown, text):
    assert interval_text(shown) == text


def test_the_plain_ratio_depends_on_which_way_is_better():
    assert treatment_over_control(metric(0.25), 0.25) == 0.75
    assert treatment_over_control(metric(0.25, better="higher"), 0.25) == 1.25
