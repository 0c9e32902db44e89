"""What Coppice raises and warns with."""


class Error(Exception):
    """Any failure. Its text is `file: place: cause`, without the parts that are empty."""

    file: str = ""
    place: str = ""
    cause: str = ""

    def __init__(self, cause: str, file: object = "") -> None:
        super().__init__(f"{file}: {cause}" if file else cause)
        self.file, self.cause = str(file), cause


class UsageError(Error, ValueError):
    """A call that is not allowed, such as one that would close a cycle. It changed nothing."""


class NodeError(Error):
    """A node of a procedure failed. The procedure can be run again."""

    node: str = ""


class CoppiceWarning(UserWarning):
    """A problem that did not stop the work, such as a missing texture."""


for _type in (Error, UsageError, NodeError, CoppiceWarning):
    _type.__module__ = "coppice"
