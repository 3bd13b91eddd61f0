"""The commands that git's configuration can name, and the options that switch them off."""

import os
from collections.abc import Iterable
from typing import NamedTuple

ALWAYS_OFF = (
    # Writing any index, even a scratch one, runs the hook `post-index-change`.
    *("-c", f"core.hooksPath={os.devnull}"),
    # Empty, since git before 2.36 would take `false` for the name of a command.
    *("-c", "core.fsmonitor="),
    # `git diff` rewrites the index whatever GIT_OPTIONAL_LOCKS says.
    *("-c", "diff.autoRefreshIndex=false"),
    # This machine's attributes would make its answer differ from CI's.
    *("-c", f"core.attributesFile={os.devnull}"),
)
"""Options for every git command."""

LIST_CONFIG = ("config", "-z", "--list")


class GitConfig(NamedTuple):
    runs_filters: bool
    disabled_filters: frozenset[str]
    """The filters that `git add` would run and we do not, such as `lfs`."""
    disabled_hooks: frozenset[str]
    """The hooks that are declared in the configuration, which `core.hooksPath` does not reach."""
    promisor_remotes: tuple[str, ...]
    """Where a partial clone fetches the objects that it lacks."""

    def options(self) -> list[str]:
        """Return the options that switch these filters and hooks off. Git has none for all."""
        keys = [f"hook.{name}.enabled" for name in self.disabled_hooks]
        for name in self.disabled_filters:
            keys += [f"filter.{name}.{key}" for key in ("clean", "smudge", "process", "required")]
        options = []
        # To git, an empty value is both no command and false.
        for key in keys:
            if "=" in key:
                # `-c` would cut such a key short.
                options.append(f"--config-env={key}=HOLDWATER_EMPTY")
            else:
                options += ["-c", f"{key}="]
        return options


def parse_config(fields: Iterable[str], *, run_filters: bool) -> GitConfig:
    r"""Read the output of `LIST_CONFIG`, whose fields are like `filter.lfs.required\ntrue`."""
    filters = set()
    hooks = set()
    remotes = []
    for field in fields:
        key, _, value = field.partition("\n")
        section, _, rest = key.partition(".")
        name, _, variable = rest.rpartition(".")
        if section == "filter" and name and not run_filters:
            filters.add(name)
        elif section == "hook" and variable == "event":
            hooks.add(name)
        elif section == "remote" and variable == "promisor" and value != "false":
            remotes.append(name)
        elif key == "extensions.partialclone":
            remotes.append(value)
    return GitConfig(run_filters, frozenset(filters), frozenset(hooks), tuple(remotes))
