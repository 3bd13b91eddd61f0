"""Settings, from .holdwater.toml or else from pyproject.toml."""

import posixpath
import re
from typing import Any, NamedTuple

from holdwater.model.errors import Unreadable, UsageError
from holdwater.model.report_address import ReportAddress
from holdwater.repo.snapshot import Snapshot

OWN_FILE = ".holdwater.toml"
BASELINE_FILE = ".holdwater-baseline.json"
DEFAULT_CLAIMS = ("CLAIMS.yaml", "docs/CLAIMS.yaml")
PROJECT_FILE = "pyproject.toml"
CHOICES = {"stale": ("error", "warn"), "block": ("all", "sure")}
# `--fix` writes it into links, so it holds no sign that would end one in some markup.
_WEB_ADDRESS = re.compile(r"https?://[^\s#?<>()\[\]\"'`|\\]+")

KEYS = {
    "include": "Patterns of the files to scan. They replace the default.",
    "exclude": "Patterns of the files to leave out. They replace the default.",
    "extend-exclude": "Patterns to leave out besides those of `exclude`.",
    "rules": "Names of bundled packs, and paths of your own. Default: all bundled packs.",
    "stale": "`error` (the default), or `warn` for findings whose only cause is staleness.",
    "block": "`all` (the default), or `sure` to only warn of an uncited figure that may not be "
    "the project's own claim about today.",
    "strict": "`true` makes warnings errors, except those of staleness. Default: `false`.",
    "keep": "How many sets of records of a suite `refresh` keeps: the one in use, and the latest "
    "others. Default: all.",
    "claims": "The claims file. Default: `CLAIMS.yaml` and `docs/CLAIMS.yaml`.",
    "evidence": "The folder of the methodology and the records. Default: `evidence`.",
    "report": "The report that citations link to. Default: `EVIDENCE.md`.",
    "report-url": "The report's address on the web, for pages that PyPI or npm show. Findings "
    "then suggest it, and a link to it cites.",
}


class Settings(NamedTuple):
    """The values of `KEYS`. None means that a key is not set, and its default applies."""

    include: tuple[str, ...] | None = None
    exclude: tuple[str, ...] | None = None
    extend_exclude: tuple[str, ...] = ()
    rules: tuple[str, ...] | None = None
    stale: str = "error"
    block: str = "all"
    strict: bool = False
    keep: int | None = None
    claims: str | None = None
    evidence: str = "evidence"
    report: str = "EVIDENCE.md"
    report_url: str | None = None
    source: str = OWN_FILE
    """The file that they came from."""

    @property
    def claims_files(self) -> tuple[str, ...]:
        if self.claims:
            return (self.claims,)
        return DEFAULT_CLAIMS

    @property
    def report_address(self) -> ReportAddress:
        return ReportAddress(self.report, self.report_url)

    @property
    def methodology(self) -> str:
        return f"{self.evidence}/methodology.yaml"

    @property
    def runs(self) -> str:
        return f"{self.evidence}/runs"


def within_repository(path: str, folder: str = "") -> str | None:
    r"""Return a path that a user typed in `folder` as a path from the root.

    `..\b` in `docs/a` gives `docs/b`. It is None where it leaves the tree, or enters `.git`.
    """
    joined = posixpath.normpath(posixpath.join(folder, path.replace("\\", "/")))
    first = joined.partition("/")[0]
    is_absolute = first == "" or first.endswith(":") or first.startswith("~")
    if is_absolute or first == "..":
        return None
    if ".git" in joined.lower().split("/") or "\0" in joined:
        return None
    return joined


def load_settings(snapshot: Snapshot) -> Settings:
    """Return a snapshot's settings. Raises UsageError where they are wrong or cannot be read."""
    try:
        settings = _read_settings(snapshot)
    except Unreadable as error:
        raise UsageError(str(error)) from None
    # Records are listed and written under the folder's real name, which a link does not have.
    real_folder = snapshot.resolve(settings.evidence)
    return settings._replace(evidence=real_folder or settings.evidence)


def _read_settings(snapshot: Snapshot) -> Settings:
    if OWN_FILE in snapshot:
        return _settings(OWN_FILE, _table(snapshot, OWN_FILE))
    if _project_file_mentions_us(snapshot):
        return _settings(PROJECT_FILE, _table(snapshot, PROJECT_FILE, "tool", "holdwater"))
    return Settings()


def _project_file_mentions_us(snapshot: Snapshot) -> bool:
    """Whether to parse pyproject.toml. One that does not mention us may well be broken."""
    if not snapshot.is_file(snapshot.resolve(PROJECT_FILE)):
        return False
    # Without its NULs, a file in UTF-16 shows the name too, and is then refused.
    return b"holdwater" in snapshot.read(PROJECT_FILE).replace(b"\0", b"")


def parse_toml(path: str, source: str) -> dict[str, Any]:
    """Return the data of a TOML file. Raises Unreadable."""
    import tomllib

    try:
        return tomllib.loads(source)
    except (ValueError, RecursionError) as error:
        raise Unreadable(path, f"is not valid TOML: {error}", "correct it") from None


def _table(snapshot: Snapshot, path: str, *keys: str) -> dict[str, Any]:
    """Return the table of a TOML file that `keys` lead to, or an empty one."""
    table = parse_toml(path, snapshot.text(path))
    for key in keys:
        table = table.get(key, {})
        if not isinstance(table, dict):
            raise Unreadable(path, f"`{key}` is no table", "put settings under [tool.holdwater]")
    return table


def _settings(path: str, table: dict[str, Any]) -> Settings:
    values = {key.replace("-", "_"): _value(path, key, value) for key, value in table.items()}
    return Settings(**values, source=path)


def _value(path: str, key: str, value: Any) -> Any:
    """Check one setting, and return it as `Settings` holds it."""
    if key not in KEYS:
        raise Unreadable(path, f"unknown setting `{key}`", _remedy_for_unknown(key))
    if key in CHOICES:
        if value not in CHOICES[key]:
            choices = " or ".join(f'"{choice}"' for choice in CHOICES[key])
            raise Unreadable(path, f"`{key}` is `{value}`", f"use {choices}")
        return value
    if key == "strict":
        if not isinstance(value, bool):
            raise Unreadable(path, f"`strict` is `{value}`", "use true or false, without quotes")
        return value
    if key == "keep":
        return _count(path, key, value)
    if key == "report-url":
        return _web_address(path, key, value)
    if key in ("claims", "evidence", "report"):
        return _location(path, key, value)
    if not (isinstance(value, list) and all(isinstance(item, str) for item in value)):
        raise Unreadable(path, f"`{key}` is no list of strings", f'write {key} = ["like", "this"]')
    return tuple(value)


def _count(path: str, key: str, value: Any) -> int:
    if type(value) is not int or value < 1:
        raise Unreadable(
            path, f"`{key}` is `{value}`", "give a whole number from 1, without quotes"
        )
    return value


def _web_address(path: str, key: str, value: Any) -> str:
    if not isinstance(value, str) or not _WEB_ADDRESS.fullmatch(value):
        remedy = "give an address such as https://example.com/EVIDENCE.md, with no fragment"
        raise Unreadable(path, f"`{key}` is `{value}`", remedy)
    return value


def _location(path: str, key: str, value: Any) -> str:
    location = None
    if isinstance(value, str):
        location = within_repository(value)
    if location is None or location == ".":
        raise Unreadable(path, f"`{key}` is `{value}`", "give a path inside the repository")
    return location


def _remedy_for_unknown(key: str) -> str:
    from holdwater.repo.validation import did_you_mean

    if key in ("tool", "holdwater"):
        return "in this file the settings stand under no [heading]"
    return did_you_mean(key, KEYS)
