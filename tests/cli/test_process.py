"""What shows only in a real process: imports, pipes, signals and terminals."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

PROPTER = [sys.executable, "-m", "propter"]

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and terminals")


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", *PROPTER[1:], "--help"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert not imported & {"numpy", "rich", "pyoxigraph", "onnxruntime", "rdflib", "torch"}


@pytest.mark.parametrize("command", ["docs", "export"])
def test_a_closed_pipe_ends_quietly(notes, command):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        result = subprocess.run(
            [*PROPTER, command, "--kb", notes.path], stdout=pipe, stderr=subprocess.PIPE
        )
    assert (result.returncode, result.stderr) == (141, b"")


def test_a_console_that_lacks_a_character(notes):
    command = [*PROPTER, "show", "harbour", "--kb", notes.path]
    output = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "koi8-r"})
    assert rb"caf\xe9" in output


def test_ctrl_c_ends_an_ingest_at_once(here):
    Path("a.txt").write_text("The pump stopped because its fuse had blown. " * 10_000)
    Path("b.txt").touch()  # its problem is reported once a.txt is under way
    with subprocess.Popen(
        [*PROPTER, "ingest", "."],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a runner may ignore it
    ) as process:
        assert "b.txt" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert (process.wait(10), process.stderr.read()) == (130, "Interrupted.\n")


def test_a_terminal_gets_progress_and_a_table_with_names_as_text(here):
    def on_terminal(*arguments: str) -> str:
        screen, terminal = os.openpty()
        environment = os.environ | {"TERM": "xterm", "COLUMNS": "200"}
        process = subprocess.Popen(
            [*PROPTER, *arguments], stdout=terminal, stderr=terminal, env=environment
        )
        os.close(terminal)
        shown = b""
        with open(screen, "rb", buffering=0) as stream, process, suppress(OSError):
            while chunk := stream.read(4096):  # Linux reports the end as an error
                shown += chunk
        return shown.decode()

    Path("[red]pump.txt").write_text("The pump stopped.")
    Path("[red]empty.txt").touch()
    shown = on_terminal("ingest", ".")
    assert "Reading" in shown and "[red]empty.txt: the file is empty" in shown
    assert "[red]pump.txt" in on_terminal("docs")
