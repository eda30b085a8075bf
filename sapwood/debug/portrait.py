"""An agent's inner state at a glance, as plain data for the dashboard and for recordings."""

from itertools import islice
from typing import Any

from msgspec import Struct

from sapwood.behaviours.conscious import Core
from sapwood.debug.minecraft.game import game_of
from sapwood.mind.checkpoints import Progress
from sapwood.mind.experiences import Experience, Insight
from sapwood.mind.goals import Goal
from sapwood.mind.places import Place
from sapwood.mind.relationships import Relationship

_TASKS_SHOWN = 8
_ROWS_SHOWN = 30


class TaskCard(Struct, frozen=True):
    text: str
    requester: str
    state: str
    reason: str
    progress: Progress


class Portrait(Struct, frozen=True):
    mode: str = ""
    reflex: str | None = None
    thinking: bool = False
    mood: str = ""
    feelings: dict[str, float] = {}
    tasks: tuple[TaskCard, ...] = ()
    memories: tuple[Experience, ...] = ()
    insights: tuple[Insight, ...] = ()
    relationships: dict[str, Relationship] = {}
    goals: tuple[Goal, ...] = ()
    places: tuple[Place, ...] = ()


def portrait(agent: Core[Any]) -> Portrait:
    """Call this on the tick."""
    mind = agent.mind
    history = agent.tasks
    tasks = [task for task in history[:-_TASKS_SHOWN] if task.open] + history[-_TASKS_SHOWN:]
    return Portrait(
        mode=game_of(agent).mode(agent),
        reflex=agent.reflex,
        thinking=agent.thinking,
        mood=mind.emotion.mood,
        feelings={str(feeling): round(level, 2) for feeling, level in mind.emotion.levels.items()},
        tasks=tuple(TaskCard(t.text, t.requester, t.state.value, t.reason, t.progress) for t in tasks),
        memories=tuple(mind.memory.latest),
        insights=tuple(mind.memory.insights),
        relationships={name: mind.relationships[name] for name in list(mind.relationships)[-_ROWS_SHOWN:]},
        goals=tuple(mind.goals.all),
        places=tuple(islice(mind.places.values(), _ROWS_SHOWN)),
    )
