"""Errors raised by the wrappers. Only the command line turns them into exit codes."""


class OrderingError(Exception):
    """The base of every error that this project raises on purpose."""


class ToolError(OrderingError):
    """An external program could not do its job."""


class ToolNotFound(ToolError):
    """It is missing or cannot be started."""


class ToolTimeout(ToolError):
    """It ran past its limit and was killed."""


class ToolFailed(ToolError):
    """It exited with an error, or left no usable result."""
