"""Getting any item: ask the solver, and hand each step of its plan to a source."""
