"""Sorting the chests of a storeroom.

`sort chests` puts like with like: wood, stone, earth, minerals, food, plants, mob drops, gear and the rest.
Each kind gets a chest to itself while there are enough, by preference the one that already holds most of it,
and each item ends in one chest if it fits.

- It sorts the chests that it may use within 12 blocks of "the chest", up to 24. If there are fewer than two,
    an owner's order opens all those in view. Otherwise it says how many it left alone.
- Enchanted and named things stay where they are. A kept stock draws the rest of its kind into its chest, and
    other kinds go there only if there is no room elsewhere.
- If it made all the chests itself, it adds more as the kinds call for them, up to four in all, and counts any
    of its own within 48 blocks as one storeroom.
- It needs a free slot to carry things in, and two if the chests are full. Its own things stay with it, though
    it may end with another worn tool of the same kind.
- Every move is a `withdraw` or a `deposit`, so a crash loses nothing. If a player changes the chests
    meanwhile, it puts back what it carries and plans again.
- `stop` leaves it holding what it was carrying. `deposit everything` puts that back, apart from gear and
    food.
"""

import math
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from sapwood.behaviours.actions.build.materials import is_at_hand
from sapwood.behaviours.actions.containers import (
    CHESTS,
    IN_THE_ROOM,
    Stocking,
    allow,
    look_in,
    opened,
    shut,
    title,
)
from sapwood.behaviours.actions.farm.kept import is_routine
from sapwood.behaviours.actions.inventory import fits, holds
from sapwood.behaviours.actions.notes import stay_in_dimension
from sapwood.behaviours.actions.permission import is_ordered
from sapwood.behaviours.actions.room import make_room
from sapwood.behaviours.actions.storeroom import add_chest, is_its_own
from sapwood.behaviours.actions.which_chest import permitted, pointed_out
from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.conscious.plans.do import call
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.deposit import Deposit
from sapwood.behaviours.skills.withdraw import Withdraw
from sapwood.bridge.senses import Stack
from sapwood.game.geometry import Pos, cell, shift
from sapwood.game.groups import members
from sapwood.game.items import ITEMS
from sapwood.game.storeroom import Haul, arrangement, kind_of, movable, trips
from sapwood.trees import Failed, Script, phase

MOST_CHESTS = 24
_MOST_MADE = 4
_ONE_HOME = 48
_FILLS_A_SLOT = "saddle"
_MOST_NAMED = 6
_MOST_PLANS = 4
_MOST_CARRIED = 16  # slots

Slots = Sequence[Stack | None]


class Sort(Step):
    """Put like with like in the chests."""

    orders = (
        "sort|organise|organize|tidy [out|up] [all] [the|my|our|your|these] chests|chest|storage|storeroom",
    )
    attempts = 2

    def run(self, ctx: Context, job: Job) -> Script:
        notes = job.notes
        stay_in_dimension(ctx, job)
        if "storeroom" not in notes:
            notes["storeroom"] = yield from _storeroom(ctx, job)
        if "extended" not in notes:
            with suppress(Failed):
                yield from _extend(ctx, job)
            notes["extended"] = True
        chests = [cell(pos) for pos in notes["storeroom"]]
        while "sorted" not in notes:
            if "trips" not in notes:
                yield from phase("look in the chests", self._plan(ctx, job, chests))
            try:
                while notes["trips"]:
                    yield from job.save()
                    yield from call([_skill(Haul(*haul), chests) for haul in notes["trips"][0]])
                    notes["trips"], notes["made"] = notes["trips"][1:], notes.get("made", 0) + 1
                    job.progress(notes["made"], notes["made"] + len(notes["trips"]))
            except Failed:  # Someone has been at the chests.
                notes["amiss"] = sorted({haul[2] for haul in notes["trips"][0]})
                notes.pop("wanted", None)
            del notes["trips"]
        job.result = _report(ctx, job, chests)

    def done(self, ctx: Context, job: Job) -> bool:
        return job.finished and "sorted" in job.notes

    def _plan(self, ctx: Context, job: Job, chests: Sequence[Pos]) -> Script:
        """Note the trips that are left to make. The chests themselves show when there are none."""
        notes, seen = job.notes, []
        if ctx.inventory.free < 2 and "own" not in notes and is_routine(job):
            # Nobody is there to clear it out.
            with suppress(Failed):
                yield from make_room(ctx, _FILLS_A_SLOT, 2)
        for pos in chests:
            yield from look_in(ctx, pos)
            allow(ctx, pos)
            seen.append((yield from opened(ctx, pos)).slots)
        yield from shut(ctx)
        if returns := _returns(ctx, job, seen):
            planned = [returns]
        else:
            notes["own"], held = dict(ctx.inventory.plain), [movable(slots) for slots in seen]
            wanted = [Counter(each) for each in notes.get("wanted", ())]
            if sum(wanted, Counter()) != sum(held, Counter()) or not wanted:
                wanted = arrangement(seen, _kept(ctx, chests))
            if held == wanted:
                notes["sorted"], notes["trips"] = True, []
                return
            yield None
            notes["wanted"] = [dict(each) for each in wanted]
            planned = []
            for trip in trips(seen, wanted, min(ctx.inventory.free, _MOST_CARRIED)):
                planned.append(trip)
                yield None
        if not planned:
            crowded = "my inventory is" if ctx.inventory.free < 2 else "the chests are"
            raise Impossible(f"{crowded} too full to move things about")
        notes["plans"] = notes.get("plans", 0) + 1
        if notes["plans"] > _MOST_PLANS + bool(returns):
            raise Impossible("what is in the chests keeps changing, or will not move")
        notes["trips"] = [[list(haul) for haul in trip] for trip in planned]

    def __str__(self) -> str:
        return "sort the chests"


def _storeroom(ctx: Context, job: Job) -> Script[list[Pos]]:
    """Its own chests at a place. Only where it has none to sort does an owner's word open those in view."""
    meant, own = (yield from pointed_out(ctx, job)), permitted(ctx, CHESTS)
    if not (meant or own):
        raise Impossible("I see no chest nearby")
    middle = (meant or own)[0]
    chests = sorted(pos for pos in own if math.dist(pos, middle) <= IN_THE_ROOM)
    if chests and all(is_its_own(ctx, pos) for pos in chests):  # as one in the yard and one in the house
        chests = sorted(pos for pos in own if math.dist(pos, middle) <= _ONE_HOME and is_its_own(ctx, pos))
    if len(chests) < 2 and is_ordered(job):
        chests = sorted({*chests, *meant})
    if not chests:
        raise Impossible("I may use none of those chests")
    if len(chests) > MOST_CHESTS:
        raise Impossible(f"there are {len(chests)} chests here, and I sort up to {MOST_CHESTS}")
    job.notes["left alone"] = len({*meant} - {*chests})
    return chests


def _extend(ctx: Context, job: Job) -> Script:
    """Add to a storeroom of its own making, until each kind of thing has a chest or there are enough."""
    room = job.notes["storeroom"]
    if len(room) >= _MOST_MADE or not all(is_its_own(ctx, cell(pos)) for pos in room):
        return
    if "kinds" not in job.notes:
        items = [*_kept(ctx, [cell(pos) for pos in room])]
        fewest = 1 + bool(items)  # A kept stock is there to be taken, and so should have a chest to itself.
        for pos in room:
            items += yield from look_in(ctx, cell(pos))
        yield from shut(ctx)
        job.notes["kinds"] = max(fewest, len({kind_of(item) for item in items if item in ITEMS}))
    while len(room) < min(job.notes["kinds"], _MOST_MADE):
        has_wood = "chest" in ctx.inventory or holds(ctx, "log", 2) or holds(ctx, "planks", 8)
        is_dark = ctx.senses.night and ctx.senses.difficulty != "peaceful"
        if not has_wood and (is_dark or not (yield from is_at_hand(ctx, {"chest": 1}))):
            return
        first = max(map(cell, room), key=lambda pos: ctx.claims.is_inside(shift(pos, dy=1)))
        room.append(list((yield from phase("add a chest", add_chest(ctx, job, first)))))


def _kept(ctx: Context, chests: Sequence[Pos]) -> dict[str, list[int]]:
    """Where standing jobs keep each item."""
    pinned: dict[str, list[int]] = {}
    for step in ctx.standing.steps("steady"):
        if isinstance(step, Stocking) and step.item and step.at in chests:
            for item in members(step.item):
                pinned.setdefault(item, []).append(chests.index(step.at))
    return {item: sorted({*places}) for item, places in pinned.items()}


def _returns(ctx: Context, job: Job, seen: Sequence[Slots]) -> list[Haul]:
    """How to put back what a trip that failed has left it holding."""
    hauls, free = [], [list(slots) for slots in seen]
    for item in job.notes.get("amiss", ()):
        left = ctx.inventory.plain[item] - job.notes["own"].get(item, 0)
        for chest, slots in enumerate(free):
            if (count := min(left, fits(slots, item))) > 0:
                hauls.append(Haul(False, chest, item, count))
                left -= count
    if not hauls:
        job.notes.pop("amiss", None)
    return hauls


def _skill(haul: Haul, chests: Sequence[Pos]) -> Step:
    """The names are the game's own, and are not read as a player's would be."""
    kind = Withdraw if haul.out else Deposit
    return kind.model_construct(item=haul.item, count=haul.number, at=chests[haul.chest])


def _report(ctx: Context, job: Job, chests: Sequence[Pos]) -> str:
    kinds = {
        pos: sorted({kind_of(item) for item in ctx.land.chests.plain(pos) if item in ITEMS}) for pos in chests
    }
    named = [f"{' and '.join(held)} in {title(ctx, pos)}" for pos, held in kinds.items() if held]
    report = f"sorted {len(chests)} chests" if len(chests) > 1 else "there is only one chest"
    if len(chests) > 1 and 0 < len(named) <= _MOST_NAMED:
        report += f", with {', '.join(named)}"
    if others := job.notes["left alone"]:
        report += f'. I left {others} more alone; "use these chests" lets me sort them too'
    return report
