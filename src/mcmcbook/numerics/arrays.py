"""Arithmetic that is NumPy on ordinary values and JAX on traced ones.

One formula then serves both engines: the interpreter pays no JAX dispatch, and in a compiled model
whatever depends on the data alone is worked out once, before compiling.
"""

from collections.abc import Callable
from functools import partial
from types import ModuleType
from typing import Any

import jax
import jax.numpy as jnp
import jax.scipy.special
import numpy as np
import scipy.special
from jax.core import Tracer

type Array = Any  # a NumPy array or scalar, or a JAX tracer

ZERO = np.float64(0)
TINY = float(np.finfo(float).tiny)


def traced(*values: Any) -> bool:
    """Whether any of the values is a JAX placeholder, whose contents are not known yet."""
    for value in values:  # noqa: SIM110 (the interpreter's commonest call, and a loop is faster)
        if isinstance(value, Tracer):
            return True
    return False


def xp(*values: Any) -> ModuleType:
    """The array library that can compute with these values."""
    return jnp if traced(*values) else np


def special(*values: Any) -> ModuleType:
    """The special functions that can compute with these values."""
    return jax.scipy.special if traced(*values) else scipy.special


def floats(value: Any) -> Array:
    """Convert to float64. A scalar stays a scalar, which is several times faster."""
    if type(value) is float or type(value) is np.float64:
        return np.float64(value)
    return value.astype(float) if isinstance(value, Tracer) else np.asarray(value, float)[()]


def always(condition: Array) -> bool:
    """Whether the condition is known to hold everywhere."""
    if type(condition) is np.bool_ or type(condition) is bool:
        return bool(condition)
    return not isinstance(condition, Tracer) and np.count_nonzero(condition) == condition.size


def never(condition: Array) -> bool:
    """Whether the condition is known to hold nowhere."""
    if type(condition) is np.bool_:
        return not condition
    return not isinstance(condition, Tracer) and not np.count_nonzero(condition)


def where(condition: Array, if_true: Array, if_false: Array) -> Array:
    """Choose elementwise. A condition known to hold returns `if_true` itself, unbroadcast."""
    if condition is np.True_ or always(condition):
        return if_true
    return xp(condition, if_true, if_false).where(condition, if_true, if_false)[()]


def broadcast(value: Array, shape: tuple[int, ...]) -> Array:
    return value if getattr(value, "shape", None) == shape else xp(value).broadcast_to(value, shape)


def log(x: Array) -> Array:
    return jnp.log(x) if isinstance(x, Tracer) else np.log(x)


def times_log(count: Array, x: Array, *, plus_one: bool = False) -> Array:
    """`count * log(x)`, or `count * log1p(x)`, where 0 log 0 is 0 with a finite gradient."""
    inside = x > -1 if plus_one else x > 0
    logarithm = (xp(x).log1p if plus_one else log)(where(inside, x, 1.0))
    product = count * where(inside, logarithm, -np.inf)
    return product if always(inside) else where(count != 0, product, 0.0)


def log_rising(x: Array, k: Array) -> Array:
    """log Gamma(x + k) - log Gamma(x). For huge x that difference is all rounding error."""
    return (_traced_log_rising if traced(x, k) else _log_rising)(x, k)


def _log_rising(x: Array, k: Array) -> Array:
    m, gammaln = xp(x, k), special(x, k).gammaln
    stirling = (x - 0.5) * m.log1p(k / x) + k * (m.log(x + k) - 1) - k / (12 * x * (x + k))
    return where(x < 1e5, gammaln(x + k) - gammaln(x), stirling)


_traced_log_rising = jax.jit(_log_rising)  # traced once, and not again in every fit


def add_scores(*scores: Array) -> Array:
    """Add log densities in order. Once a run is impossible, a NaN later in it does not matter."""
    total = sum(scores, ZERO)
    if not isinstance(total, Tracer) and always(total == total):
        return total
    ruled_out, valid = np.False_, np.True_
    for score in scores[:-1]:
        ruled_out, valid = ruled_out | (valid & (score == -np.inf)), valid & (score == score)
    return marked(ruled_out, -np.inf, total) if traced(total) else where(~ruled_out, total, -np.inf)


@partial(jax.custom_jvp, nondiff_argnums=(1,))
def _marked(condition: Array, mark: float, score: Array) -> Array:
    """`where(condition, mark, score)`, with the gradient of `score` throughout.

    Nobody needs the gradient at a marked point. Making it depend on the condition would put a copy
    of the whole density into the code for each of its terms.
    """
    return jnp.where(condition, mark, score)


@_marked.defjvp
def _marked_jvp(mark: float, primals: Any, tangents: Any) -> tuple[Array, Array]:
    result = jnp.where(primals[0], mark, primals[1])
    return result, jnp.broadcast_to(tangents[1], result.shape)


marked = jax.jit(_marked, static_argnums=1)  # traced once, and not again in every fit


def keep_if[T](condition: Array, new: T, old: T) -> T:
    """`new if condition else old`, also for a traced condition and two trees of arrays."""
    if not traced(condition):
        return new if condition else old
    return jax.tree.map(lambda a, b: jnp.where(condition, a, b), new, old)


def replace_where(mask: Array, new: Callable[[], Array], old: Array) -> Array:
    """Take `new()` in the masked batch elements of `old`, calling it only if there are any."""
    if mask is np.True_:
        return new()
    padded = xp(mask).reshape(mask, np.shape(mask) + (1,) * (np.ndim(old) - np.ndim(mask)))
    if traced(mask):
        return jax.lax.cond(mask.any(), lambda: jnp.where(padded, new(), old), lambda: old)
    return where(padded, new(), old) if padded.any() else old
