"""The blob ids of files that have a clean filter, found without running the filter."""

from collections.abc import Mapping

from holdwater.repo import index
from holdwater.repo.disk import cannot_be_read
from holdwater.repo.git import Git
from holdwater.repo.hashes import git_hash
from holdwater.repo.lfs import pointer_for
from holdwater.repo.snapshot import Entry


def filtered_entries(
    git: Git, unfiltered: Mapping[str, Entry], staged: Mapping[str, Entry]
) -> dict[str, Entry]:
    """Return the entries that a filter would change in `unfiltered`, as far as we can know them.

    What LFS would store we work out. Under any other filter, a file has its staged id until it is
    touched. From then until it is staged, it keeps the id of its own bytes and counts as edited.
    """
    if not git.config.disabled_filters:
        return {}
    files = [path for path, entry in unfiltered.items() if entry.is_file]
    entries = {}
    under_other_filters = set()
    try:
        for path, name in index.attribute_values(git, "filter", files).items():
            if name not in git.config.disabled_filters:
                continue
            if name == "lfs":
                mode, unfiltered_id = unfiltered[path]
                entries[path] = Entry(mode, _blob_id(pointer_for(git.root / path), unfiltered_id))
            elif path in staged:
                under_other_filters.add(path)
        if under_other_filters:
            for path in index.untouched_since_staged(git, under_other_filters):
                entries[path] = staged[path]
    except OSError as error:
        raise cannot_be_read(path, error) from None
    return entries


def _blob_id(data: bytes, other_id: str) -> str:
    """Return git's id for these bytes, by the hash function that gave `other_id`."""
    blob = b"blob %d\0%b" % (len(data), data)
    return git_hash("sha256" if len(other_id) == 64 else "sha1", blob).hexdigest()
