"""`submilli mcp`"""

import signal
from importlib.util import find_spec
from typing import Any

import click

from submilli.cli._common import Failure
from submilli.cli._runtime import load_blueprint, open_runtime, runtime_options, session_options


@click.command()
@runtime_options
def mcp(**flags: Any) -> None:
    """Serve a Blueprint to an MCP client, over standard input and output.

    The process is one session. Nobody can be asked for approval, so ask rules deny.
    """
    if find_spec("mcp") is None:
        raise Failure("this command needs the extra `submilli-embedded[mcp]`: install it first")
    # Clients end a server with SIGTERM, and the session's files must go then too.
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    options = session_options(flags)
    runtime = open_runtime(load_blueprint(flags), flags)
    with runtime.session(**options) as session:
        from submilli.integrations.mcp import serve_stdio

        serve_stdio(runtime, session)
