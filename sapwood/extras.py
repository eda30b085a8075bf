"""The packages that only one feature needs, and that are installed with an extra."""

from importlib.util import find_spec

from sapwood.errors import SapwoodError

_EXTRAS = {
    "distributed": ("dask", "A cluster needs Dask"),
    "loky": ("eval", "More than one worker needs loky"),
    "lz4": ("lz4", "This save is compressed with LZ4, which needs the lz4 package"),
    "matplotlib": ("eval", "A plot needs Matplotlib"),
    "mcp": ("mcp", "This needs the MCP SDK"),
    "PIL": ("maps", "A map needs Pillow"),
    "websockets": ("airi", "The AIRI link needs websockets"),
}


def installed(module: str) -> bool:
    return find_spec(module) is not None


def require(module: str) -> None:
    """Call this before importing an optional module. If it is missing, the error names the extra."""
    if not installed(module):
        extra, need = _EXTRAS[module]
        raise SapwoodError(f'{need}; install it with: pip install "sapwood[{extra}]"')
