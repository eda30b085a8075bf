"""Forcing a node's result from outside. It goes through the inbox, so that a forced run replays."""

from functools import partial
from typing import Any, Literal

from msgspec import Struct
from py_trees.behaviour import Behaviour
from py_trees.common import Status

from sapwood.behaviours.conscious import Core, Do
from sapwood.debug.outline import by_path
from sapwood.trees import force

Result = Literal["SUCCESS", "FAILURE", "RUNNING"]

TOPIC = "force"
_MESSAGES = {"SUCCESS": "forced to succeed", "FAILURE": "forced to fail", "RUNNING": "forced to keep running"}


class Forcing(Struct, frozen=True):
    """The node at `path` is to give `result`, or with none is to be its own again."""

    path: str
    result: Result | None


def allow_forcing(agent: Core[Any]) -> None:
    agent.mind.inbox.on(TOPIC, Forcing, partial(_apply, agent))


def is_forced(caption: str) -> bool:
    return caption.endswith(tuple(_MESSAGES.values()))


def _apply(agent: Core[Any], forcing: Forcing) -> None:
    node = {path: node for node, path in by_path(agent.root)}.get(forcing.path)
    if node is None:
        agent.journal.note("debug", f"not forced, since it has left the tree: {forcing.path}")
    elif forcing.result:
        message = _MESSAGES[forcing.result]
        agent.journal.note("debug", f"{node.name} {message}")
        then = partial(_skip_steps, agent, node) if forcing.result == "SUCCESS" else None
        force(node, Status(forcing.result), message, then)
    elif is_forced(node.feedback_message):
        agent.journal.note("debug", f"{node.name} freed")
        held = agent.conscious.branches.held.get(node)
        force(node, Status.FAILURE if held else None, held or "")


def _skip_steps(agent: Core[Any], node: Behaviour) -> None:
    """A task keeps its own place in its plan, so it must be told of the steps that count as done."""
    for step in node, *node.children:
        task = step.task if isinstance(step, Do) else None
        if task and task.open and step.parent and step.parent.children.index(step) == task.position:
            agent.mind.tasks.finish_step(task, f"skipped {step.name}")
