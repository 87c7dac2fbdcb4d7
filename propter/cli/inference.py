import click


@click.command()
def confirm() -> None:
    """Not built yet."""


@click.command()
def reject() -> None:
    """Not built yet."""
