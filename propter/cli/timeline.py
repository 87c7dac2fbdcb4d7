import click


@click.command()
def timeline() -> None:
    """Not built yet."""
