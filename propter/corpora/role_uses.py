"""The overt roles of gold predicates, and the links from PropBank's roles to other lexicons."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from propter.corpora.conll import read_conll
from propter.corpora.ewt import read_roles
from propter.corpora.framenet import element_name


class Use(NamedTuple):
    roleset: str
    is_noun: bool
    roles: list[str]


class RoleLink(NamedTuple):
    roleset: str
    role: int
    lexicon: str  # VerbNet or FrameNet
    name: str  # of the class or frame, and of the role in it


class FrameFiles(NamedTuple):
    examples: list[Use]
    links: list[RoleLink]


def read_ewt_uses(data: Path) -> Iterator[Use]:
    for example in read_roles(data, "train"):
        tags = {word.span: word.upos for word in example.document.words}
        for event in example.document.events:
            roles = [argument.role for argument in event.arguments]
            yield Use(event.roleset or "", tags[event.head] in ("NOUN", "PROPN"), roles)


def read_masc_uses(data: Path) -> Iterator[Use]:
    for path in sorted((data / "propbank-masc" / "train").glob("*.gold_conll")):
        for document in read_conll(path):
            tags = {word.span: word.xpos for word in document.words}
            for event in document.events:
                roles = [m[0] for each in event.arguments if (m := re.match(r"ARG\d", each.role))]
                yield Use(event.roleset or "", tags[event.head].startswith("NN"), roles)


def read_frame_files(data: Path) -> FrameFiles:
    found = FrameFiles([], [])
    parser = etree.XMLParser(recover=True, resolve_entities=False)
    for path in sorted((data / "propbank-frames" / "frames").glob("*.xml")):
        for roleset in etree.parse(path, parser).iter("roleset"):
            name = roleset.get("id", "")
            for example in roleset.iter("example"):
                is_noun = "-n:" in example.get("name", "") or "NomBank" in example.get("src", "")
                roles = [argument.get("type", "") for argument in example.iter("arg")]
                found.examples.append(Use(name, is_noun, roles))
            found.links.extend(
                RoleLink(
                    name,
                    int(role.get("n", "")),
                    link.get("resource", ""),
                    element_name(link.get("class", ""), link.text),
                )
                for role in roleset.iter("role")
                for link in role.iter("rolelink")
                if link.text and role.get("n", "").isdigit()
            )
    return found
