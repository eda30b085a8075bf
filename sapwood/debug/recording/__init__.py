"""Recordings of what an agent sensed, was told and did, and replays of them."""

from sapwood.debug.format import Decision, RecordingError
from sapwood.debug.recording.reader import Moment, Recording
from sapwood.debug.recording.recorder import Recorder
from sapwood.debug.recording.replaying import Difference, replay

__all__ = ["Decision", "Difference", "Moment", "Recorder", "Recording", "RecordingError", "replay"]
