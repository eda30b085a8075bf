"""The scripts that reflexes, skills and sources are made of. Call each with `yield from`.

## Blocks that it leaves

The bot never digs these, whether for a route or for what they drop. Each comes with how it knows them.

- Anything crafted, and the ground that touches or bears it: the kind of block. A door keeps 6 blocks around
    it.
- A building of stone, dirt or logs, with or without a door or a roof: walls up to four blocks thick around a
    floor.
- A room dug into a hill: a level floor under a roof, with a torch, a chest, a bed or the like in it.
- A yard, a pen, and the trees in one: walls or fences on three sides.
- A wall, post, tower, bridge or canopy that stands alone: it is too slight for its height or span to be
    natural.
- A path: a strip of stone or gravel through turf or sand, up to 3 wide and at least 5 long; or a straight one
    of any ground through turf, up to 5 wide and at least 10 long.
- A patio: stone or sand in the turf, up to 12 across, that adjoins a building.
- A field, and a planted row: farmland; 3 canes, cacti or bushes in a line, or 4 flowers.
- Any block that it saw a player lay: the block appeared as their arm swung. It remembers that over a restart.
- A protected region, or what the server put back: it was told.

A log is felled only if it is part of a trunk with wild leaves of its own kind, on which nothing is hung or
built. It fills a bucket from someone's water only where that wells up again. Shut in by a player's blocks, it
breaks none, and the order fails. If a region is protected while it is down a hole of its own there, it fills
that hole to climb out.

It cannot tell a bare, unlit room in solid rock from a cave, nor a solid heap of natural blocks, which it did
not see laid, from the ground. Use `protect` for those.

Shapes are worked out for a 16-block cube at a time, when it is first asked about, and again when something
near it changes. A search for blocks skips protected regions whole, and pauses once it has looked at about 500
blocks in a tick.

## Animals, crops and dropped things

An animal that could not walk away is someone's, whether fences, walls or a pit hold it. An open gate counts
as shut, and one in a barn or in a pen with a gap is someone's too. Where it can walk 48 blocks, it counts as
penned only if a fence stands within 96 in all four directions.

A sword's sweep wounds bystanders, so among kept animals it fights without one, unless a monster has hurt it
badly.

Whatever it reaps grows again. It sows each plot as it goes, picks berries without breaking the bush, and
leaves the root of cane, cactus and bamboo. If a stop, a death or a restart leaves a plot bare, the `sow`
reflex goes back to it, and that seed is not eaten meanwhile. It also tills and sows what is trampled near it
in a fight, and makes a hoe for that when it has nothing else to do.

A stack is a player's if they died with it, dug it, killed for it, or threw it anywhere but to the bot. After
a death that it only heard of, it also leaves any heap that it comes upon in the next five minutes. `get
apple` does point at an apple that an owner threw down.

It routes round such things. What it picks up all the same is no gift: it is left out of `ctx.inventory`, so
nothing eats, wears, crafts with or stores it, and the `give back` reflex takes it to the player. If they are
out of view, it tells them and keeps it for them, over a restart too.

`lying` and `collect_drops` pass over other players' things, and `kill_next` over penned animals.
`ctx.senses.inventory` is all that is carried.

What a member of its team digs or lays counts as its own doing, and it may take their scaffolds down. It
leaves their tables and furnaces, and their spoil while they are within 8 blocks of it. What it picks up of
theirs is the team's, and is not given back.

## Clearing up

The bot keeps a ledger of what it owes the land, one for each dimension. Each entry is saved before the deed,
so it outlasts a reflex, `stop`, a death and a crash.

- When it lays a scaffold, a shelter, a table, a furnace or a bed for itself: it takes it away, from the top
    down. It empties a furnace first, and makes a pickaxe rather than smash one or take stone down by hand.
- When it digs its way into the ground: it puts a lid on the shaft while the top is still in reach, and makes
    the ground level again afterwards. In a cave it covers only a drop of over 3 blocks.
- When it digs dirt or sand: it scrapes one block deep, and covers anything deeper.
- When it takes a log: it fells the whole tree, with dirt for a pillar if need be, and plants a sapling. So
    `get 1 log` may end with five. It prefers trees that need no climb.

It sets nothing on a chest, in a doorway or beside a door. Indoors, `place chest` goes along a wall and out of
line with the door.

- After each tree, and when it has gathered enough: it clears up what lies within 12 blocks, but for holes one
    block deep. In the tree, that is `tidy up`, under the skill.
- Work calls it out of a shelter: it clears up the shelter, unless a mob is near. In the tree, that is the
    `break camp` reflex.
- It has been idle for 5 seconds, by day: it clears up what lies in a yard within 400 blocks, and then
    whatever else is within 80; then it walks back. In the tree, that is `tidy up`, under `idle`.

It does not go home from out of sight if it was sent to where it is, or has an owner with it; and it stays at
home unless it left something out there too. Any order takes over at once. After `stop` it stands still for 30
seconds, and while work is paused it tidies nothing. A failure to tidy never fails an order: it tries once
more at once and then after five minutes, three times in all. `idle(tidy=False)` in a tree of your own leaves
out the rounds.

These stay: what `place`, `build` and the like were told to make; the blocks of `pillar up` and `wall in`,
until it is called away; and the scaffolds by which it climbed to where it was sent, while it is there. Sent
up on scaffolds or underground, it makes no rounds.

A yard is the ground within 24 blocks of a door, a bed, a chest that it may use, or a place named `home`,
`house` or `base`. It takes no dirt or surface stone there while there is any elsewhere. For what is buried it
digs one stair, at least 10 blocks from home, goes down and comes up by it every time, and covers it behind
itself.

It leaves its tunnels, and the scaffolds that are underground. A lid is dirt or cheap stone, whatever the
ground was. It plants only a sapling of the same kind, so a stump stays bare if none falls or it has gone far
away by then. It plants none within 4 blocks of its buildings, nor where it would need a scaffold. It fills a
creeper's crater only at home. If it has to go down into a deep pit for a scaffold, it waits there for the
next order.
"""

from sapwood.behaviours.actions.containers import look_in, put_in, take_out
from sapwood.behaviours.actions.dig import break_block
from sapwood.behaviours.actions.drops import collect_drops, lying
from sapwood.behaviours.actions.gather import dig_next, gather
from sapwood.behaviours.actions.get.obtain import obtain
from sapwood.behaviours.actions.holes import dig_through
from sapwood.behaviours.actions.hunt import kill_next
from sapwood.behaviours.actions.inventory import hold
from sapwood.behaviours.actions.move.reach import Beside, reach
from sapwood.behaviours.actions.move.travel import standpoint, travel
from sapwood.behaviours.actions.move.trek import trek
from sapwood.behaviours.actions.move.visit import go_to, go_to_player
from sapwood.behaviours.actions.place import place_block, place_for_now
from sapwood.behaviours.actions.roaming import searching
from sapwood.behaviours.actions.room import make_room
from sapwood.behaviours.actions.search import NotFound, easiest_source
from sapwood.behaviours.actions.tidy import tidy_up
from sapwood.behaviours.actions.use import use_on

__all__ = [
    "Beside",
    "NotFound",
    "break_block",
    "collect_drops",
    "dig_next",
    "dig_through",
    "easiest_source",
    "gather",
    "go_to",
    "go_to_player",
    "hold",
    "kill_next",
    "look_in",
    "lying",
    "make_room",
    "obtain",
    "place_block",
    "place_for_now",
    "put_in",
    "reach",
    "searching",
    "standpoint",
    "take_out",
    "tidy_up",
    "travel",
    "trek",
    "use_on",
]
