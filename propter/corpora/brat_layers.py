"""brat has no fixed scheme. These are the types and roles that fill Propter's own layers."""

import re
from collections import defaultdict

from propter.corpora.corefud import UNTYPED
from propter.corpora.examples import PROBE_LABELS
from propter.text.annotations import Annotation
from propter.text.document import Argument, CausalLink, Document, Entity, Event, Mention, Span
from propter.text.moving import cover

ENTITY_TYPES = {
    **{name: name for name in PROBE_LABELS["mention"] if name},
    **dict.fromkeys(("per", "people"), "person"),
    **dict.fromkeys(("org", "organisation"), "organization"),
    **dict.fromkeys(("loc", "location", "gpe"), "place"),
}
_COREFERENCE = re.compile(r"(?i)coref.*|equiv|alias|anaphora|identity")
_CAUSES = re.compile(r"(?i)causes?|cause[-_]effect")
_ROLE = re.compile(r"((?:[CR]-)?ARG(?:\d|A|M-[A-Z]+))\d*")  # brat numbers a role that repeats


def add_layers(document: Document) -> None:
    scheme = _Scheme(document)
    scheme.add_entities()
    events: dict[Span, Event] = {}
    for each in document.annotations:
        if link := scheme.causal_link(each):
            document.causes.append(link)
            document.sources["causes"] = "brat"
        elif event := scheme.predicate(each):
            events[event.head] = event
            document.sources["roles"] = "brat"
    for head in {head for each in document.causes for head in (each.effect_head, each.cause_head)}:
        events.setdefault(head, Event(head, document[head].lower()))
    document.events = sorted(events.values(), key=lambda event: event.head)


class _Scheme:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.spans = {each.key: cover(each.spans) for each in document.annotations if each.spans}
        self.triggers = {
            each.key: str(slot.target)
            for each in document.annotations
            for slot in each.slots
            if slot.name == "trigger"
        }

    def ends(self, annotation: Annotation) -> list[tuple[str, Span]]:
        """An argument that is an event stands for its trigger."""
        targets = ((slot.name, str(slot.target)) for slot in annotation.slots)
        spans = ((name, self.spans.get(self.triggers.get(key, key))) for name, key in targets)
        return [(name, span) for name, span in spans if span]

    def causal_link(self, annotation: Annotation) -> CausalLink | None:
        ends = {name.lower(): span for name, span in self.ends(annotation)}
        values = {slot.name: slot.value for slot in annotation.slots}
        if _CAUSES.fullmatch(annotation.category) and "arg1" in ends:
            ends |= {"cause": ends["arg1"], "effect": ends.get("arg2", ends["arg1"])}
        cause, effect = ends.get("cause"), ends.get("effect") or ends.get("theme")
        is_denied = values.get("Degree") == "Inhibit" or "Negation" in values
        if not cause or not effect or cause == effect or is_denied:
            return None
        is_stated = "trigger" in ends or values.get("Kind") == "explicit"
        return CausalLink(
            effect, cause, effect, cause, "explicit" if is_stated else "implicit", 1.0
        )

    def predicate(self, annotation: Annotation) -> Event | None:
        ends = self.ends(annotation)
        head = dict(ends).get("trigger")
        roleset = next((slot.value for slot in annotation.slots if slot.name == "Roleset"), None)
        roles = [Argument(m[1], span, span) for name, span in ends if (m := _ROLE.fullmatch(name))]
        if not head or not (roles or roleset):
            return None
        return Event(head, self.document[head].lower(), roleset, roles)

    def add_entities(self) -> None:
        import networkx

        annotations, triggers = self.document.annotations, set(self.triggers.values())
        types = defaultdict(lambda: UNTYPED) | {
            self.spans[each.key]: ENTITY_TYPES[each.category.lower()]
            for each in annotations
            if each.spans and each.category.lower() in ENTITY_TYPES and each.key not in triggers
        }
        links: networkx.Graph[Span] = networkx.Graph()
        links.add_nodes_from(types)
        arguments = {each.key for each in annotations if each.category == "Argument"}
        for each in annotations:
            # A link between arguments only says what one of them means: it is no layer of entities.
            is_of_mentions = arguments.isdisjoint(str(slot.target) for slot in each.slots)
            if _COREFERENCE.fullmatch(each.category) and is_of_mentions:
                networkx.add_path(links, [span for _, span in self.ends(each)])
        for chain in sorted(map(sorted, networkx.connected_components(links))):
            mentions = [Mention(span, span) for span in chain]
            self.document.entities.append(Entity(types[chain[0]], mentions))
            self.document.sources["entities"] = "brat"
