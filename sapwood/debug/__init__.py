"""Seeing why an agent did what it did."""

from sapwood.debug.dashboard.dashboard import Dashboard
from sapwood.debug.game import Game
from sapwood.debug.recording import Difference, Moment, Recorder, Recording, RecordingError, replay

__all__ = ["Dashboard", "Difference", "Game", "Moment", "Recorder", "Recording", "RecordingError", "replay"]
