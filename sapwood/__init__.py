"""Behaviour trees for game agents, and a Minecraft companion built on them."""

import lazy_loader

from sapwood.collector import loading

# The names in `__init__.pyi` load on first use, so that `sapwood.trees` alone does not load Minecraft.
_load, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
__getattr__ = loading()(_load)
