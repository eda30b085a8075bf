"""Going somewhere by boat."""

from pydantic import Field

from sapwood.behaviours.actions.get.obtain import obtain
from sapwood.behaviours.actions.move.boat import open_run, take_boat_back, voyage
from sapwood.behaviours.actions.move.trek import trek
from sapwood.behaviours.actions.search import easiest_source
from sapwood.behaviours.conscious import Impossible, Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import Destination
from sapwood.behaviours.skills.goto import GoTo
from sapwood.game.boats import has_sea_room
from sapwood.game.geometry import Pos, standing_in
from sapwood.game.routing import Near, Toward
from sapwood.trees import Script, phase

_SHORTEST = 8


class Sail(GoTo):
    """Go by boat."""

    verb = "sail"
    orders = (
        "sail|row|boat [over|across|back] to {where}",
        "sail|row home",
        "take|use|row a|the|your boat to {where}",
        "go to {where} by boat",
    )
    where: Destination = Field("home", description="x y z or name")

    def run(self, ctx: Context, job: Job) -> Script:
        if not job.notes.get("crossed"):
            goal = self._heading(ctx, job)
            if ctx.me.riding is None:
                yield from take_boat_back(ctx)
                yield from obtain(ctx, {"boat": 1}, job)
                yield from self._go_to_the_water(ctx, goal)
            yield from phase("row", voyage(ctx, goal))
            job.notes["crossed"] = True
        yield from super().run(ctx, job)

    def _heading(self, ctx: Context, job: Job) -> Toward:
        match self._destination(ctx, job):
            case (x, _, z):
                return Toward(x + 0.5, z + 0.5, 1)
            case Toward() as goal:
                return goal
            case str(name) if player := ctx.senses.player(name):
                return Toward(*player.position[::2])
        raise Impossible(f"I cannot see {self.where}; give a position")

    def _go_to_the_water(self, ctx: Context, goal: Toward) -> Script:
        def leads_there(pos: Pos) -> bool:
            fits = has_sea_room(ctx.terrain, pos) and ctx.claims.may_alter(pos)
            ctx.claims.effort += 20 * fits
            return fits and open_run(ctx, pos, goal, _SHORTEST) >= _SHORTEST

        if (water := (yield from easiest_source(ctx, ["water"], leads_there))) is None:
            raise Impossible("I see no open water that leads that way")
        yield from trek(ctx, Near(standing_in(water), 2.5))
