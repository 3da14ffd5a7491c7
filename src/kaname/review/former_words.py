"""Templates that earlier releases wrote into SGF comments. A second review must still know them."""

DEEDS = ("should save the group at {point}", "should kill the group at {point}")
REGIONS = ("on the left", "on the right")
LOSSES = (
    "{side} is about {points} points worse off, mostly {region}",
    "{side} is about {points} points worse off",
)
REPLIES = (
    "{side} plays {move} and {consequence}",
    "{side} plays {move}, which {deed}, and {consequence}",
)
SENTENCES = (
    "It is prompted most by {chains}.",
    "{move} is about {points} points better.",
    "{move} is about as good.",
    "After {move}, {consequence}.",
    "If {side} passes instead, {consequence}.",
)
LEGENDS = {"TR": "Triangles motivate this move.", "SQ": "Squares call for play elsewhere."}
