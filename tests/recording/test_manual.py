"""The pages on recording name every key and format, and their examples are valid."""

import json
import re
from dataclasses import is_dataclass
from textwrap import dedent
from typing import get_args, get_type_hints

import pytest
from ruamel.yaml import YAML

from holdwater.evidence.methodology import parse_methodology
from holdwater.model.declarations import Methodology, TaskFile
from holdwater.model.records import RawUsage
from holdwater.model.result_formats import RESULT_FORMATS
from holdwater.model.shapes import fields_of, key_of
from holdwater.recording.live.harnesses.command import HARNESS
from holdwater.recording.local.context.selector import parse_selection
from tests.recording.formats.reading import read
from tests.support import PROJECT

SPEED = {"id": "speed", "kind": "benchmark", "freshness_inputs": ["src"]}
SPEED |= {"command": "true", "format": "json"}


def page(name):
    return (PROJECT / f"docs/{name}.md").read_text(encoding="utf-8")


def blocks(name, language):
    return list(map(dedent, re.findall(rf"```{language}\n(.*?) *```", page(name), re.DOTALL)))


def keys_under(annotation):
    if not is_dataclass(annotation):
        return {key for argument in get_args(annotation) for key in keys_under(argument)}
    hints = get_type_hints(annotation)
    names = [field.name for field in fields_of(annotation)]
    return {key for name in names for key in (key_of(name), *keys_under(hints[name]))}


@pytest.mark.parametrize(
    ("name", "shape"), [("methodology", Methodology), ("agents", TaskFile), ("agents", RawUsage)]
)
def test_every_key_is_documented(name, shape):
    assert keys_under(shape) - set(re.findall(r"`(\w+)`", page(name))) == set()


def test_every_format_has_a_command_line():
    rows = re.findall(r"(?m)^\| `([\w-]+)` \| (?:`benchmark`|`exact`|either) \|", page("formats"))
    assert rows == list(RESULT_FORMATS)


@pytest.mark.parametrize("name", ["methodology", "agents"])
def test_the_declarations_are_valid(name):
    documents = map(YAML(typ="safe", pure=True).load, blocks(name, "yaml"))
    parts = [part for part in documents if not part.keys() & {"jobs", "verify"}]
    assert len(parts) >= 2
    for part in parts:
        whole = {"version": 1, "suites": [SPEED]} | part
        assert parse_methodology(name, json.dumps(whole)).suites


def test_the_json_examples_are_read_as_told(tmp_path):
    (result,) = blocks("formats", "json")
    assert list(read(tmp_path, "json", result).series) == ["/gzip/bytes", "/latency", "/correct"]
    selection, usage = blocks("agents", "json")
    assert parse_selection("selector", selection, tmp_path).estimated_tokens == 900
    assert HARNESS.read([usage.encode()], 0).usage.cache_read == 8000
