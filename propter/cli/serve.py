import click


@click.command()
def serve() -> None:
    """Not built yet."""
