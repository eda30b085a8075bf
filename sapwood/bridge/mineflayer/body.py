"""The `Body` on a server: a mirror of what Mineflayer knows, and the will to reconnect."""

import itertools
import logging
import time
from collections.abc import Callable
from typing import Self

from msgspec import UNSET
from msgspec.structs import replace

from sapwood.bridge.commands import Command, Failure, Handle, Limb, Result
from sapwood.bridge.events import Disconnected, Event, Reconnected
from sapwood.bridge.mineflayer import chunks
from sapwood.bridge.mineflayer.chat_formats import ChatFormats
from sapwood.bridge.mineflayer.checks import prepare
from sapwood.bridge.mineflayer.endings import JoinError, advise, describe, ending_in, is_final, tries_allowed
from sapwood.bridge.mineflayer.link import NodeLink
from sapwood.bridge.mineflayer.messages import Cancel, Ended, Login, Start, Update, Welcome, WorldInfo
from sapwood.bridge.mineflayer.throttle import throttle_for
from sapwood.bridge.refusals import Refusal
from sapwood.bridge.senses import Entity, Inventory, Me, Senses, Window
from sapwood.game.mobs import MOBS
from sapwood.game.terrain import Terrain
from sapwood.game.versions import NEWEST

log = logging.getLogger(__name__)

BACKOFF = (0.5, 1.0, 2.0, 4.0, 8.0, 15.0, 30.0, 60.0)
"""Seconds before each new try. The count starts again once a stay has lasted `STEADY` seconds."""
STEADY = 10.0
JOIN_TIMEOUT = 60.0
SIGN_IN_TIMEOUT = 900.0
_JOIN_POLL = 0.02


class MineflayerBody:
    """A player on a Minecraft server. `connect` makes one; its ticks, through `sense`, keep it connected."""

    simulated = False

    def __init__(
        self,
        link: NodeLink,
        login: Login,
        notify: Callable[[str], None],
        world_id: str | None,
        chat: ChatFormats,
    ) -> None:
        self.name = login.username
        self.world_id = world_id or ""
        self.terrain = Terrain()
        self.version = NEWEST
        """The version of Minecraft that the body speaks."""

        self._link = link
        self._login = login
        self._notify = notify
        self._chat = chat
        self._seat: int | None = None
        self._online = self._in_world = self._settled = False
        self._ended: Ended | None = None
        self._deadline = self._online_since = 0.0
        self._tries = 0
        self._throttle = throttle_for(login.address)
        self._gap_kept = 0.0

        self._states = chunks.translation(())
        self._tick = self._time = 0
        self._me = Me(0, (0.0, 0.0, 0.0))
        self._setting = WorldInfo()
        self._inventory = Inventory()
        self._window: Window | None = None
        self._entities: dict[int, Entity] = {}
        self._in_view: tuple[Entity, ...] = ()
        self._events: list[Event] = []
        self._results: list[Result] = []

        self._handles = itertools.count(1)
        self._unanswered: set[Handle] = set()
        self._latest: dict[Limb, Handle] = {}
        self._senses = self._snapshot()

    def join(self) -> None:
        """Wait until the body is in the world with its chunks, or raise `JoinError`."""
        try:
            while not self._settled:
                time.sleep(_JOIN_POLL)
                self._catch_up()
                if self._ended and self._tries >= tries_allowed(self._ended):
                    raise JoinError(advise(self._ended, self._login))
        except BaseException:
            self.close()
            raise
        self._senses = self._snapshot()

    def sense(self) -> Senses:
        self._catch_up()
        self._tick += 1
        self._senses = self._snapshot()
        self._events, self._results = [], []
        return self._senses

    def start(self, command: Command) -> Handle:
        handle = Handle(next(self._handles))
        try:
            if self._seat is None or not self._online:
                raise Refusal(Failure.OFFLINE)
            if self._me.health <= 0:
                raise Refusal(Failure.DEAD)
            click = prepare(command, self._senses, self.terrain)
        except Refusal as refusal:
            self.cancel(self._latest.get(command.limb, handle))
            self._results.append(Result(handle, refusal.failure, str(refusal)))
        else:
            self._latest[command.limb] = handle
            self._unanswered.add(handle)
            self._link.send(Start(self._seat, handle, command.limb, command, click))
        return handle

    def cancel(self, handle: Handle) -> None:
        if handle in self._unanswered and self._seat is not None:
            self._link.send(Cancel(self._seat, handle))

    def close(self) -> None:
        self._give_up_seat()
        self._deadline = float("inf")
        self._link.flush()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _catch_up(self) -> None:
        """Apply what Node has to tell. `_deadline` is when to try again, or when a try has taken too long."""
        if self._seat is None:
            if time.monotonic() >= self._deadline and self._throttle.admit(time.monotonic()):
                self._take_seat()
            return
        for report in self._link.collect(self._seat):
            self._apply(report)
            if ended := ending_in(report):
                self._lose(ended)
                return
        if not self._in_world and time.monotonic() >= self._deadline:
            self._lose(Ended("no_world", f"{JOIN_TIMEOUT:.0f} s"))

    def _take_seat(self) -> None:
        self._seat = self._link.join(self._login)
        self._deadline = time.monotonic() + JOIN_TIMEOUT + len(self._login.on_join)
        self._gap_kept = self._throttle.gap

    def _give_up_seat(self) -> None:
        if self._seat is not None:
            self._link.leave(self._seat)
        self._seat, self._online, self._in_world, self._window = None, False, False, None
        self._results += [Result(handle, Failure.OFFLINE) for handle in sorted(self._unanswered)]
        self._unanswered.clear()

    def _lose(self, ended: Ended) -> None:
        now, final, reason = time.monotonic(), is_final(ended, self._login), describe(ended, self._login)
        if ended.cause == "throttled":
            self._throttle.refused(now, self._gap_kept)
        if ended.cause == "other_version":
            self._login = replace(self._login, version=ended.detail)
        if self._online and now - self._online_since > STEADY:
            self._tries = 0
        if self._online or final:
            self._events.append(Disconnected(advise(ended, self._login) if final else reason, final))
        self._give_up_seat()
        self._ended = ended
        pause = float("inf") if final else BACKOFF[min(self._tries, len(BACKOFF) - 1)]
        self._deadline = now + pause
        self._tries += 1
        log.info("%s: %s; %s", self.name, reason, "giving up" if final else f"trying again in {pause:g} s")

    def _welcome(self, welcome: Welcome) -> None:
        if self._settled:
            self._events.append(Reconnected())
        self.name = welcome.name
        self.world_id = self.world_id or f"{self._login.address}/{welcome.seed}"
        self._states = chunks.translation(welcome.blocks)
        self.terrain.columns.clear()
        self._entities, self._in_view = {}, ()
        self._online, self._online_since, self._ended = True, time.monotonic(), None

    def _apply(self, report: Update) -> None:
        if report.status:
            self.version = report.status.play_as or self.version
        if report.sign_in:
            self._notify(report.sign_in)
            self._deadline = time.monotonic() + SIGN_IN_TIMEOUT
        if report.welcome:
            self._welcome(report.welcome)
        if self._in_world and report.time is None:
            self._deadline = time.monotonic() + JOIN_TIMEOUT  # For the next life, dimension or server.
        self._in_world = report.time is not None
        if report.time is not None:
            self._time = report.time
            self._settled |= not report.backlog
        if report.window is not UNSET:
            self._window = report.window
        self._me = report.me or self._me
        self._setting = report.setting or self._setting
        self._inventory = report.inventory or self._inventory
        if report.entities or report.gone:
            self._entities.update((entity.id, _by_our_rules(entity)) for entity in report.entities)
            for entity_id in report.gone:
                del self._entities[entity_id]
            self._in_view = tuple(self._entities.values())
        self._events += chunks.mirror(self.terrain, report, self._states)
        self._events += filter(
            None, (self._chat.read(e, self.name, self._setting.players) for e in report.events)
        )
        self._results += report.results
        self._unanswered.difference_update(result.handle for result in report.results)

    def _snapshot(self) -> Senses:
        return Senses(
            tick=self._tick,
            time=self._time,
            me=self._me,
            inventory=self._inventory,
            window=self._window,
            entities=self._in_view,
            events=tuple(self._events),
            results=tuple(self._results),
            players=self._setting.players,
            dimension=self._setting.dimension,
            difficulty=self._setting.difficulty,
            online=self._in_world,
            game_mode=self._setting.game_mode,
            version=self.version,
            biome=self._setting.biome,
        )


def _by_our_rules(entity: Entity) -> Entity:
    """minecraft-data has a slime as no monster, an enderman as one, and a horse as any other animal."""
    mob = MOBS.get(entity.name)
    if mob is None:
        return entity
    return replace(entity, kind="other" if mob.temper == "protected" else mob.temper)
