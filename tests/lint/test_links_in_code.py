"""A block that is set like code may still render its links. Then they cite."""

import pytest

from tests.lint.bench import fixed, said

RST = "run   `{}x <EVIDENCE.md#speedup>`__ faster, and 7x smaller"
ASCIIDOC = "run   link:EVIDENCE.md#speedup[{}x] faster, and 7x smaller"


@pytest.mark.parametrize(
    ("path", "page"),
    [
        ("README.rst", f".. parsed-literal::\n\n   $ bench\n     {RST}\n"),
        ("README.rst", f".. parsed-literal::\n   {RST}\n"),
        ("README.adoc", f'[source,text,subs="+quotes,+macros"]\n----\n{ASCIIDOC}\n----\n'),
        ("README.adoc", f"[literal,subs=normal]\n{ASCIIDOC}\n"),
    ],
)
def test_a_rendered_link_is_checked_and_fixed(bench, path, page):
    assert not said(bench, page.format(3), path, strict=True)
    assert fixed(bench, page.format(9), path) == page.format(3)


@pytest.mark.parametrize(
    ("path", "page"),
    [
        ("README.rst", f".. code-block:: rst\n\n   {RST}\n"),
        ("README.adoc", f"[subs=-macros]\n----\n{ASCIIDOC}\n----\n"),
    ],
)
def test_a_link_that_is_shown_as_typed_is_only_an_example(bench, path, page):
    assert not said(bench, page.format(9), path, strict=True)
