"""Citations in the parts of a `.md` page that are prose only to MyST or Docusaurus."""

import pytest

from tests.lint.bench import fixed, said

TABS = "import Tabs from '@theme/Tabs';\n\n<Tabs>\n  <TabItem>{0}    TEXT{0}  </TabItem>\n</Tabs>\n"
PAGES = [
    TABS.format("\n"),
    TABS.format("\n\n"),
    "```{only} html\nTEXT\n```\n",
    "````{note}\n```{container} wide\n:name: a\n\nTEXT\n```\n````\n",
]


@pytest.mark.parametrize("page", PAGES)
def test_a_citation_is_checked_and_fixed(bench, page):
    true, false = (page.replace("TEXT", f"It is [{n}x](#speedup) faster.") for n in (3, 9))
    assert not said(bench, true, strict=True)
    assert fixed(bench, false) == true


@pytest.mark.parametrize("page", PAGES[1:])
def test_what_cites_nothing_is_read_as_on_github(bench, page):
    text = page.replace("TEXT", "It is 9x faster.")
    text += "\nIt is [3x](#speedup) faster.\n\nIt is 7x faster.\n"
    assert [finding.quantity for finding in said(bench, text)] == ["7x"]


def test_an_uncited_figure_beside_a_citation_is_still_found(bench):
    page = PAGES[0].replace("TEXT", "- It is [3x](#speedup) faster.\n    - It is 7x faster.")
    assert [finding.quantity for finding in said(bench, page)] == ["7x"]


def test_the_header_of_a_list_table_cites_its_column(bench):
    table = """```{{list-table}} Speeds
:header-rows: 1

* - codec
  - [MB/s](#decode)
* - lz4
  - {}
* - xz
  - 150
```
"""
    assert not said(bench, table.format(500), strict=True)
    assert fixed(bench, table.format(70)) == table.format(500)


@pytest.mark.parametrize(
    "page",
    [
        "# Speed\n\n```{eval-rst}\n.. note::\n\n   TEXT\n```\n\nThe end.\n",
        "- An item\n\n  ~~~{eval-rst}\n  TEXT\n  ~~~\n\n```{eval-rst}\nIt is 7x faster.\n```\n",
    ],
)
def test_a_citation_in_embedded_rst_is_checked_and_fixed(bench, page):
    sentence = "It is `{}x <./EVIDENCE.md#speedup>`__ faster."
    true, false = (page.replace("TEXT", sentence.format(n)) for n in (3, 9))
    assert not said(bench, true, strict=True)
    assert fixed(bench, false) == true
    assert not said(bench, f"`````md\n{false}`````\n", strict=True)
