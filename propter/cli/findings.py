import click


@click.command()
def causes() -> None:
    """Not built yet."""


@click.command()
def contradictions() -> None:
    """Not built yet."""


@click.command()
def unexplained() -> None:
    """Not built yet."""
