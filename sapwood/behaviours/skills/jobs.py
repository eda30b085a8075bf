"""Listing the standing jobs and the learnt orders.

Only owners and your program can set jobs, up to 32. The jobs and learnt orders of someone who is taken out of
`owners` are deleted. A job that was whispered is listed and reported only by whisper. "Me" is whoever set it,
and "here" and "the chest" go by where they then stood.

Conditions are checked every 2 seconds. Each run is a quiet task in the background: it starts only when no
order is open, `follow`, `guard` and `stay` included, and any new order interrupts it at once. It comes before
your own branch and the bot's own goals.

- A job is about a chest: it looks in it each minute from within 16 blocks, and every three minutes from
    further off.
- It fills a stock: it uses what it carries, then the chests that it may draw on, then the land. It takes that
    item neither from the same chest nor out of another kept stock. If it has a long walk to where it last
    found any, it brings enough for the next time too.
- Monsters may be about: it leaves stocks and looking from shortly before sunset until dawn, or until those
    close by have gone. If that leaves it far from home, it walks back.
- A run has to wait for a crop: it lets the other jobs go ahead.
- A run fails: it says so once. It tries again from the failed step after 1, 2, 4, 8 and then every 10
    minutes, while the condition holds.
- You say `stop`: it drops the run in hand, and rests all jobs for five minutes (30 seconds if none was
    running) or until `resume`. No job is cancelled.
- You say `pause`: it holds them, as it does orders.
- It is restarted with a memory file: it goes on, in the middle of a run too. A damaged job is left out and
    reported. One whose skill or condition is missing is kept, and does not run.

`agent.standing` holds the jobs, and the tree shows them under `conscious`.
"""

from sapwood.behaviours.conscious import Job, Step
from sapwood.behaviours.context import Context
from sapwood.mind.privacy import confidant_of, may_hear


class ListJobs(Step):
    """List your standing jobs and learnt orders."""

    verb = "jobs"
    orders = (
        "jobs|routines",
        "list|show [me] [all] [your|the] [standing] jobs|routines",
        "what are your|the [standing] jobs|routines",
        "what jobs|routines do you have|know",
    )
    instant = True
    silent = True

    def run(self, ctx: Context, job: Job) -> None:
        audience, lines = confidant_of(job.task), []
        for each in ctx.standing:
            state = ctx.standing.state_of(each)
            text = f"{each.text} ({state})" if state else each.text
            lines.append(f"Job {each.number}: {text if may_hear(audience, each.confidant) else 'private'}.")
        lines = lines or ["I have no standing jobs."]
        for learnt in ctx.learnt:
            lines.append(f"I know {learnt if may_hear(audience, learnt.confidant) else learnt.usage}.")
        job.result = " ".join(lines)
        for line in lines if not (job.task and job.task.quiet) else ():
            ctx.conscious.voice.say(line, audience or None, job.cause)

    def done(self, ctx: Context, job: Job) -> bool:
        return job.finished and bool(job.result)
