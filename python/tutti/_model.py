from __future__ import annotations

import os
from pathlib import Path

from . import _core


class Model:
    """A logical model in memory, in any format that tutti reads.

    The ending of `name` gives the format. `levels` holds each element's number of levels.
    """

    def __init__(self, contents: str | bytes, name: str = "model.bnet", encoding: str = "") -> None:
        self.name = name
        self.contents = contents.encode() if isinstance(contents, str) else contents
        self.levels = _core.levels_in(name, self.contents, encoding)
        self.encoding = encoding

    @classmethod
    def load(cls, path: str | os.PathLike[str], encoding: str = "") -> Model:
        """Reads a file. `encoding` names the code page of text that is not Unicode."""
        return cls(Path(path).read_bytes(), Path(path).name, encoding)

    @property
    def elements(self) -> list[str]:
        """The variables, in the order of the file."""
        return list(self.levels)

    def __repr__(self) -> str:
        return f"<tutti.Model {self.name!r} with {len(self.levels)} elements>"
