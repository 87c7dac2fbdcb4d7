from collections.abc import Callable
from pathlib import Path

import pytest
from click.testing import CliRunner, Result

import propter
from propter.cli import cli


@pytest.fixture
def run(here: Path) -> Callable[..., Result]:
    """Runs a command in an empty folder. A traceback fails the test."""
    return lambda *arguments, **options: CliRunner().invoke(
        cli, arguments, catch_exceptions=False, **options
    )


@pytest.fixture
def on_notes(run: Callable[..., Result], notes: propter.KnowledgeBase) -> Callable[..., Result]:
    return lambda *arguments, **options: run(*arguments, "--kb", str(notes.path), **options)
