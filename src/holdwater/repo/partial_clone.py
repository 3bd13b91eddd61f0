"""Fetches many missing blobs in one request. Left to itself, git makes one request for each."""

import os
from collections.abc import Collection

from holdwater.repo.git import Git, GitError

# The flags of git's own lazy fetch, which moves no ref, and none of the upkeep after a fetch.
_FETCH_FLAGS = (
    "--no-tags",
    "--no-write-fetch-head",
    "--recurse-submodules=no",
    "--no-auto-gc",
    "--filter=blob:none",
    "--stdin",
)


def fetch_missing(git: Git, blobs: Collection[str]) -> set[str]:
    """Fetch those of these blobs that the clone lacks. Return those that it still lacks."""
    missing = _missing(git, blobs)
    if not missing or os.environ.get("GIT_NO_LAZY_FETCH") in ("1", "true"):
        return missing
    for remote in git.config.promisor_remotes:
        try:
            # Negotiation would tell the remote that we have the commits, and so their blobs.
            no_negotiation = ("-c", "fetch.negotiationAlgorithm=noop")
            git.run(*no_negotiation, "fetch", *_FETCH_FLAGS, "--", remote, stdin=_lines(missing))
        except GitError:
            continue
        return set()
    return _missing(git, missing)


def _missing(git: Git, blobs: Collection[str]) -> set[str]:
    if not blobs:
        return set()
    # With `--missing`, rev-list is the one command that looks for an object without fetching it.
    flags = ("--objects", "--missing=allow-any", "--ignore-missing", "--stdin")
    present = git.run("rev-list", *flags, stdin=_lines(blobs)).decode().split()
    return set(blobs).difference(present)


def _lines(blobs: Collection[str]) -> bytes:
    return "".join(f"{blob}\n" for blob in sorted(blobs)).encode()
