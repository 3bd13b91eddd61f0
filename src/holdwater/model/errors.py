"""Errors that are the user's to mend. Any other exception is a bug of ours."""


class HoldwaterError(Exception):
    """Something that stops a command. The message says what was seen and what to do next."""

    exit_code = 2


class UsageError(HoldwaterError):
    """A wrong argument or setting."""


class UnknownMetric(UsageError):
    """A metric id that the declared methodology does not have."""


class RecordingFailed(HoldwaterError):
    """A measurement that gave no usable result."""

    exit_code = 1


class EvidenceUnreadable(HoldwaterError):
    """Declarations or records that could not be read, which `check` would report as findings."""

    exit_code = 1


class Unreadable(HoldwaterError):
    """A file that could not be read, so nothing that rests on it is clean."""

    def __init__(self, path: str, problem: str, remedy: str, line: int | None = None) -> None:
        super().__init__(path, problem, remedy, line)
        self.path = path
        self.problem = problem
        self.remedy = remedy
        self.line = line

    def __str__(self) -> str:
        location = f"{self.path}:{self.line}" if self.line else self.path
        return f"{location}: {self.problem}; {self.remedy}"
