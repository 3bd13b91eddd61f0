from random import Random

import pytest

from holdwater.calculator.stats.samples import mean, quantile
from holdwater.calculator.stats.sketches import Interpolated, sketch_of

ROOM = 685
"""What each of ten series has in each of twenty repetitions."""

SHAPES = {
    "tight": lambda rng: rng.gauss(1e-6, 1e-9),
    "log-normal": lambda rng: rng.lognormvariate(-12, 1),
    "heavy tail": lambda rng: rng.paretovariate(1.5) * 1e-6,
    "rare pauses": lambda rng: rng.gauss(1, 0.02) * rng.choices([1, 3, 500], [980, 19, 1])[0],
    "two modes": lambda rng: rng.gauss(rng.choice([1, 10]), 0.05),
    "coarse timer": lambda rng: round(rng.lognormvariate(2, 0.4)) * 41.67e-9,
    "outcomes": lambda rng: float(rng.random() < 0.9),
    "negative": lambda rng: -rng.lognormvariate(0, 0.5),
    "constant": lambda rng: 1234567.0,
}


def restored(sketch):
    return Interpolated(sketch.ranks, sketch.values)


@pytest.mark.parametrize("shape", SHAPES)
def test_every_statistic_stays_within_half_a_percent(shape):
    rng = Random(1)
    samples = sorted(SHAPES[shape](rng) for _ in range(100_000))
    sketch = sketch_of(samples, ROOM)
    kept = restored(sketch)
    assert len(kept) == sketch.count == len(samples)
    assert len(sketch.points) < 1.2 * ROOM
    for per_mille in (0, *range(10, 1001), 999.5, 999.9):
        expected = quantile(samples, per_mille / 1000)
        assert quantile(kept, per_mille / 1000) == pytest.approx(expected, rel=0.005, abs=0)
    assert sketch.mean == pytest.approx(mean(samples), rel=1e-8)
    assert mean(list(kept)) == pytest.approx(mean(samples), rel=0.005)


@pytest.mark.parametrize("samples", [[7], [0, 0, 0], [1, 2], [1234567] * 50, [1, 1, 5, 9, 9.5]])
def test_a_few_samples_come_back_as_they_were(samples):
    kept = restored(sketch_of(samples, ROOM))
    assert list(kept) == kept[:] == samples
