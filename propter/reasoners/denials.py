"""Drops causal links that the wording rules out: a concession, or a cause that is denied."""

from propter.text.document import CausalLink, Document

CONCESSIONS = {"although", "though", "despite", "spite", "notwithstanding", "regardless"}
CAUSAL_MARKERS = {"because", "due", "owing", "thanks", "by", "from", "through", "out", "since"}
LINKING_WORDS = {
    *("cause", "lead", "result", "contribute", "trigger", "stem", "explain", "relate", "blame"),
    *("responsible", "attribute", "reason", "factor", "fault"),
}


def drop_denied_links(document: Document) -> None:
    """Needs the document's syntax, and the polarity of its events."""
    words = document.words
    number = {word.span: at for at, word in enumerate(words)}
    negated = {number[event.head] for event in document.events if event.polarity == "negative"}
    opener: dict[int, int] = {}  # the first marker or preposition of each phrase
    for at, word in enumerate(words):
        if word.relation in ("mark", "case"):
            opener.setdefault(word.head, at)

    def lemma(at: int) -> str:
        return words[at].lemma.lower() if 0 <= at < len(words) else ""

    def upwards(at: int) -> list[int]:
        path = [at]
        while words[path[-1]].head >= 0:
            path.append(words[path[-1]].head)
        return path

    def is_excluded(phrase: int) -> bool:
        """As in "despite the rain", "even if it rains" and "but not because it rained"."""
        if (marker := opener.get(phrase)) is None:
            return False
        concedes = lemma(marker) in CONCESSIONS or lemma(marker + 1) == "spite"
        return concedes or (lemma(marker - 1) == "not" and lemma(marker) in CAUSAL_MARKERS)

    def is_denied(link: CausalLink) -> bool:
        from_cause, from_effect = (upwards(number[h]) for h in (link.cause_head, link.effect_head))
        between = set(from_cause) ^ set(from_effect)
        shared = [at for at in from_cause if at not in between][:1]
        linking = (between | set(shared)) - {from_effect[0]} if shared else set(from_cause[:2])
        return any(is_excluded(at) for at in from_cause[:2] if at in between) or any(
            lemma(at) in LINKING_WORDS for at in linking & negated
        )

    document.causes = [link for link in document.causes if not is_denied(link)]
