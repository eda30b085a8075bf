"""Behaviour-tree machinery. Every node here is a py_trees `Behaviour`, and mixes with stock ones."""

from py_trees.common import Status

from sapwood.trees.decorators import Retry, Timeout
from sapwood.trees.display import render, to_dot, to_text
from sapwood.trees.executor import Executor
from sapwood.trees.leaves import Action, Condition
from sapwood.trees.node import Node, Run, context_of, halt, reason
from sapwood.trees.priority import Priority
from sapwood.trees.reflex import Reflex
from sapwood.trees.routine import Failed, Routine, Script, branch, until
from sapwood.trees.steps import Steps
from sapwood.trees.together import Together

__all__ = [
    "Action",
    "Condition",
    "Executor",
    "Failed",
    "Node",
    "Priority",
    "Reflex",
    "Retry",
    "Routine",
    "Run",
    "Script",
    "Status",
    "Steps",
    "Timeout",
    "Together",
    "branch",
    "context_of",
    "halt",
    "reason",
    "render",
    "to_dot",
    "to_text",
    "until",
]
