from collections.abc import Callable

class Option:
    key: str
    name: str
    value_name: str
    help: str
    fallback: str
    required: bool
    is_path: bool
    is_flag: bool
    takes_many: bool

class Command:
    name: str
    purpose: str
    options: list[Option]

class Result:
    answer: str
    summary: str
    json: str
    folder: str
    warnings: list[str]
    def report(self) -> str: ...
    def table_names(self) -> list[str]: ...
    def columns(self, table: str, /) -> list[tuple[str, list[str] | tuple[str, bytes]]]: ...

def version() -> str: ...
def describe_commands() -> list[Command]: ...
def levels_in(name: str, contents: bytes, encoding: str, /) -> dict[str, int]: ...
def call(
    command: str,
    options: dict[str, list[bytes]],
    files: dict[str, bytes],
    communicator: int | None,
    on_progress: Callable[[str, int, int], object] | None,
    on_warning: Callable[[str], object],
    /,
) -> Result: ...
