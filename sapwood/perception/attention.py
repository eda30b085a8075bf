"""From raw events to percepts: leaky buckets for events, and thresholds with a dead band for states."""

import math
import re
from collections.abc import Callable, Hashable
from dataclasses import KW_ONLY, dataclass
from string import Formatter
from typing import Any

from cachetools import FIFOCache

from sapwood.bridge.senses import Senses
from sapwood.errors import SapwoodError
from sapwood.game.geometry import TICKS_PER_SECOND
from sapwood.game.spelling import either
from sapwood.perception.percept import SENSE_RANGE
from sapwood.perception.signals import Signal

_REARM = 0.3  # of the threshold
_BRIM = 1.5  # of the threshold; however long a burst lasts, the bucket drains as soon after it
_BUCKETS_KEPT = 4096


@dataclass(frozen=True)
class Detector:
    """Gives a percept when one source causes `count` events of the type `on` in `seconds`.

    It then stays silent until that source has been quiet for a while. With no `count`, every event gives one.
    `text` is a function of the signal, or a format with `{who}`, `{distance}` and `{event}`.
    """

    kind: str
    _: KW_ONLY
    on: type
    text: str | Callable[[Signal], str]
    where: Callable[[Signal], bool] | None = None
    count: int | None = None
    seconds: float = 2.0
    within: float = SENSE_RANGE
    in_sight: bool = False
    per: Callable[[Signal], Hashable] | None = None
    """What tells sources apart, if not the entity."""
    salience: float | Callable[[Signal], float] = 0.5
    """From 0 to 1, for the first time at arm's length."""
    urgent: bool = False
    vital: bool = False
    """Never dropped, whether from overflow or from habit."""

    def __post_init__(self) -> None:
        if not isinstance(self.on, type):
            raise SapwoodError(f"Detector {self.kind!r}: `on` must be an event class, such as Swung.")
        if self.seconds <= 0 or (self.count is not None and self.count < 1):
            raise SapwoodError(f"Detector {self.kind!r}: `count` and `seconds` must be above zero.")
        if not callable(self.text):
            _check_format(self.kind, self.text, "who", "distance", "event")

    def describe(self, signal: Signal) -> str:
        if callable(self.text):
            return self.text(signal)
        return self.text.format(who=signal.who, distance=round(signal.distance), event=signal.event)


@dataclass(frozen=True)
class Watch:
    """Gives a percept when `when` comes to hold, and no other before `until` has held.

    By default `until` is the opposite of `when`. `text` is a format with `{me}` and `{senses}`.
    """

    kind: str
    _: KW_ONLY
    when: Callable[[Senses], Any]
    text: str
    until: Callable[[Senses], Any] | None = None
    salience: float = 0.5
    urgent: bool = False

    def __post_init__(self) -> None:
        _check_format(self.kind, self.text, "me", "senses")


def _check_format(kind: str, text: str, *known: str) -> None:
    """Refuse a wrong format now, and not on the day that the percept first fires."""
    try:
        fields = [field for _, field, _, _ in Formatter().parse(text) if field is not None]
    except ValueError as error:
        raise SapwoodError(f"The text of the percept {kind!r} is not a format: {error}.") from None
    for field in fields:
        if re.split(r"[.\[]", field)[0] not in known:
            choices = either([f"{{{name}}}" for name in known])
            raise SapwoodError(f"The text of the percept {kind!r} cannot use {{{field}}}; use {choices}.")


class _Bucket:
    __slots__ = ("armed", "events", "level", "tick")

    def __init__(self, tick: int) -> None:
        self.level = 0.0
        self.events = 0
        self.armed = True
        self.tick = tick


class Buckets:
    """One detector's leaky buckets, one for each source. They leak when touched, so rest is free."""

    def __init__(self, detector: Detector) -> None:
        self.detector = detector
        self._buckets: FIFOCache[Hashable, _Bucket] = FIFOCache(_BUCKETS_KEPT)
        self._leak = 1 / (detector.seconds * TICKS_PER_SECOND)
        # The level that `count` events reach when they are spread evenly over the whole time.
        count = detector.count or 1
        self._threshold = sum(math.exp(-i / max(count - 1, 1)) for i in range(count)) - 1e-9

    def tipped_by(self, signal: Signal) -> bool:
        """Pour a signal in, and say whether it makes a percept."""
        detector = self.detector
        if signal.distance > detector.within or (detector.where and not detector.where(signal)):
            return False
        if detector.count is None:
            return not detector.in_sight or signal.visible
        bucket = self._drained(signal)
        bucket.level = min(bucket.level + 1, self._threshold * _BRIM)
        bucket.events += 1
        if not bucket.armed or bucket.level < self._threshold or bucket.events < detector.count:
            return False
        if detector.in_sight and not signal.visible:
            bucket.level, bucket.events = 0.0, 0
            return False
        bucket.armed = False
        return True

    def _drained(self, signal: Signal) -> _Bucket:
        """The bucket of a signal's source, with what has leaked since it was last touched taken out."""
        per, tick = self.detector.per, signal.senses.tick
        source = per(signal) if per else signal.source.id if signal.source else signal.who
        bucket = self._buckets.get(source)
        if bucket is None:
            bucket = self._buckets[source] = _Bucket(tick)
        bucket.level *= math.exp((bucket.tick - tick) * self._leak)
        bucket.tick = tick
        if not bucket.armed and bucket.level < self._threshold * _REARM:
            bucket.armed, bucket.events = True, 0
        return bucket
