"""The conscious layer: it turns what is said into tasks, and tasks into subtrees. Free of any one game.

## Orders

Orders queue. One that begins or ends with "now" goes first, and the interrupted task resumes afterwards. A
step with no end of its own gives way to the next order. `follow` and `guard` go on after that errand, until
`stop`, `go home`, or another endless order such as `stay` or `sleep`. Standing jobs run when nothing else
waits.

These work at once, even while a reflex holds the body, and make no task:

- `stop`: drops every open task, and stops your own branch. `stop, come here` and `stop then come` start a new
    one.
- `pause`, `resume`: hold the open tasks, and go on. An order given during a pause runs. `resume` also ends a
    `stay` that holds up other work.
- `status`: the step in hand, its progress and what waits.
- `help`, `help get`: every order, or how to give one.

`protect`, `remember` and other `instant` steps need no body, so each is done as soon as it is next in its own
order, whatever else runs or waits. `stance` counts at once too.

Lines over 1,000 characters are not read as orders.

Only owners are obeyed. With no owner, nobody is.

- A name matches in any case until that player has been seen. From then on, and after a restart with a memory
    file, the same name in another case is another player: it is not obeyed, gets no gift of the owner's, and
    no whisper to the owner is sent while it is in the game.
- A name given with capitals always matches a player of exactly that name, even if another was seen first.
- Someone taken out of `owners`, between runs or from the list `agent.owners`, has their open tasks dropped.

All that the bot says goes through one queue. Texts are cut at 2,000 characters and split into lines of 230,
and short ones that wait together are merged. Up to six lines go out in a burst and then one each 24 ticks,
under vanilla's spam limit. Past a backlog of 40 lines the oldest are dropped. Whispers are answered by
whisper. No line begins with `/`, or holds a character that a server kicks for.

## Who is answered

Each of these goes to:

- An owner's direct order, `goals`, `drop goal N`, `drop goals`: no model.
- An owner's "what did Sam say?": the chat agent.
- Any other line of an owner's: the planner, once no reflex holds the body.
- A stranger who whispers, names the agent or is in an exchange with it; or who is near, if it is sociable:
    the chat agent, which can only talk.
- A player's gift, theft, blow or crouching that no reflex dealt with: the chat agent, at most once a minute,
    if it is sociable.
- A line that opens by calling another player nearby; all else: no model.

- An owner's line is a mental task. If steps come of it, it joins the queue for the body. Otherwise it ends
    `done` (answered) or `blocked` (declined).
- When a step of the model's plan fails for good, the planner gets the reason and revises the rest, at most
    twice. A failed direct order is not revised.
- Questions about inventory, position, health and progress are answered from the senses and the tasks. A
    model's line that claims an unrecorded deed, or makes a promise that no step backs, is not said. That
    check knows common English phrases only.
- Whispers are answered by whisper. In one exchange a stranger gets 4 answers and an owner's small talk 10, so
    two bots fall silent. Ten quiet seconds renew the count.

**Strangers cannot cause an action.** Their words are kept as `hearsay`, which moves no trust or feeling and
is in no planning or reflection prompt. Nor are the agent's replies to them, or server announcements. In turn,
a prompt for a stranger leaves out what owners have said and asked for, the insights, the inventory,
positions, places and chests.

A whisper, and whatever comes of it, stays between the agent and whoever whispered. Each memory, insight,
goal, place, chest and task has that player as its `confidant`, and each prompt and answer is made only from
what its audience may hear. So a question in open chat is answered without anyone's whispers, the asker's
included.

- An order, and any task that names a place remembered by whisper: it is reported by whisper. `status` calls
    it "a private errand", and leaves out the position.
- All the insights and goals of a reflection that saw one: they are announced by whisper, and `goals` calls
    them private. A reflection sees one player's whispers at most.
- A `say` step that the model wrote: it is whispered, unless the request dictated its words.

The journal, the dashboard and recordings hold everything. Memories from a format 1 file count as said in open
chat. In your own code, pass `confidant=` to `experience` and `audience=` to `recall`.

## Asking for work

`submit` returns the task, which joins the queue on the next tick. It is safe from any thread, and is
recorded. Words that are no direct order go to the model; with none, the task ends `blocked`. `requester`,
`priority`, `interrupt` and `ttl` are the task's, and a `quiet` one is not reported in chat. It takes up to
1,000 characters or 1,000 skills. A skill need not be among the agent's `skills`, unless its task is to
outlast a restart.

Each part of a `Prose` (from `sapwood.behaviours.conscious`) is read as an order, or else planned when its
turn comes. If one fails for good, the fallback runs in place of the rest. `tags={...}` are saved with a task,
to know it again after a restart, and `behalf` says who "me" is. Code that runs on the tick, and again in a
replay, can pass `at_once=True` to `submit` and `cancel`: that call takes effect before it returns, and is not
recorded.

On the tick, `agent.conscious.pursue(agent.mind.tasks.add(Task(title, requester)), orders)` starts a request
in several parts. `agent.mind.tasks.listeners` are told of each change of state or step, and
`progress_listeners` of progress. A `background` task makes way at once for any other.

## Your own branches

Every branch of the body's selector is work, except reflexes, `Work()`, a stock `Running` and a branch named
`idle`. What runs beside that selector in a parallel root is not. A tree with no selector at its top is one
branch.

- `pause`: holds all your branches where they are, until `resume`.
- `stop`: the same, but each then starts afresh. If none was at work, they are left alone.
- `status`: names the branch, and the skill that it is running with its progress.
- `agent.mode`: is `working`.
- Reflexes: treat it as an order: no greeting or looking interrupts it, and it comes before bed and shelter.

- A `Do` node succeeds when the skill's postcondition holds, and fails with the skill's reason once its
    attempts are spent. `node.result` is then the line that a report would give.
- Interrupted, it keeps the skill's notes and goes on from them. A function is not asked again until its
    skills have ended.
- With a memory file, that holds across a restart too, for a node with the same names above it. Your tree
    itself starts from its top, and the blackboard is empty.
- "me" is the first owner, and the skill has an owner's rights, as your program asked for it.
- It knows the `Do` nodes beside it in a `Steps`, so what a later one is to give is not used up, and `deposit`
    goes back to the chest that the tree began beside.
- An order that cannot be read raises `Unclear`. If a function makes one, or a skill with a bad argument, the
    node fails instead, since that may rest on a model's answer.

An interruption cancels the call of an `Ask` or a `Choose`, and the question is put again afterwards. No call
starts while a reflex holds the body: a node beside the reflex waits, and one inside it takes its default at
once. Each call counts against the caps, is in the journal, and replays with no model.

A `patient` skill puts its task off with `yield from put_off(ctx, until, "in the morning")`, from
`actions.later`.
"""

from sapwood.behaviours.conscious.conscious import Conscious, Line
from sapwood.behaviours.conscious.context import CoreContext, GameBody
from sapwood.behaviours.conscious.core import Core
from sapwood.behaviours.conscious.orders.clauses import Unclear
from sapwood.behaviours.conscious.orders.phrasebook import Phrasebook
from sapwood.behaviours.conscious.orders.question import Question
from sapwood.behaviours.conscious.plans.do import Do
from sapwood.behaviours.conscious.plans.job import Job
from sapwood.behaviours.conscious.plans.prose import Prose
from sapwood.behaviours.conscious.plans.repertoire import Repertoire
from sapwood.behaviours.conscious.plans.step import Impossible, Step
from sapwood.behaviours.conscious.plans.trigger import Trigger
from sapwood.behaviours.conscious.plans.work import Work
from sapwood.behaviours.conscious.team.part import Part
from sapwood.behaviours.conscious.thinking.ask import Ask
from sapwood.behaviours.conscious.thinking.choose import Choose
from sapwood.behaviours.conscious.thinking.orchestrator import Orchestrator, mental
from sapwood.behaviours.conscious.thinking.setting import Lesson, Setting
from sapwood.behaviours.conscious.voice import Voice

__all__ = [
    "Ask",
    "Choose",
    "Conscious",
    "Core",
    "CoreContext",
    "Do",
    "GameBody",
    "Impossible",
    "Job",
    "Lesson",
    "Line",
    "Orchestrator",
    "Part",
    "Phrasebook",
    "Prose",
    "Question",
    "Repertoire",
    "Setting",
    "Step",
    "Trigger",
    "Unclear",
    "Voice",
    "Work",
    "mental",
]
