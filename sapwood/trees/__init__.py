"""Behaviour-tree machinery. Every node here is a py_trees `Behaviour`, and mixes with stock ones.

The running branch is stopped before a reflex starts, even when the reflex sits in a nested `Priority` or
under a stock `Selector`. Any other child can only be found to win by ticking it, so there the loser is
stopped just after, in the same tick.

A routine shows its running child and the last eight that ended. Code that steps a script by hand must pass on
what it yields: `for waiting in script: yield waiting`.

## Changing a tree

A `Priority` has `root[name]`, `insert`, `move`, `remove`, `names` and `reflex`, and
`executor.on_reflex(listener)` tells of each reflex's start and end. Do not stop a branch from inside its own
tick.

## A forgotten `yield from`

Calling a script without `yield from` is a `TypeError`. The check reads the caller's compiled code, once, for
a result that is thrown away or only tested for truth. A script that is kept for later or handed on is fine.
When a routine or phase starts, its script is checked for calls to generator functions that it names, and so
are the helpers of yours that it names. A function that is decorated with `@script`, as Sapwood's are, is
checked wherever it is called from. Use that on your own scripts that are reached through a local variable or
an argument.

## Exceptions

An exception in a node fails that branch, and the rest of the tree ticks on. It is logged with its traceback
on the logger `sapwood.trees`, once for each node and place rather than on every tick, and is the node's
message until its next tick. `Executor(..., strict=True)` raises it instead. Stock composites do not catch, so
a stock leaf that raises fails the stock nodes directly above it as well.

## Writing a node

Subclass `Node` and write `advance(run)`, which sets and returns the status. Tick a child with
`run.tick(child)`, end with `self.finish(status)`, and stop your children in `release(status)`. A node that
keeps its place when interrupted forgets it in `reset()`. Set `stands_by = True` if failing with no message
only means that it has nothing to do.

Subclasses of the built-in nodes can use py_trees' `setup`, `initialise`, `terminate` and `shutdown`.
`terminate` is called once for each `initialise`, on stock children too; stock parents call it again on stock
children that have already ended. A hook that is assigned to an instance must be there before the node's first
tick. No node calls `update`, and `Condition` calls neither `initialise` nor `terminate`.

## With stock py_trees

Stock behaviours, composites and decorators go above or below these nodes, and get the context from
`context_of(self)`. `Executor` is a `BehaviourTree`, so tick handlers and the subtree edits work.

- `setup`: each node gets it before its first tick, those added later too. To pass arguments, call
    `executor.setup(...)` first.
- `shutdown`: a node gets it when it is removed, or from `executor.shutdown()`, which first stops whatever is
    running. One that is removed from a stock parent gets it only then.
- Visitors: see each node as it returns, in the order and with the status that stock parents would show them.
- `Timer`, `Timeout`: follow game time: a second is `ticks_per_second` ticks, an argument of the executor that
    is 20 by default.
- The blackboard: each executor has its own, so agents and seeds share nothing. It starts as a shallow copy of
    py_trees' process-wide one. Code that the tree runs uses it through `Blackboard` and its clients as usual;
    other code uses `executor.blackboard["/key"]`.
- `ProbabilisticBehaviour`: draws from Python's global generator, so a run with it does not repeat. Use
    `RandomChoice`.

Under a stock `BehaviourTree`, give the context with `tree.setup(context=ctx)`. There exceptions are raised,
the clock and the blackboard are py_trees' own, and `Cooldown` counts its turns.

## Pictures

A selector is an octagon, a sequence a box, a parallel a parallelogram, a reflex a house, another decorator a
hexagon, any other parent a box with a tab, and a leaf an ellipse.

## Speed

Nodes call their children directly instead of through generators. A composite asks a condition, and a
`Priority` an idle reflex's guard, without entering the node, and hooks that nobody has written are not
called. Finished and waiting steps cost nothing. A routine that only waits for a phase or a branch ticks it
without resuming its script; an `until` between the two prevents that, where a `While` does not.

Trees are ticked and printed by recursion, so Python's recursion limit bounds their depth: 200 levels work,
and 2,000 do not.
"""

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
