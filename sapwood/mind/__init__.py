"""Cognition that belongs to the agent: it knows nothing of any game, tree or model client.

## Experiences and trust

- `theft`: importance 0.9, trust -0.5, anger.
- `death`: importance 0.9, trust -0.8, sorrow.
- `hit`: importance 0.8, trust -0.3, anger, fear.
- `gift`: importance 0.7, trust +0.3, joy.
- `failure`: importance 0.6, sorrow.
- `discovery`: importance 0.5, joy.
- `success`: importance 0.45, joy.
- `danger`: importance 0.45, fear.
- `talk` (an owner's): importance 0.4, trust +0.01.
- any kind of your own: importance 0.4.
- `walk`: importance 0.3.
- `hearsay`: importance 0.2.

Trust moves that share of the way to -1 or 1. From 0.25 someone is trusted, and a goal may give them a little
food. From -0.25 they are distrusted: they get no greeting and one answer an exchange. From -0.6 they get
none.

Recall ranks by importance + 0.35 x recency + relevance. Recency halves every 20 minutes of play, and
relevance is the share of the cue's words that match, with rare words counting more.

## Reflection and goals

After 30 experiences, or a summed importance of 3, the model draws up to three insights from the 12 most
salient. Each must cite its evidence. Memories below 0.5 and over an hour of play old then fade, unless an
insight cites them. Reflections are at least five minutes apart and give way to any request. One that fails
changes nothing.

An insight may bring a goal, and a later reflection may reword or abandon it. At most three are open. A goal
runs as a task of the lowest priority for up to 20 minutes, and is completed or abandoned with that task's
reason. `stop` abandons them all. Goals use only the steps in `agent.awareness.harmless`: they cannot order an
attack, a building or a drop, and give only to owners, or up to 4 food to those whom it trusts. The time and
the food are for the goal as a whole, over all its plans, rewordings and restarts.

## Feelings

`mind.courage` is 0.6 + 0.8 x bravery, and the health at which the agent flees is divided by that.

Joy, fear, anger and sorrow run from 0 to 1 and fade within minutes. Fear lowers courage by up to 0.2 and
anger raises it as much. Joy raises sociability by up to 0.25, and anger or sorrow lowers it. The mood is in
the briefing.

## The inbox

Everything from off the tick enters as a tick-stamped JSON message: model answers, recalls, what the file
held, and orders from other threads. A recording keeps those messages, so a replay needs no model and no file.

`mind.inbox.post(topic, value)` works from any thread, and is False if 1,024 are waiting. A handler from
`mind.inbox.on(topic, type, handler)` is called at the start of a tick. For slow work, make a job with
`mind.jobs.expect(topic, type, then=handler)`, and start it with `mind.jobs.run(job, function)` or
`mind.jobs.call(job, coroutine_function)`. It gives a `Failure` if that raises.

In the simulator, local jobs run between ticks and their results arrive on the next, so runs repeat exactly.

To use the mind in another game, subclass `Setting` to describe the world, give `Orchestrator(mind, conscious,
setting, model)` to the tree's context as `orchestrator`, and call `mind.tick(n)` before each tick.
Minecraft's is `behaviours/briefing.py`.
"""

from sapwood.mind.experiences import KINDS, Experience, Insight, Recollection
from sapwood.mind.goals import Goal
from sapwood.mind.inbox import Inbox, Message
from sapwood.mind.jobs import Failure
from sapwood.mind.journal import Journal
from sapwood.mind.mind import Mind
from sapwood.mind.persona import Persona
from sapwood.mind.tasks import Task

__all__ = [
    "KINDS",
    "Experience",
    "Failure",
    "Goal",
    "Inbox",
    "Insight",
    "Journal",
    "Message",
    "Mind",
    "Persona",
    "Recollection",
    "Task",
]
