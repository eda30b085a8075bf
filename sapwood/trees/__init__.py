"""Behaviour-tree machinery. Every node here is a py_trees `Behaviour`, and mixes with stock ones."""

from py_trees.common import Status

from sapwood.trees.chance import RandomChoice
from sapwood.trees.decorators import Cooldown, Repeat, Retry, Timeout, While
from sapwood.trees.display import caption, render, to_dot, to_text, waiting
from sapwood.trees.executor import Executor
from sapwood.trees.force import force, forced
from sapwood.trees.forgotten import script
from sapwood.trees.leaves import Action, Condition, Wait
from sapwood.trees.node import Node, Progress, Run, Subtree, context_of, halt, reason, reset
from sapwood.trees.priority import Priority
from sapwood.trees.reflex import Reflex
from sapwood.trees.routine import Failed, Routine, Script, branch, failure, phase, progress, until
from sapwood.trees.steps import Steps
from sapwood.trees.together import Parallel, Together

__all__ = [
    "Action",
    "Condition",
    "Cooldown",
    "Executor",
    "Failed",
    "Node",
    "Parallel",
    "Priority",
    "Progress",
    "RandomChoice",
    "Reflex",
    "Repeat",
    "Retry",
    "Routine",
    "Run",
    "Script",
    "Status",
    "Steps",
    "Subtree",
    "Timeout",
    "Together",
    "Wait",
    "While",
    "branch",
    "caption",
    "context_of",
    "failure",
    "force",
    "forced",
    "halt",
    "phase",
    "progress",
    "reason",
    "render",
    "reset",
    "script",
    "to_dot",
    "to_text",
    "until",
    "waiting",
]
