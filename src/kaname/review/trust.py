"""How far to trust a review: the networks whose error is known, and what to say of any other.

A network is known by its weights, as anyone can give a file any name. To add one to `KNOWN`, take
its key from `network_key(Engine(FILE).network)`.
"""

import hashlib
from typing import NamedTuple

import numpy as np

from kaname.net.graph import Network
from kaname.review.findings import Findings
from kaname.words import gettext, sentences
from kaname.words.numbers import points_text

# What `Accuracy` measures, in points. These are not the thresholds of a review's grades.
CLOSE_LEAD = 20  # only moves within this lead count, as a larger one means little
BIG_LOSS = 5.0
AGREED_LOSS = 2.5  # one side agrees with the other's big loss if it sees this much

_KEY_DIGITS = 16


class Accuracy(NamedTuple):
    """A default review of amateur games, set against KataGo's b28."""

    lead_error: float  # the mean, in points
    found: float  # the share of b28's big losses that the review agrees with
    confirmed: float  # the share of the review's big losses that b28 agrees with


class Known(NamedTuple):
    """A network's accuracy in each role. None where it has not been measured."""

    key: str
    as_judge: Accuracy | None = None
    alone: Accuracy | None = None
    is_strong: bool = False


# From `kaname study judgement`; docs/research/judging.md has the counts and the commands.
_BUNDLED = Accuracy(1.98, 0.85, 0.99)
_SECOND_BUNDLED = Accuracy(2.02, 0.80, 1.00)
_FIRST_BUNDLED = Accuracy(2.44, 0.77, 1.00)
_B6C96 = Accuracy(2.16, 0.81, 0.96)
_B10C128 = Accuracy(1.20, 0.91, 1.00)
KNOWN = {
    # A small network searches in the same way in either role.
    "bundled": Known("4c7066f14e5ad7a8", as_judge=_BUNDLED, alone=_BUNDLED),
    # No longer shipped, but they may have made a stored review.
    "second bundled": Known("c29bbc666125b0ec", as_judge=_SECOND_BUNDLED, alone=_SECOND_BUNDLED),
    "first bundled": Known("7e831236af823a2f", as_judge=_FIRST_BUNDLED, alone=_FIRST_BUNDLED),
    "b6c96": Known("8a92c2bf86a6b71d", as_judge=_B6C96, alone=_B6C96),
    "b10c128": Known("162ce5cfc4c64a03", as_judge=_B10C128, alone=_B10C128),
    "b10c384": Known("76dcf2f8a5a69eeb", as_judge=Accuracy(0.68, 0.96, 1.00), is_strong=True),
    "b28c512": Known("4b96a1cc462babe8", is_strong=True),
}
_BY_KEY = {known.key: known for known in KNOWN.values()}
_BUILT_IN = (KNOWN["bundled"], KNOWN["second bundled"], KNOWN["first bundled"])
_OFFERED = "b10c384"


def network_key(network: Network) -> str:
    """A hash of all that a network has learnt, whatever its name and its file's format."""
    digest = hashlib.sha256()
    for arrays in (network.weights, network.tables):
        for name in sorted(arrays):
            digest.update(np.ascontiguousarray(arrays[name]).data)
    return digest.hexdigest()[:_KEY_DIGITS]


def note(review: Findings) -> str:
    """Names the networks, and says what is known of the one that had the last word."""
    return sentences(networks(review), quality(review))


def quality(review: Findings) -> str | None:
    """What is known of the network that had the last word, if anything."""
    known = _last_word(review)
    if known is None:
        return None
    name = review.judge or review.network
    accuracy = known.as_judge if review.judge else known.alone
    if accuracy is not None:
        return _measured(accuracy)
    if known.is_strong:
        return gettext("{network} is strong, but not measured here.", network=name)
    return gettext("{network} is a small network, and not measured here.", network=name)


def warning(review: Findings) -> str | None:
    """What to say if a network is of unknown quality. It matters most in the one that scores."""
    if all(key in _BY_KEY for key in review.network_keys):
        return None
    if _last_word(review) is None:
        return gettext(
            "Warning: the network {network} is of unknown quality, so any lead, loss or better "
            "move here may be far off.",
            network=review.judge or review.network,
        )
    return gettext(
        "Warning: the network {network} is of unknown quality, so the explanations and lines of "
        "play may be poor.",
        network=review.network,
    )


def download_offer(review: Findings) -> str | None:
    """What a download would gain, and its command, if a bundled network had the last word."""
    accuracy = KNOWN[_OFFERED].as_judge
    if _last_word(review) not in _BUILT_IN or accuracy is None:
        return None
    return gettext(
        "A stronger network is one download away. Its lead is off by only {error} points, and it "
        "notices {found} of the big losses. To get it, run: {command}",
        error=points_text(accuracy.lead_error),
        found=f"{accuracy.found:.0%}",
        command=f"kaname net get {_OFFERED}",
    )


def networks(review: Findings) -> str:
    """Which made the review."""
    names = {"judge": review.judge, "network": review.network}
    is_built_in = any(review.network_keys[:1] == (known.key,) for known in _BUILT_IN)
    if review.judge and is_built_in:
        return gettext(
            "Judged by the network {judge}, and explained by Kaname's built-in network.", **names
        )
    if review.judge:
        return gettext(
            "Judged by the network {judge}, and explained by the network {network}.", **names
        )
    if is_built_in:
        return gettext("Reviewed with Kaname's built-in network.")
    return gettext("Reviewed with the network {network}.", **names)


def _measured(accuracy: Accuracy) -> str:
    return gettext(
        "Checked against a far stronger KataGo, in amateur positions within {close} points of "
        "even, such a review's lead is off by {error} points on average. Where KataGo sees a big "
        "loss, of {big} points or more, the review notices at least {agreed} in {found} of cases. "
        "Where the review sees one, KataGo notices at least {agreed} in {confirmed}.",
        close=CLOSE_LEAD,
        error=points_text(accuracy.lead_error),
        big=f"{BIG_LOSS:g}",
        agreed=f"{AGREED_LOSS:g}",
        found=f"{accuracy.found:.0%}",
        confirmed=f"{accuracy.confirmed:.0%}",
    )


def _last_word(review: Findings) -> Known | None:
    if not review.network_keys:
        return None
    return _BY_KEY.get(review.network_keys[-1])
