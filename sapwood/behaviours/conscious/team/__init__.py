"""An agent's side of a team: messages and claims, whose order a line is, and tasks that are shared."""
