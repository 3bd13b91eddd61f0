"""The importer of each result format, by the name that a suite's `format` gives."""

from importlib import import_module

from holdwater.model.result_formats import RESULT_FORMATS
from holdwater.recording.formats.importer import Importer

IMPORTERS: dict[str, Importer] = {
    name: import_module(f"holdwater.recording.formats.{module}").IMPORTER
    for name, module in RESULT_FORMATS.items()
}
