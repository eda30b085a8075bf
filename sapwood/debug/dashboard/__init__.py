"""A page that shows what an agent is doing and why, live or from a recording."""

from sapwood.debug.dashboard.dashboard import Dashboard

__all__ = ["Dashboard"]
