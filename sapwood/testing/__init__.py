"""Headless tests: scenes, faults, a scripted model, replays, and evaluation over many seeds.

## Options of an evaluation

- `seeds` (`--seeds`): A count from 0 up, or the seeds: `500-599`, `3,8,21`. At most 100,000. Default: 100.
- `tree` (`--tree`, `--against`): A function that makes the root, since each seed needs its own. Default: the
    default tree.
- `game` (`--game`): The `Game` of another game, with a scenario of its own. Default: Minecraft.
- `skills` (`--skill`): Your own skills, added to the built-in ones. The flag takes `module:attribute`, a
    module or a `.py` file, and may be repeated. Default: none.
- `save` (`--save`): A world that the game saved, in place of generated land. A cluster's workers need it at
    the same path. Default: none.
- `start` (`--start`): Where in the save: `spawn`, `player`, `anywhere` (each seed picks its own dry ground)
    or `X,Y,Z`. Default: `spawn`.
- `difficulty` (`--difficulty`): `peaceful`, `easy`, `normal` or `hard`. Default: `normal`.
- `exposed_only` (`--exposed-only`): The bot seeks no buried blocks. Default: off.
- `model` (`--model`, `--base-url`): In Python, a function that makes one. Each seed has its own, so hourly
    caps hold for each seed, not for the whole run. Default: none.
- `workers` (`--workers`): With 1, everything runs in the calling process. Default: all cores.
- `cluster` (`--cluster`): A Dask scheduler's address. Default: none.
- `failures` (`--failures`, `--no-record`): A folder for a recording of each failure. Default: none;
    `failures/` for the command.
- `progress`: The progress bar. Default: on a terminal.
- `report.save(path)` (`-o`): `.json`, or a plot as `.png`, `.svg` or `.pdf`.
- `--at-least`: Exit with 1 below this success rate. Default: 0.

A `Report` has `rate`, `interval`, `successes`, `times`, `deaths`, `model_calls`, `failures`, `outcomes`, and
each measure's values in `measures` and its mean in `means`, over the seeds that noted it. Each outcome has
`seed`, `success`, `seconds`, `deaths`, `model_calls`, `reason`, `measures` and `recording`. The JSON holds
the same, with a `version`.

## Scenarios

`Order(text, minutes=30, holding={}, inventory={}, alone=False)` and `Survive(days=3)` make scenarios like the
built-in ones. With `Order` and `--order` the owner waits at the spawn; in the built-in scenarios the bot is
alone. Your own scenario is a function of a `Trial` that returns whether it succeeded. On the command line it
is `module:function` or `file.py:function`.

A `Trial` has:

- `seed`: this run's seed.
- `generate()`, `flat()`: a world from that seed, at the difficulty under test. With a save, `generate()`
    loads it afresh and `flat()` fails the seed.
- `agent(body, **options)`: an agent with the tree, skills, model and conduct under test, owned by Alex. It is
    closed for you. The first one is recorded, and time and deaths are counted for its body, across restarts.
- `measures`: further numbers to keep in the outcome and show in the report.

## Workers and clusters

Without a real model, outcomes are the same on any number of workers and on a cluster. Scenarios and trees may
be closures or lambdas, and a script needs no `__main__` guard.

A cluster needs `pip install "sapwood[dask]"`, and Sapwood on its workers, with any of your modules that the
scenario imports. Recordings come back to the machine that asked.

When a worker dies, its seed is played again on another. A seed that keeps killing its worker is reported as a
failure with that reason. There is no limit on wall time: a node that never returns holds its worker until you
interrupt the run.

Without a model, a failed seed is recorded by playing it a second time, so successes pay nothing for
recording. With a model, or in another game, every seed is recorded as it is played.
"""

import lazy_loader

# The names in `__init__.pyi` load on first use, as pytest imports this package in every project.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
