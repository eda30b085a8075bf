"""Catches a forgotten `yield from`, which would otherwise make a script and silently never run it.

The compiled code of the caller shows whether a call's result is dropped. Each function is read once, and a
running script pays nothing.
"""

import dis
import inspect
import sys
from collections.abc import Callable, Generator, Iterator
from functools import wraps
from types import CellType, CodeType, GeneratorType
from typing import Any, NamedTuple, TypeVar, cast
from weakref import WeakSet

F = TypeVar("F", bound=Callable[..., Generator[Any, None, Any]])

_FUNCTIONS_KEPT = 4096
_CALLS = frozenset({"CALL", "CALL_KW", "CALL_FUNCTION_EX"})
_NAMES = ("LOAD_GLOBAL", "LOAD_DEREF", "LOAD_FAST", "LOAD_ATTR", "LOAD_METHOD")
_DROPS = ("POP_TOP", "TO_BOOL", "UNARY_NOT")  # a generator is always true, so a test drops it too

_checked: WeakSet[CodeType] = WeakSet()


class CallSite(NamedTuple):
    names: tuple[str, ...]  # ("ctx", "do") for ctx.do(...)
    line: int | None
    offsets: range
    dropped: bool


_dropped: dict[int, tuple[CodeType, list[CallSite]]] = {}  # by id, as code is hashed afresh at each lookup


def script(function: F) -> F:
    """Mark a function that makes a script. Calling it and dropping the script is then an error."""

    @wraps(function)
    def checked(*args: Any, **kwargs: Any) -> Any:
        caller = sys._getframe(1)
        _, dropped = _dropped.get(id(caller.f_code)) or _read(caller.f_code)
        for call in dropped:
            if caller.f_lasti in call.offsets:
                raise _forgotten(".".join(call.names) or function.__name__, caller.f_code, call)
        return function(*args, **kwargs)

    return cast(F, checked)


def check(unstarted: object) -> None:
    """Raise if a script, one that it is given or a helper that it names drops a call to a plain generator."""
    if not isinstance(unstarted, GeneratorType) or unstarted.gi_frame is None:
        return
    arguments = dict(unstarted.gi_frame.f_locals)
    if unstarted.gi_code not in _checked:
        _check(unstarted.gi_code, unstarted.gi_frame.f_globals, arguments, set())
        _checked.add(unstarted.gi_code)
    for argument in arguments.values():
        if is_unstarted(argument):
            check(argument)


def is_unstarted(value: object) -> bool:
    return isinstance(value, GeneratorType) and inspect.getgeneratorstate(value) == inspect.GEN_CREATED


def _check(code: CodeType, module: dict[str, Any], known: dict[str, Any], seen: set[CodeType]) -> None:
    seen.add(code)
    for call in _calls(code):
        if not call.names:
            continue
        first, *attributes = call.names
        is_local = first in code.co_varnames + code.co_cellvars + code.co_freevars
        owner, callee = None, (known if is_local else module).get(first)
        for attribute in attributes:
            owner, callee = callee, inspect.getattr_static(callee, attribute, None)
        if not inspect.isgeneratorfunction(callee):
            continue
        if call.dropped:
            raise _forgotten(".".join(call.names), code, call)
        if not inspect.isfunction(callee) or callee.__code__ in seen:
            continue
        if not str(callee.__module__).startswith("sapwood."):  # reading all of our own would hold up a tick
            _check(callee.__code__, callee.__globals__, {"self": owner, **_closure(callee)}, seen)


def _closure(function: Any) -> dict[str, Any]:
    cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
    return {name: cell.cell_contents for name, cell in cells if cell != CellType()}


def _forgotten(name: str, code: CodeType, call: CallSite) -> TypeError:
    return TypeError(
        f"{name}(...) at {code.co_filename}:{call.line} makes a script that is never run; "
        "put `yield from` before it."
    )


def _read(code: CodeType) -> tuple[CodeType, list[CallSite]]:
    if len(_dropped) >= _FUNCTIONS_KEPT:
        _dropped.clear()
    entry = _dropped[id(code)] = code, [call for call in _calls(code) if call.dropped]
    return entry


def _calls(code: CodeType) -> Iterator[CallSite]:
    steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
    names: dict[object, dict[str, None]] = {}  # what is loaded by the expression that starts at each place
    for at, step in enumerate(steps):
        place = step.positions and (step.positions.lineno, step.positions.col_offset)
        if step.opname.startswith(_NAMES) and isinstance(step.argval, str):
            names.setdefault(place, {})[step.argval] = None
        elif step.opname in _CALLS and place:
            offsets = range(step.offset, steps[at + 1].offset)
            yield CallSite(tuple(names.get(place, ())), place[0], offsets, _is_dropped(steps, at))


def _is_dropped(steps: list[dis.Instruction], at: int) -> bool:
    """Whether the value made at `at` is thrown away, at once or from a variable that nothing else uses."""
    use = steps[at + 1]
    if use.opname != "STORE_FAST":
        return _drops(use)
    return all(
        _drops(steps[load + 1])
        for load, step in enumerate(steps)
        if "LOAD_FAST" in step.opname and use.argval in _variables(step)
    )


def _variables(step: dis.Instruction) -> tuple[str, ...]:
    return step.argval if isinstance(step.argval, tuple) else (step.argval,)  # Python 3.13 loads two at once


def _drops(step: dis.Instruction) -> bool:
    return step.opname in _DROPS or ("POP_JUMP" in step.opname and "NONE" not in step.opname)
