"""Reads a bundle of annotated files into documents, with the layers of each one merged."""

import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import get_args

from propter.corpora.bundles import Bundle
from propter.corpora.files import Malformed, read_text
from propter.corpora.languages import corpus_language
from propter.corpora.merging import merge, settle
from propter.errors import UnreadableInput
from propter.text.characters import one_line
from propter.text.corpus_formats import CorpusFormat
from propter.text.dates import date_within
from propter.text.document import Document
from propter.text.formats import MAX_FILE_BYTES, MEGABYTE
from propter.text.moving import squeezed
from propter.text.plain import read_plain
from propter.text.sources import Source

ORDER: list[CorpusFormat | None] = list(get_args(CorpusFormat))
ORDER.insert(ORDER.index("rs3"), None)  # a plain text is closer to the original than a tree's
MOST_SEARCHED = 16  # documents, for one that holds another's text as a part of its own
WHERE_TEXTS_ARE = {
    "brat": "a .txt file of the same name beside it",
    "pdtb": "a .txt file of the same name beside it, or a folder raw beside gold or ann",
    "disrpt": "a .conllu or .tok file of the same name, in its folder or one beside that",
    "propositions": "the treebank's .conllu file beside it",
}


@dataclass
class Loaded:
    document: Document
    paths: list[str]  # the real paths of its files, first the one that names it
    formats: list[CorpusFormat | None]


@dataclass
class Loading:
    documents: list[Loaded] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    plain: list[Source] = field(default_factory=list)  # texts that nothing annotates


def load(bundle: Bundle, encoding: str | None = None, language: str | None = None) -> Loading:
    loader = _Loader(bundle, encoding)
    for path, source in sorted(bundle.files.items(), key=lambda each: ORDER.index(each[1].corpus)):
        try:
            loader.take(path, source)
        except UnreadableInput as problem:
            loader.problems += [str(problem)] * (source.corpus is not None)
        except Exception as error:  # one odd file must not end a long batch
            loader.problems.append(f"{source.origin}: could not be read ({error!r})")
    annotated = [each for each in loader.loaded if any(each.formats)]
    used = {path for each in annotated for path in each.paths}
    wanted = [each for each in annotated if bundle.given.intersection(each.paths)]
    for each in wanted:
        _finish(each.document, bundle.files[each.paths[0]], language)
    _name([(each.document, bundle.files[each.paths[0]]) for each in wanted])
    plain = [bundle.files[path] for path in sorted(bundle.given - used)]
    return Loading(wanted, loader.problems, [each for each in plain if not each.corpus])


class _Loader:
    def __init__(self, bundle: Bundle, encoding: str | None) -> None:
        self.bundle, self.encoding = bundle, encoding
        self.loaded: list[Loaded] = []
        self.by_text: dict[str, list[Loaded]] = {}
        self.used: set[str] = set()
        self.problems: list[str] = []

    def take(self, path: str, source: Source) -> None:
        kind, file, text = source.corpus, Path(source.path or path), self.bundle.texts.get(path)
        if kind in WHERE_TEXTS_ARE and text is None:
            raise Malformed(file, None, f"its text was not found; expected {WHERE_TEXTS_ARE[kind]}")
        if file.is_file() and file.stat().st_size > MAX_FILE_BYTES:
            raise Malformed(
                file, None, f"over the limit of {MAX_FILE_BYTES // MEGABYTE} MB; split it"
            )
        if kind in ("propositions", "disrpt"):
            return self._lay_on([each for each in self.loaded if text in each.paths], path, source)
        if kind is None and path in self.used:
            return None
        text_file = Path(self.bundle.files[text].path or text) if text else file
        documents = list(_read(kind, file, text_file, self.encoding))
        if not (documents := [each for each in documents if each.text.strip()]):
            raise Malformed(file, None, "empty: it holds no text")
        for document in documents:
            document.sources = dict.fromkeys(document.sources, f"corpus:{kind}")
            self._add(Loaded(document, [text, path] if text else [path], [kind]))
        return None

    def _add(self, new: Loaded) -> None:
        text = squeezed(new.document.text)
        self.used.update(new.paths)
        hosts = [(each, 0) for each in self.by_text.get(text, ())]
        if len(self.by_text) <= MOST_SEARCHED and new.formats != [None]:
            longer = (whole for whole in self.by_text if len(text) < len(whole) < 2 * len(text))
            starts = ((whole, whole.find(text)) for whole in longer)
            hosts += [(each, at) for whole, at in starts if at >= 0 for each in self.by_text[whole]]
        hosts = [(each, at) for each, at in hosts if new.formats[0] not in each.formats]
        if not hosts:
            self.loaded.append(new)
            self.by_text.setdefault(text, []).append(new)
            return
        host, skipped = max(
            hosts, key=lambda each: len(os.path.commonpath([each[0].paths[0], new.paths[0]]))
        )
        merge(host.document, new.document, skipped)
        host.paths += [path for path in new.paths if path not in host.paths]
        host.formats += new.formats

    def _lay_on(self, hosts: list[Loaded], path: str, source: Source) -> None:
        from propter.corpora.disrpt import add_rels
        from propter.corpora.propositions import add_propositions

        if not hosts:
            raise Malformed(Path(source.origin), None, "left out, as its text could not be read")
        add = add_rels if source.corpus == "disrpt" else add_propositions
        add(Path(source.path or path), [each.document for each in hosts], self.encoding)
        for each in hosts:
            each.paths.append(path)
            each.formats.append(source.corpus)


def _read(
    kind: CorpusFormat | None, path: Path, text: Path, encoding: str | None
) -> Iterable[Document]:
    from propter.corpora import annotated_treebank, brat, conll, dis, framenet, pdtb, rst, timeml

    match kind:
        case "conllu":
            return annotated_treebank.read_conllu(path, encoding)
        case "tok":
            return annotated_treebank.read_tok(path, encoding)
        case "conll":
            return conll.read_conll(path, encoding)
        case "nif":
            from propter.corpora.nif import read_nif  # rdflib takes a while to load

            return read_nif(path, encoding)
        case "framenet":
            return [framenet.read_frames(path)]
        case "timeml":
            return [timeml.read_timeml(path)[0]]
        case "brat":
            return [brat.read_brat(path, text, encoding)]
        case "pdtb":
            return [pdtb.read_pipes(path, text, encoding)]
        case "rs3":
            return [rst.read_rs3(path)]
        case "dis":
            return [dis.read_dis(path, encoding)]
        case _:
            return [read_plain("", read_text(path, encoding))]


def _finish(document: Document, source: Source, language: str | None) -> None:
    settle(document)
    document.origin = source.origin
    document.date = document.date or date_within(os.path.basename(source.name))
    document.language = corpus_language(document, os.path.basename(source.origin), language)


def _name(documents: list[tuple[Document, Source]]) -> None:
    """After its file; where that holds several, after the file and its id or number in it."""
    totals = Counter(source.name for _, source in documents)
    numbers: Counter[str] = Counter()
    taken: Counter[str] = Counter()
    for document, source in documents:
        numbers[source.name] += 1
        own = one_line(document.name).replace("/", "-") or str(numbers[source.name])
        name = f"{source.name}/{own}" if totals[source.name] > 1 else source.name
        taken[name] += 1
        document.name = name if taken[name] == 1 else f"{name}-{taken[name]}"
