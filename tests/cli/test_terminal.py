from sapwood import Agent
from sapwood.behaviours.conscious import Do, Step
from sapwood.cli.terminal import view
from sapwood.sim import World
from sapwood.trees import Condition, Priority, Wait, While


class Stir(Step):
    """Stir the pot."""

    def run(self, ctx, job):
        job.progress(2, 5)
        yield from ctx.wait(100)


class Cook(Step):
    """Cook a meal."""

    def run(self, ctx, job):
        yield from ctx.do(Stir())


def test_the_view_shows_nested_skills_with_progress_and_tells_waiting_from_failure():
    world = World.flat()
    branches = [While("night", lambda ctx: False, Wait("doze", 1)), Condition("rich", lambda ctx: False)]
    with Agent(world.join("Bot"), tree=Priority("day", [*branches, Do(Cook())])) as agent:
        world.run(agent, ticks=3)
        lines = view(agent).plain.splitlines()[1:]
    assert lines == ["● day (Priority)", "  ◌ night (While)", "  ✗ rich", "  ● cook (Do)", "    ● stir: 2/5"]
