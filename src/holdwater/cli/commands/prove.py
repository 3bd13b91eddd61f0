"""`holdwater prove`: show that a live suite's tasks can be both failed and passed."""

from argparse import Namespace

from holdwater.recording.posix_only import require_posix


def run(args: Namespace) -> int:
    require_posix("prove")
    # Imported after that check, since it needs modules that Windows lacks.
    from holdwater.recording.recorder import prove_suite

    prove_suite(args.suite)
    return 0
