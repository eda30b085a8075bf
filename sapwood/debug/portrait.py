"""An agent's inner state at a glance, as plain data for the dashboard and for recordings."""

from typing import Any

from msgspec import Struct

from sapwood.behaviours.conscious import Core
from sapwood.debug.blackboard import blackboard
from sapwood.debug.minecraft.game import game_of
from sapwood.mind.checkpoints import Progress
from sapwood.mind.experiences import Experience, Insight
from sapwood.mind.goals import Goal
from sapwood.mind.places import Place
from sapwood.mind.relationships import Relationship

_TASKS_SHOWN = 8
_PEOPLE_SHOWN = 200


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
    paused: bool = False
    mood: str = ""
    feelings: dict[str, float] = {}
    tasks: tuple[TaskCard, ...] = ()
    memories: tuple[Experience, ...] = ()
    insights: tuple[Insight, ...] = ()
    relationships: dict[str, Relationship] = {}
    goals: tuple[Goal, ...] = ()
    places: tuple[Place, ...] = ()
    blackboard: dict[str, str] = {}


def glance(agent: Core[Any]) -> dict[str, Any]:
    """The fields of a portrait that are cheap enough to note on every tick."""
    latest = agent.tasks[-_TASKS_SHOWN:]
    tasks = [task for task in agent.mind.tasks.open if task not in latest] + latest
    return {
        "mode": game_of(agent).mode(agent),
        "reflex": agent.reflex,
        "thinking": agent.thinking,
        "paused": bool(agent.mind.tasks.paused),
        "tasks": tuple(TaskCard(t.text, t.requester, t.state.value, t.reason, t.progress) for t in tasks),
        "blackboard": blackboard(agent),
    }


def portrait(agent: Core[Any]) -> Portrait:
    """Call this on the tick."""
    mind = agent.mind
    return Portrait(
        **glance(agent),
        mood=mind.emotion.mood,
        feelings={str(feeling): round(level, 2) for feeling, level in mind.emotion.levels.items()},
        memories=tuple(mind.memory.latest),
        insights=tuple(mind.memory.insights),
        relationships={name: mind.relationships[name] for name in list(mind.relationships)[-_PEOPLE_SHOWN:]},
        goals=tuple(mind.goals.all),
        places=tuple(mind.places.values()),
    )
