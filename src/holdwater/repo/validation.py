"""Data from a file into a shape, with pydantic's complaints made ones a person can act on."""

import json
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from holdwater.model.errors import Unreadable
from holdwater.repo.text import has_merge_conflict

if TYPE_CHECKING:
    from holdwater.repo.yamltree import Node

Location = Sequence[str | int]
"""The keys and indexes that lead to a value: `("suites", 0, "id")`."""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """Return a remedy that names the nearest known word, or else all of them."""
    from difflib import get_close_matches

    words = list(known)
    if near := get_close_matches(word, words, n=1):
        return f"did you mean `{near[0]}`?"
    if words:
        return f"use one of: {', '.join(words)}"
    return "none is declared"


def refuse_newer_format(path: str, data: Any, known: int) -> None:
    """Raise Unreadable where the key `format` of a stored file is above `known`."""
    if not isinstance(data, dict):
        return
    number = str(data.get("format"))
    # `int` refuses a very long number, and `float` does not.
    if number.isdecimal() and float(number) > known:
        problem = f"has format {number}, newer than this holdwater's {known}"
        raise Unreadable(path, problem, "upgrade holdwater")


def parse_json(path: str, source: str, remedy: str) -> Any:
    """Return the data of a JSON file. Raises Unreadable, with `remedy`."""
    try:
        return json.loads(source)
    except json.JSONDecodeError as error:
        if has_merge_conflict(source):
            raise Unreadable(path, "has a merge conflict", remedy, error.lineno) from None
        raise Unreadable(path, f"is not valid JSON: {error.msg}", remedy, error.lineno) from None
    except RecursionError:
        raise Unreadable(path, "is nested too deep", remedy) from None
    except ValueError:
        raise Unreadable(path, "holds a number that is too long", remedy) from None


def from_yaml(path: str, root: "Node", shape: Any) -> Any:
    """Validate a YAML document as `shape`. An error names its line."""
    data = root.plain()
    if data is None:
        data = {}
    return validated(path, data, shape, lambda location: root.nearest(location).line)


def validated(
    path: str, data: Any, shape: Any, line_of: Callable[[Location], int | None] = lambda _: None
) -> Any:
    """Return `data` as an instance of `shape`. Raises Unreadable for its most telling fault."""
    from pydantic import ValidationError

    try:
        return adapter(shape).validate_python(data)
    except ValidationError as errors:
        # A misspelt key is also a missing one, and the misspelling says more.
        faults = errors.errors()
        unknown_keys = [fault for fault in faults if fault["type"] == "unexpected_keyword_argument"]
        error = (unknown_keys or faults)[0]
        problem, remedy = _explained(shape, error)
        raise Unreadable(path, problem, remedy, line_of(error["loc"])) from None


@cache
def adapter(shape: Any) -> Any:
    """Return pydantic's validator for a shape, which is slow to build."""
    from pydantic import TypeAdapter

    return TypeAdapter(shape)


def _explained(shape: Any, error: Any) -> tuple[str, str]:
    """Return the problem and the remedy for one of pydantic's errors."""
    keys = [step for step in error["loc"] if isinstance(step, str)]
    name = "the file"
    if keys:
        name = f"`{keys[-1]}`"
    match error["type"]:
        case "unexpected_keyword_argument":
            return f"unknown key {name}", did_you_mean(keys[-1], _keys_beside(shape, error["loc"]))
        case "missing":
            return f"the key {name} is missing", "add it"
        case "union_tag_not_found":
            return f"an entry of {name} has no `kind`", "add it"
        case "union_tag_invalid":
            kinds = error["ctx"]["expected_tags"].replace("'", "").split(", ")
            return f"unknown kind `{error['ctx']['tag']}`", did_you_mean(error["ctx"]["tag"], kinds)
        case "tuple_type" | "list_type":
            return f"{name} must be a list", "put it in brackets: [like, this]"
        case "dataclass_type" | "dict_type" | "model_attributes_type":
            return f"{name} must hold keys with values", "write `key: value`"
        case "too_short" | "string_too_short":
            return f"{name} is empty", "fill it in"
    found = " is wrong"
    if isinstance(error["input"], str):
        found = f" is `{error['input']}`"
    # From "Input should be a valid integer, unable to parse…" we keep "should be a valid integer".
    wanted = error["msg"].removeprefix("Input ").removeprefix("String ").partition(", unable")[0]
    return f"{name}{found[:120]}", f"it {wanted}"


def _keys_beside(shape: Any, location: Location) -> list[str]:
    """Return the keys that are allowed where an unknown one stands."""
    schema = adapter(shape).json_schema()
    definitions = schema.get("$defs", {})

    def resolved(part: Any) -> Any:
        # An optional value is any of its own schema and null.
        if "anyOf" in part:
            part = part["anyOf"][0]
        if "$ref" in part:
            return definitions[part["$ref"].rpartition("/")[2]]
        return part

    for step in location[:-1]:
        schema = resolved(schema)
        if "discriminator" in schema:
            schema = {"$ref": schema["discriminator"]["mapping"][step]}
        elif isinstance(step, int):
            schema = schema["items"]
        else:
            schema = schema.get("properties", {}).get(step) or schema["additionalProperties"]
    return list(resolved(schema).get("properties", ()))
