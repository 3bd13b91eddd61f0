"""What `holdwater init` prints: the files that it wrote, and the steps that are left."""

import shutil
from collections.abc import Iterator

from holdwater.model.printable import printable
from holdwater.setup.ci_jobs import GITLAB_FILE, GITLAB_INCLUDED_FILE, UNKNOWN_REQUIREMENT
from holdwater.setup.hook_config import CONFIG, entry_for
from holdwater.setup.scaffold import Setup

_TO_PROPOSE = {
    "github": "allow GitHub Actions to create pull requests, in Settings > Actions > General",
    "gitlab": "put a token with the scope write_repository in the masked and protected "
    "CI/CD variable HOLDWATER_TOKEN",
}


def render(setup: Setup, service: str) -> str:
    """`service` is what `--ci` was given."""
    lines = [*_done(setup), *_hook_to_paste(setup), *_suggestions(setup), "", "Next:"]
    lines += [f"  - {step}" for step in _next_steps(setup)]
    lines += [f"  - {step}" for step in _steps_for_ci(setup, service)]
    return "\n".join(map(printable, lines))


def _done(setup: Setup) -> Iterator[str]:
    actions = {setup.methodology: "wrote"}
    if setup.has_hook:
        actions[setup.config] = "added the hook to"
    if setup.settings:
        actions[setup.settings] = f"set {' and '.join(setup.added_settings)} in"
    actions |= dict.fromkeys(setup.ci_paths, "wrote")
    for path, action in actions.items():
        yield f"{action} {path}" if path in setup.written else f"kept {path}"


def _hook_to_paste(setup: Setup) -> list[str]:
    if setup.has_hook:
        return []
    if manager := setup.manager:
        reason = f"This repository uses {manager.name}, so put this in {manager.path}:"
        return ["", reason, "", *manager.entry.splitlines()]
    reason = f"{setup.config} is not a plain list of `repos`, so add this entry by hand:"
    return ["", reason, "", *entry_for(setup.config).splitlines()]


def _suggestions(setup: Setup) -> list[str]:
    if not setup.suggestions:
        return []
    heading = "These look like benchmarks. See that --inputs names the files that each measures:"
    return ["", heading, *(f"  {command}" for command in setup.suggestions)]


def _next_steps(setup: Setup) -> Iterator[str]:
    for line in setup.missing_settings:
        yield f"add {line} to the settings in {setup.settings}"
    if not setup.has_suites:
        yield "declare a benchmark: `holdwater add ID --inputs PATTERN... -- COMMAND`"
    yield "cite a metric, and run `holdwater refresh` to measure it"
    if setup.manager:
        if setup.manager.then and not setup.has_hook:
            yield f"run `{setup.manager.then}` to turn the hook on"
    elif not setup.hook_is_active:
        runner = "pre-commit" if setup.config == CONFIG else "prek"
        yield f"run `{runner} install` to turn the hook on"
    hook_is_new = setup.config in setup.written or not setup.has_hook
    if hook_is_new and not shutil.which("holdwater"):
        yield "put `holdwater` on PATH, where the hook looks for it"


def _steps_for_ci(setup: Setup, service: str) -> Iterator[str]:
    if setup.needs_include:
        yield f"add `- local: {GITLAB_INCLUDED_FILE}` under `include:` in {GITLAB_FILE}"
    new_jobs = [setup.files[path] for path in setup.ci_paths if path in setup.written]
    if not new_jobs:
        return
    if UNKNOWN_REQUIREMENT.encode() in new_jobs[0]:
        yield f"in the jobs, replace {UNKNOWN_REQUIREMENT} with where pip finds holdwater"
    yield "in the jobs, or in a suite's `build`, install what your benchmarks need"
    yield _TO_PROPOSE[service]
