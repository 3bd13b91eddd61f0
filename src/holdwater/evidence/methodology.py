"""Loads evidence/methodology.yaml.

`declaration_parser` is imported only on a cache miss or an error, so the usual commit is spared it.
"""

from holdwater.model.declarations import Methodology
from holdwater.model.errors import Unreadable
from holdwater.repo.project import Project


def load_methodology(project: Project) -> Methodology | None:
    """Return the methodology, or None where none is declared. Raises Unreadable."""
    snapshot, path = project.snapshot, project.settings.methodology
    if path not in snapshot:
        other_spelling = path.removesuffix(".yaml") + ".yml"
        if other_spelling in snapshot:
            raise Unreadable(other_spelling, "is not read under this name", f"rename it to {path}")
        return None
    key = (path, snapshot.stamp(path))
    return project.cache.remember(
        "methodology", key, lambda: parse_methodology(path, snapshot.text(path))
    )


def parse_methodology(path: str, source: str) -> Methodology:
    """Parse and validate the text of a methodology. Raises Unreadable."""
    from holdwater.evidence.declaration_parser import methodology_from_yaml

    return methodology_from_yaml(path, source)


def refusal(
    project: Project, location: tuple[str | int, ...], problem: str, remedy: str
) -> Unreadable:
    """Return an error at a key of the methodology, such as `("suites", 0, "as_of")`.

    It is for mistakes that only the repository can show, such as a tag that does not exist.
    """
    from holdwater.evidence.declaration_parser import line_of

    path = project.settings.methodology
    return Unreadable(path, problem, remedy, line_of(path, project.snapshot.text(path), location))
