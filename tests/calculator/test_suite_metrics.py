import pytest

from holdwater.calculator.suite_metrics import metrics_of_records, needs_more_data
from tests.calculator.builders import declare, evidence, record
from tests.support import around


@pytest.mark.parametrize(
    ("series", "status", "is_short"),
    [
        ({"/a": around(5)}, "verified", False),
        ({"/a": around(5, n=9)}, "preliminary", True),
        ({"/b": around(5)}, "not_measured", False),
    ],
)
def test_records_in_hand_tell_whether_more_would_help(series, status, is_short):
    methodology = declare({"series": "/a"})
    today = evidence()["s"].today
    metrics = metrics_of_records(methodology, methodology.suites[0], today, [record(series)])
    assert [metric.status for metric in metrics] == [status]
    assert needs_more_data(metrics) == is_short
