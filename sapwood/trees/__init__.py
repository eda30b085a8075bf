"""Behaviour-tree machinery. Every node here is a py_trees `Behaviour`, and mixes with stock ones."""

from py_trees.common import Status

from sapwood.trees.decorators import Retry, Timeout, While
from sapwood.trees.display import caption, render, to_dot, to_text
from sapwood.trees.executor import Executor
from sapwood.trees.forgotten import script
from sapwood.trees.leaves import Action, Condition
from sapwood.trees.node import Node, Progress, Run, Subtree, context_of, halt, reason
from sapwood.trees.priority import Priority
from sapwood.trees.reflex import Reflex
from sapwood.trees.routine import Failed, Routine, Script, branch, phase, progress, until
from sapwood.trees.steps import Steps
from sapwood.trees.together import Together

__all__ = [
    "Action",
    "Condition",
    "Executor",
    "Failed",
    "Node",
    "Priority",
    "Progress",
    "Reflex",
    "Retry",
    "Routine",
    "Run",
    "Script",
    "Status",
    "Steps",
    "Subtree",
    "Timeout",
    "Together",
    "While",
    "branch",
    "caption",
    "context_of",
    "halt",
    "phase",
    "progress",
    "reason",
    "render",
    "script",
    "to_dot",
    "to_text",
    "until",
]
