"""A document's words as CoNLL-U. One that came from such a file gets its own lines back."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import pairwise

from propter.corpora.conllu import COLUMNS, ID, MISC, cell_order, misc_fields, row_order
from propter.corpora.misc_layers import ENTITY_FIELDS, layer_fields
from propter.text.document import UNATTACHED, Document, Layer, Span, Word

Cells = list[str]


def conllu_text(document: Document, layers: Collection[Layer], opens_file: bool = True) -> str:
    """`layers` are added to MISC, under keys that it does not have yet."""
    added = layer_fields(document, layers)
    spaced = [a.span.end < b.span.start for a, b in pairwise(document.words)] + [True]
    labels: dict[Span, dict[str, str]] = defaultdict(dict)
    for span, name, value in document.labels:
        labels[span][name] = str(value)
    tokens = defaultdict(list)
    for sentence, cells in document.token_rows:
        tokens[sentence].append(list(cells))
    paragraphs = {block.span.start for block in document.blocks}
    lines, first = [], 0
    sentences = (
        each for each in zip(document.sentences, document.sentence_words(), strict=False) if each[1]
    )
    for number, (sentence, words) in enumerate(sentences, 1):
        rows = [_cells(document, word, at, first) for at, word in enumerate(words, 1)]
        for at, row in enumerate(rows, first):
            is_joined = not spaced[at] and not document.columns and not words[at - first].form
            _extend(row, {**added.get(at, {}), **({"SpaceAfter": "No"} if is_joined else {})})
        first += len(words)
        if document.columns:
            comments = labels[sentence].get("comments", "").split("\n")
        else:
            comments = [f"# newdoc id = {_one_line(document.name)}"] * (number == 1)
            comments += ["# newpar"] * (sentence.start in paragraphs)
            comments += [f"# sent_id = {'_'.join(document.name.split())}-{number}"]
            comments += [f"# speaker = {v}" for k, v in labels[sentence].items() if k == "speaker"]
            comments += [f"# text = {_one_line(document[sentence])}"]
        if number == 1:
            comments = list(
                _opening(document, comments, opens_file, any("Entity" in e for e in added.values()))
            )
        rows = sorted([*rows, *tokens[sentence]], key=lambda row: row_order(row[ID]))
        lines += [*filter(None, comments), *(_line(row, document.columns) for row in rows), ""]
    return "".join(f"{line}\n" for line in lines)


def _opening(
    document: Document, comments: list[str], opens_file: bool, has_entities: bool
) -> Iterator[str]:
    """The first comments, with the declarations that its file made elsewhere or that are new."""
    declared = "\n".join(comments)
    if opens_file and document.columns not in ((), COLUMNS) and "global.columns" not in declared:
        yield f"# global.columns = {' '.join(document.columns)}"
    leading = [each for each in comments if each.startswith(("# global.columns", "# newdoc"))]
    if has_entities:
        yield from leading
        yield f"# global.Entity = {ENTITY_FIELDS}"
        yield from (c for c in comments if c not in leading and "global.Entity" not in c)
    else:
        yield from comments


def _cells(document: Document, word: Word, number: int, first: int) -> Cells:
    head = "_" if word.head == UNATTACHED else str(max(word.head - first + 1, 0))
    form = word.form or document[word.span]
    cells = [str(number), form, word.lemma, word.upos, word.xpos, word.features, head]
    cells += [word.relation, word.enhanced, word.misc]
    tidy = str if document.columns else _one_line
    return [*(tidy(cell) or "_" for cell in cells), *word.others]


def _extend(row: Cells, fields: dict[str, str]) -> None:
    given = misc_fields(row[MISC])
    if new := [f"{key}={value}" for key, value in sorted(fields.items()) if key not in given]:
        row[MISC] = "|".join([row[MISC], *new] if given else new)


def _line(row: Cells, columns: tuple[str, ...]) -> str:
    if columns in ((), COLUMNS):
        return "\t".join(row)
    order = cell_order(columns)
    named = dict(zip(order, row, strict=False))
    return "\t".join([*(named[name] for name in columns), *row[len(order) :]])


def _one_line(text: str) -> str:
    return " ".join(text.split())
