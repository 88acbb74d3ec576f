"""How the bots use numba, and the few bit operations that it lacks."""

from collections.abc import Callable
from hashlib import blake2b
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any, TypeVar, cast

import numba
from numba.extending import intrinsic, overload, register_jitable

F = TypeVar("F", bound=Callable[..., Any])
Record = Any  # one element of a structured array, which numba passes as a single pointer

# Compiled code here allocates nothing, so it needs no reference counts.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "fastmath": True}


def _sources(folder: Traversable) -> bytes:
    entries = sorted(folder.iterdir(), key=lambda entry: entry.name)
    code = [entry.read_bytes() for entry in entries if entry.name.endswith(".py")]
    return b"".join(code + [_sources(entry) for entry in entries if entry.is_dir()])


_SOURCE_HASH = blake2b(_sources(files("engine.bots")), digest_size=6).hexdigest()


def jit_entry(signature: Any = None) -> Callable[[F], F]:
    """Marks a function that Python calls. It is compiled once, cached on disk, and run without the GIL."""

    def compile_it(function: F) -> F:
        # numba notices changes only in the function's own file, so its name carries a hash of all files.
        function.__qualname__ = f"source_{_SOURCE_HASH}.{function.__name__}"
        return cast(F, numba.njit(signature, cache=True, nogil=True, **_OPTIONS)(function))

    return compile_it


def jit_helper(function: F) -> F:
    """Marks a function that compiled code calls. Called from Python, it runs as plain Python."""
    return register_jitable(**_OPTIONS)(function)


def jit_inline(function: F) -> F:
    """Marks a helper that is inlined, because it runs too often to afford a call."""
    return register_jitable(forceinline=True, **_OPTIONS)(function)


def _instruction(plain: Callable[[int], int], build: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return build(builder, arguments[0])

    compiled: Any = intrinsic(lambda context, bits: (numba.int64(numba.int64), generate))
    overload(plain, jit_options={"forceinline": True}, strict=False)(lambda bits: lambda bits: compiled(bits))
    return plain


_NEVER_ZERO = numba.core.cgutils.true_bit

count = _instruction(lambda bits: int(bits).bit_count(), lambda builder, bits: builder.ctpop(bits))
lowest = _instruction(
    lambda bits: int(bits & -bits).bit_length() - 1, lambda builder, bits: builder.cttz(bits, _NEVER_ZERO)
)
highest = _instruction(
    lambda bits: int(bits).bit_length() - 1,
    lambda builder, bits: builder.xor(builder.ctlz(bits, _NEVER_ZERO), bits.type(63)),
)
