"""What a suite depends on today: its files, their ids, and the digests of them."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import NamedTuple

from holdwater.evidence.digests import digests_of, set_of
from holdwater.evidence.methodology import refusal
from holdwater.evidence.partial_inputs import (
    ENDINGS,
    MissingPart,
    Part,
    PartialInputs,
    split_pointer,
)
from holdwater.evidence.tasks import load_tasks, paths_of
from holdwater.model.declarations import ContextSuite, LiveSuite, Methodology, Suite, Task
from holdwater.model.errors import UsageError
from holdwater.model.inputs import Inputs
from holdwater.repo.git import FETCH_ALL
from holdwater.repo.patterns import BadPattern, matching
from holdwater.repo.project import Project
from holdwater.repo.settings import within_repository
from holdwater.repo.stored import Commit


def inputs_of_suites(project: Project, methodology: Methodology | None) -> dict[str, Inputs]:
    if methodology is None:
        return {}
    return {suite.id: take_inputs(project, methodology, suite) for suite in methodology.suites}


def take_inputs(project: Project, methodology: Methodology, suite: Suite) -> Inputs:
    """Return the suite's inputs in the snapshot or, with `as_of`, in its tag. Raises Unreadable."""
    location = ("suites", methodology.suites.index(suite))
    with _measured_tree(project, suite, location) as tree:
        try:
            return _inputs(tree, methodology, suite)
        except _BadKey as error:
            raise refusal(project, (*location, error.key), error.problem, error.remedy) from None


def refuse_bad_inputs(project: Project, patterns: Sequence[str]) -> None:
    """Raise UsageError for `freshness_inputs` that a new suite could not have."""
    try:
        matches = _matches(project, "freshness_inputs", patterns)
        PartialInputs(project, matches.parts, whole=set(matches.whole))
    except (_BadKey, MissingPart) as error:
        raise UsageError(f"{error.problem}; {error.remedy}") from None


class _BadKey(Exception):
    """A key of a suite, such as `seeds`, names files that are not there or cannot be known."""

    def __init__(self, key: str, problem: str, remedy: str) -> None:
        super().__init__(problem)
        self.key = key
        self.problem = problem
        self.remedy = remedy


class _Matches(NamedTuple):
    """What the patterns under one key select."""

    whole: list[str]
    parts: list[Part]


@contextmanager
def _measured_tree(project: Project, suite: Suite, location: tuple[str, int]) -> Iterator[Project]:
    """Yield the project whose files a suite measures: this one, or that of its tag."""
    if project.git is None:
        problem = "evidence cannot be checked outside a git repository"
        raise refusal(project, location, problem, "check a clone instead")
    if suite.as_of is None:
        yield project
        return
    commit = project.git.commit_of(f"refs/tags/{suite.as_of}")
    if commit is None:
        problem = f"there is no tag `{suite.as_of}`"
        raise refusal(project, (*location, "as_of"), problem, f"create it or, {FETCH_ALL}")
    with closing(Commit(project.git, commit)) as snapshot:
        yield project._replace(snapshot=snapshot)


def _inputs(tree: Project, methodology: Methodology, suite: Suite) -> Inputs:
    snapshot = tree.snapshot
    matches = _matches(tree, "freshness_inputs", suite.freshness_inputs)
    paths = set(matches.whole)
    seeds: list[str] = []
    tasks: tuple[Task, ...] = ()
    if isinstance(suite, ContextSuite):
        seeds = _matches(tree, "seeds", suite.seeds).whole
        paths.update(seeds)
    elif isinstance(suite, LiveSuite):
        tasks, task_files = _tasks(tree, suite)
        paths.update(task_files)
    files = snapshot.blob_ids(sorted(path for path in paths if path in snapshot.entries))
    unclean = {*snapshot.unclean(files), *paths.intersection(snapshot.deleted)}
    try:
        partial = PartialInputs(tree, matches.parts, whole=paths)
    except MissingPart as error:
        raise _BadKey("freshness_inputs", error.problem, error.remedy) from None
    files |= partial.ids()
    unclean.update(partial.unclean())
    if tree.as_if_staged:
        unclean.clear()
    digests = digests_of(methodology, suite, files)
    return Inputs(
        digests=digests,
        set_id=set_of(digests),
        files=files,
        unclean=tuple(sorted(unclean)),
        seeds=tuple(filter(snapshot.is_file, seeds)),
        tasks=tasks,
    )


def _tasks(tree: Project, suite: LiveSuite) -> tuple[tuple[Task, ...], list[str]]:
    """Return a live suite's tasks, and the paths of all their files."""
    folder = within_repository(suite.tasks) or ""
    tasks = load_tasks(tree, folder)
    if not tasks:
        problem = f"{folder} holds no task in {tree.snapshot.name}"
        raise _BadKey("tasks", problem, "give each task a subfolder with a task.yaml")
    roots = {folder, *(path for task in tasks for path in paths_of(task))}
    # A task.yaml may be a link, whose own id does not change with the file that it leads to.
    roots.update(tree.snapshot.resolve(f"{folder}/{task.id}/task.yaml") for task in tasks)
    prefixes = tuple(f"{root}/" for root in roots)
    return tasks, [path for path in _candidates(tree) if f"{path}/".startswith(prefixes)]


def _matches(tree: Project, key: str, patterns: Sequence[str]) -> _Matches:
    """Return the paths that the patterns under a suite's `key` select, deleted ones too."""
    snapshot = tree.snapshot
    files = (snapshot.listing, snapshot.submodules, snapshot.deleted)
    cache_key = (key, patterns, files, tree.settings)
    try:
        for error in snapshot.unlisted:
            if matching(patterns, [f"{error.path}/"]):
                raise _BadKey(key, f"{error.path} {error.problem}", error.remedy)
        return tree.cache.remember("inputs", cache_key, lambda: _match_each(tree, key, patterns))
    except BadPattern as error:
        raise _BadKey(key, str(error), "correct it") from None


def _match_each(tree: Project, key: str, patterns: Sequence[str]) -> _Matches:
    """Match the patterns, and refuse one that selects nothing: it is likely a typo."""
    submodules = set(tree.snapshot.submodules)
    candidates = []
    for path in _candidates(tree):
        if path in submodules:
            # A submodule is a folder to a pattern such as `vendor/lib/`.
            candidates.append(f"{path}/")
        else:
            candidates.append(path)
    matched = matching(patterns, candidates)
    parts = []
    exclusions = []
    for pattern in patterns:
        if pattern.startswith("!"):
            exclusions.append(pattern)
        # A path may hold `#/` too, as in `C#/main.cs`, so that reading comes first.
        elif not matching([pattern], matched):
            part = _part(pattern, candidates)
            if part is None or key != "freshness_inputs":
                raise _matches_nothing(tree, key, pattern)
            parts.append(part)
    if exclusions and not matched and not parts:
        raise _matches_nothing(tree, key, exclusions[0])
    return _Matches([path.removesuffix("/") for path in matched], parts)


def _part(pattern: str, candidates: Sequence[str]) -> Part | None:
    """Read a pattern as files and a pointer into them. Return None where that selects no file."""
    split = split_pointer(pattern)
    if split is None:
        return None
    files, pointer = split
    paths = [path for path in matching([files], candidates) if path.lower().endswith(ENDINGS)]
    if not paths:
        return None
    return Part(pattern, pointer, paths)


def _matches_nothing(tree: Project, key: str, pattern: str) -> _BadKey:
    remedy = "correct it, or `git add` its files"
    if "#" in pattern and key == "freshness_inputs":
        remedy += "; name a part of a JSON, TOML or YAML file by its path, as in `a/b.json#/key`"
    return _BadKey(key, f"the pattern `{pattern}` matches nothing in {tree.snapshot.name}", remedy)


def _candidates(tree: Project) -> list[str]:
    """Return the paths that can be inputs: not the evidence, which would never be current."""
    settings = tree.settings
    never = {settings.methodology, settings.report, *settings.claims_files}
    paths = (*tree.snapshot.paths, *tree.snapshot.deleted)
    records = f"{settings.runs}/"
    return [path for path in paths if path not in never and not path.startswith(records)]
