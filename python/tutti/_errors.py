class InputError(ValueError):
    """A fault in an input or an option. The message says what is wrong and what to do.

    `file` names the input or the option, `row` counts from 1 as a spreadsheet does, and `column`
    is a header. Each is None where it does not apply.
    """

    def __init__(self, message: str, file: str = "", row: int = 0, column: str = "") -> None:
        super().__init__(message)
        self.file = file or None
        self.row = row or None
        self.column = column or None
