"""Writes the package's type stub to the given path. The build runs this."""

import inspect
import sys
from pathlib import Path

from ._commands import functions

HEAD = """\
from collections.abc import Callable, Iterable, Mapping
from os import PathLike
from typing import Any, Protocol, TypeAlias

from ._errors import InputError as InputError
from ._model import Model as Model
from ._result import Report as Report, Result as Result

__version__: str

class DataFrame(Protocol):
    @property
    def to_csv(self) -> Any: ...

Input: TypeAlias = str | PathLike[str] | Model | Result | DataFrame
"""


def stub_text() -> str:
    return HEAD + "".join(
        f'\ndef {name}{inspect.signature(function)}:\n    """{function.__doc__}"""\n'
        for name, function in functions.items()
    )


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(stub_text(), encoding="utf-8")
