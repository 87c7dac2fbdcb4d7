"""Where an exported model keeps its files. Light enough to import before any work is due."""

from pathlib import Path

from propter.errors import PropterError

WEIGHTS = Path(__file__).parent / "weights"
VOCABULARY_FILE = "vocab.txt"
NAME_FILE = "name.txt"


def model_name(folder: Path = WEIGHTS) -> str:
    """A name that changes whenever the weights do."""
    if not (folder / NAME_FILE).is_file():
        raise PropterError(f"{folder} holds no exported model: it has no {NAME_FILE}.")
    return (folder / NAME_FILE).read_text("utf-8").strip()
