"""Raw events -> attention -> percepts, and the threats of the moment."""

from sapwood.perception.attention import Detector, Watch
from sapwood.perception.catalogue import default_detectors
from sapwood.perception.percept import Percept
from sapwood.perception.pipeline import Perception
from sapwood.perception.signals import Appeared, Arrived, Departed, Killed, Moved, Signal, Stared
from sapwood.perception.threats import Missile, Threat

__all__ = [
    "Appeared",
    "Arrived",
    "Departed",
    "Detector",
    "Killed",
    "Missile",
    "Moved",
    "Percept",
    "Perception",
    "Signal",
    "Stared",
    "Threat",
    "Watch",
    "default_detectors",
]
