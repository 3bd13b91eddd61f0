"""The finding kinds and the rule packs, for a person and as JSON."""

import textwrap
from collections.abc import Sequence
from typing import Any

from holdwater.language.packs import Pack
from holdwater.lint.checks import page_of
from holdwater.model.findings import Kind
from holdwater.model.printable import printable

_WIDTH = 100
_NAME_WIDTH = 27


def kind_data(kind: Kind) -> dict[str, Any]:
    texts = {key: text for key, text in page_of(kind)._asdict().items() if text}
    return {"name": kind, **texts}


def pack_data(pack: Pack, enabled: bool) -> dict[str, Any]:
    examples = pack.examples.to_dict()
    return {"name": pack.name, "description": pack.description, "enabled": enabled, **examples}


def listing(packs: Sequence[tuple[Pack, bool]]) -> str:
    lines = ["Finding kinds:"]
    lines += [_entry(kind, page_of(kind).finds) for kind in Kind]
    lines += ["", "Rule packs:"]
    lines += [_entry(_title(pack, enabled), pack.description) for pack, enabled in packs]
    lines += ["", "`holdwater rules NAME` explains one."]
    return "\n".join(lines)


def kind_page(kind: Kind) -> str:
    page = page_of(kind)
    parts = [kind, _wrapped(f"{page.finds} {page.why}"), _wrapped(f"Remedy: {page.remedy}")]
    if page.refused:
        parts += [_examples("Refused", [page.refused]), _examples("Accepted", [page.accepted])]
    return "\n\n".join(parts)


def pack_page(pack: Pack, enabled: bool) -> str:
    parts = [_title(pack, enabled), _wrapped(pack.description)]
    if pack.examples.flag:
        parts.append(_examples("Flagged", pack.examples.flag))
    if pack.examples.pass_:
        parts.append(_examples("Not flagged", pack.examples.pass_))
    return "\n\n".join(parts)


def _title(pack: Pack, enabled: bool) -> str:
    return pack.name if enabled else f"{pack.name} (off)"


def _entry(name: str, text: str) -> str:
    first = f"  {name} ".ljust(_NAME_WIDTH)
    return _wrapped(text, initial_indent=first, subsequent_indent=" " * _NAME_WIDTH)


def _wrapped(text: str, **indents: Any) -> str:
    return textwrap.fill(printable(" ".join(text.split())), _WIDTH, **indents)


def _examples(title: str, texts: Sequence[str]) -> str:
    lines = (f"  {printable(line)}" for text in texts for line in text.splitlines())
    return "\n".join([f"{title}:", *lines])
