"""Statements about groups, put to the data and to pictures of it."""

from tsne_core.claims.claim import KINDS, Claim, Groups, in_data, in_picture
from tsne_core.claims.evidence import Evidence
from tsne_core.claims.verdict import MARGIN, Finding, strays_in_words

__all__ = [
    "KINDS",
    "MARGIN",
    "Claim",
    "Evidence",
    "Finding",
    "Groups",
    "in_data",
    "in_picture",
    "strays_in_words",
]
