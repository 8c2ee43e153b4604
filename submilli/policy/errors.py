"""What loading a Blueprint, and deciding a call, can raise."""

from submilli.errors import SubmilliError

_EXCERPT_MARGIN = 80


class BlueprintError(SubmilliError):
    """A Blueprint or filter that does not load or bind: what is wrong, where, and the fix."""

    def __init__(
        self,
        message: str,
        fix: str | None = None,
        *,
        code: str = "parse_error",
        path: str = "",
        file: str | None = None,
        line: int | None = None,
        column: int | None = None,
        excerpt: tuple[str, int] | None = None,
    ) -> None:
        super().__init__(message)
        self.message = message
        self.fix = fix
        self.code = code
        self.path = path
        self.file = file
        self.line = line
        self.column = column
        self.excerpt = excerpt  # A line of text, and the offset in it to point at.

    def __str__(self) -> str:
        subject = f"{self.path}: " if self.path else ""
        lines = [f"{subject}{self.message} [{self.code}]"]
        if self.line is not None:
            lines.append(f"  --> {self.file or '<blueprint>'}:{self.line}:{self.column}")
        if self.excerpt is not None:
            text, offset = self.excerpt
            start = max(0, offset - _EXCERPT_MARGIN)
            shown = text[start : offset + _EXCERPT_MARGIN].replace("\t", " ")
            lines += [f"   | {shown}", f"   | {' ' * (offset - start)}^"]
        if self.fix:
            lines.append(f"help: {self.fix}")
        return "\n".join(lines)


class Denied(Exception):
    """A refused call. It never tells the program about rules, filters or variables."""

    def __init__(self, caller: str, capability: str, reason: str, source: str) -> None:
        super().__init__(caller, capability, reason, source)
        self.caller = caller
        self.capability = capability
        self.reason = reason
        self.source = source

    def __str__(self) -> str:
        text = (
            f"permission denied (caller={self.caller} capability={self.capability}): {self.reason}"
        )
        if self.source == "policy":
            text += ". This is final: report it to the user and do not look for a way round it"
        return text


class SecretUnavailable(SubmilliError):
    """A secret cannot be read or stored. The message never holds a value."""


class AuditFailure(BaseException):
    """The audit sink raised. No handler may swallow this, or an effect would go unrecorded."""


def excerpt_at(text: str, offset: int) -> tuple[str, int]:
    """The line of `text` that holds `offset`, and the offset within that line."""
    start = text.rfind("\n", 0, offset) + 1
    return text[start:].partition("\n")[0].rstrip("\r"), offset - start
