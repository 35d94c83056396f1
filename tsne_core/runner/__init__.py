"""Computation apart from any page: cached, shared between equal requests, fair and cancellable."""

from tsne_core.runner.calls import SHARED, Request, cached, gather, key_of, request
from tsne_core.runner.fits import fit, kept_neighbours, true_neighbours
from tsne_core.runner.jobs import Busy, Urgency, checkpoint, stage

__all__ = [
    "SHARED",
    "Busy",
    "Request",
    "Urgency",
    "cached",
    "checkpoint",
    "fit",
    "gather",
    "kept_neighbours",
    "key_of",
    "request",
    "stage",
    "true_neighbours",
]
