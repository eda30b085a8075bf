"""A design from words such as "a 9x7 birch cabin"."""

import re
from typing import Any, get_args

from sapwood.game.blueprints.designs import Kind
from sapwood.game.tags import TREES, words

_KINDS = {**{kind: kind for kind in get_args(Kind)}, "home": "house", "cabin": "house", "hut": "shelter"}
_SIZE = re.compile(r"\b(\d{1,3}) ?(?:x|by) ?(\d{1,3})(?: ?(?:x|by) ?(\d{1,3}))?\b")
_SCALES = {"small": 5, "little": 5, "tiny": 5, "big": 11, "large": 11}
_PADDING = words("a an the me us new nice simple of out from with made here")
_COMMON_MATERIALS = {"wood": "planks", "wooden": "planks", "stone": "cobblestone"}
_COMMON_MATERIALS |= {tree: f"{tree}_planks" for tree in TREES}


def described(text: str) -> dict[str, Any]:
    """The fields of a `Design` that the words give: none, unless they name one kind of building."""
    size = _SIZE.search(text.casefold())
    typed = [word for word in _SIZE.sub(" ", text.casefold()).split() if word not in _PADDING]
    kinds = [word for word in typed if word in _KINDS]
    if len(kinds) != 1:
        return {}
    said: dict[str, Any] = {}
    if scale := next((_SCALES[word] for word in typed if word in _SCALES), None):
        said = {"width": scale} if kinds == ["wall"] else {"width": scale, "length": scale}
    if size:
        straight = kinds == ["wall"] and not size[3]
        measures = ("width", "height") if straight else ("width", "length", "height")
        said = {measure: int(n) for measure, n in zip(measures, size.groups(), strict=False) if n}
    if material := "_".join(word for word in typed if word not in _KINDS and word not in _SCALES):
        said["material"] = material
    return {**said, "kind": _KINDS[kinds[0]]}


def usual_material(typed: str) -> str:
    """What people mean by a material: planks by "wood" or "birch", and cobblestone by "stone"."""
    return _COMMON_MATERIALS.get(typed.casefold().replace(" ", "_"), typed)
