"""PropBank's frame files: the rolesets of each lemma, and what their roles stand for."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lxml import etree


class Roleset(NamedTuple):
    name: str
    aliases: list[str]
    functions: dict[str, str]  # by role number: PAG for an agent, PPT for a patient ...


def read_rolesets(data: Path) -> Iterator[Roleset]:
    parser = etree.XMLParser(recover=True, resolve_entities=False)  # two files are malformed
    for path in sorted((data / "propbank-frames" / "frames").glob("*.xml")):
        for roleset in etree.parse(path, parser).iter("roleset"):
            yield Roleset(
                roleset.get("id", ""),
                [alias.text.lower() for alias in roleset.iter("alias") if alias.text],
                {role.get("n", ""): role.get("f", "").upper() for role in roleset.iter("role")},
            )
