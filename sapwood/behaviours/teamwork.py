"""What a Minecraft agent takes on in a team: two reflexes, and telling the others how it stands."""

import math
import re
from collections import Counter

import msgspec
from py_trees.behaviour import Behaviour

from sapwood.behaviours.actions.fight.danger import Danger
from sapwood.behaviours.actions.place import SCAFFOLDS
from sapwood.behaviours.actions.reserve import own_kit
from sapwood.behaviours.actions.stations import BASIC_STATIONS
from sapwood.behaviours.actions.team.mates import CAN_SPARE, CARRIES, FOUND, carried
from sapwood.behaviours.conscious import Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.knowledge.common import TRACES, Common
from sapwood.behaviours.knowledge.traces import Trace
from sapwood.behaviours.reflexes.defend import SET_UPON_BY, Defend
from sapwood.behaviours.reflexes.hand_over import HandOver
from sapwood.game.geometry import Pos, feet_cell, standing_in
from sapwood.game.groups import count_held
from sapwood.game.survey import trudge
from sapwood.trees import Priority

_STANDS_AT = "stands at"
_GLANCE_TICKS, _LOOK_TICKS = 5, 40
_UPON_IT = 6.0  # blocks
_PROVISIONS = 8  # items of food that it never lends
_OWN_BLOCKS = "own blocks"


class Teamwork:
    def __init__(self, ctx: Context, root: Behaviour) -> None:
        self._ctx, self._team = ctx, ctx.team
        self._common = Common(ctx.mind.memory, ctx.team, _is_private, self._learnt)
        self._land = ctx.land
        self._told: object = None
        self._began_with: Counter[str] = Counter()
        self._step = ""
        self._stations: set[Pos] = set()
        self._put_down: set[Pos] = set()
        self._furnace: Pos | None = None
        ctx.mind.memory.on_shelved.append(self._claim_stations)
        ctx.knowledge.hands.mates = ctx.knowledge.belongings.mates = frozenset(ctx.team.members) - {
            ctx.team.name
        }
        ctx.land.explored.heading = math.tau * ctx.team.members.index(ctx.team.name) / len(ctx.team.members)
        ctx.conscious.sharing.rank = self._rank
        ctx.team.before_sending.append(self._tell)
        ctx.team.on(FOUND, tuple[str, str, Pos], lambda sender, find: self._note_find(*find))
        _add_reflexes(root)

    def _tell(self) -> None:
        ctx = self._ctx
        self._tell_what_it_has()
        if ctx.tick % _GLANCE_TICKS == 0:
            self._team.pin(SET_UPON_BY, self._attacker())
        if ctx.tick % _LOOK_TICKS == 1:
            self._team.pin(_STANDS_AT, (ctx.land.dimension, feet_cell(ctx.me.position)))
            for pos in self._whereabouts().values():
                ctx.land.explored.visit(standing_in(pos))
        if ctx.land is not self._land:
            self._land = ctx.land
            self._common.ask()

    def _tell_what_it_has(self) -> None:
        """What it has got for the step in hand is not for lending, or members would chase one another."""
        ctx, sharing, task = self._ctx, self._ctx.conscious.sharing, self._ctx.mind.tasks.primary
        inventory, earmarks, reflex = ctx.inventory, ctx.earmarks.counts, ctx.conscious.reflex
        step = sharing.step_of(task) if task and sharing.is_shared(task) else ""
        if step != self._step:
            self._step, self._began_with = step, Counter(inventory.plain)
        if (state := (inventory.counts, earmarks, reflex, step, task)) == self._told:
            return
        self._told = state
        self._began_with &= inventory.plain
        self._team.pin(CARRIES, inventory.counts)
        if reflex is None:  # Under a reflex, the work's earmarks are gone for the moment.
            spare = (
                inventory.plain - (earmarks or Counter()) if step or not ctx.conscious.working else Counter()
            )
            spare -= Counter({item: own_kit(ctx, item) for item in spare})
            if count_held(spare, "food") <= _PROVISIONS:
                spare = Counter({item: n for item, n in spare.items() if not count_held({item: n}, "food")})
            self._team.pin(CAN_SPARE, spare if earmarks is None else spare & self._began_with)

    def _attacker(self) -> int | None:
        ctx = self._ctx
        foes = Danger.of(ctx).foes if ctx.percepts.threats else []
        mobs = (foe for foe in foes if foe.entity.kind != "player" and foe.entity.name != "creeper")
        return next((foe.entity.id for foe in mobs if foe.provoked or foe.distance <= _UPON_IT), None)

    def _claim_stations(self, shelf: str, key: str, value: str | None) -> None:
        """Those that it has put down for itself and is going to pack up, and a furnace that it has loaded."""
        if shelf.startswith(_OWN_BLOCKS) and (value or "").strip('"') in BASIC_STATIONS:
            self._put_down.add(_cell(key))
        elif shelf.startswith(_OWN_BLOCKS) and self._put_down and _cell(key) in self._put_down:
            self._put_down.remove(_cell(key))
        elif shelf == "loaded furnaces":
            self._furnace = _cell(value) if value else None
        else:
            return
        stations = self._put_down | set(filter(None, [self._furnace]))
        for pos in self._stations - stations:
            self._team.release(pos)
        self._stations = {pos for pos in sorted(stations) if self._team.claim(pos)}

    def _whereabouts(self) -> dict[str, Pos]:
        places = self._team.pinned(_STANDS_AT, tuple[str, Pos]).items()
        return {name: pos for name, (dimension, pos) in places if dimension == self._ctx.land.dimension}

    def _rank(self, skill: Step, name: str) -> float:
        """Whoever holds most of what a skill is about is fittest for it, and then whoever is nearest."""
        items = [*skill.reserves(), *filter(None, [getattr(skill, "item", None)])]
        if held := sum(carried(self._ctx, item).get(name, 0) for item in items):
            return -held
        at, pos = getattr(skill, "at", None), self._whereabouts().get(name)
        return math.dist(at, pos) if isinstance(at, tuple) and pos else math.inf

    def _note_find(self, dimension: str, block: str, pos: Pos) -> None:
        land, here = self._ctx.land, self._ctx.me.position
        known = land.explored.finds.get(block)
        is_nearer = known and trudge(here, pos) < trudge(here, known)
        if dimension == land.dimension and (is_nearer or not known or land.failures.shuns(("find", known))):
            land.explored.finds[block] = pos

    def _learnt(self, shelf: str, key: str, value: str | None) -> None:
        """A team-mate's scaffold is as good as its own."""
        ctx, where = self._ctx, shelf.partition(" in ")[2] or "overworld"
        if where != ctx.land.dimension:
            return
        if shelf.startswith(TRACES):
            ctx.land.traces.of_mates.pop(key, None)
            if value is not None:
                ctx.land.traces.of_mates[key] = msgspec.json.decode(value, type=Trace)
        elif shelf.startswith(_OWN_BLOCKS):
            if value is None:
                ctx.claims.disown(_cell(key))
            elif ctx.claims.owns(_cell(key)):
                ctx.claims.own(_cell(key))


def _cell(text: str) -> Pos:
    x, y, z = map(int, re.findall(r"-?\d+", text))
    return x, y, z


def _is_private(shelf: str, value: str) -> bool:
    """A table, a furnace or a bed is left for the member that put it down to pack up."""
    return shelf.startswith(_OWN_BLOCKS) and value.strip('"') not in SCAFFOLDS


def _add_reflexes(root: Behaviour) -> None:
    """Each goes next to a built-in branch, unless the tree has it already or has no such branch."""
    body = next((node for node in (root, *root.children) if isinstance(node, Priority)), None)
    names = [child.name for child in body.children] if body else []
    if body and "defend" not in names and "fight" in names:
        body.insert(Defend(), after="fight")
    if body and "hand over" not in names and "conscious" in names:
        body.insert(HandOver(), before="give back" if "give back" in names else "conscious")
