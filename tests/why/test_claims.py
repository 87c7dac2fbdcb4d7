"""The ways in which a text says whose claim a cause is."""

import pytest

from propter.neural.runtime import shared_runtime
from propter.pipeline import annotate
from propter.text.plain import read_plain


@pytest.mark.parametrize(
    ("claim", "claimant"),
    [
        ("The owner puts the closure down to high rents.", "The owner"),
        ("The owner blames the closure on high rents.", "The owner"),
        ("The owner is certain that it closed because of high rents.", "The owner"),
        ("An inquiry found that it closed because of high rents.", "An inquiry"),
        ("The owner told reporters that it closed because of high rents.", "The owner"),
        ("It closed because of high rents, says the owner.", "the owner"),
        ("It closed, the owner insists, because of high rents.", "the owner"),
        ("In the owner's view, it closed because of high rents.", "the owner"),
        ("In the opinion of the owner, it closed because of high rents.", "the owner"),
        ("The owner's explanation is that it closed because of high rents.", "The owner"),
        ("As the owner tells it, it closed because of high rents.", "the owner"),
        ("The closure was due to high rents, according to the owner.", "the owner"),
        ('"It closed because of high rents," the owner said.', "the owner"),
        ("It closed because of high rents.", None),
        ("We found that it closed because of high rents.", None),
        ("The owner put up a sign because it had closed because of high rents.", None),
    ],
)
def test_who_claims_it(claim, claimant):
    document = read_plain("shop", f"The shop closed in May. {claim}")
    annotate(document, shared_runtime())
    links = [link for link in document.causes if "high rents" in document[link.cause]]
    best = max(links, key=lambda link: link.confidence)
    assert (best.claimant and document[best.claimant]) == claimant
