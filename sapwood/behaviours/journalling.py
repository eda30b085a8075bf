"""Writes percepts and commands into the journal, each with what caused it."""

from collections import Counter

from cachetools import FIFOCache

from sapwood.behaviours.conscious.reflex_log import ReflexLog
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import spoken
from sapwood.bridge import Command, Entity, Handle
from sapwood.bridge.commands import Attack, Chat, Craft, Dig, Equip, Look, Move, Place, Toss, Transfer, Use
from sapwood.bridge.events import Hurt
from sapwood.game.geometry import TICKS_PER_SECOND, Pos, feet_cell
from sapwood.perception import Missile, Percept, Threat

_KEPT = 256
_LAST_SECONDS = 20  # of a life, whose wounds explain its end
_FATAL_TICKS = 2 * TICKS_PER_SECOND  # an older blow is not the one that killed


class Journalling:
    def __init__(self, ctx: Context, reflexes: ReflexLog) -> None:
        self._ctx = ctx
        self._journal = ctx.journal
        self._running = reflexes.running
        self._entries: FIFOCache[int, int] = FIFOCache(_KEPT)  # the journal's id for a percept's
        self._sighted: FIFOCache[int, int] = FIFOCache(_KEPT)  # and for an entity's coming into view
        self._provoked: FIFOCache[int, int] = FIFOCache(_KEPT)  # and for its latest blow
        reflexes.read_cue = self._read_cue
        ctx.motor.listeners.append(self._commanded)

    def perceived(self, percept: Percept) -> int:
        kind, entity = "chat" if percept.kind == "chat" else "percept", percept.entity
        detail: dict[str, str | float] = {"percept": percept.kind, "salience": percept.salience}
        cause = self._sighted.get(entity) if percept.kind == "damage" and entity is not None else None
        if percept.kind == "death":
            detail["why"], cause = self._inquest(percept)
        entry = self._entries[percept.id] = self._journal.note(kind, percept.text, cause, **detail)
        if entity is not None and percept.kind in ("threat", "damage"):
            (self._sighted if percept.kind == "threat" else self._provoked)[entity] = entry
        return entry

    def _read_cue(self, cue: object) -> tuple[str, int | None]:
        match cue:
            case Percept():
                return cue.text, self._entries.get(cue.id)
            case Threat(entity=foe):
                cause = (self._provoked if cue.provoked else self._sighted).get(foe.id)
                return f"{_named(foe)} {cue.distance:.0f} blocks away", cause
            case Missile():
                return f"{_named(cue.entity)} about to hit in {cue.ticks:.0f} ticks", None
        return "", None

    def _inquest(self, death: Percept) -> tuple[str, int | None]:
        """How the body came to die, and the journal's id for the blow that killed it."""
        ctx = self._ctx
        blows = [each for each in ctx.percepts.recent("damage", seconds=_LAST_SECONDS) if each.id < death.id]
        fatal = blows[-1] if blows and death.tick - blows[-1].tick <= _FATAL_TICKS else None
        wounds = ", ".join(f"{times} from {what}" for what, times in Counter(map(_harm, blows)).most_common())
        doing = ctx.conscious.reflex or ((task := ctx.mind.tasks.primary) and task.text)
        findings = (
            f"killed by {_harm(fatal)}" if fatal else "no blow was sensed",
            f"at {_words(feet_cell(ctx.me.position))}",
            doing and f'during "{doing}"',
            len(blows) > 1 and f"(hits in its last {_LAST_SECONDS} s: {wounds})",
        )
        return " ".join(each for each in findings if each), self._entries.get(fatal.id) if fatal else None

    def _commanded(self, handle: Handle, command: Command | None) -> None:
        if command is not None and not isinstance(command, Chat | Look):
            jobs = self._ctx.conscious.in_hand()
            cause = next(reversed(self._running.values()), jobs[-1].cause if jobs else None)
            self._journal.note("action", self._describe(command), cause)

    def _describe(self, command: Command) -> str:
        """A command in a few words, such as "dig oak_log at 3 64 -2"."""
        held = self._ctx.inventory.equipment.hand
        match command:
            case Move():
                return f"move to {_words(command.waypoints[-1:])}"
            case Dig():
                return f"dig {self._target(command.at)}"
            case Place():
                return f"place {held.item if held else 'nothing'} at {_words(command.at)}"
            case Attack():
                return f"attack {'the air' if command.target is None else self._target(command.target)}"
            case Use(target=None):
                held = self._ctx.inventory.equipment.offhand if command.offhand else held
                return f"use {held.item if held else 'an empty hand'}"
            case Use(target=target) if target is not None:
                return f"use {self._target(target)}"
            case Equip():
                return f"equip {command.item or 'nothing'} ({command.slot})"
            case Craft():
                return f"craft {command.item}" + (f", {command.times} times" if command.times > 1 else "")
            case Transfer():
                return f"transfer {command.count} {command.item} to {command.to}"
            case Toss():
                return f"toss {command.count} {command.item}"
        values = (getattr(command, name) for name in command.__struct_fields__)
        words = (_words(value) for value in values if value is not None and not isinstance(value, bool))
        return " ".join([type(command).__name__.lower(), *words])

    def _target(self, target: Pos | int) -> str:
        if not isinstance(target, int):
            return f"{self._ctx.terrain.name(target)} at {_words(target)}"
        entity = self._ctx.senses.entity(target)
        return _named(entity) if entity else "something out of sight"


def _named(entity: Entity) -> str:
    return entity.label or spoken(entity.name)


def _harm(blow: Percept) -> str:
    cause = blow.event.cause if isinstance(blow.event, Hurt) else ""
    return blow.who or spoken(cause) or "something"


def _words(value: object) -> str:
    if isinstance(value, tuple | list):
        return " ".join(map(_words, value))
    return f"{value:.1f}" if isinstance(value, float) else str(value)
