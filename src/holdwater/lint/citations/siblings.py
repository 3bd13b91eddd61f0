"""How a metric differs from a sibling, which one might cite for it by mistake."""

from collections.abc import Iterator
from typing import NamedTuple

from holdwater.lint.citations.identity import Identity, Name


class Contrast(NamedTuple):
    """One respect in which two metrics differ: `decode` here, and `encode` there."""

    ours: Name
    theirs: Name
    is_of_control: bool = False
    """Whether it is what they are compared with."""
    is_of_titles: bool = False
    """Whether it is in their titles or aliases, which only a column's header follows closely."""


def contrasts(identity: Identity, sibling: Identity) -> Iterator[Contrast]:
    """Yield each part in which their series differ. Where none lines up, the whole names do."""
    if identity.described.stems - sibling.stems:
        yield Contrast(_only_in(identity, sibling), sibling.described, is_of_titles=True)
    if _are_aligned(identity, sibling):
        yield from _contrasts_of_parts(identity, sibling)
        return
    ours = _only_in(identity, sibling)
    if not _is_telling(ours, identity, sibling):
        return
    for theirs in sibling.names:
        is_of_control = any(spelling in sibling.control.spellings for spelling in theirs.spellings)
        yield Contrast(ours, theirs, is_of_control)


def _contrasts_of_parts(identity: Identity, sibling: Identity) -> Iterator[Contrast]:
    differing = _differing_parts(identity, sibling)
    # An id or a title may call the part by another word, as `build-old` does `/v2`.
    other_words = (*identity.declared.spellings, *identity.described.spellings)
    for contrast in differing:
        yield contrast._replace(ours=Name((*contrast.ours.spellings, *other_words)))
    ours = _only_in(identity, sibling)
    if differing or _is_telling(ours, identity, sibling):
        yield Contrast(ours, sibling.declared)


def _is_telling(ours: Name, identity: Identity, sibling: Identity) -> bool:
    """`bundle-size` does not say that `old-size` is of no bundle, since `old` names no rival."""
    if identity.paths and identity.paths == sibling.paths:
        return False
    return bool(identity.telling_stems(" ".join(ours.spellings)) - sibling.stems)


def _only_in(identity: Identity, sibling: Identity) -> Name:
    names = [name for name in (*identity.names, identity.described) if name not in sibling.names]
    return Name(tuple(spelling for name in names for spelling in name.spellings))


def only_difference(identity: Identity, sibling: Identity) -> Contrast | None:
    """Return the one part in which two metrics' series differ: `/cold/…` and `/warm/…`."""
    if not _are_aligned(identity, sibling):
        return None
    differing = _differing_parts(identity, sibling)
    if len(differing) != 1:
        return None
    return differing[0]


def _are_aligned(identity: Identity, sibling: Identity) -> bool:
    """Whether both are of one suite, and their series have as many parts."""
    shapes = [[len(path) for path in each.paths] for each in (identity, sibling)]
    is_same_suite = identity.metric.suite == sibling.metric.suite
    return bool(identity.paths) and shapes[0] == shapes[1] and is_same_suite


def _differing_parts(identity: Identity, sibling: Identity) -> list[Contrast]:
    differing = []
    for paths in zip(identity.paths, sibling.paths, strict=True):
        for ours, theirs in zip(*paths, strict=True):
            if ours.spellings[0] != theirs.spellings[0]:
                is_of_control = ours.spellings[0] in identity.control.spellings
                differing.append(Contrast(ours, theirs, is_of_control))
    return list(dict.fromkeys(differing))
