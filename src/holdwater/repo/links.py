"""Follows symbolic links by their text alone, so that none is ever followed out of a snapshot."""

from collections.abc import Callable
from pathlib import Path, PurePath

from holdwater.model.errors import Unreadable

_MOST_LINKS = 40
"""How many links one path may pass through, as in Linux. More means a loop."""

_LEADS_OUT = "leads out of the repository, so it is not followed"


class BrokenLink(Unreadable):
    """A link that leads out of the repository, round in a loop, or to nothing."""

    def __init__(
        self,
        path: str,
        problem: str,
        remedy: str = "put what it stands for in the repository, or add it to `extend-exclude`",
        line: int | None = None,
    ) -> None:
        super().__init__(path, problem, remedy, line)


def follow_links(path: str, target_if_link: Callable[[str], str | None], root: Path) -> str:
    """Return the path from the root that `path` stands for. Raises BrokenLink.

    Where `docs` is a link to `web/site`, `docs/a.md` gives `web/site/a.md`.
    """
    done: list[str] = []
    to_do = path.split("/")
    links_followed = 0
    while to_do:
        part = to_do.pop(0)
        if part in ("", "."):
            continue
        if part == "..":
            if not done:
                raise BrokenLink(path, _LEADS_OUT)
            done.pop()
            continue
        text = target_if_link("/".join([*done, part]))
        if text is None:
            done.append(part)
            continue
        links_followed += 1
        if links_followed > _MOST_LINKS:
            raise BrokenLink(path, "leads into a loop of links")
        target = PurePath(text)
        if target.anchor:
            if not target.is_relative_to(root):
                raise BrokenLink(path, _LEADS_OUT)
            done = []
            target = target.relative_to(root)
        to_do = [*target.parts, *to_do]
    return "/".join(done)
