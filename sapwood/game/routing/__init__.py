"""The one router. Its routes walk, jump, drop, swim, climb, open doors, tunnel, pillar and bridge.

## Where it can go

Among anything but whole blocks, a move is worked out by sliding a player's box through the game's collision
boxes.

- Walking: over carpet, snow of any depth, slabs, stairs, paths, beds and lily pads, under any ceiling that
    leaves room. A fence with a carpet on it is crossed.
- Jumping and dropping: up one block; down 3, or 15 into water.
- Climbing: ladders, an open hatch over a ladder, scaffolding, and every kind of vine, unless letting go of
    the vine would hurt.
- Swimming: up to 10 cells on one breath. Wide water is crossed by boat where that pays.
- Opening: doors, gates and hatches. Iron ones by a button, lever or plate on its own side that is next to the
    door, or on a block that is.
- Digging: only what is nobody's. Never beside lava, and never so that sand or gravel falls on its head: it
    brings that down from a step away. It avoids letting water in.
- Building: pillars and bridges of dirt and cheap stone, taken down afterwards; of its planks and logs only
    when it is stranded. It bridges more than 5 blocks only if it finds no other way, and goes by a gate
    rather than over a fence.

To come down from a roof or a cliff, it lays a block under the one that it stands on and then digs that one.
An anti-cheat plugin may refuse the placement.

It does not jump gaps or hurdles, crouch or crawl under things, squeeze past the middle of a cell (between
bamboo stalks, say), or follow redstone dust from a switch to a door.

## What it keeps off

Whether it goes on each of these:

- A plate or tripwire beside TNT, a dispenser, a piston, a trapdoor or redstone dust: never.
- A plate that works a door or gate: freely.
- Any other plate or tripwire: if there is no other way.
- Farmland, by a fall of more than half a block: if it is stranded otherwise.
- Lava, fire, cacti, berry bushes, cobwebs, powder snow, and gravel that hangs over a cave: never. It avoids
    walking beside what hurts.

## Doors

A door, gate or hatch ends as the bot found it. One that stood open stays open, and so does one that it was
told to `open`.

- It notes the door in its memory file before it swings it, and swings it back as soon as it is past.
- After a reflex, `stop`, a new order, a death or a crash, the `shut doors` reflex goes back and does so. With
    a monster about, it waits unless the door is in reach. If it cannot get there, it tries again later.
- With an animal within 8 blocks, it walks up against the gate, opens it, and shuts it as soon as its body is
    in the gateway. In the simulator the gate is open for one tick.
- Once someone else has put the door back, it leaves it to them.
- An iron door whose lever is outside stays open for as long as the bot is inside.

## The search

- It looks at 300 cells a tick, or 160 if it may dig, and at fewer among furniture or on land whose owner it
    has yet to work out. After 12,000 it settles for part of the way, or fails with "I can find no way".
- Digging is much slower than the estimate assumes, so the search grows greedier as it runs. A route is near
    the best, but may not be the best.
- A long route is cut after 40 blocks of gain, and searched again from there. So is one that turns out to be
    blocked.
- A route ends in a doorway or on a ladder only if nowhere near will do.

A goal may be anything that has `reached` and `gap`.
"""

from sapwood.game.routing.goals import (
    AnyOf,
    At,
    Away,
    Destination,
    Level,
    Near,
    Open,
    Overlooking,
    Reach,
    Toward,
)
from sapwood.game.routing.ground import Ground, Means
from sapwood.game.routing.moves import Leg
from sapwood.game.routing.search import Route, Search

__all__ = [
    "AnyOf",
    "At",
    "Away",
    "Destination",
    "Ground",
    "Leg",
    "Level",
    "Means",
    "Near",
    "Open",
    "Overlooking",
    "Reach",
    "Route",
    "Search",
    "Toward",
]
