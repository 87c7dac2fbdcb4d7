import pytest

from propter.neural.layers.edges import completed


@pytest.mark.parametrize(
    ("words", "end", "whole"),
    [
        ("use passed 90 % at noon", 3, "use passed 90 %"),
        ("the tool ( Flux ) hung", 4, "the tool ( Flux )"),
        ('it was " too late " by then', 5, 'it was " too late "'),
        ("the tool ( Flux ) hung ( twice )", 6, "the tool ( Flux ) hung"),
        ("a pump ( one of the many old ones ) failed", 4, "a pump ( one"),
    ],
)
def test_a_quote_keeps_its_ends(words, end, whole):
    forms = words.split()
    assert " ".join(forms[slice(*completed(forms, 0, end))]) == whole
