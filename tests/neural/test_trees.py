import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from propter.neural.layers.syntax import best_tree
from propter.neural.trees import Trees, passages


def trees_of(heads, bounds):
    zeros = np.zeros(len(heads), np.int64)
    return Trees(np.array(heads), zeros, zeros, np.array(bounds))


def test_paths_and_subtrees():
    # The pump failed because water leaked | It stopped
    trees = trees_of([1, 2, -1, 5, 5, 2, 7, -1], [0, 6, 8])
    assert trees.first.tolist() == [0, 0, 0, 3, 4, 3, 6, 6]
    assert trees.last.tolist() == [0, 1, 5, 3, 4, 5, 6, 7]
    paths = trees.paths(np.array([0, 2, 5]), np.array([4, 3, 5]))
    assert np.stack(paths, 1).tolist() == [[2, 2, 1, 5], [0, 2, -1, 5], [0, 0, -1, -1]]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.integers(1, 30), st.integers(0, 10_000))
def test_any_scores_give_one_tree(size, seed):
    heads = best_tree(np.random.default_rng(seed).normal(0, 20, (size, size)))
    assert (heads == -1).sum() == 1
    for word in range(size):
        for _ in range(size):
            word = heads[word] if word >= 0 else word
        assert word == -1


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.integers(1, 200), min_size=1), st.integers(1, 600))
def test_passages_cover_the_text_in_whole_sentences(lengths, size):
    bounds = np.r_[0, np.cumsum(lengths)]
    found = list(passages(bounds, size))
    assert [start for start, _ in found] == [0, *(end for _, end in found[:-1])]
    assert found[-1][1] == bounds[-1]
    assert all(end in bounds and 0 < end - start <= size + 200 for start, end in found)
