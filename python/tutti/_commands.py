"""Makes a function of each command, from the library's description of its options."""

from __future__ import annotations

import inspect
import keyword
import logging
import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from . import _core
from ._model import Model
from ._result import Result

_log = logging.getLogger("tutti")

#: Each with its type and its help.
_CONTEXT_OPTIONS = {
    "comm": ("Any", "An mpi4py communicator. All its ranks make the call; rank 0 gets the result"),
    "progress": ("Callable[[str, int, int], object] | None",
                 "Called with the stage, the units done and all units"),
}


def _python_name(name: str) -> str:
    name = name.replace("-", "_")
    return name + "_" if keyword.iskeyword(name) else name


def _is_frame(value: object) -> bool:
    return hasattr(value, "to_csv") and hasattr(value, "columns")


def _type_of(option: _core.Option) -> str:
    if option.is_flag:
        return "bool"
    if option.value_name == "NAME=LEVEL":
        return "Mapping[str, int | str] | str | Iterable[str]"
    if option.key == "output":
        return "str | PathLike[str]"
    one = {"N": "int | str", "K": "int | str", "X": "float"}.get(option.value_name, "str")
    one = "Input" if "FILE" in option.value_name or option.is_path else one
    return f"{one} | Iterable[{one}]" if option.takes_many else one


class _Request:
    """Options as the library takes them: texts, and files in memory that some of them name."""

    def __init__(self) -> None:
        self.options: dict[str, list[bytes]] = {}
        self.files: dict[str, bytes] = {}

    def add(self, option: _core.Option, value: Any) -> None:
        if isinstance(value, Mapping):
            values = [f"{name}={level}" for name, level in value.items()]
        elif isinstance(value, (str, bytes)) or _is_frame(value) or not isinstance(value, Iterable):
            values = [value]
        else:
            values = list(value)
        if len(values) > 1 and not option.takes_many:
            raise TypeError(f"{_python_name(option.key)} takes one value, not {len(values)}")
        self.options[option.key] = [os.fsencode(self._text(option, one)) for one in values]

    def _text(self, option: _core.Option, value: Any) -> str:
        if isinstance(value, Result):
            if value.model is not None and option.key in ("model", "in", "gold"):
                return self._text(option, value.model)
            return os.fsdecode(value.folder or "")
        if isinstance(value, Model):
            if value.encoding:
                self.options.setdefault("encoding", [value.encoding.encode()])
            return self._file(value.name, value.contents)
        if _is_frame(value):
            # An index of names is data, as in a matrix of genes. One of row numbers is not.
            has_index = value.index.name is not None or value.index.dtype.kind not in "iu"
            return self._file(f"{option.key}.csv", value.to_csv(index=has_index).encode())
        if isinstance(value, (bytes, os.PathLike)):
            return os.fsdecode(value)
        return str(value)

    def _file(self, name: str, contents: bytes) -> str:
        # No real path starts like this, so a file of the same name on disk keeps its meaning.
        while "//memory/" + name in self.files:
            name = "next-" + name
        self.files["//memory/" + name] = contents
        return "//memory/" + name


def _parameter(option: _core.Option) -> inspect.Parameter:
    kind = inspect.Parameter
    is_required = option.required and option.key != "output"
    return inspect.Parameter(
        _python_name(option.key),
        kind.KEYWORD_ONLY if option.name.startswith("-") else kind.POSITIONAL_OR_KEYWORD,
        default=inspect.Parameter.empty if is_required else None,
        annotation=_type_of(option) + ("" if is_required else " | None"),
    )


def _docstring(purpose: str, options: Mapping[str, _core.Option]) -> str:
    lines = [purpose + ".", "", "Parameters", "----------"]
    for name, option in options.items():
        default = f" (default: {option.fallback})" if option.fallback and not option.is_flag else ""
        lines += [name, f"    {option.help}{default}"]
    for name, (_, explanation) in _CONTEXT_OPTIONS.items():
        lines += [name, f"    {explanation}"]
    return "\n".join(lines)


def _function_for(command: _core.Command) -> Callable[..., Result]:
    options = {_python_name(one.key): one for one in command.options if one.key != "json"}
    parameters = sorted(map(_parameter, options.values()), key=lambda one: one.kind) + [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
        for name, (annotation, _) in _CONTEXT_OPTIONS.items()
    ]
    signature = inspect.Signature(parameters, return_annotation="Result")

    def function(*positional: Any, **keywords: Any) -> Result:
        given = signature.bind(*positional, **keywords).arguments
        comm, progress = given.pop("comm", None), given.pop("progress", None)
        request = _Request()
        for name, value in given.items():
            if value is not None:
                request.add(options[name], value)
        communicator = None if comm is None else comm.py2f()
        result = Result(_core.call(command.name, request.options, request.files, communicator,
                                   progress, _log.warning))
        written = result.summary.get("extend", result.summary).get("best", {}).get("model")
        if written:
            result.model = Model.load(written)
        return result

    function.__name__ = function.__qualname__ = _python_name(command.name)
    function.__module__ = "tutti"
    function.__doc__ = _docstring(command.purpose, options)
    setattr(function, "__signature__", signature)
    return function


functions = {one.__name__: one for one in map(_function_for, _core.describe_commands())}
