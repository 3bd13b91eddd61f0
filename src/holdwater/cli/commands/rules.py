"""`holdwater rules`: list the finding kinds and rule packs, or explain one."""

from argparse import Namespace

from holdwater.lint.scanning.selected_packs import known_packs
from holdwater.model.errors import UsageError
from holdwater.model.findings import Kind
from holdwater.repo.validation import did_you_mean
from holdwater.views import rules
from holdwater.views.as_json import as_json


def run(args: Namespace) -> int:
    if args.name is None:
        text, data = _listing()
    else:
        text, data = _page(args.name)
    if args.format == "json":
        print(as_json(data))
    else:
        print(text)
    return 0


def _listing() -> tuple[str, object]:
    packs = known_packs()
    data = {
        "kinds": [rules.kind_data(kind) for kind in Kind],
        "packs": [rules.pack_data(pack, enabled) for pack, enabled in packs],
    }
    return rules.listing(packs), data


def _page(name: str) -> tuple[str, object]:
    if name in list(Kind):
        return rules.kind_page(Kind(name)), rules.kind_data(Kind(name))
    packs = {pack.name: (pack, enabled) for pack, enabled in known_packs()}
    if name not in packs:
        raise UsageError(
            f"`{name}` is no finding kind or pack; {did_you_mean(name, [*Kind, *packs])}"
        )
    return rules.pack_page(*packs[name]), rules.pack_data(*packs[name])
