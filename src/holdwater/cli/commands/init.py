"""`holdwater init`: write a methodology to fill in, and add the hook."""

import shutil
from argparse import Namespace
from collections.abc import Iterator

from holdwater.model.printable import printable
from holdwater.setup.hook_config import CONFIG, entry_for
from holdwater.setup.new_settings import SETTING
from holdwater.setup.scaffold import Setup, init


def run(args: Namespace) -> int:
    setup = init()
    _say(setup, setup.methodology, "wrote")
    _say(setup, setup.config, "added the hook to")
    if setup.settings:
        _say(setup, setup.settings, f"set {SETTING} in")
    if not setup.has_hook:
        print(f"\n{setup.config} is not a plain list of `repos`, so add this entry by hand:\n")
        print(entry_for(setup.config))
    print("\nNext:")
    for step in _next_steps(setup):
        print(f"  - {printable(step)}")
    return 0


def _say(setup: Setup, path: str, action: str) -> None:
    if path not in setup.written:
        action = "kept"
    print(printable(f"{action} {path}"))


def _next_steps(setup: Setup) -> Iterator[str]:
    if not setup.has_setting:
        yield f"add {SETTING} to the settings in {setup.settings}, so that doubtful findings warn"
    if not setup.has_suites:
        yield f"name your benchmark command and the files it depends on in {setup.methodology}"
    yield "run `holdwater record` to measure"
    if not setup.hook_is_active:
        runner = "pre-commit" if setup.config == CONFIG else "prek"
        yield f"run `{runner} install` to turn the hook on"
    if setup.config in setup.written and not shutil.which("holdwater"):
        yield "put `holdwater` on PATH, where the hook looks for it"
