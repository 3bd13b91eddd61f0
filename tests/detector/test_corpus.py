"""The detector's figures on the documents that it was tuned on must not drop."""

from benchmarks.detection import flagged_lines, labelled, scores
from tests.support import shared

FLOORS = {"precision": 0.95, "prose": 0.93, "table": 0.93, "economics": 0.93}


def test_precision_and_recall():
    labels = list(labelled(shared("corpus/labels.tsv")))
    figures = scores(labels, flagged_lines(shared("corpus/docs")))
    assert all(figures[name] >= floor for name, floor in FLOORS.items()), figures


def test_the_method_counts_lines_and_leaves_out_the_unsure():
    def row(label, lines, form="prose", topic="speed"):
        return {"label": label, "form": form, "topic": topic, "lines": set(lines)}

    labels = [
        row("claim", [1, 2]),
        row("claim", [3], topic="economics"),
        row("claim", [4], form="table"),
        row("unsure", [5]),
        row("not", [6]),
    ]
    assert scores(labels, {1, 2, 4, 5, 6, 7}) == {
        "precision": 3 / 5,
        "prose": 1 / 2,
        "table": 1,
        "economics": 0,
    }
