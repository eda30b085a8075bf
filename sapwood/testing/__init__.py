"""Headless tests: scenes, faults, a scripted model, replays, and evaluation over many seeds."""

import lazy_loader

# The names in `__init__.pyi` load on first use, as pytest imports this package in every project.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
