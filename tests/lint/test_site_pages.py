"""Citations in the parts of a `.md` page that are prose only to MyST or Docusaurus."""

import pytest

from tests.lint.bench import fixed, said

TABS = "import Tabs from '@theme/Tabs';\n\n<Tabs>\n  <TabItem>{0}    TEXT{0}  </TabItem>\n</Tabs>\n"
PAGES = [
    TABS.format("\n"),
    TABS.format("\n\n"),
    "```{only} html\nTEXT\n```\n",
    "```{todo}\nTEXT\n```\n",
    "```{parsed-literal}\n$ run\n    TEXT\n```\n",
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


@pytest.mark.parametrize("fence", ["```", ":::"])
def test_the_header_of_a_list_table_cites_its_column(bench, fence):
    table = """```{{list-table}} Speeds
:header-rows: 1

* - codec
  - [MB/s](#decode)
* - lz4
  - {}
* - xz
  - 150
```
""".replace("```", fence)
    assert not said(bench, table.format(500), strict=True)
    assert fixed(bench, table.format(70)) == table.format(500)


@pytest.mark.parametrize(
    "page",
    [
        "# Speed\n\n```{eval-rst}\n.. note::\n\n   TEXT\n```\n\nThe end.\n",
        ":::tip\nA tip.\n:::\n\n::::{note}\n:::{eval-rst}\nTEXT\n:::\n::::\n",
        "```{eval-rst}\n.. parsed-literal::\n\n   TEXT\n```\n",
        "- An item\n\n  ~~~{eval-rst}\n  TEXT\n  ~~~\n\n```{eval-rst}\nIt is 7x faster.\n```\n",
    ],
)
def test_a_citation_in_embedded_rst_is_checked_and_fixed(bench, page):
    sentence = "It is `{}x <./EVIDENCE.md#speedup>`__ faster."
    true, false = (page.replace("TEXT", sentence.format(n)) for n in (3, 9))
    assert not said(bench, true, strict=True)
    assert fixed(bench, false) == true
    assert not said(bench, f"`````md\n{false}`````\n", strict=True)


@pytest.mark.parametrize("name", ["code-block", "r", "raw"])
def test_a_link_in_a_fence_of_code_is_only_an_example(bench, name):
    assert not said(bench, f"```{{{name}}}\nIt is [9x](#speedup) faster.\n```\n", strict=True)


@pytest.mark.parametrize("fence", ["```", ":::"])
def test_a_citation_in_a_parsed_literal_is_checked_once(bench, fence):
    page = f"{fence}{{parsed-literal}}\nIt is [9x](#speedup) faster.\n{fence}\n"
    assert [finding.kind for finding in said(bench, page)] == ["quantity_mismatch"]
