"""Gitignore-style patterns, as settings and declarations use them."""

from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase


class BadPattern(ValueError):
    """A pattern that can match nothing in a repository."""


def matching(patterns: Sequence[str], paths: Iterable[str]) -> list[str]:
    """Return the paths that the patterns select, in their order. Raises BadPattern."""
    if not patterns:
        return []
    from pathspec import GitIgnoreSpec

    lines = [_as_gitignore(pattern) for pattern in patterns]
    try:
        spec = GitIgnoreSpec.from_lines(lines, backend="simple")
    except Exception as error:  # pathspec lets both its own errors and those of `re` out
        raise BadPattern(f"one of {list(patterns)} is no valid pattern: {error}") from None
    # Its expressions stop at a line feed, which git's patterns treat like any other character.
    return [path for path in paths if spec.match_file(path.replace("\n", "\r"))]


def _as_gitignore(pattern: str) -> str:
    """Read `.` and `./src` as people mean them; to git they would match nothing."""
    body = pattern.removeprefix("!")
    if ".." in body.split("/"):
        raise BadPattern(f"the pattern `{pattern}` leaves the repository")
    if body in (".", "./"):
        body = "*"
    elif body.startswith("./"):
        body = body.removeprefix(".")
    if pattern.startswith("!"):
        return f"!{body}"
    return body


def may_match_below(pattern: str, folder: str) -> bool:
    """Whether a pattern could select a file in this folder: `docs/*.md` could not in `src`."""
    body = _as_gitignore(pattern)
    if body.startswith("!"):
        return False
    # With no slash but at its end, a pattern matches at any depth.
    if "/" not in body.rstrip("/"):
        return True
    for wanted, name in zip(body.strip("/").split("/"), folder.split("/"), strict=False):
        if wanted == "**":
            return True
        if not fnmatchcase(name, wanted):
            return False
    return True
