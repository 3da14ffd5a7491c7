"""How far to trust a review: the networks whose error is known, and what to say of any other.

A network is known by its weights, as anyone can give a file any name. To add one to `KNOWN`, take
its key from `network_key(Engine(FILE).network)`.
"""

import hashlib
from typing import NamedTuple

import numpy as np

from kaname.explain import wording
from kaname.explain.sentences import fill
from kaname.net.graph import Network
from kaname.review.findings import Findings

_KEY_DIGITS = 16


class Accuracy(NamedTuple):
    """A default review of amateur games, set against KataGo's b28."""

    lead_error: float  # the mean, in points
    blunders_caught: float  # a share of those that b28 finds
    alarms_real: float  # a share of the blunders that the review finds


class Known(NamedTuple):
    """A network's accuracy in each role. None where it has not been measured."""

    key: str
    as_judge: Accuracy | None = None
    alone: Accuracy | None = None
    is_strong: bool = False


# From `kaname study judgement`; docs/research/judging.md has the counts and the commands.
_BUNDLED = Accuracy(2.01, 0.82, 0.99)
_FIRST_BUNDLED = Accuracy(2.44, 0.77, 1.00)
_B6C96 = Accuracy(2.16, 0.81, 0.96)
_B10C128 = Accuracy(1.20, 0.91, 1.00)
KNOWN = {
    # A small network searches in the same way in either role.
    "bundled": Known("c29bbc666125b0ec", as_judge=_BUNDLED, alone=_BUNDLED),
    # Release b58f7c4's, which may have made a stored review.
    "first bundled": Known("7e831236af823a2f", as_judge=_FIRST_BUNDLED, alone=_FIRST_BUNDLED),
    "b6c96": Known("8a92c2bf86a6b71d", as_judge=_B6C96, alone=_B6C96),
    "b10c128": Known("162ce5cfc4c64a03", as_judge=_B10C128, alone=_B10C128),
    "b10c384": Known("76dcf2f8a5a69eeb", as_judge=Accuracy(0.67, 0.95, 1.00), is_strong=True),
    "b28c512": Known("4b96a1cc462babe8", is_strong=True),
}
_BY_KEY = {known.key: known for known in KNOWN.values()}
_BUILT_IN = (KNOWN["bundled"], KNOWN["first bundled"])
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
    template = wording.JUDGED_AND_EXPLAINED if review.judge else wording.ONE_NETWORK
    is_built_in = any(review.network_keys[:1] == (known.key,) for known in _BUILT_IN)
    network = wording.BUILT_IN if is_built_in else fill(wording.NAMED_NETWORK, name=review.network)
    names = fill(template, network=network, judge=review.judge)
    known = _last_word(review)
    if known is None:
        return names
    name = review.judge or review.network
    accuracy = known.as_judge if review.judge else known.alone
    if accuracy is None:
        quality = fill(wording.STRONG if known.is_strong else wording.NOT_MEASURED, network=name)
    else:
        quality = fill(wording.MEASURED, **accuracy._asdict())
    return f"{names} {quality}"


def warning(review: Findings) -> str | None:
    """What to say if a network is of unknown quality. It matters most in the one that scores."""
    if all(key in _BY_KEY for key in review.network_keys):
        return None
    if _last_word(review) is None:
        return fill(wording.UNKNOWN_SCORER, network=review.judge or review.network)
    return fill(wording.UNKNOWN_EXPLAINER, network=review.network)


def download_offer(review: Findings) -> str | None:
    """What a download would gain, and its command, if a bundled network had the last word."""
    accuracy = KNOWN[_OFFERED].as_judge
    if _last_word(review) not in _BUILT_IN or accuracy is None:
        return None
    return fill(wording.DOWNLOAD_OFFER, network=_OFFERED, **accuracy._asdict())


def _last_word(review: Findings) -> Known | None:
    if not review.network_keys:
        return None
    return _BY_KEY.get(review.network_keys[-1])
