"""Finds the description in package.json, pyproject.toml or Cargo.toml.

`json` and `tomllib` would lose its offsets. Only strings and brackets need to be told apart.
"""

import re

_JSON_TOKEN = re.compile(r'"(?P<string>(?:[^"\\]++|\\.)*+)"(?P<colon>\s*+:\s*+)?|[][{}]')
TOML_STRING = (
    r'''"""(?P<long>(?:[^"\\]++|\\[\s\S]|"(?!""))*+)"{0,3}|"(?P<short>(?:[^"\\\n]++|\\.)*+)"?'''
    r"""|'''(?P<long_literal>(?:[^']++|'(?!''))*+)'{0,3}|'(?P<literal>[^'\n]*+)'?"""
)
"""The group that matches has the string's content, and is named for its style."""
_TOML_TOKEN = re.compile(
    r"#.*|^[ \t]*+\[(?P<table>[^\n#]*)\]"
    rf"""|(?P<key>^[ \t]*+["']?description["']?[ \t]*+=[ \t]*+)?(?:{TOML_STRING})""",
    re.MULTILINE,
)
_PACKAGE_TABLES = ("project", "tool.poetry", "package", "workspace.package")


def find_description(source: str) -> re.Match[str] | None:
    """Match the package's own description. The last group is its content, without the quotes."""
    if source.lstrip().startswith("{"):
        return _in_json(source)
    return _in_toml(source)


def _in_json(source: str) -> re.Match[str] | None:
    depth = 0
    value_start = None
    for token in _JSON_TOKEN.finditer(source):
        if token[0] in ("{", "["):
            depth += 1
        elif token[0] in ("}", "]"):
            depth -= 1
        elif token.start() == value_start:
            return token
        elif depth == 1 and token["colon"] and token["string"] == "description":
            value_start = token.end()
    return None


def _in_toml(source: str) -> re.Match[str] | None:
    table = ""
    for token in _TOML_TOKEN.finditer(source):
        if token["table"]:
            table = token["table"].strip()
        elif token["key"] and table in _PACKAGE_TABLES:
            return token
    return None
