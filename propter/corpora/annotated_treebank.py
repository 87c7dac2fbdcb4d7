"""A CoNLL-U file with every layer that its columns, MISC fields and comments hold."""

from collections.abc import Iterator
from pathlib import Path

from propter.corpora import corefud
from propter.corpora.conllu import ID, Sentence, misc_fields, read_documents
from propter.corpora.discourse_fields import constituents, read_units, spans_from
from propter.corpora.files import Malformed
from propter.corpora.pdtb import add_relations, field_relations
from propter.corpora.treebank import assemble
from propter.text.annotations import Label, SentenceLabel, TokenRow
from propter.text.dates import iso_date
from propter.text.document import UNATTACHED, Document, Mark

LABELLED: dict[str, SentenceLabel] = {
    "sent_id": "sentenceId",
    "s_type": "sentenceType",
    "speaker": "speaker",
    "addressee": "addressee",
}
OPENS_UNIT = {"Seg=B-seg", "Seg=B-Seg", "BeginSeg=Yes"}  # in DISRPT's files


def read_conllu(path: Path, encoding: str | None = None) -> Iterator[Document]:
    entity_fields = corefud.DEFAULT_FIELDS
    for sentences in read_documents(path, encoding):
        entity_fields = sentences[0].metadata.get("global.Entity", entity_fields)
        document = assemble(path, sentences)
        document.name = sentences[0].document_id or ""
        document.text = document.text[: document.sentences[-1].end]
        document.columns = sentences[0].columns
        document.sources["tokens"] = path.stem
        if all(word.head == UNATTACHED for word in document.words):
            del document.sources["syntax"]
        _add_comments(document, sentences)
        corefud.add_entities(path, document, sentences, entity_fields)
        _add_discourse(path, document, sentences)
        yield document


def read_tok(path: Path, encoding: str | None = None) -> Iterator[Document]:
    """DISRPT's variant with no sentences, in which the words of a document are numbered through."""
    for document in read_conllu(path, encoding):
        del document.sources["sentences"]
        document.sentences, document.labels, document.token_rows = [], [], []
        document.columns = ()
        yield document


def _add_comments(document: Document, sentences: list[Sentence]) -> None:
    for span, sentence in zip(document.sentences, sentences, strict=True):
        document.lines.append(Mark(span.start, sentence.rows[0].line))
        if sentence.comments:
            document.labels.append(Label(span, "comments", "\n".join(sentence.comments)))
        for key, value in sentence.metadata.items():
            if key in LABELLED:
                document.labels.append(Label(span, LABELLED[key], value))
            elif key.startswith("meta::") or key in ("lang", "language"):
                document.metadata.setdefault(key.removeprefix("meta::"), value)
        document.token_rows += [
            TokenRow(span, row.cells) for row in sentence.rows if not row.cells[ID].isdigit()
        ]
    metadata = document.metadata
    document.title = metadata.get("title")
    document.date = iso_date(metadata.get("dateCreated") or metadata.get("date", ""))


def _add_discourse(path: Path, document: Document, sentences: list[Sentence]) -> None:
    fields = [misc_fields(word.misc) for word in document.words]
    units = read_units(document, [each.get("Discourse", "") for each in fields])
    firsts = [
        at for at, word in enumerate(document.words) if OPENS_UNIT & {*word.misc.strip().split("|")}
    ]
    document.units = [unit.span for unit in units.values()] or spans_from(document, firsts)
    document.rhetoric = constituents(units)
    if document.units:
        document.sources["units"] = path.stem
    if document.rhetoric:
        document.sources["rhetoric"] = path.stem
    relations = []
    lines = (row.line for sentence in sentences for row in sentence.words)
    for line, each in zip(lines, fields, strict=True):
        try:
            relations += field_relations(document, each.get("PDTB", ""))
        except ValueError as problem:
            raise Malformed(path, line, f"PDTB: {problem}") from None
    if relations:
        add_relations(document, relations, path.stem)
