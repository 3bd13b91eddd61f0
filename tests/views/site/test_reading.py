"""What a reader can find out from the page, at desktop and phone width, and by keyboard."""

from functools import cache
from itertools import pairwise

import pytest

from holdwater.views.site.page import page_of
from tests.report import situations

TICK_BOXES = """() => [...document.querySelectorAll('.ticks')].map(axis =>
    [...axis.querySelectorAll('text')].map(label => label.getBoundingClientRect())
        .filter(box => box.width).map(box => [box.left, box.right]))"""


@cache
def address(situation, folder):
    path = folder / f"{situation.__name__}.html"
    path.write_text(page_of(situations.built(situation, folder).root), encoding="utf-8")
    return path.as_uri()


@pytest.fixture(scope="module", params=[1100, 390], ids=["desktop", "phone"])
def visit(browser, request, tmp_path_factory):
    page = browser.new_page(viewport={"width": request.param, "height": 800})

    def open_page(situation, fragment=""):
        page.goto("about:blank")
        page.goto(address(situation, tmp_path_factory.getbasetemp()) + fragment)
        assert page.evaluate("document.documentElement.scrollWidth") == request.param
        return page

    yield open_page
    page.close()


def words(locator):
    """Return the text that a reader sees, which leaves out what is folded."""
    return " ".join(locator.inner_text().split())


def test_a_link_lands_on_a_member_open_with_the_cell_and_the_sentence_that_cite_it(visit):
    page = visit(situations.sixty_members, "#size.case17")
    member = page.locator(".member[open]")
    assert 0 <= member.bounding_box()["y"] < 100
    sentence = "With its plug-ins, the editor weighs only 2.1 kB today. README.md:3"
    assert f"✓ stands {sentence}" in words(member)
    assert "✓ stands case17 | 2100 B README.md:24" in words(member)


def test_the_keyboard_leads_from_a_fallen_claim_to_its_member_and_opens_the_next(visit):
    page = visit(situations.sixty_members)
    assert "Remedy holdwater check --fix writes 4600" in words(page.locator("#_claims"))
    for key in ("Tab", "Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    assert "✗ does not stand case42 | 1000 B README.md:49" in words(page.locator(".member[open]"))
    for key in ("Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    assert "case43 | 4700 B" in words(page.locator(".member[open]").nth(1))


def test_a_family_has_its_title_direction_ranking_and_best_member(visit):
    page = visit(situations.families)
    latency, rate = page.locator("#latency"), page.locator("#rate")
    for said in ("Time to first byte", "lower is better", "b is best, 2.5x ahead of d"):
        assert said in words(latency)
    values = latency.locator("summary .label b").all_inner_texts()
    assert values == ["40 ms", "100 ms", "900 ms", "2,500 ms"]
    assert "higher is better" in words(rate)
    values = rate.locator("summary .label b").all_inner_texts()
    assert values == ["3,800 MB/s", "1,500 MB/s", "410 MB/s"]

    badges = latency.locator("header .badge").all_inner_texts()
    assert badges == ["✓ verified for 3 of 4", "△ preliminary for 1 of 4"]
    assert "Preliminary:" not in words(latency)


def test_large_ratios_lie_apart(visit):
    points = visit(situations.families).locator("#gain summary .point").all()
    positions = [point.bounding_box()["x"] for point in points]
    assert len(positions) == 3
    assert all(better - worse > 40 for better, worse in pairwise(positions))


def test_the_verdict_names_a_familys_losses_and_is_not_green(visit):
    verdict = visit(situations.losses).locator("#_verdict")
    assert "Worse in 2: speedup.c (5x slower), speedup.b (3x slower)" in words(verdict)
    assert "with 2 losses" in words(verdict.locator(".badge"))
    assert "good" not in verdict.get_attribute("class")


def test_the_history_is_a_table_too_and_marks_the_set_in_use(visit):
    history = visit(situations.reverted).locator(".history")
    newest, in_use, oldest = [words(row) for row in history.locator("tbody tr").all()]
    assert newest.startswith("2 kB 2025-03-03 09:30 UTC")
    assert in_use.startswith("9 kB in use 2025-03-02 09:30 UTC")
    assert oldest.endswith("Laptop CPU")
    circles = history.locator("circle").all()
    assert ["in-use" in circle.get_attribute("class") for circle in circles] == [False, True, False]
    [line] = history.locator(".trend").all()
    assert line.get_attribute("x1") == circles[1].get_attribute("cx")


def test_no_state_contradicts_itself(visit):
    card = words(visit(situations.unstaged).locator("#time"))
    assert "△ unstaged" in card
    assert "git add" in card
    assert "reliminary" not in card

    page = words(visit(situations.broken).locator("body"))
    assert page.count("unknown key") == 1
    assert "No sentence cites" not in page

    steps = words(visit(situations.initialised).locator("#_verdict ol"))
    assert "declare a suite in evidence/methodology.yaml" in steps
    assert "holdwater record" in steps

    page = visit(situations.families)
    assert words(page.locator("#guess header .badge")) == "△ estimated"
    assert "95% interval exactly zero" in words(page.locator("#same"))
    assert "too few samples: 4, where min_samples asks for 10" in words(page.locator("#latency"))


@pytest.mark.parametrize("situation", [situations.families, situations.losses])
def test_no_tick_overprints_another_or_leaves_the_screen(visit, situation):
    page = visit(situation)
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    axes = page.evaluate(TICK_BOXES)
    assert axes
    for boxes in axes:
        assert len(boxes) >= 2
        edges = [0, *(edge for box in boxes for edge in box), page.viewport_size["width"]]
        assert edges == sorted(edges)
