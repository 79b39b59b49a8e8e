"""`ordering serve`."""

import logging
import sys
import threading
import webbrowser

import click

from ordering.cli.terminal import echo
from ordering.pretrained.libraries import require

_log = logging.getLogger(__name__)


@click.command()
@click.option(
    "--model", default="lite", metavar="NAME|DIR", help="The default; requests may name a bundled one."
)
@click.option("--host", default="127.0.0.1", metavar="H", help="Any but a loopback address needs a token.")
@click.option("--port", type=click.IntRange(0, 65535), default=8765, metavar="N", help="0 picks a free one.")
@click.option("--no-browser", is_flag=True, help="Do not open the workbench, even from a terminal.")
def serve(model: str, host: str, port: int, no_browser: bool) -> None:
    """Open the workbench in a browser, and serve the HTTP API."""
    require("serve", "serve", ["fastapi", "uvicorn"])
    from ordering.server import running

    def on_ready(address: str) -> None:
        echo(address)
        if sys.stdout.isatty():
            _log.info("Press Ctrl-C to stop.")
            if not no_browser:  # on a thread, as some browsers do not return until they are closed
                threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    running.serve(model, host, port, on_ready)
