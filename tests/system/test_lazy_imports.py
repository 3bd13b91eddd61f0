"""Lazy imports stand only at the boundaries that docs/architecture.md names."""

import ast

from tests.support import PROJECT

PACKAGE = PROJECT / "src/holdwater"

BOUNDARIES = {
    "an entry point": [
        "__init__.py",
        "api.py",
        "cli/__init__.py",
        "cli/commands/add.py",
        "cli/commands/check.py",
        "cli/commands/mcp.py",
        "cli/commands/prove.py",
        "cli/commands/record.py",
        "cli/commands/refresh.py",
        "cli/commands/report.py",
        "cli/commands/serve.py",
        "cli/commands/verify.py",
        "lint/run.py",
        "servers/extras.py",
    ],
    "a cache miss": [
        "detector/scan.py",
        "evidence/methodology.py",
        "evidence/partial_inputs.py",
        "evidence/summary.py",
        "evidence/tasks.py",
        "language/lexicon.py",
        "lint/cached_outcome.py",
        "lint/scanning/documents.py",
        "lint/linter.py",
    ],
    "a table of modules": [
        "lint/checks/__init__.py",
        "markup/markups.py",
        "recording/formats/catalog.py",
    ],
    "the wrapper of a slow library": [
        "language/pack_patterns.py",
        "markup/front_matter.py",
        "markup/markdown/markdown_partial_parse.py",
        "model/findings.py",
        "model/shapes.py",
        "recording/local/context/token_counter.py",
        "repo/hashes.py",
        "repo/index.py",
        "repo/patterns.py",
        "repo/settings.py",
        "repo/validation.py",
        "repo/yamltree.py",
    ],
}


def imports_lazily(source):
    """Whether a module has an import inside a function, or uses `import_module`."""
    if "import_module" in source:
        return True
    functions = (ast.FunctionDef, ast.AsyncFunctionDef)
    for node in ast.walk(ast.parse(source)):
        if not isinstance(node, functions):
            continue
        if any(isinstance(inner, ast.Import | ast.ImportFrom) for inner in ast.walk(node)):
            return True
    return False


def test_the_files_that_import_lazily_are_the_listed_ones():
    found = {
        path.relative_to(PACKAGE).as_posix()
        for path in PACKAGE.rglob("*.py")
        if imports_lazily(path.read_text(encoding="utf-8"))
    }
    assert found == {path for paths in BOUNDARIES.values() for path in paths}


def test_the_manual_names_each_boundary():
    page = (PROJECT / "docs/architecture.md").read_text(encoding="utf-8")
    for name in BOUNDARIES:
        assert f"| {name} |" in page
