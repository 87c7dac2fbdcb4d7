"""A document's RST tree in the XML of RSTTool and rstWeb."""

import re
from itertools import count

from lxml import etree

from propter.text.characters import one_line
from propter.text.document import Document, Span
from propter.text.rhetoric import Constituent, children


def rs3_text(document: Document) -> str:
    """Without a tree: the units, or else sentences or lines, as loose segments to be annotated."""
    lines = [Span(*line.span()) for line in re.finditer(r"\S.*", document.text)]
    segments = document.units or document.sentences or lines
    loose = [Constituent(span, "root", "span") for span in segments]
    tree = document.rhetoric or loose
    below = children(tree)
    root = etree.Element("rst")
    declared = etree.SubElement(etree.SubElement(root, "header"), "relations")
    body = etree.SubElement(root, "body")
    elements, ids = {}, map(str, count(1))
    for at in sorted(range(len(tree)), key=lambda at: bool(below[at])):
        elements[at] = etree.SubElement(body, "group" if below[at] else "segment", id=next(ids))
        if not below[at]:
            elements[at].text = one_line(document[tree[at].span])
    relations = set()

    def attach(child: int, parent: etree._Element, relation: str, kind: str | None) -> None:
        elements[child].attrib.update({"parent": parent.get("id", ""), "relname": relation})
        relations.add((relation, kind))

    for at, own in enumerate(below):
        if not own:
            continue
        nuclei = [each for each in own if tree[each].nuclearity == "nucleus"]
        is_multinuclear = len(nuclei) > 1
        holder = elements[at]
        holder.set("type", "multinuc" if is_multinuclear and len(nuclei) == len(own) else "span")
        if is_multinuclear and len(nuclei) < len(own):  # the satellites need a node to point at
            above = {"parent": holder.get("id", ""), "relname": "span"}
            holder = etree.SubElement(body, "group", above, id=next(ids), type="multinuc")
        for each in own:
            if each not in nuclei:
                attach(
                    each,
                    holder if is_multinuclear else elements[nuclei[0]],
                    tree[each].relation,
                    "rst",
                )
            elif is_multinuclear:
                attach(each, holder, tree[each].relation, "multinuc")
            else:
                attach(each, holder, "span", None)
    for name, kind in sorted((name, kind) for name, kind in relations if kind):
        etree.SubElement(declared, "rel", name=name, type=kind)
    return etree.tostring(root, encoding="unicode", pretty_print=True)
