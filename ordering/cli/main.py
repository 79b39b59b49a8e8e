"""The `ordering` command: finds the subcommand, and turns errors into messages and exit codes."""

import logging
import sys
from importlib import import_module
from pathlib import Path

import click

from ordering import OrderingError, __version__
from ordering.cli import standard_streams
from ordering.cli.completion import complete_values
from ordering.cli.terminal import shown
from wrappers.common.progress import show_progress

# Each is a function of that name in the module of that name, imported only when it is run.
_COMMANDS = "order insert score speech serve demo train evaluate export reproduce grade search tools"
_HELP = {"help_option_names": ["-h", "--help"], "max_content_width": 110, "show_default": True}

_log = logging.getLogger("ordering")


def _be_verbose(_context: click.Context, _option: click.Parameter, wanted: bool) -> None:
    if wanted:
        _set_log_level(logging.DEBUG)


_verbose = click.option(
    "--verbose",
    is_flag=True,
    expose_value=False,
    is_eager=True,
    callback=_be_verbose,
    help="Show tools' output and tracebacks.",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return _COMMANDS.split()

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in self.list_commands(ctx) and cmd_name not in self.commands:
            command = getattr(import_module(f"ordering.cli.{cmd_name}"), cmd_name)
            for each in (command, *getattr(command, "commands", {}).values()):
                _verbose(each)
                complete_values(each)
            self.add_command(command, cmd_name)
        return self.commands.get(cmd_name)

    def invoke(self, ctx: click.Context) -> object:
        try:
            status = super().invoke(ctx)
            sys.stdout.flush()
        except BrokenPipeError:  # click would exit with 1, which means that some records failed
            return 141
        return status


@click.group(cls=_Commands, context_settings=_HELP)
@click.version_option(__version__, prog_name="ordering")
@_verbose
def cli() -> None:
    """Put sentences in order. Try `ordering demo`."""


class _Messages(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        message = ("warning: " if record.levelno == logging.WARNING else "") + super().format(record)
        return shown(message) if sys.stderr.isatty() else message


def _set_log_level(level: int) -> None:
    for package in ("ordering", "wrappers"):
        logging.getLogger(package).setLevel(level)


def main() -> None:
    standard_streams.prepare()
    handler = logging.StreamHandler()
    handler.setFormatter(_Messages())
    for package in ("ordering", "wrappers"):
        logging.getLogger(package).addHandler(handler)
    _set_log_level(logging.INFO)
    show_progress()
    sys.path.append(str(Path.cwd()))  # for a user's own module:Class; last, so that it shadows nothing
    status = _run()
    standard_streams.discard_unwritable_output()
    sys.exit(status)


def _run() -> int:
    try:
        status = cli.main(prog_name="ordering", standalone_mode=False)
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except (click.Abort, KeyboardInterrupt):
        return 130
    except Exception as error:
        _log.error("error: %s", _message(error), exc_info=_log.isEnabledFor(logging.DEBUG))
        is_bad_input = isinstance(error, OrderingError) and isinstance(error, ValueError)
        return 2 if is_bad_input or isinstance(error, OSError) else 3
    return status if isinstance(status, int) else 0


def _message(error: Exception) -> str:
    if isinstance(error, OrderingError):
        return str(error)
    if isinstance(error, MemoryError):
        return "there is not enough free memory for this"
    if isinstance(error, OSError):
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error)
    return f"unexpected {type(error).__name__}: {error}. Run it again with --verbose to see where."
