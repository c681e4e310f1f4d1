from __future__ import annotations

import html
import json
import os
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _core
from ._model import Model

if TYPE_CHECKING:
    import pandas


class Tables(Mapping[str, "pandas.DataFrame"]):
    """A result's tables by name. Each becomes a DataFrame when it is first asked for."""

    def __init__(self, result: _core.Result) -> None:
        self._result = result
        self._frames: dict[str, pandas.DataFrame | None] = dict.fromkeys(result.table_names())

    def __getitem__(self, name: str) -> pandas.DataFrame:
        if self._frames[name] is None:
            self._frames[name] = self._frame(name)
        return self._frames[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._frames)

    def __len__(self) -> int:
        return len(self._frames)

    def __repr__(self) -> str:
        return f"<tables {', '.join(self)}>"

    def _frame(self, name: str) -> pandas.DataFrame:
        # Importing pandas takes longer than a small command does.
        import numpy
        import pandas

        columns = self._result.columns(name)
        frame = pandas.DataFrame({
            place: numpy.frombuffer(values[1], values[0]) if isinstance(values, tuple) else values
            for place, (_, values) in enumerate(columns)
        })
        # A user's name for a property may repeat a header.
        frame.columns = [header for header, _ in columns]
        return frame


class Report:
    """A command's report: one HTML page, which shows itself in Jupyter."""

    def __init__(self, page: str) -> None:
        self.html = page

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the page to a file that does not exist yet."""
        with open(path, "xb") as file:
            file.write(self.html.encode(errors="surrogateescape"))

    def _repr_html_(self) -> str:
        # In a frame, the page's style and script cannot touch the notebook's.
        return (
            f'<iframe srcdoc="{html.escape(self.html)}" sandbox="allow-scripts allow-popups" '
            'style="width: 100%; height: 40em; border: 0"></iframe>'
        )


class Result:
    """What a command has found. It may be given to another command in place of its folder."""

    def __init__(self, result: _core.Result) -> None:
        self._result = result
        #: The answer in a sentence or two.
        self.answer = result.answer
        #: The keys that the command prints with --json. Empty on ranks other than 0.
        self.summary: dict[str, Any] = json.loads(result.json or "{}")
        #: DataFrames by name.
        self.tables = Tables(result)
        #: What was left unused or had to be assumed.
        self.warnings = result.warnings
        #: Where the files are. Without `output`, it lasts only as long as this result.
        self.folder = Path(result.folder) if result.folder else None
        #: For `extend`, the extended model.
        self.model: Model | None = None

    @cached_property
    def report(self) -> Report | None:
        """The command's report, if it has one."""
        page = self._result.report()
        return Report(page) if page else None

    def __repr__(self) -> str:
        return self._result.summary

    def _repr_html_(self) -> str | None:
        return self.report._repr_html_() if self.report else None
