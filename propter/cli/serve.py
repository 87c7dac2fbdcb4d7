"""`propter serve`."""

from contextlib import suppress
from typing import Any

import click

import propter
from propter.cli.options import Command, kb_option, model_option
from propter.cli.terminal import note
from propter.web.settings import Settings

_POSITIVE = click.IntRange(1)
_VALUES = {
    "port": ("N", click.IntRange(0, 65535), "0 takes any free one."),
    "host": ("ADDRESS", str, "Where to listen. There is no password."),
    "timeout": ("SECONDS", float, "Stop a query after so long."),
    "max_memory": ("MB", click.IntRange(64), "Stop a query that takes more."),
    "max_result": ("MB", _POSITIVE, "Refuse a larger result."),
    "max_queries": ("N", click.IntRange(1, 32), "How many queries run at once."),
}


def _value_options(command: Command) -> Command:
    for name, (metavar, kind, purpose) in reversed(_VALUES.items()):
        flag, default = "--" + name.replace("_", "-"), getattr(Settings, name)
        text = f"{purpose}  [default: {default}]"
        command = click.option(flag, metavar=metavar, type=kind, default=default, help=text)(
            command
        )
    return command


@click.command(short_help="Serve the page, a SPARQL endpoint and a JSON API.")
@kb_option
@_value_options
@click.option(
    "--allow-host",
    "allowed_hosts",
    metavar="NAME",
    multiple=True,
    help="Another name to answer to; may be repeated.",
)
@click.option("--allow-writing", is_flag=True, help="Let users confirm and reject links.")
@model_option
def serve(kb: str | None, model: str | None, **options: Any) -> None:
    """Serve the page at /, SPARQL at /sparql and a JSON API at /api/, until Ctrl-C.

    By default only this machine can connect, and nothing can be changed.
    """
    from propter.web import app
    from propter.web.guard import is_local

    settings = Settings(**options)

    def announce(url: str) -> None:
        mode = "links can be judged" if settings.allow_writing else "read-only"
        note(f"Serving {url} ({mode}). SPARQL is at {url}sparql. Ctrl-C stops.")
        if not is_local(settings.host):
            note("There is no password: whoever can reach this port can read every document.")

    with propter.open(kb, model=model) as knowledge_base, suppress(KeyboardInterrupt):
        app.serve(knowledge_base, settings, announce)
