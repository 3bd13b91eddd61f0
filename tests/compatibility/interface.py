"""Lists the names that a program may rely on, one a line, so that releases can be compared."""

import asyncio
import dataclasses
import inspect
import re
from collections.abc import Mapping

import mcp

import holdwater
from tests.compatibility.release import python_answers, run
from tests.servers.running import over_stdio

_COMMANDS = re.compile(r"^    ([a-z]+)  ", re.MULTILINE)
_FLAGS = re.compile(r"^  (--[a-z-]+)(?: \{(.*?)\})?", re.MULTILINE)
_TYPES = (bool, int, float, str, tuple, Mapping)


def flags(repo):
    """Yield lines such as `check --format sarif`, from what `--help` prints."""
    for command in _COMMANDS.findall(run(repo, "--help")[1]):
        yield command
        for flag, choices in _FLAGS.findall(run(repo, f"{command} --help")[1]):
            for choice in choices.split(","):
                yield f"{command} {flag} {choice}".strip()


def python_names(repo):
    """Yield each export, each argument with its place and default, and each answer's attributes."""
    for name in holdwater.__all__:
        yield name
        exported = getattr(holdwater, name)
        if inspect.isfunction(exported):
            yield from _arguments(name, exported)
    for command, answer in python_answers(repo.root).items():
        yield from _attributes(command.split()[0], answer)


def _arguments(name, function):
    for position, parameter in enumerate(inspect.signature(function).parameters.values()):
        if parameter.kind is not parameter.POSITIONAL_ONLY:
            yield f"{name}({parameter.name}=)"
        if parameter.kind is not parameter.KEYWORD_ONLY:
            yield f"{name}({parameter.name}) is argument {position + 1}"
        if parameter.default is not parameter.empty:
            yield f"{name}({parameter.name}) defaults to {parameter.default!r}"


def _attributes(path, value):
    """Yield lines such as `summary.metrics[].value is float`."""
    yield path
    for kind in _TYPES:
        if isinstance(value, kind):
            yield f"{path} is {kind.__name__}"
    if isinstance(value, tuple):
        for item in value:
            yield from _attributes(f"{path}[]", item)
    elif dataclasses.is_dataclass(value):
        yield f"{path} is dataclass"
        for name in dir(value):
            if not name.startswith("_"):
                yield from _attributes(f"{path}.{name}", getattr(value, name))


def routes(client):
    """Yield each route, its parameters, and every key that its answers may hold."""
    document = client.get("/openapi.json").json()
    for route, methods in document["paths"].items():
        operation = methods.get("get", {})
        for parameter in operation.get("parameters", []):
            yield from _keys(f"{route}?{parameter['name']}", parameter["schema"], document)
        for status, response in operation.get("responses", {}).items():
            schema = response.get("content", {}).get("application/json", {}).get("schema", {})
            yield from _keys(f"{route} {status} ", schema, document)


def tools(repo):
    """Yield each MCP tool and its arguments."""

    async def listed():
        async with mcp.Client(over_stdio(repo.root)) as client:
            return await client.list_tools()

    for tool in asyncio.run(listed()).tools:
        yield from _keys(tool.name, tool.input_schema, tool.input_schema)


def _keys(path, schema, document):
    """Yield the keys, types and choices that a JSON Schema allows: `.findings[].line: integer`."""
    if "$ref" in schema:
        steps = schema["$ref"].split("/")[1:]
        schema = document
        for step in steps:
            schema = schema[step]
    if "type" in schema:
        yield f"{path}: {schema['type']}"
    for choice in schema.get("enum", []):
        yield f"{path} = {choice}"
    for alternative in schema.get("anyOf", []):
        yield from _keys(path, alternative, document)
    if "items" in schema:
        yield from _keys(f"{path}[]", schema["items"], document)
    for key, inner in schema.get("properties", {}).items():
        yield from _keys(f"{path}.{key}", inner, document)
