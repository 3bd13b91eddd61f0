"""Compares an old JSON answer with a new one, which may hold more but not less."""

import math

# Text for people, and a hash that 0.1.0 computed wrongly. Only the type of these is kept.
_FREE_TO_CHANGE = {
    "accepted", "class_meaning", "description", "detail", "finds", "freshness_detail",
    "primaryLocationLineHash", "refused", "remedy", "statement", "text", "unused", "why",
}  # fmt: skip


def losses(old, new, path=""):
    """Return a line for each key, item or value of `old` that `new` lacks."""
    if isinstance(old, dict) and isinstance(new, dict):
        return _lost_keys(old, new, path)
    if isinstance(old, list) and isinstance(new, list):
        return _lost_items(old, new, path)
    if path.endswith(".tool.driver.version"):
        return []
    if type(old) is type(new) and old == new:
        return []
    # The last digit of a logarithm may differ between two machines' libraries.
    if isinstance(old, float) and isinstance(new, float) and math.isclose(old, new, rel_tol=1e-12):
        return []
    return [f"{path} was {old!r}, and is {new!r}"]


def _lost_keys(old, new, path):
    lost = []
    for key, value in old.items():
        if key not in new:
            lost.append(f"{path}.{key} is gone")
        elif key not in _FREE_TO_CHANGE or type(value) is not type(new[key]):
            lost += losses(value, new[key], f"{path}.{key}")
    return lost


def _lost_items(old, new, path):
    """Pair each old item with the closest new one, since additions may stand between them."""
    unpaired = list(new)
    lost = []
    for index, item in enumerate(old):
        place = f"{path}[{index}]"
        if not unpaired:
            return [*lost, f"{place} is gone"]
        candidates = [losses(item, other, place) for other in unpaired]
        closest = min(candidates, key=len)
        lost += closest
        del unpaired[candidates.index(closest)]
    return lost
