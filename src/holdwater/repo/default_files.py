"""The files that hold prose, and those that are left out, where no setting says otherwise."""

import re

# These patterns are searched in the lower-cased path, with a `/` before it.
_INCLUDED = re.compile(
    r"""
    \.(md|markdown|mdx|rst|adoc|html)\Z
    | /llms\.txt\Z
    | /docs?/.*\.txt\Z
    | /readme (?![^/]*\.(png|jpe?g|gif|webp|svg|ico|mp4|pdf|docx?|gz)\Z) (\.[^/]*)?\Z
    """,
    re.VERBOSE | re.DOTALL,
)
_EXCLUDED = re.compile(
    r"""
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
    """,
    re.VERBOSE,
)
# In capitals these are a package's own files; `docs/commands/history.md` is a page like any other.
_EXCLUDED_IN_CAPITALS = re.compile(
    r"/(?:HISTORY|NEWS|(?:LICEN[CS]E|COPYING)[-_][^/]*)(?:\.[^/]*)?\Z"
)
_DECLARATIONS = re.compile(
    r"""
    \A/( \.holdwater[^/]* | pyproject\.toml )\Z
    | /\.gitattributes\Z
    | /( claims | methodology | task )\.ya?ml\Z
    | \A(/[^/]*){1,3}\.ya?ml\Z  # near the root, it may be a rule pack
    | /runs/.*\.json\Z
    """,
    re.VERBOSE,
)


def is_included_by_default(path: str) -> bool:
    return _INCLUDED.search(f"/{path.lower()}") is not None


def is_excluded_by_default(path: str) -> bool:
    """Whether this is a changelog, a licence, vendored code or a test fixture."""
    return bool(_EXCLUDED.search(f"/{path.lower()}") or _EXCLUDED_IN_CAPITALS.search(f"/{path}"))


def is_usually_read(path: str) -> bool:
    """Guess, without the settings, whether a check reads this: as prose, settings or evidence."""
    if _DECLARATIONS.search(f"/{path.lower()}"):
        return True
    return is_included_by_default(path) and not is_excluded_by_default(path)
