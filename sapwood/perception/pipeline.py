"""One agent's perception: from a tick's senses to its percepts and threats."""

from collections.abc import Iterable, Iterator

from cachetools import FIFOCache

from sapwood.bridge.events import BlockChanged, Collected, Died, Hurt
from sapwood.bridge.senses import Entity, Senses
from sapwood.game.geometry import TICKS_PER_SECOND
from sapwood.game.spelling import unknown
from sapwood.game.terrain import Terrain
from sapwood.perception.attention import Buckets, Detector, Watch
from sapwood.perception.catalogue import default_detectors
from sapwood.perception.drops import Drops
from sapwood.perception.percept import WINDOW_SECONDS, Habits, Percept, RecentPercepts, nearness
from sapwood.perception.signals import GLANCE_TICKS, Appeared, Glances, Killed, Signal, locate
from sapwood.perception.threats import Lookout, Missile, Threat
from sapwood.perception.vicinity import Vicinity

BUFFER_SIZE = 1024
"""The most raw events that one tick attends to, besides the vital ones."""
SALIENT = 0.5
_UNNOTICED = 0.08
_VICTIMS_KEPT = 32
_OWNER_WEIGHT = 1.25
_GRACE_TICKS = 2 * TICKS_PER_SECOND


class Perception:
    """Call `update` once a tick, then read:

    - `new`: this tick's percepts, and `recent()` for the window;
    - `threats`: who could hurt the body and is in view, nearest first; `around` has hidden ones too;
    - `missiles`: what is about to hit it, soonest first;
    - `unanswered`: the salient percepts for which the reflexes have now had their chance, and did nothing;
    - `still`: whether this tick is like the last, but for the time, animals, items and what is far off.
    """

    def __init__(self, name: str = "", owners: Iterable[str] = ()) -> None:
        self.new: list[Percept] = []
        self.unanswered: list[Percept] = []
        self.threats: list[Threat] = []
        self.around: list[Threat] = []
        self.missiles: list[Missile] = []
        self.settled: tuple[str, ...] = ()
        """The kinds that a reflex has dealt with in this tick."""
        self.still = False
        self.raw_count = 0
        self.dropped_count = 0
        self.percept_count = 0
        self._owners = frozenset(name.casefold() for name in owners)
        self._tick = 0
        self._before: Senses | None = None
        self._victims: FIFOCache[int, Entity] = FIFOCache(_VICTIMS_KEPT)
        self._buckets: dict[type, list[Buckets]] = {}
        self._armed: list[Watch] = []
        self._tripped: list[Watch] = []
        self._waiting: list[Percept] = []
        self._vicinity = vicinity = Vicinity()
        self._lookout, self._glances, self.drops = Lookout(vicinity), Glances(vicinity), Drops(vicinity)
        self._habits, self._window = Habits(), RecentPercepts()
        for detector in default_detectors(name):
            self.add(detector)

    @property
    def kinds(self) -> list[str]:
        detectors = [buckets.detector for group in self._buckets.values() for buckets in group]
        return [each.kind for each in detectors] + [watch.kind for watch in self._armed + self._tripped]

    def add(self, detector: Detector | Watch) -> None:
        """Notice one more kind of percept. A detector of the same kind is replaced."""
        if detector.kind in self.kinds:
            self.remove(detector.kind)
        if isinstance(detector, Watch):
            self._armed.append(detector)
        else:
            self._buckets.setdefault(detector.on, []).append(Buckets(detector))

    def remove(self, kind: str) -> None:
        if kind not in self.kinds:
            raise unknown("percept", kind, self.kinds)
        for watches in self._armed, self._tripped:
            watches[:] = [watch for watch in watches if watch.kind != kind]
        for group in self._buckets.values():
            group[:] = [buckets for buckets in group if buckets.detector.kind != kind]

    def recent(self, *kinds: str, seconds: float = WINDOW_SECONDS) -> list[Percept]:
        """The percepts of the last seconds, oldest first: all, or those of some kinds."""
        percepts = self._window.since(self._tick - seconds * TICKS_PER_SECOND)
        return [percept for percept in percepts if percept.kind in kinds] if kinds else percepts

    def noticed(self, kind: str) -> Percept | None:
        """This tick's first percept of a kind, for a reflex's `when`."""
        for percept in self.new:
            if percept.kind == kind:
                return percept
        return None

    def settle(self, *kinds: str) -> None:
        """Say that a reflex has the latest percepts of these kinds in hand, so they never go `unanswered`."""
        self.settled = (*self.settled, *kinds)
        if self._waiting:
            self._waiting = [percept for percept in self._waiting if percept.kind not in kinds]

    def update(self, senses: Senses, terrain: Terrain) -> list[Percept]:
        """Take in one tick, and return its percepts."""
        self._tick = senses.tick
        self.new = []
        self.settled = ()
        if self._waiting or self.unanswered:
            due = senses.tick - _GRACE_TICKS
            self.unanswered = [percept for percept in self._waiting if percept.tick <= due]
            del self._waiting[: len(self.unanswered)]
        before, self._before = self._before, senses
        self._vicinity.update(senses)
        if senses.events:
            self._attend(self._hear(senses, before or senses, terrain))
        astir = senses.events or self._vicinity.stirred or self.around or self.missiles
        calm = before is not None and not astir and senses.me == before.me
        if not calm:
            self._look_out(senses, terrain)
        if senses.players:
            self.drops.watch(senses)
        if senses.tick % GLANCE_TICKS == 0:
            self._attend(self._glances.take(senses, terrain))
        self._check_watches(senses)
        self.still = (
            before is not None
            and calm
            and senses.inventory is before.inventory
            and senses.window is before.window
            and not (self.new or senses.results)
        )
        return self.new

    def _look_out(self, senses: Senses, terrain: Terrain) -> None:
        lookout = self._lookout
        if appeared := lookout.scan(senses, terrain):
            self._attend(
                Signal(Appeared(t.entity.id), t.entity, t.entity.position, t.distance, senses, terrain)
                for t in appeared
            )
        self.threats, self.around, self.missiles = lookout.threats, lookout.around, lookout.missiles

    def _hear(self, senses: Senses, before: Senses, terrain: Terrain) -> Iterator[Signal]:
        """The events that the server reported. What one blow has killed is only in the senses `before`."""
        players = self._vicinity.by_kind["player"]

        def find(entity: int) -> Entity | None:
            return None if entity == senses.me.id else players.get(entity) or senses.entity(entity)

        for event in senses.events:
            if isinstance(event, BlockChanged):
                self._lookout.terrain_changed()
            elif isinstance(event, Hurt) and event.entity == senses.me.id and event.by is not None:
                self._lookout.hurt_by(event.by, senses.tick)
            elif isinstance(event, Hurt) and event.by == senses.me.id:
                self._note_victim(find(event.entity) or before.entity(event.entity))
            elif isinstance(event, Died) and (victim := self._victims.pop(event.entity, None)):
                yield locate(Killed(victim.id), senses, terrain, {victim.id: victim}.get)
            meant = self.drops.meaning(event, senses.me.id) if isinstance(event, Collected) else event
            if self._buckets.get(type(meant)):
                yield locate(meant, senses, terrain, find)
            else:
                self.raw_count += 1

    def _note_victim(self, victim: Entity | None) -> None:
        if victim:
            self._victims[victim.id] = victim

    def _attend(self, signals: Iterable[Signal]) -> None:
        """Drain a buffer of signals into the buckets. Past its size, only vital detectors are served."""
        count = 0
        for count, signal in enumerate(signals, 1):
            for buckets in self._buckets.get(type(signal.event), ()):
                detector = buckets.detector
                if (count <= BUFFER_SIZE or detector.vital) and buckets.tipped_by(signal):
                    self._perceive(detector, signal)
        self.raw_count += count
        if count > BUFFER_SIZE:
            self.dropped_count += count - BUFFER_SIZE

    def _perceive(self, detector: Detector, signal: Signal) -> None:
        who, player = signal.who, signal.from_player
        salience = detector.salience(signal) if callable(detector.salience) else detector.salience
        novelty = self._habits.novelty(detector.kind, who or getattr(signal.event, "item", None), self._tick)
        salience *= nearness(signal.distance) * novelty
        if player and who and who.casefold() in self._owners:
            salience *= _OWNER_WEIGHT
        if salience < _UNNOTICED and novelty < 1 and not detector.vital:
            return
        percept = Percept(
            self.percept_count + 1,
            self._tick,
            detector.kind,
            detector.describe(signal),
            round(min(salience, 1.0), 3),
            detector.urgent,
            who,
            player,
            signal.source.id if signal.source else None,
            signal.position,
            signal.event,
        )
        self._emit(percept, vital=detector.vital)

    def _check_watches(self, senses: Senses) -> None:
        # A list is replaced, never changed, so that the loop over it is safe without a copy each tick.
        for watch in self._tripped:
            if watch.until(senses) if watch.until else not watch.when(senses):
                self._tripped = [other for other in self._tripped if other is not watch]
                self._armed = [*self._armed, watch]
        for watch in self._armed:
            if watch.when(senses):
                self._armed = [other for other in self._armed if other is not watch]
                self._tripped = [*self._tripped, watch]
                salience = round(watch.salience * self._habits.novelty(watch.kind, None, self._tick), 3)
                text = watch.text.format(me=senses.me, senses=senses)
                self._emit(
                    Percept(self.percept_count + 1, self._tick, watch.kind, text, salience, watch.urgent)
                )

    def _emit(self, percept: Percept, *, vital: bool = False) -> None:
        self.percept_count += 1
        self.new.append(percept)
        self._window.add(percept, vital=vital)
        # Chat is answered at once, and so has no grace period.
        if percept.salience >= SALIENT and percept.kind != "chat":
            self._waiting.append(percept)
