"""The optional dependencies of the servers."""

from importlib import import_module

from holdwater.model.errors import UsageError


def require_extra(extra: str, *modules: str) -> None:
    """Import the modules of an extra, or say what to install. The command has the extra's name."""
    try:
        for module in modules:
            import_module(module)
    except ImportError as error:
        remedy = f"install it with `pip install 'holdwater[{extra}]'`"
        raise UsageError(f"`{extra}` needs the extra `{extra}` ({error}); {remedy}") from None
