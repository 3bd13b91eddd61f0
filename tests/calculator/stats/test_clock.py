import pytest

from holdwater.calculator.stats.clock import clock_step_of


@pytest.mark.parametrize(
    ("times", "step"),
    [
        ([0.011, 0.012, 0.013], 0),
        ([0.02, 0.03, 0.03, 0.03], 0.01),
        ([0.015625, 0.03125, 0.03125, 0.046875], 0.015625),
        ([0.02, 0.03 - 1e-17, 0.03, 0.03 + 1e-17], 0.01),
        # An outlier is no step of the timer.
        ([0.012, 0.012, 0.012, 0.5], 0.001),
        ([0.1, 0.1], 0.001),
        ([0.00025, 0.00025], 0.00001),
    ],
)
def test_the_step_of_a_timer(times, step):
    assert clock_step_of(times) == pytest.approx(step)
