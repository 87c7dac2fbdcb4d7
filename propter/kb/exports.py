"""Writes each document as a file of its own, in the formats that corpora come in."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

from propter.corpora.brat_writer import brat_text
from propter.corpora.conllu_writer import conllu_text
from propter.errors import PropterError
from propter.kb.base import Graphs
from propter.kb.records import DocumentRecord, file_name
from propter.text.corpus_formats import without_extension
from propter.text.document import Document
from propter.text.layers import blanked, gold_layers, is_gold

EXTENSIONS = {"conllu": ".conllu", "brat": ".ann", "rs3": ".rs3", "nif": ".ttl"}
Parser = Callable[[Document], None]  # gives words and sentences to a document that lacks them


class Exporter:
    def __init__(self, graphs: Graphs, format: str, predictions: bool, parse: Parser) -> None:
        self.graphs, self.format, self.predictions, self.parse = graphs, format, predictions, parse

    def to_folder(self, folder: Path) -> None:
        """A file that a document was read from is never overwritten."""
        records = self.graphs.records()
        files = {folder / stem: names for stem, names in self._stems(records).items()}
        originals = {path for each in records.values() for path in (each.path, *each.companions)}
        for stem in files:
            if str((path := Path(f"{stem}{EXTENSIONS[self.format]}")).resolve()) in originals:
                raise PropterError(f"{path} is a file that was ingested. Export to another folder.")
        for stem, names in files.items():
            for extension, text in self._files(names):
                path = Path(f"{stem}{extension}")
                _write(path, text.encode(), is_original=str(path.resolve()) in originals)

    def conllu(self, names: list[str]) -> Iterator[str]:
        """The text of each document, for one file."""
        for number, name in enumerate(names):
            document = self.graphs.document(name)
            if not document.words or not document.sentences:
                self.parse(document)
            is_own = [layer for layer, by in document.sources.items() if by == "corpus:conllu"]
            layers = [] if document.columns else gold_layers(document)
            if self.predictions:
                layers = [layer for layer in document.sources if layer not in is_own]
            elif is_gold(document, "tokens"):
                document.words = blanked(document.words, document.filled_columns)
            yield conllu_text(document, layers, opens_file=number == 0)

    def file_groups(self) -> list[list[str]]:
        return list(self._stems(self.graphs.records()).values())

    def _files(self, names: list[str]) -> Iterator[tuple[str, str]]:
        extension = EXTENSIONS[self.format]
        if self.format == "conllu":
            yield extension, "".join(self.conllu(names))
            return
        document = self.graphs.document(names[0])
        if self.format == "brat":
            layers = list(document.sources) if self.predictions else gold_layers(document)
            yield ".txt", document.text
            yield extension, brat_text(document, layers or list(document.sources))
        elif self.format == "rs3":
            from propter.corpora.rs3_writer import rs3_text

            yield extension, rs3_text(document)
        else:
            from propter.kb.nif import nif_text

            yield extension, nif_text(document, self.graphs.base)

    def _stems(self, records: dict[str, DocumentRecord]) -> dict[str, list[str]]:
        """The documents of each file, by its path without the extension.

        Those that shared a CoNLL-U file share one again. `a.txt` and `a.md` keep their extensions.
        """
        groups = defaultdict(list)
        for name, record in records.items():
            was_treebank = (record.path or "").lower().endswith((".conllu", ".conllup"))
            groups[file_name(record) if was_treebank and self.format == "conllu" else name].append(
                name
            )
        uses = Counter(without_extension(name).casefold() for name in groups)
        stems: dict[str, list[str]] = {}
        taken: Counter[str] = Counter()
        for name, names in groups.items():
            bare = without_extension(name)
            stem = _safe(bare if uses[bare.casefold()] == 1 else name)
            taken[stem.casefold()] += 1
            stem += f"~{taken[stem.casefold()]}" * (taken[stem.casefold()] > 1)
            stems[stem] = sorted(names, key=self._first_line) if names[1:] else names
        return stems

    def _first_line(self, name: str) -> int:
        rows = self.graphs.select(
            "SELECT ?lines { ?d propter:name ?name ; propter:lines ?lines }", name=name
        )
        return int(rows[0]["lines"].split(maxsplit=1)[0].partition(":")[2]) if rows else 0


def _safe(name: str) -> str:
    """A name is the user's text: it must not lead out of the folder."""
    parts = name.replace("\\", "_").replace("\0", "_").split("/")
    return "/".join(part if part.strip(".") else "_" * max(len(part), 1) for part in parts)


def _write(path: Path, data: bytes, is_original: bool) -> None:
    try:
        if is_original and path.read_bytes() != data:
            raise PropterError(f"{path} is a file that was ingested. Export to another folder.")
        if not is_original:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
    except OSError as error:
        raise PropterError(f"Cannot write {path}: {error.strerror or error}.") from error
