"""One run of a scenario on one seed."""

import gc
import math
import traceback
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, overload

import numpy as np
from py_trees.behaviour import Behaviour

from sapwood.agent import Agent
from sapwood.behaviours.conduct import Conduct
from sapwood.behaviours.conscious import Core, GameBody, Step
from sapwood.bridge import Body
from sapwood.bridge.events import Died, Hurt
from sapwood.debug import Game, Recorder
from sapwood.errors import SapwoodError
from sapwood.game.difficulty import Difficulty
from sapwood.mind.journal import Entry
from sapwood.mind.tasks import State
from sapwood.sim.saves import Start
from sapwood.sim.world import World
from sapwood.testing.evaluation.report import Outcome

OWNER = "Alex"

Scenario = Callable[["Trial"], object]
"""Sets a scene, runs it, and returns whether the agent succeeded. A failed `assert` is a failure too."""
Tree = Callable[[], Behaviour]


@dataclass(frozen=True)
class Conditions:
    """What is the same for every seed. `tree` and `model` are functions, as each trial needs its own.

    With no `game`, it is Minecraft.
    """

    tree: Tree | None = None
    model: Callable[[], Any] | None = None
    difficulty: Difficulty = "normal"
    exposed_only: bool = False
    skills: tuple[type[Step], ...] = ()
    save: Path | None = None
    start: Start = "spawn"
    game: Game | None = None


@dataclass
class Trial:
    """What a scenario is given. The first agent that it makes is recorded, and that one's body is timed.

    `measures` are any further figures that the scenario wants in the outcome.
    """

    seed: int
    conditions: Conditions = Conditions()
    recording: Path | None = None
    measures: dict[str, float] = field(default_factory=dict)
    agents: list[Core[Any]] = field(default_factory=list, init=False)
    deaths: list[str] = field(default_factory=list, init=False)
    """What caused each death of that body. In any game but Minecraft, the scenario adds them."""
    model_calls: int = field(default=0, init=False)
    _harm: str = field(default="", init=False)

    def generate(self) -> World:
        """Survival terrain from this trial's seed, or the save under test, at the difficulty under test."""
        given = self.conditions
        if given.save:
            return World.load(given.save, given.difficulty, start=given.start, seed=self.seed)
        return World.generate(self.seed, given.difficulty)

    def flat(self) -> World:
        """A flat world in which chance follows this trial's seed."""
        if self.conditions.save:
            raise AssertionError(
                "the scenario asks for a flat world; to play on a save, use trial.generate()"
            )
        return World.flat(self.seed, self.conditions.difficulty)

    @overload
    def agent(self, body: Body, **options: Any) -> Agent: ...
    @overload
    def agent(self, body: GameBody[Any], **options: Any) -> Core[Any]: ...
    def agent(self, body: Any, **options: Any) -> Core[Any]:
        """The game's agent, with the tree, skills and model under test. In Minecraft, Alex owns it.

        `options` go to the agent, and skills among them are added to those under test.
        """
        given, make = self.conditions, self._maker(body)
        usual: dict[str, Any] = {"tree": given.tree} if given.tree else {}
        usual |= {"model": given.model()} if given.model else {}
        skills = *given.skills, *options.pop("skills", ())
        if make is Core and "tree" not in usual | options:
            raise SapwoodError("This body is not Minecraft's; evaluate it with its game= or a tree=.")
        agent = make(body, **usual | options)
        for skill in skills:
            agent.conscious.repertoire.add(skill)
        agent.journal.listeners.append(self._count_call)
        if self.recording and not self.agents:
            Recorder(agent, self.recording)
        self.agents.append(agent)
        if isinstance(agent, Agent) and body is self.agents[0].body:
            agent.after_tick.append(partial(self._count_deaths, agent))
        return agent

    def play(self, scenario: Scenario) -> Outcome:
        success, reason = False, ""
        try:
            with ExitStack() as closing:
                closing.callback(self._close)
                success = bool(scenario(self))
                reason = "" if success else self._diagnosis()
        except AssertionError as error:
            success, reason = False, str(error).partition("\n")[0] or _crash(error)
        except Exception as error:
            success, reason = False, _crash(error)
        measures = {
            name: value.item() if isinstance(value, np.generic) else value
            for name, value in self.measures.items()
        }
        seconds = math.fsum(agent.executor.count / agent.ticks_per_second for agent in self._subjects())
        return Outcome(self.seed, success, seconds, len(self.deaths), self.model_calls, reason, measures)

    def _maker(self, body: object) -> Callable[..., Core[Any]]:
        if game := self.conditions.game:
            return game.agent
        conduct = Conduct(exposed_only=self.conditions.exposed_only)
        return partial(Agent, owners=[OWNER], conduct=conduct) if hasattr(body, "terrain") else Core

    def _subjects(self) -> list[Core[Any]]:
        """The first agent, and any that took over its body, as after a restart."""
        return [agent for agent in self.agents if agent.body is self.agents[0].body]

    def _close(self) -> None:
        for agent in self.agents:
            agent.close()

    def _count_call(self, entry: Entry) -> None:
        self.model_calls += entry.kind == "model"

    def _count_deaths(self, agent: Agent) -> None:
        senses = agent.context.senses
        for event in senses.events:
            if isinstance(event, Hurt) and event.entity == senses.me.id:
                attacker = senses.entity(event.by) if event.by is not None else None
                self._harm = attacker.name if attacker else event.cause
            elif isinstance(event, Died) and event.entity == senses.me.id:
                self.deaths.append(self._harm or "unknown")

    def _diagnosis(self) -> str:
        """Why the scenario probably said no."""
        for agent in self._subjects()[-1:]:
            for task in agent.tasks:
                if task.open:
                    doing = agent.root.tip()
                    return f"out of time at: {doing.name if doing else task.text}"
                if task.state is not State.DONE:
                    return f"{task.state}: {task.reason}"
        return f"died: {self.deaths[0]}" if self.deaths else "the scenario's check did not hold"


def attempt(
    scenario: Scenario, seed: int, conditions: Conditions, record: bool
) -> tuple[Outcome, bytes | None]:
    """Play one seed, and if it fails give its recording too.

    With no model the simulator repeats a run exactly, so only a failure pays for recording, by being played
    again. Another game may not.
    """
    gc.collect()  # The last seed's world is large, but has too few objects to set the collector off.
    repeats = not (conditions.model or conditions.game)
    if repeats or not record:
        outcome = Trial(seed, conditions).play(scenario)
        if outcome.success or not record:
            return outcome, None
    with TemporaryDirectory() as folder:
        path = Path(folder, "trial")
        recorded = Trial(seed, conditions, path).play(scenario)
        # A second try must never turn a failure into a success.
        outcome = outcome if repeats else recorded
        return outcome, path.read_bytes() if path.exists() and not recorded.success else None


def _crash(error: Exception) -> str:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}: {error}".rstrip(": ")
