"""Writes a suite and its metrics at the end of the methodology's lists."""

import json
import re
from collections.abc import Sequence

from holdwater.evidence.methodology import parse_methodology
from holdwater.model.declarations import BenchmarkSuite, CommandSuite, MetricDeclaration
from holdwater.model.errors import UsageError
from holdwater.model.repetitions import ENOUGH_REPETITIONS
from holdwater.repo.project import Project
from holdwater.repo.text import decode
from holdwater.setup.scaffold import Setup, first_settings
from holdwater.setup.user_files import existing, table_or_nothing, write_all
from holdwater.setup.yaml_lists import with_items

_NEW_METHODOLOGY = b"# How this repository measures what it claims.\nversion: 1\n"
_PLAIN_IN_BRACES = re.compile(r"(?:[A-Za-z_/]|\./)[\w./-]*")
_PLAIN_ON_A_LINE = re.compile(r"(?!.*(?:: | #))(?:[A-Za-z_/]|\./)[ -~]*(?<![: ])")
_NOT_TEXT_IN_YAML = ("true", "false", "null", "yes", "no", "on", "off")


def append_suite(
    project: Project, suite: CommandSuite, metrics: Sequence[MetricDeclaration]
) -> Setup:
    """Extend the methodology, or create it with the settings of a new set-up, which are returned.

    Raises a HoldwaterError, and then writes nothing.
    """
    path = project.settings.methodology
    data = existing(project, path) or _NEW_METHODOLOGY
    additions = {"suites": _suite_item(suite), "metrics": "".join(map(_metric_item, metrics))}
    for key, items in additions.items():
        edited = with_items(path, data, key, items, inline=True)
        if edited is None:
            to_paste = "".join(f"{key}:\n{items}" for key, items in additions.items())
            raise UsageError(f"cannot extend the layout of {path}; add this by hand:\n{to_paste}")
        data = edited
    parse_methodology(path, decode(path, data))
    setup = first_settings(project)
    write_all(project, {path: data, **setup.files})
    return setup


def own_names(project: Project) -> list[str]:
    """Return what the project may be called in a benchmark: by its folder, or its package."""
    tables = (
        table_or_nothing(project, "package.json"),
        table_or_nothing(project, "pyproject.toml", "project"),
        table_or_nothing(project, "Cargo.toml", "package"),
    )
    names = [str(table["name"]).rpartition("/")[2] for table in tables if "name" in table]
    return [*names, project.root.name]


def _suite_item(suite: CommandSuite) -> str:
    is_benchmark = isinstance(suite, BenchmarkSuite)
    inputs = ", ".join(_scalar(pattern) for pattern in suite.freshness_inputs)
    lines = [
        f"- id: {_scalar(suite.id)}",
        f"  kind: {'benchmark' if is_benchmark else 'exact'}",
        f"  freshness_inputs: [{inputs}]",
    ]
    for key in ("build", "command", "format", "output"):
        if value := getattr(suite, key):
            lines.append(f"  {key}: {_scalar(value, _PLAIN_ON_A_LINE)}")
    patterns = [_scalar(pattern, _PLAIN_ON_A_LINE) for pattern in suite.patterns]
    if len(patterns) == 1:
        lines.append(f"  pattern: {patterns[0]}")
    elif patterns:
        lines += ["  pattern:", *(f"    - {pattern}" for pattern in patterns)]
    if is_benchmark:
        lines.append(f"  publication: {{min_repetitions: {ENOUGH_REPETITIONS}}}")
    return "\n".join(lines) + "\n"


def _metric_item(metric: MetricDeclaration) -> str:
    pairs = []
    for key in ("id", "suite", "series", "control", "treatment", "unit"):
        value = getattr(metric, key)
        if value is not None:
            pairs.append(f"{key}: {_scalar(value)}")
    return f"- {{{', '.join(pairs)}}}\n"


def _scalar(text: str, plain: re.Pattern[str] = _PLAIN_IN_BRACES) -> str:
    """Return text as YAML, in the lightest quotes that keep it as it is."""
    if plain.fullmatch(text) and text.lower() not in _NOT_TEXT_IN_YAML:
        return text
    if text.isprintable():
        return "'" + text.replace("'", "''") + "'"
    return json.dumps(text, ensure_ascii=False)
