"""Seeing why an agent did what it did.

## The dashboard

Give `Dashboard` a list of agents, or of `Recording(path)`, to switch between them by name. They share one
clock, so hang `pace.wait` on the last agent only. The box at the top speaks to the bot on show as its first
owner, or to `orders=`, such as `team.order`.

- Tree: ● running, ✓ succeeded, ✗ failed, a dash for a condition that is false, ◌ waiting, ○ not ticked.
    Waiting reflexes are pills, struck through while a higher one holds the body. ▾ folds a node.
- Body: the map of the bot's dimension, north up and 48 blocks across; under a roof it is cut away above the
    bot's head. The task's progress, health, food, feelings and inventory. In another game, its senses as
    text.
- Mind: open tasks and the last 8, goals, the last 200 people, insights, memories and places.
- Timeline: what happened, newest first, with filters and a search. Runs of actions are folded. It holds still
    while you point at it or scroll down. *Trouble* lists deaths, fights and failures.
- Why: what led to the line that you click. For a model call: its prompt, answer, time and tokens, and each
    request if it was repaired, failed or was cancelled.

A live timeline keeps at least the last 50,000 actions, 1,000 model calls and 5,000 of each other sort of
line. A replay has them all.

A breakpoint stops the clock at the end of its tick. On a server, the view freezes there instead, and waits
for you even if no page is open. A replay stops as it plays, and *next hit* and *previous hit* jump.

Click a node of a running bot, and force it to succeed, fail or keep running. From the next tick it is halted
and gives that result, until you free it or it leaves the tree. A forced step of a task counts as done, or
blocks the task. A phase that is forced to succeed returns `None` to its script. The recording holds each
forcing, so the run still replays.

*Blackboard* shows the first 100 keys of `ctx.blackboard` and of py_trees' own, cut to 300 characters, and
lights up what has changed.

*Profile* shows, in a table and beside each node, the share of game time for which it was running, and its
share of the tree's CPU time with and without its children. It counts the ticks on which a page was watching
that bot. A replay gives game time over the whole recording, and no CPU.

A reflex's `why` is called once, as the reflex fires, and must change nothing. A guard that returns a
`Percept`, a `Threat` or a `Missile` needs none. A death says what killed the bot, where, during what, and
what else hit it in its last 20 seconds.

The page pulls four frames a second. The tick takes snapshots and profiles only while a page is asking, and
another thread does the rest, so a slow or closed browser holds nothing up.

It listens on 127.0.0.1 only. Every request needs the token, a loopback `Host` and no foreign `Origin`, and
may hold 4 kB. To watch from another machine, forward the port over SSH. What players and models write reaches
the page as text only.

## Recordings

A `Recording(path)` has:

- `first`, `last`, `version`, `cut`: its ticks, its format, and whether the file ends within a second of play.
- `entries`, `messages`, `decisions`: the whole journal, the inbox's messages, and the commands.
- `senses()`: every tick's senses, in order.
- `outlines()`: each tick on which the tree's looks changed, with a row for each node.
- `at(tick)`: a `Moment`: `senses`, `terrain`, `tree` (which `to_dot` and `to_text` draw as they drew the live
    one), `running` commands and `views`.

`recorder.views["name"] = lambda agent: {...}` notes your own data once a second, and `at(tick).views["name"]`
gives it back. In the built-in view, `portrait`, the mode, reflex, tasks and blackboard are those of the very
tick.

An earlier file of the same name is renamed to `bug.1.rec`, or the next free number, which `recorder.earlier`
gives. A file that is not a recording is refused.

`replay` also takes:

- `game=`: the `Game`, for any but Minecraft; `--game` on the command line.
- `until=`: stop after this tick.
- `attach=`: a function given the new agent, to add what the recorded one had. A run directed over AIRI needs
    `attach=sapwood.spark.Liaison`, which `--check` passes by itself.
- `tree=`, `skills=` and the rest: these go to `Agent`. Owners, persona and conduct default to the recorded
    ones.

A `Difference` has `tick`, `recorded`, `replayed` and `tree`; printing it shows them all. A replay stops
there, because the recorded world did not see the new decision. In a simulator's recording, a node that
crashed crashes again on the same tick.
"""

from sapwood.debug.dashboard.dashboard import Dashboard
from sapwood.debug.game import Game
from sapwood.debug.recording import Difference, Moment, Recorder, Recording, RecordingError, replay

__all__ = ["Dashboard", "Difference", "Game", "Moment", "Recorder", "Recording", "RecordingError", "replay"]
