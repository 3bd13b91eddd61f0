"""The directives whose content is no prose. MyST has the same ones as reStructuredText."""

CODE_DIRECTIVES = (
    r"(?:code|sourcecode|literal|doctest|ipython|jupyter|program-|command-)[\w.:+-]*+"
    r"|test(?:code|output|setup|cleanup)"
    r"|math|graphviz|(?:di)?graph|mermaid|uml|plot|toctree|autosummary|productionlist|highlight"
    r"|include|index|prompt|console|raw|replace|unicode|role|argparse|click"
)
"""A pattern for their names."""
