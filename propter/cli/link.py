import click


@click.command()
def link() -> None:
    """Not built yet."""
