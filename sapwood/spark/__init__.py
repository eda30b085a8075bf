"""The link to a Project AIRI character, which directs game agents over a WebSocket bus.

`AIRI_WS_BASEURL`, `AIRI_WS_TOKEN` and `AIRI_CLIENT_NAME` supply whatever `Link` is not given. `AIRI_WS_CA` or
`ca=` names a certificate.

## Commands

A `spark:command` becomes a task, through `submit`. A repeated `commandId` runs once.

- `interrupt: "force"`: takes over as soon as it has steps. The interrupted task resumes afterwards. Reflexes
    still outrank it.
- `interrupt: "soft"`: takes over at the end of the current step, unless that belongs to a forced command of
    higher priority.
- `interrupt: false`: queues.
- `priority`: orders the queue. Owners' chat requests are `normal`.
- `contexts`: are taken in like `context:update`, if their own `destinations` take in this bot.
- `ttlMs`: the command expires after so much game time. This field is Sapwood's own.

The intents:

- `action`, `plan`: carry out one of the options.
- `proposal`: the same, but unless it is forced the bot drops one that is far too risky for it.
- `reroute`: replace the command named by `parentEventId`, or else the one in hand: at once, or after its step
    if `soft`. The old one goes on if the new one cannot be planned.
- `pause`, `resume`: hold every open task, and go on. A command that comes during a pause runs.
- `context`: keep the contexts and options as hints. So does guidance of the type `memory-recall`.

**Options.** The bot takes the option whose `risk` is nearest its appetite. That starts from the command's
`persona` (traits such as `bravery` or `cautiousness`), or else from its own bravery. It falls with lost
health, with fear, and when the bot faces a threat unarmed. An option is favoured if one of its `triggers`
names a mob in view, the night, low health or hunger while that is so.

**Steps** are prose. Each is read as a direct order if it parses ("Gather 12 logs from nearby trees", "Retreat
to a safe distance", "Give them to Alex"). "Me" is the first owner. A command whose only step is "stop" drops
every task.

A step that:

- asks for no deed: "Stay alert", "Avoid the lava", "Report back" and "Continue with the previous task" are
    kept as hints, and the outcome lists them as advice. Only a model heeds a warning.
- is no order, with a model: is planned when its turn comes. The planner is told the option's label and
    rationale.
- is no order, with none: if the label is an order that no earlier step has carried out, it stands in for such
    steps (in an option of up to ten), and the outcome says so. Otherwise the step fails.
- fails for good: the option's `fallback` steps run in place of the rest.

## From a user's chat

AIRI 0.10.2 and 0.11.3 send the commands that the character makes in chat to nobody. The link takes them from
the character's answer instead (`output:gen-ai:chat:message`), so they begin when it has finished answering.

- Only an answer from `proj-airi:stage-*` or `character` counts, and only a call that AIRI's tool accepted.
- A command that also arrives as a `spark:command` runs once. It is known by the id in the tool's result, or
    failing that by its words.
- The character's model guesses at destinations. The bot answers to its module's name, its player's name and
    such guesses as `minecraft` and `game-agent`, unless another module on the bus is named. Several bots all
    take a guess.

## What the bot sends

- `spark:emit`: `queued`, `working` with a note (each step, and progress at most every 2 s), then one of
    `done`, `blocked`, `dropped` and `expired`. `eventId` is the `commandId`.
- `spark:notify`, alarm, immediate: a threat appears, the bot is attacked, its health is low, or it dies. At
    most one in 5 s, and one a minute on each subject.
- `spark:notify`, reminder, soon: food is low. At most one in 5 minutes.
- `spark:notify`, ping, soon: commands have ended, since AIRI's character ignores emits. At most one in 10 s.
- `context:update`, lane `game`: a summary of each command that was worked on.
- `context:update`, lane `minecraft:status`: the status, if it has changed, every 5 s, and at once to a window
    of the character that has just joined. The last one says that the bot has shut down.
- `context:update`, lane `minecraft:panel`: the same in brief, since AIRI's Minecraft panel ignores the status
    lane.

Each notify costs the character a model call, so those that must wait are merged into one. The payload holds
`health`, `food`, `location`, `gear`, `inventory`, `threats`, `task` and `reflex`. Reflexes never wait for an
answer. The status and each notify list the direct orders in their text, where the character's model sees
them.

## Context

A `context:update` interrupts nothing. Its text, hints and ideas join the next prompts, the latest first. As
in AIRI, context is kept by sender, and `replace-self` clears all that its sender has said. The latest 32
lines of up to 300 characters are kept, and a prompt shows 600 characters of them.

## Faults and limits

- The bus is down: the agent plays on. The link retries after 0.25 s, doubling to 30 s, then sends its status,
    the state of each open command and the final states that it could not deliver (up to 10,000).
- The socket is cut: a final state is kept until a heartbeat confirms it. If the cut falls between its arrival
    and that confirmation, it is sent again with the same `id`; `Character` drops such repeats.
- The character is away: final states, summaries and the notifies of outcomes wait until it is on the bus.
    Alarms wait for a minute.
- A wrong token: the link stops and logs one line; `link.error` holds it.
- A malformed or unknown event, or one over 256 KiB (32 MiB for an answer in chat): it is dropped and the
    reason is logged on `sapwood.spark`, 20 a minute at most. Unknown types log at INFO, as the bus carries
    many.
- Your own event is over 256 KiB: it is not sent, and a warning is logged. `Character.tell` returns false, and
    a command's outcome is `dropped`.
- A flood: up to 4 commands are read in a tick. Past 256 open tasks or 1,024 unread commands, each further one
    is answered `dropped`.
- The agent is closed: its open commands are answered `dropped`.

## In your own code

`Character.command` takes several options and any field of `Command`, such as `interrupt="force"`.
`progress(order)` lists the emits so far, `heard(Notify)` the notifies, and `listeners` are called with `(bot,
event)`.

Everything from the bus enters the agent through its inbox, so a recording holds it. To replay such a run in
Python, attach a `Liaison`, the half of the link that has no socket: `replay(file, attach=Liaison)`.
"""

from sapwood.spark.bus import DEFAULT_URL, LinkRefused, Timing
from sapwood.spark.character import Character
from sapwood.spark.events import Command, ContextUpdate, Emit, Guidance, Notify, Option
from sapwood.spark.liaison import Liaison
from sapwood.spark.link import Link
from sapwood.spark.server import LocalBus

__all__ = [
    "DEFAULT_URL",
    "Character",
    "Command",
    "ContextUpdate",
    "Emit",
    "Guidance",
    "Liaison",
    "Link",
    "LinkRefused",
    "LocalBus",
    "Notify",
    "Option",
    "Timing",
]
