"""The lessons that come with the app. Each claim in a caption is held by a test."""

from collections.abc import Callable

from gcn_viewer.core.model.project import Project
from gcn_viewer.core.teaching.gallery import depth, formula, learning, limits

Examples = Callable[[str], Project]

LESSONS: dict[str, Callable[[Examples], Project]] = {
    "by-hand": lambda example: formula.by_hand(example("three-node-path")),
    "library": lambda example: formula.library(example("six-node")),
    "self-loops": lambda _: formula.self_loops(),
    "hub": lambda _: formula.hub(),
    "symmetric": lambda _: formula.symmetric(),
    "two-hops": lambda _: depth.two_hops(),
    "collapse": lambda _: depth.collapse(),
    "shared-weights": lambda _: limits.shared_weights(),
    "twins": lambda _: limits.twins(),
    "directions": lambda _: limits.directions(),
    "over-smoothing": lambda _: depth.over_smoothing(),
    "karate-club": lambda _: depth.karate_club(),
    "backpropagation": lambda _: learning.backpropagation(),
    "one-label": lambda _: learning.one_label(),
    "against-linear": lambda _: learning.against_linear(),
    "sum-against-mean": lambda _: learning.sum_against_mean(),
    "attention": lambda _: learning.attention(),
}
