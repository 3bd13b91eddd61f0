"""The finding kinds and the rule packs, for a person and as JSON."""

import textwrap
from collections.abc import Sequence
from typing import Any

from holdwater.language.packs import Pack
from holdwater.model.findings import Kind
from holdwater.model.printable import printable
from holdwater.views.kinds import PAGES

_WIDTH = 100
_NAME_WIDTH = 27


def kind_data(kind: Kind) -> dict[str, Any]:
    return {"name": kind, **{key: text for key, text in PAGES[kind]._asdict().items() if text}}


def pack_data(pack: Pack, enabled: bool) -> dict[str, Any]:
    examples = pack.examples.to_dict()
    return {"name": pack.name, "description": pack.description, "enabled": enabled, **examples}


def listing(packs: Sequence[tuple[Pack, bool]]) -> str:
    return "\n".join(
        [
            "Finding kinds:",
            *(_entry(kind, page.finds) for kind, page in PAGES.items()),
            "\nRule packs:",
            *(_entry(_titled(pack, enabled), pack.description) for pack, enabled in packs),
            "\n`holdwater rules NAME` explains one.",
        ]
    )


def kind_page(kind: Kind) -> str:
    page = PAGES[kind]
    parts = [kind, _wrapped(f"{page.finds} {page.why}"), _wrapped(f"Remedy: {page.remedy}")]
    if page.refused:
        parts += [_examples("Refused", [page.refused]), _examples("Accepted", [page.accepted])]
    return "\n\n".join(parts)


def pack_page(pack: Pack, enabled: bool) -> str:
    examples = (("Flagged", pack.examples.flag), ("Not flagged", pack.examples.pass_))
    parts = [_titled(pack, enabled), _wrapped(pack.description)]
    return "\n\n".join([*parts, *(_examples(title, texts) for title, texts in examples if texts)])


def _titled(pack: Pack, enabled: bool) -> str:
    return pack.name if enabled else f"{pack.name} (off)"


def _entry(name: str, text: str) -> str:
    first = f"  {name} ".ljust(_NAME_WIDTH)
    return _wrapped(text, initial_indent=first, subsequent_indent=" " * _NAME_WIDTH)


def _wrapped(text: str, **indents: Any) -> str:
    return textwrap.fill(printable(" ".join(text.split())), _WIDTH, **indents)


def _examples(title: str, texts: Sequence[str]) -> str:
    lines = (f"  {printable(line)}" for text in texts for line in text.splitlines())
    return "\n".join([f"{title}:", *lines])
