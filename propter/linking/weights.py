"""What each piece of evidence adds to a candidate's log-odds against "none of them".

A conditional logit was fitted to GUM's train and dev and to labels/linking/dev.txt. The weights
of the context were then moved by hand, so that a plain name or term links without its help.
"""

Evidence = dict[str, float]

WEIGHTS: Evidence = {
    # The wording
    "whole": 1.5,
    "unqualified": 0.3,
    "ending": -1.2,
    "beginning": -1.3,
    "initials": -0.8,
    "shortened": -0.4,
    "several words": 1.4,
    "concept": 1.1,
    "other language": -5.0,
    "name for a concept": -2.2,
    "common noun for a name": -4.4,
    "other number": -2.3,
    "words dropped before": -0.9,
    "words dropped after": -2.3,
    "part of the mention": -1.4,
    "a longer label fits": -2.9,
    "another is so called": -0.8,
    "after a title": 0.8,
    "one word of a longer name": -0.5,
    # The entity
    "has a longer name": -0.8,
    "share of the names": 0.8,
    "inside another name": -0.7,
    "time": -3.5,
    "its longer name fits": 1.2,
    "an office": -3.1,
    "a surname": 2.1,
    "one word of a person's name": -0.9,
    "unlike a public figure": -3.3,
    "same type": 0.3,
    "other type": -1.5,
    "other declared type": -0.4,
    "fame": 1.2,
    # The context
    "likeness": 7.0,
    "unlike": -1.0,
    "described otherwise": -4.9,
    "shared words": 0.7,
    "placed elsewhere": -4.9,
    # The other entities
    "named in full elsewhere": 1.0,
    "person named in full elsewhere": 1.1,
    "part of another name": -0.7,
    "related to another": 1.7,
}


def score(evidence: Evidence) -> float:
    return sum(WEIGHTS[name] * value for name, value in evidence.items())
