import pytest

from holdwater.views.site.page import page_of
from tests.report.showcase import HOSTILE, showcase
from tests.servers.running import serving


def opened(browser, repo, **options):
    page = browser.new_page(**options)
    page.set_content(page_of(repo.root))
    return page


def visit(browser, url, **options):
    """Follow a claim to its metric, with nothing going wrong and nothing else fetched."""
    page = browser.new_page(**options)
    requests, complaints = [], []
    page.on("request", lambda request: requests.append(request.url))
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda complaint: complaints.append(str(complaint)))
    page.goto(url)
    page.locator("#_claims li", has_text="2.5x").get_by_role("link").first.click()
    metric = page.locator(":target")
    assert metric.get_attribute("id") == "speedup"
    assert 0 <= metric.bounding_box()["y"] < 100
    assert HOSTILE in metric.locator("h3").inner_text()
    assert HOSTILE in metric.locator("svg > title").first.text_content()
    assert page.locator("script").count() == 0
    assert (requests, complaints) == ([url], [])


@pytest.mark.parametrize("scripts", [True, False])
def test_the_static_site(repo, browser, scripts):
    assert showcase(repo).holdwater("report", "--format=html", "--output=site").returncode == 0
    visit(browser, (repo.root / "site/index.html").as_uri(), java_script_enabled=scripts)


def test_the_served_page(repo, browser):
    with serving(showcase(repo).root) as client:
        visit(browser, str(client.base_url.join("/")))


def test_it_fits_a_phone_with_everything_unfolded(repo, browser):
    showcase(repo).write(f"src/{'long' * 40}.c", "")
    page = opened(browser, repo, viewport={"width": 320, "height": 640})
    page.evaluate("document.querySelectorAll('details').forEach(it => it.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_it_follows_the_readers_theme(repo, browser):
    def brightness(scheme):
        page = opened(browser, repo, color_scheme=scheme)
        return page.evaluate("+getComputedStyle(document.body).backgroundColor.match(/\\d+/)")

    assert brightness("dark") < 64 < 192 < brightness("light")


def test_the_states_differ_by_word_and_outline_as_well_as_colour(repo, browser):
    showcase(repo).write("size.json", "{}")
    page = opened(browser, repo)
    cards = [
        page.locator(f"#{id}") for id in ("speedup", "startup", "bundle-size", "cost_reduction")
    ]
    words = [card.locator("header .badge").inner_text() for card in cards]
    assert words == ["✓ verified", "△ preliminary", "✗ stale", "○ not measured"]
    assert len({card.evaluate("it => getComputedStyle(it).borderLeftStyle") for card in cards}) == 4
