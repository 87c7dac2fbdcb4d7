"""Writes docs/cli.md from `--help`: python -m propter.cli.manual > docs/cli.md"""

import click

from propter.cli import cli

WIDTH = 96
OPENING = """\
# Commands

This page is generated from `--help` by `make docs`. [Using Propter](usage.md) has examples.
"""


def manual() -> str:
    root = click.Context(cli, info_name="propter", terminal_width=WIDTH, **cli.context_settings)
    parts = [OPENING, f"```text\n{root.get_help()}\n```\n"]
    for name in cli.list_commands(root):
        if command := cli.get_command(root, name):
            usage = click.Context(command, root, name).get_help()
            parts += [f"## propter {name}\n", f"```text\n{usage}\n```\n"]
    return "\n".join(parts)


if __name__ == "__main__":
    click.echo(manual(), nl=False)
