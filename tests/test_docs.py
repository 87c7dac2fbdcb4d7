"""The manual is current: its examples run, and print the lines that it shows."""

import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.fixture
def checkout(here: Path) -> None:
    for folder in ("notes", "examples"):
        shutil.copytree(ROOT / folder, folder)


def pages_with(language: str) -> list[str]:
    fitting = [page for page in PAGES if f"```{language}\n" in page.read_text("utf-8")]
    return [page.relative_to(ROOT).as_posix() for page in fitting]


def blocks(page: str, language: str) -> str:
    found = re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.M | re.S)
    assert found
    return "".join(found)


def comparable(output: str) -> set[str]:
    """Confidences and ids differ from one model to the next."""
    output = re.sub(r"(?m) · [a-z0-9]{9}$", " · id", output)
    return set(re.sub(r"\b[01]\.\d\d\b", "0.00", output).splitlines())


@pytest.mark.parametrize("page", pages_with("console"))
def test_commands(page, checkout):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "PYTHONIOENCODING": "utf-8"}
    for example in re.split(r"^\$ ", blocks(page, "console"), flags=re.M)[1:]:
        command, _, shown = example.partition("\n")
        result = subprocess.run(
            command, shell=True, env=environment, capture_output=True, encoding="utf-8"
        )
        assert result.returncode == 0, f"{command}\n{result.stderr}"
        assert comparable(shown) <= comparable(result.stdout + result.stderr), command


@pytest.mark.parametrize("page", pages_with("python"))
def test_python(page, checkout):
    exec(blocks(page, "python"), {})


@pytest.mark.parametrize("script", sorted(ROOT.glob("examples/*.py")), ids=lambda path: path.name)
def test_scripts(script, checkout, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", [script.name])
    runpy.run_path(str(script), run_name="__main__")
    assert capsys.readouterr().out


def test_the_page_of_commands_is_current():
    """In a process of its own: click keeps a command's help option from its first use."""
    manual = subprocess.check_output([sys.executable, "-m", "propter.cli.manual"], encoding="utf-8")
    assert (ROOT / "docs/cli.md").read_text("utf-8") == manual, "run `make docs`"


def test_links_lead_somewhere():
    missing = [
        f"{page.name}: {target}"
        for page in PAGES
        for target in re.findall(r"\]\(([\w./-]+)(?:#[\w-]+)?\)", page.read_text("utf-8"))
        if not (page.parent / target).exists()
    ]
    assert not missing
