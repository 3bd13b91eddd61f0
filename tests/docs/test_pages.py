"""What the manual names exists: files, headings, commands, flags and keys."""

import re
import shlex

import pytest
from jsonschema import Draft202012Validator
from ruamel.yaml import YAML

from docs.generate import SHAPES, generated
from holdwater.cli.arguments import build_parser
from tests.docs.pages import PAGES, fences, name_of, tokens
from tests.support import PROJECT, program

each_page = pytest.mark.parametrize("page", PAGES, ids=name_of)


def load_yaml(source):
    return YAML(typ="safe", pure=True).load(source)


def inline(page, kind):
    return [part for token in tokens(page) for part in token.children or () if part.type == kind]


def anchors(page):
    text = page.read_text(encoding="utf-8")
    headings = re.findall(r"(?m)^#+ (.*)", text)
    slugs = {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
    return slugs | set(re.findall(r'<a (?:id|name)="(.*?)"', text))


@pytest.mark.parametrize(("path", "text"), generated().items(), ids=list(generated()))
def test_generated_files_are_current(path, text):
    assert (PROJECT / "docs" / path).read_text(encoding="utf-8") == text, "run `make reference`"


@each_page
def test_links_lead_somewhere(page):
    targets = [link.attrs["href"] for link in inline(page, "link_open")]
    for target in targets + [image.attrs["src"] for image in inline(page, "image")]:
        path, _, anchor = target.partition("#")
        if "://" not in path:
            found = page.parent / path if path else page
            assert found.exists(), target
            assert not anchor or anchor in anchors(found), target


@each_page
def test_source_paths_exist(page):
    """A path is a source's if it starts with one of our folders, or is any module of the map."""
    package = PROJECT / "src/holdwater"
    packages = [folder.name for folder in package.iterdir() if (folder / "__init__.py").exists()]
    ours = "|".join([*packages, "holdwater", "src/holdwater", "tests", "benchmarks", "examples"])
    sources = []
    for folder in ("src", "tests", "benchmarks", "examples", "docs"):
        sources += [PROJECT / folder, *(PROJECT / folder).rglob("*")]
    known = [f"/{path.relative_to(PROJECT).as_posix()}" for path in sources]
    is_map = page.name == "architecture.md"
    # The map shows how to add a module, which is therefore not there.
    to_be_written = re.findall(r"Then write `(.+?)`", page.read_text(encoding="utf-8"))

    missing = []
    for span in inline(page, "code_inline"):
        for path in re.findall(r"(?<!\S)[\w/]+(?:\.py|/)(?!\S)", span.content):
            is_source = re.match(f"({ours})/", path) or (is_map and path.endswith(".py"))
            # A user's records are in a folder that is named like one of our packages.
            if path.startswith("evidence/runs/"):
                continue
            is_known = any(name.endswith(f"/{path.rstrip('/')}") for name in known)
            if is_source and not is_known and path not in to_be_written:
                missing.append(path)
    assert missing == []


@each_page
def test_commands_and_flags_exist(page):
    code = [span.content for span in inline(page, "code_inline")]
    code += [line for fence in fences(page) for line in fence.text.splitlines()]
    for command in re.findall(
        r"(?m)(?:^|\$ |&& |run: )holdwater (\w+ -[^|>&#\n]*)", "\n".join(code)
    ):
        words = shlex.split(re.sub(r"\$\{\{.*?\}\}", "1", command))
        build_parser().parse_args(["1" if word == "N" else word for word in words])


def test_the_readme_lists_every_page():
    linked = {link.attrs["href"] for link in inline(PROJECT / "README.md", "link_open")}
    assert {name_of(page) for page in PROJECT.glob("docs/*.md")} <= linked


def test_workflows_pass_actionlint(repo):
    workflows = [f.text for page in PAGES for f in fences(page) if "\njobs:\n" in f.text]
    assert len(workflows) >= 2
    for number, workflow in enumerate(workflows):
        repo.write(f".github/workflows/{number}.yml", workflow)
    result = repo.run(program("actionlint"))
    assert result.returncode == 0, result.stdout + result.stderr


def test_the_inputs_of_the_action_are_documented():
    page = (PROJECT / "docs/ci.md").read_text(encoding="utf-8")
    assert all(f"| `{name}` |" in page for name in load_yaml(PROJECT / "action.yml")["inputs"])


@pytest.mark.parametrize(
    ("name", "pattern"),
    [("methodology", "examples/**/methodology.yaml"), ("task", "examples/**/task.yaml"),
     ("claims", "examples/**/CLAIMS.yaml"), ("pack", "rules/*.yaml")],
)  # fmt: skip
def test_a_schema_takes_real_files_and_refuses_a_wrong_one(name, pattern):
    assert name in SHAPES
    schema = load_yaml(PROJECT / f"docs/schemas/{name}.json")
    Draft202012Validator.check_schema(schema)
    validator = Draft202012Validator(schema)
    files = list(PROJECT.glob(pattern))
    assert files
    for file in files:
        validator.validate(load_yaml(file))
    assert not validator.is_valid({"misspelt": 1})
