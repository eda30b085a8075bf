"""Examples for the planner. The few that read most like a request are shown with it."""

from sapwood.behaviours.conscious import Lesson

LESSONS = (
    Lesson("could you make me an iron axe?", "get 1 iron_axe then give me 1 iron_axe"),
    Lesson("hi there", "", "Hello!"),
)
