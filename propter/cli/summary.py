import click


@click.command()
def summary() -> None:
    """Not built yet."""
