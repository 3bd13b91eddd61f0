"""`holdwater record`: measure suites, and say what the evidence now allows."""

from argparse import Namespace

from holdwater.recording.posix_only import require_posix


def run(args: Namespace) -> int:
    require_posix("record")
    # Imported after that check, since it needs modules that Windows lacks.
    from holdwater.recording.recorder import RecordOptions, record_suites

    options = RecordOptions(
        yes=args.yes,
        dry_run=args.dry_run,
        jobs=args.jobs,
        shard=args.shard,
        repetitions=args.repetitions,
    )
    return record_suites(args.suites, options)
