"""How well a word suits a role: by its vector (Schenk and Chiarcos 2016) and by its type."""

import numpy as np

from propter.neural.arrays import Array
from propter.reasoners.implicit.experience import ANY_SLOT, TYPES, slot_family
from propter.reasoners.implicit.gaps import Gaps

BACK_OFF = 2.0  # the mean filler of a slot's family counts as so many fillers of the slot


def mean_fillers(gaps: Gaps) -> tuple[Array, Array]:
    """The shares of the entity types and then the mean vector: of each gap, and of any role."""
    fillers, scene = gaps.knowledge.experience.fillers, gaps.scene
    inventory, nothing = scene.reading.networks.inventory, np.zeros_like(fillers[ANY_SLOT])
    families = [slot_family(inventory, scene.rolesets[event], role) for event, role in gaps.keys]
    mean = overall = fillers[ANY_SLOT] / fillers[ANY_SLOT][:TYPES].sum()
    for slots in (families, gaps.slots):
        sums = np.array([fillers.get(slot, nothing) for slot in slots])
        mean = (sums + BACK_OFF * mean) / (sums[:, :TYPES].sum(1, keepdims=True) + BACK_OFF)
    return mean, overall


def fitness(gaps: Gaps) -> tuple[Array, Array]:
    """Each candidate's cosine to the prototype, and how often its type fills the role."""
    mean, overall = mean_fillers(gaps)
    words, places = np.unique(gaps.words, return_inverse=True)
    # What all fillers have in common is taken out: it tells no role from another.
    prototypes = unit(mean[:, TYPES:] - overall[TYPES:])
    vectors = unit(gaps.scene.vectors[words] - overall[TYPES:])
    cosines = np.einsum("gcd,gd->gc", vectors[places.reshape(gaps.words.shape)], prototypes)
    return cosines, np.take_along_axis(mean[:, :TYPES], gaps.scene.types[gaps.words], 1)


def unit(vectors: Array) -> Array:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9))


def by_prototype(gaps: Gaps) -> tuple[Array, Array]:
    return gaps.best((1 + fitness(gaps)[0]) / 2, gaps.is_free & (abs(gaps.sentences_back) <= 2))
