"""The command line. Its modules import nothing heavy, so that `--help` is instant."""

import io
import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any, NoReturn

import click

from propter.cli.terminal import error
from propter.errors import PropterError
from propter.version import VERSION

# The module of each command, in the order of `--help`.
COMMANDS = {
    "ingest": "ingest",
    "why": "why",
    "query": "query",
    "effects": "why",
    "causes": "findings",
    "contradictions": "findings",
    "unexplained": "findings",
    "timeline": "timeline",
    "summary": "summary",
    "serve": "serve",
    "link": "link",
    "infer": "inference",
    "explain": "inference",
    "confirm": "inference",
    "reject": "inference",
    "withdraw": "inference",
    "judgements": "inference",
    "docs": "documents",
    "show": "documents",
    "remove": "documents",
    "enrich": "enrich",
    "export": "graph",
    "check": "graph",
    "train": "model",
    "evaluate": "model",
}
INTERRUPTED, PIPE_CLOSED = 130, 141  # as a shell reports SIGINT and SIGPIPE


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = COMMANDS.get(cmd_name)
        return getattr(import_module(f"{__name__}.{module}"), cmd_name) if module else None

    def invoke(self, ctx: click.Context) -> Any:
        """Turns every expected failure into a message and an exit code."""
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except BrokenPipeError:
            ctx.exit(PIPE_CLOSED)
        except KeyboardInterrupt:
            error("Interrupted.")
            ctx.exit(INTERRUPTED)
        except (PropterError, OSError) as failure:
            error(f"Error: {failure}")
            ctx.exit(1)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, message="propter %(version)s")
def cli() -> None:
    """Answer "why did X happen?" from your documents, with exact quotes.

    \b
      propter why "Why was the ferry cancelled?" notes/
    """


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # for consoles that are not UTF-8
    try:
        cli(prog_name="propter")
    except SystemExit as ending:
        if isinstance(ending.code, int) and ending.code:
            _leave_at_once(ending.code)
        raise


def _leave_at_once(status: int) -> NoReturn:
    """Python's own exit would wait for busy threads, and fail again on a closed output."""
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            stream.flush()
    os._exit(status)
