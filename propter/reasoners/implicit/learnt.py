"""The default method: a log-linear choice among the `fillers` head's best words, or none."""

from typing import NamedTuple

import numpy as np

from propter.neural.arrays import IMPOSSIBLE, Array, Pairs, softmax
from propter.neural.layers.fillers import AFTER, BEFORE, ROLES
from propter.reasoners.implicit import impar, implications, naive_bayes, prototypes
from propter.reasoners.implicit.candidates import head_scores
from propter.reasoners.implicit.gaps import Gaps
from propter.reasoners.implicit.scene import NONE

SHORTLIST = 8
HOPELESS = 0.08  # a gap is not looked into if the head gives any filler less chance
TINY = 1e-3


class Shortlist(NamedTuple):
    rows: Array  # of the gaps that are looked into
    gaps: Gaps
    chances: Array  # of each candidate, by the head
    unfilled: Array  # the head's chance of no filler


def shortlist(gaps: Gaps, pairs: Pairs) -> Shortlist:
    scores = head_scores(gaps.scene, pairs)
    tables = np.stack([pairs.table(scores[:, role]) for role in range(len(ROLES))])
    chances = softmax(tables[gaps.roles, np.unique(gaps.events, return_inverse=True)[1]])
    chances[gaps.words == NONE] = 0
    rows = np.flatnonzero(chances.sum(1) >= HOPELESS)
    chances = chances[rows]
    best = np.argsort(-chances, axis=1, kind="stable")[:, :SHORTLIST]
    words = np.take_along_axis(gaps.words[rows], best, 1)
    unfilled = 1 - chances.sum(1, keepdims=True)
    return Shortlist(
        rows, gaps.narrowed(rows, words), np.take_along_axis(chances, best, 1), unfilled
    )


def pooled(gaps: Gaps, chances: Array, *identities: Array) -> Array:
    """Each candidate's chance, with those of the others that share a referent or a lemma."""
    same = np.any(
        [each[gaps.words[:, :, None]] == each[gaps.words[:, None]] for each in identities], 0
    )
    return np.asarray((same * chances[:, None]).sum(2))


def head_features(listed: Shortlist) -> dict[str, Array]:
    _, gaps, chances, unfilled = listed
    scene = gaps.scene
    return {
        "head": np.log(chances + TINY),
        "head, by entity": np.log(
            pooled(gaps, chances, scene.referent, scene.discourse.lemmas) + TINY
        ),
        "head, no filler": np.log(unfilled + TINY),
    }


def gap_features(gaps: Gaps) -> dict[str, Array]:
    """These are the same for all candidates, so they speak for or against any filler at all."""
    is_noun = gaps.scene.is_noun[gaps.events]
    features = {
        "bias": np.ones(len(gaps)),
        "expectancy": gaps.expectancy,
        "log expectancy": np.log(gaps.expectancy + 0.01) / 2,
        "expectancy of a noun": gaps.expectancy * is_noun,
        "definiteness": np.array([gaps.knowledge.definiteness(slot) for slot in gaps.slots]),
        "noun": is_noun,
        "agent of a noun": is_noun & (gaps.roles == 0),
        "has precedent": (gaps.precedents != NONE).any(1),
        **{role: gaps.roles == number for number, role in enumerate(ROLES)},
    }
    return {name: values[:, None] for name, values in features.items()}


def candidate_features(gaps: Gaps) -> dict[str, Array]:
    scene, words, lemmas = gaps.scene, gaps.words, gaps.scene.discourse.lemmas
    cosines, type_shares = prototypes.fitness(gaps)
    related, shared = implications.implied(gaps)
    backward, preferred, preferred_before = naive_bayes.centers(gaps)
    other = scene.other_argument[:, gaps.predicates, None]
    in_other_argument = (other[..., 0] <= words) & (words < other[..., 1])
    return {
        "prototype": 3 * cosines,
        "type": np.log(type_shares + 0.02) / 2,
        "salience": impar.salience(gaps),
        "last filler": gaps.same_as(gaps.precedents[:, :1], scene.referent),
        "next filler": gaps.same_as(gaps.precedents[:, 1:], scene.referent),
        "like a filler": gaps.same_as(gaps.precedents, lemmas),
        "in coreferent event": gaps.same_as(gaps.coreferent_fillers, scene.referent),
        "implied by lexicon": related,
        "implied by experience": shared,
        "naive bayes": naive_bayes.log_odds(gaps, type_shares) / 3,
        "distance": np.log1p(np.abs(gaps.words_back)) / 2,
        "later": gaps.words_back < 0,
        "same sentence": gaps.sentences_back == 0,
        "far off": (gaps.sentences_back > BEFORE) | (gaps.sentences_back < -AFTER),
        "authors for agent": scene.is_first_person[words] & (gaps.roles == 0)[:, None],
        "governs": (gaps.paths.down == 0) & (gaps.sentences_back == 0),
        "taken": gaps.is_taken,
        "like an argument": gaps.same_as(scene.overt[gaps.events], lemmas),
        "like the predicate": gaps.same_as(gaps.predicates[:, None], lemmas),
        "no mention": scene.types[words] == 0,
        "pronoun": scene.is_pronoun[words],
        "subject for agent": scene.is_subject[words] & (gaps.roles == 0)[:, None],
        "mentions": np.log(np.minimum(scene.mention_count[words], 20)) / 2,
        "backward center": backward,
        "preferred center": preferred,
        "preferred before": preferred_before,
        "discourse relation": in_other_argument.any(0),
        "contingency": (in_other_argument & scene.is_contingent[:, gaps.predicates, None]).any(0),
    }


def features(listed: Shortlist) -> dict[str, Array]:
    return head_features(listed) | gap_features(listed.gaps) | candidate_features(listed.gaps)


def weighed(features: dict[str, Array], weights: dict[str, float]) -> Array:
    return np.asarray(sum(weight * features[name] for name, weight in weights.items()))


def chances_of(scores: Array, allowed: Array) -> Array:
    """Each candidate's chance. What is left of 1 is that of no filler, whose score is 0."""
    return softmax(np.pad(np.where(allowed, scores, IMPOSSIBLE), [(0, 0), (0, 1)]))[:, :-1]


def by_learnt_model(gaps: Gaps, pairs: Pairs) -> tuple[Array, Array]:
    words, confidences = np.full(len(gaps), NONE), np.zeros(len(gaps))
    listed = shortlist(gaps, pairs)
    if len(listed.rows):
        scene, weights = gaps.scene, gaps.knowledge.parameters.weights
        scores = weighed(features(listed), weights)
        allowed = listed.gaps.words != NONE
        chances = chances_of(scores, allowed)
        totals = pooled(listed.gaps, chances, scene.referent, scene.discourse.lemmas)
        # The likeliest entity, and then its likeliest mention.
        chosen = np.arange(len(chances)), (totals + TINY * chances).argmax(1)
        words[listed.rows], confidences[listed.rows] = listed.gaps.words[chosen], totals[chosen]
    return words, confidences
