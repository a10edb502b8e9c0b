"""Compiles staged code: once for each shape of its data, and on another core."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache, partial
from typing import Any

import jax
import numpy as np
from jax.experimental.xla_metadata import xla_metadata_call
from jax.extend.core import JaxprEqn

from mcmcbook.analysis.replacements import inlined
from mcmcbook.numerics.jaxprs import compute, every_equation, interpret
from mcmcbook.numerics.precision import float64

KEPT = 8  # compiled versions of each function; a long notebook forgets the older ones
MAX_IN_KERNEL = 4000  # operations; the time to compile more as one grows faster than their number
OPTIONS = {
    "xla_cpu_prefer_vector_width": 512,  # where there are such vectors, they save a third
    "xla_cpu_experimental_ynn_fusion_type": "",  # a library for long sums, which calls out
    # Split sums are slower on one core, and merged matrix products call out.
    "xla_disable_hlo_passes": "tree_reduction_rewriter,dot-merger",
}
_COMPILERS = ThreadPoolExecutor(3, "mcmcbook-compiler")


class Compiled:
    """Like `jax.jit`, for a function whose arguments hold staged code. Keywords are static.

    Args:
        effort: How hard to optimise it, from 0 to 3. For code that runs little, that takes longer.
    """

    def __init__(self, function: Callable[..., Any], effort: int = 3) -> None:
        options = OPTIONS | {"xla_backend_optimization_level": effort}

        @lru_cache(KEPT)
        def trace(structure: Any, types: Any, **static: Any) -> Any:
            whole = (_one_kernel if effort else inlined)(partial(function, **static))
            jitted = jax.jit(whole, compiler_options=options)
            return jitted.trace(*structure.unflatten(types))

        @lru_cache(KEPT)
        def build(*signature: Any, **static: Any) -> Future[Any]:
            return _COMPILERS.submit(float64()(trace(*signature, **static).lower().compile))

        self._trace, self._build = trace, build

    def shapes(self, *args: Any, **static: Any) -> Any:
        return self._trace(*_signature(args), **static).out_info

    def start(self, *args: Any, **static: Any) -> Future[Any]:
        """Begin to compile for arguments like these, unless that has been done."""
        return self._build(*_signature(args), **static)

    def __call__(self, *args: Any, **static: Any) -> Any:
        return jax.tree.map(np.asarray, self.start(*args, **static).result()(*args))


def _one_kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """By itself, XLA gives up on a loop at 64 array operations, and NUTS alone has nearly that."""

    def whole(*args: Any) -> Any:
        jaxpr, outputs = jax.make_jaxpr(lambda: inlined(function)(*args), return_shape=True)()
        run = partial(jax.core.eval_jaxpr, jaxpr, jaxpr.consts)
        if sum(1 for _ in every_equation(jaxpr)) < MAX_IN_KERNEL:
            run = xla_metadata_call(xla_cpu_small_call="true", inlineable="false")(run)
        return jax.tree.unflatten(jax.tree.structure(outputs), run())

    return whole


def _signature(args: Any) -> tuple[Any, Any]:
    leaves, structure = jax.tree.flatten(args)
    return structure, tuple(map(jax.typeof, leaves))


def traced_once(function: Callable[..., Any]) -> Callable[..., Any]:
    """For a function of staged code that several compiled functions call."""
    version = lru_cache(KEPT)(lambda structure: jax.jit(inlined(function)))
    return lambda *args: version(jax.tree.structure(args))(*args)


def hoisted(function: Callable[[Any], Any], example: Any) -> Callable[[Any], Any]:
    """The same function, with all that does not depend on its argument done now, once."""
    jaxpr, outputs = jax.make_jaxpr(inlined(function), return_shape=True)(example)
    done: list[Sequence[Any] | None] = []

    def now(eqn: JaxprEqn, inputs: list[Any]) -> Sequence[Any]:
        # An array of one repeated number is cheaper to make again than to load.
        filled = all(np.ndim(x) == 0 for x in inputs) and any(v.aval.shape for v in eqn.outvars)  # type: ignore[attr-defined]
        known = not (filled or eqn.effects) and all(x is not None for x in inputs)
        results = compute(eqn, inputs) if known else None
        # So is a number that is only picked out of an array, since that fuses with its use.
        done.append(None if eqn.primitive.name in ("unstack", "split", "squeeze") else results)
        return results or [None] * len(eqn.outvars)

    def later(argument: Any) -> Any:
        ready, inputs = iter(done), jax.tree.leaves(argument)
        results = interpret(jaxpr, inputs, lambda eqn, xs: next(ready) or compute(eqn, xs))
        return jax.tree.unflatten(jax.tree.structure(outputs), results)

    interpret(jaxpr, [None] * len(jaxpr.invars), now)
    return later
