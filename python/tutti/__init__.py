"""Turns the biomedical literature into checked, executable models.

Every command is a function that takes the command's options as keywords, and returns a `Result`::

    result = tutti.extend(model="model.xlsx", events=events, properties="properties.tsv")
    result.summary["best"]["added"]
    result.tables["added_edges"]
"""

from . import _core
from ._commands import functions
from ._errors import InputError
from ._model import Model
from ._result import Report, Result

__version__ = _core.version()
__all__ = ["InputError", "Model", "Report", "Result"]

globals().update(functions)
__all__.extend(functions)
del functions
