"""Emptying a region.

These rules hold for all the orders that dig and fill.

An order with no coordinates starts from where you stood and looked as you gave it, even if it has to wait its
turn. An area lies around the block that you look at if that is within 12 blocks, and otherwise around you.
After a `goto`, it starts from the bot. The bot says what it took the order to mean, and `stop` ends it.

- Water and lava: it plugs them before it digs the block that holds them back, and fills and digs out any
    inside the region. The plugs outside stay, as a dam, and so does a causeway to a region in open water.
- Sand and gravel: it digs each column from the top, and from the side when more lies above, until no more
    falls. It stops short of loose sand that has water or lava behind it.
- A hole in a passage's floor: it lays a floor.
- Someone's build: it asks first, and touches nothing until an owner says `yes`. After `no`, another order or
    a minute's silence, the task ends `blocked`. It also asks before it breaks a chest.
- A protected region: it refuses the order.
- Someone in the way: it works around them, says so, and waits 20 seconds. It does not dig the ground under a
    player.
- Tools: it gets a stone pickaxe, shovel or axe when that saves half a minute, and again when one breaks. For
    an ore it gets a pickaxe that will harvest it, if the materials are in sight; if not, the ore is lost.
- Blocks: it uses the dirt and cheap stone that it carries, and fetches more. A `fill` with a block that it
    cannot get is refused before any digging.
- Drops: it picks them up as it works. With a full inventory it throws away junk for anything better, leaves
    the rest, and says so.
- A cell that it cannot do, such as bedrock: it does the rest of a region, or stops a passage there, and ends
    `blocked` with the position and the reason.

The task is done only when the senses show every cell as ordered. Afterwards it does not cover, replant or
take down the work when it tidies, and does not quarry its floors and walls, other than for ore. Tunnels are
not lit; say `light` there. It leaves a deep pit through the wall, which it makes good as far as it can reach.

Each order is a skill in `sapwood.behaviours.skills`: `Break`, `Clear`, `Pit`, `Flatten`, `Fill`, `Tunnel`,
`Stairs`, `Bridge` and `Demolish`. All make an `Earthwork` (from `sapwood.game.earthworks`), which says of
each cell whether it should be `EMPTY`, `FIRM`, a given block, or `ANY`, and
`yield from carry_out(ctx, work, job)` (from `sapwood.behaviours.actions.earth.carry_out`) makes it so.

Any skill can point and ask in the same way:

- `viewpoint(ctx, job)`, from `sapwood.behaviours.actions.pointing`, gives the speaker's `feet`, `facing`,
    `gaze`, and the `block` looked at.
- `yield from ask_consent(ctx, job, "topic", "Shall I?")`, from `sapwood.behaviours.conscious.plans.consent`,
    gives whether an owner said yes. It asks once for each topic, and raises `Impossible` if nobody answers.
"""

from sapwood.behaviours.actions.earth.step import Size, box, plot_at, sides_of, terrace
from sapwood.behaviours.actions.pointing import viewpoint
from sapwood.behaviours.conscious import Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import RegionStep
from sapwood.behaviours.words import written
from sapwood.game.earthworks import Cuboid, Shape
from sapwood.game.geometry import corners, shift


class Clear(RegionStep):
    """Dig out a region, or all that stands here."""

    orders = (
        "clear|excavate|dig [out] [from] {corner} to {opposite}",
        "clear [out] [this|that|the|here] [area|land|ground|place|spot|space|plot] [here]",
        "clear|excavate|dig|hollow [out] [a|an] {size} area|space|plot|room [here]",
        "clear|excavate|dig|hollow [out] [a|an] area|space|plot|room [of] {size} [here]",
    )
    tenses = "clear", "cleared"
    size: Size | None = None

    def stake_out(self, ctx: Context, job: Job) -> tuple[Shape, str]:
        if self.corner and self.opposite:
            shape: Shape = Cuboid(*corners(self.corner, self.opposite))
            return shape, f"{written(self.corner)} to {written(self.opposite)}"
        seen = viewpoint(ctx, job)
        (low, high), (*_, height) = plot_at(seen, self.size), sides_of(self.size)
        plot = (
            box(low, shift(high, dy=height - 1))
            if height
            else terrace(ctx, low, high, roofed=ctx.land.traces.is_buried(seen.feet))
        )
        return plot, f"{written(plot.low)} to {written(plot.high)}"

    def __str__(self) -> str:
        return super().__str__() if self.corner else f"clear {f'a {self.size}' if self.size else 'this'} area"
