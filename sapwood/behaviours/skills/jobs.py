"""Listing the standing jobs and the learnt orders."""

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
