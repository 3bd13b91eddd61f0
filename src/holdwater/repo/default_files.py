"""The files that hold prose, and those that are left out, where no setting says otherwise."""

import re
from functools import cache

from holdwater.model.markup_table import default_endings, is_manifest

# A check that finds its answer in the cache needs none of these patterns, so it compiles none.
_compiled = cache(re.compile)

_ENDINGS = tuple(f".{ending}" for ending in default_endings())

# These patterns are searched in the lower-cased path, with a `/` before it.
_INCLUDED = r"""(?xs)
    /llms\.txt\Z
    | /docs?/.*\.txt\Z
    | /readme (?![^/]*\.(png|jpe?g|gif|webp|svg|ico|mp4|pdf|docx?|gz)\Z) (\.[^/]*)?\Z
"""
_EXCLUDED = r"""(?x)
    /( change[-_]?logs? | release[-_ ]?notes | what-?s[-_]?new )([-_.][^/]*)?\Z
    | /( changes | releases | notices? | (un)?licen[cs]es? | copying )(\.[^/]*)?\Z
    | /( licen[cs]es? | copying )[-_]
        ( mit | apache | bsd | [al]?gpl | mpl | isc | cc | zlib | third | 3rd | \d )[^/]*\Z
    | /( third | 3rd )[-_]?party[-_]?( notices? | licen[cs]es? )(\.[^/]*)?\Z
    | \A(/docs?)?/( history | news )(\.[^/]*)?\Z
    | /( change[-_]?logs?(\.d)? | \.changeset | release[-_ ]?notes | releases | whatsnew
       | newsfragments | licen[cs]es
       | _?vendor | vendored | third[-_]?party | 3rd[-_]?party | node_modules | site-packages
       | fixtures | __fixtures__ | test[-_]?fixtures | test[-_]?data | __snapshots__
       )/
"""
# In capitals these are a package's own files; `docs/commands/history.md` is a page like any other.
_EXCLUDED_IN_CAPITALS = r"/(?:HISTORY|NEWS|(?:LICEN[CS]E|COPYING)[-_][^/]*)(?:\.[^/]*)?\Z"
_DECLARATIONS = r"""(?x)
    \A/( \.holdwater[^/]* | pyproject\.toml )\Z
    | /\.gitattributes\Z
    | /( claims | methodology | task )\.ya?ml\Z
    | \A(/[^/]*){1,3}\.ya?ml\Z  # near the root, it may be a rule pack
    | /runs/.*\.json\Z
"""


def is_included_by_default(path: str) -> bool:
    if path.lower().endswith(_ENDINGS) or is_manifest(path):
        return True
    return _compiled(_INCLUDED).search(f"/{path.lower()}") is not None


def is_excluded_by_default(path: str) -> bool:
    """Whether this is a changelog, a licence, vendored code or a test fixture."""
    if _compiled(_EXCLUDED).search(f"/{path.lower()}"):
        return True
    return _compiled(_EXCLUDED_IN_CAPITALS).search(f"/{path}") is not None


def is_usually_read(path: str) -> bool:
    """Guess, without the settings, whether a check reads this: as prose, settings or evidence."""
    if _compiled(_DECLARATIONS).search(f"/{path.lower()}"):
        return True
    return is_included_by_default(path) and not is_excluded_by_default(path)
