"""Days of random orders, stops, deaths and crashes in one base."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from sapwood.behaviours.words import written
from sapwood.bridge.senses import DAY_LENGTH
from sapwood.game.geometry import TICKS_PER_SECOND, feet_cell, shift, standing_in
from sapwood.game.groups import count_held
from sapwood.game.terrain import ChunkKey
from sapwood.sim.sectors import VIEW_DISTANCE
from sapwood.testing.evaluation.trial import OWNER, Trial
from sapwood.testing.homestead.auditor import BROAD_DAY, PASSING, REST, Auditor, Spills
from sapwood.testing.homestead.base import lay_out
from sapwood.testing.homestead.orders import Owner, OwnerRequest

_MINUTE = 60 * TICKS_PER_SECOND
_LONGEST_ORDER = 25 * _MINUTE  # It may have to sit out a night.
_SLOW_TICK = 0.025  # seconds of CPU
_KEEPSAKE, _KEEPSAKES = "emerald", 9
_MISHAPS = {"nothing": 55, "stop": 10, "death": 8, "crash": 17, "neighbour's death": 10}


@dataclass(frozen=True)
class Homestead:
    """It succeeds if the auditor finds no fault. The outcome's measures say how many orders ended done."""

    days: float = 10

    def __call__(self, trial: Trial) -> bool:
        with TemporaryDirectory() as folder:
            life = Life(trial, Path(folder, "memory.db"))
            try:
                life.live(round(self.days * DAY_LENGTH))
            finally:
                life.agent.close()
        trial.measures.update(
            orders=life.possible,
            done=life.possible - len(life.unfinished),
            faults=len(life.faults),
            blasted=life.auditor.blasted,
            slowest_tick_ms=round(life.slowest_tick * 1000, 1),
            slow_ticks=life.slow_ticks,
        )
        if life.faults:
            raise AssertionError(next(iter(life.faults)))
        return True

    def __str__(self) -> str:
        return f"homestead, {self.days:g} days"


class Life:
    """The bot, its owner and a neighbour in their base. The world ticks this, which times the agent."""

    def __init__(self, trial: Trial, memory: Path) -> None:
        self.faults: dict[str, int] = {}
        """What the auditor has found, each with the tick on which it first did."""
        self.possible = 0
        """How many orders were given and not stopped."""
        self.unfinished: list[str] = []
        self.slowest_tick = 0.0
        self.slow_ticks = 0
        """How many of the agent's ticks took over 25 ms of CPU."""
        self._trial, self._memory = trial, memory
        self._random = Random(f"homestead {trial.seed}")
        world = self.world = trial.generate()
        self.base = lay_out(world, self._random)
        self.auditor = Auditor(world, self.base)
        self.bot = world.join("Bot")
        self._player = world.join(OWNER, at=shift(self.base.home, -2, 0, -2), creative=True)
        self._neighbour = world.join("Sam", at=self.base.rooms[0], inventory={_KEEPSAKE: _KEEPSAKES})
        self._owner = Owner(world, self.base, self.bot, self._player, self._random)
        self._spills = Spills(world, self.bot, self._player)
        self._due: dict[int, Callable[[], None]] = {}
        self._stopped, self._mourned = False, 0
        self._chunk: ChunkKey | None = None
        self.agent = trial.agent(self.bot, memory=memory)

    @property
    def thinking(self) -> bool:
        return self.agent.thinking

    def tick(self) -> None:
        if self._due and (event := self._due.pop(self.world.tick, None)):
            event()
        if self._neighbour.deaths > self._mourned:  # They are some time in coming back for their things.
            self._mourned += 1
            self._after(3 * TICKS_PER_SECOND, self._go_indoors)
            self._after(_MINUTE, self._fetch_keepsakes)
        self._spills.watch()
        self._send_chunks()
        began = time.thread_time()
        self.agent.tick()
        spent = time.thread_time() - began
        self.slowest_tick = max(self.slowest_tick, spent)
        self.slow_ticks += spent > _SLOW_TICK

    def live(self, ticks: int) -> None:
        self._player.say(f"remember {written(self.base.home)} as home then use {written(self.base.store)}")
        self._pass(_MINUTE // 4)
        while self.world.tick < ticks:
            self._carry_out(self._owner.request())
        self._pass(DAY_LENGTH, until=lambda: self.world.time in BROAD_DAY)
        self._audit()
        if (kept := self._neighbour.inventory[_KEEPSAKE]) != _KEEPSAKES:
            self._find([f"the neighbour has lost {_KEEPSAKES - kept} of the things that they dropped"])

    def _send_chunks(self) -> None:
        """The simulator makes land when it is first read. That is a server's work, and not the agent's."""
        x, _, z = feet_cell(self.bot.position)
        if (chunk := (x >> 4, z >> 4)) != self._chunk:
            self._chunk = chunk
            for dx, dz in product(range(-VIEW_DISTANCE, VIEW_DISTANCE + 1), repeat=2):
                self.world.terrain.column((chunk[0] + dx, chunk[1] + dz))

    def _carry_out(self, request: OwnerRequest) -> None:
        heard, self._stopped = len(self.world.chat), False
        self._spills.taken.clear()
        self._player.say(request.text)
        (mishap,) = self._random.choices(list(_MISHAPS), list(_MISHAPS.values()))
        delay = round(10 * 2 ** self._random.uniform(0, 7))  # from half a second to a minute
        strike = {
            "stop": self._stop,
            "death": self._kill,
            "crash": self._crash,
            "neighbour's death": self._kill_the_neighbour,
        }
        if mishap in strike:
            self._after(delay, strike[mishap])

        def report() -> str:
            request.count()
            lines = (text for sender, text in self.world.chat[heard:] if sender == self.bot.name)
            return next((text for text in lines if "Done: " in text or "I couldn't" in text), "")

        self._pass(_LONGEST_ORDER, until=lambda: report() or self._stopped, every=1)
        said, got, stopped = report(), request.count(), self._stopped
        if "Done: " in said and got < request.wanted:
            self._find([f'"{request.text}" was reported done with {got} of {request.wanted}'])
        if said or not stopped:
            self.possible += 1
            self.unfinished += [f"{request.text}: {said or 'no report'}"] * ("Done: " not in said)
        if not (said or stopped):
            self._stop()
        self._pass(REST)
        got = request.count() - (count_held(self._spills.taken, request.gift) if request.gift else 0)
        if request.exact and got > request.wanted:
            self._find([f'"{request.text}" was done over again: {got} of {request.wanted}'])
        self._audit()
        self._player.inventory.clear()

    def _pass(self, ticks: int, until: Callable[[], object] = lambda: False, every: int = 20) -> None:
        for passed in range(0, ticks, every):
            if until():
                break
            self.world.run(self, ticks=every)
            if passed % TICKS_PER_SECOND == 0:
                self.auditor.watch()
        self.auditor.watch()

    def _audit(self) -> None:
        self._pass(PASSING, until=lambda: not any(self.auditor.open_doors()))  # It may be passing through.
        self._find(self.auditor.open_doors())
        self._find(self.auditor.losses())
        if self.world.time in BROAD_DAY:
            self._find(self.auditor.traces())

    def _find(self, faults: Iterable[str]) -> None:
        for fault in faults:
            self.faults.setdefault(fault, self.world.tick)

    def _after(self, ticks: int, event: Callable[[], None]) -> None:
        tick = self.world.tick + ticks
        while tick in self._due:
            tick += 1
        self._due[tick] = event

    def _stop(self) -> None:
        self._player.say("stop")
        self._stopped = True

    def _kill(self) -> None:
        self.bot.health = 0

    def _crash(self) -> None:
        """The memory file is left as it stood on this tick, as `kill -9` leaves it."""
        on_disk = self._memory.read_bytes()
        self.agent.close()
        self._memory.write_bytes(on_disk)
        self.world.step(2 * TICKS_PER_SECOND)
        self._due = {
            max(tick, self.world.tick + 1 + n): event for n, (tick, event) in enumerate(self._due.items())
        }
        self.agent = self._trial.agent(self.bot, memory=self._memory)

    def _kill_the_neighbour(self) -> None:
        home = self.base.home
        self._neighbour.position = standing_in(shift(home, self._random.randint(-4, 0), 0, 4))
        self._neighbour.health = 0

    def _fetch_keepsakes(self) -> None:
        lying = [drop for drop in self.world.drops if drop.stack.item == _KEEPSAKE]
        if lying:
            self._neighbour.position = lying[0].position
        self._after(TICKS_PER_SECOND, self._fetch_keepsakes if lying else self._go_indoors)

    def _go_indoors(self) -> None:
        self._neighbour.position = standing_in(self.base.rooms[0])
