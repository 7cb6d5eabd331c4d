"""Why a call was refused. The world is as it was before the call."""

from pathlib import Path


class Error(ValueError):
    """A call was refused, and changed nothing. The message names the value at fault."""

    __module__ = "hitwell"


class StaleHandleError(Error):
    """The actor has been despawned, or the collider detached."""

    __module__ = "hitwell"


class SaveError(Error):
    """The bytes are damaged, from a newer release, or not a saved world."""

    __module__ = "hitwell"


class MapError(Error):
    """A map could not be loaded, or does not have what was asked for."""

    __module__ = "hitwell"

    kind: str
    """`unreadable`, `bad-file`, `too-large`, `bad-option`, `nothing-solid`, `not-found` or `refused`."""
    file: Path | None
    """The file at fault, which may be a tileset or a template."""

    def __init__(self, message: str, kind: str = "refused", file: Path | None = None) -> None:
        super().__init__(message)
        self.kind = kind
        self.file = file
