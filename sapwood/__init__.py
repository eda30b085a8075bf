"""Behaviour trees for game agents, and a Minecraft companion built on them."""

import lazy_loader

# The names in `__init__.pyi` load on first use, so that `sapwood.trees` alone does not load Minecraft.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
