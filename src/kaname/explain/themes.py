"""The ten themes that a reason can have, and what players call them."""

from typing import Literal, get_args

Theme = Literal[
    "life", "safety", "capture", "ladder", "ko", "cut", "sente", "size", "framework", "shape"
]
THEMES: tuple[Theme, ...] = get_args(Theme)

THEME_NAMES: dict[Theme, str] = {
    "life": "Life and death",
    "safety": "Attack and defence",
    "capture": "Capturing and saving stones",
    "ladder": "Ladders",
    "ko": "Ko",
    "cut": "Cutting and connecting",
    "sente": "Sente and threats",
    "size": "Choosing the bigger move",
    "framework": "Frameworks and direction",
    "shape": "Shape",
}
