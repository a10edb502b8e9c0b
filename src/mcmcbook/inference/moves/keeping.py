"""Carries a choice from one run into the next without losing digits.

Under a Beta(0.02, 0.02), a quarter of the mass is nearer to 1 than float64 can tell. The value
rounds, but its log odds do not. So once a choice has an unconstrained position, that is what is
kept and scored, and the value is only ever computed from it.
"""

import numpy as np

from mcmcbook.distributions.base import Distribution
from mcmcbook.language.trace import Scored, Trace
from mcmcbook.numerics.arrays import Array, never, replace_where, where
from mcmcbook.numerics.randomness import Random


def at(distribution: Distribution, z: Array) -> Array | Scored:
    """The value at an unconstrained position, with its density on the model's own scale."""
    support = distribution.support
    if support.discrete:
        return support.constrain(z)
    score = distribution.free_log_density(z) - support.log_jacobian(z)
    return Scored(support.constrain(z), distribution.unless_invalid(score), z)


def keep(old: Trace, name: str, distribution: Distribution) -> Array | Scored:
    """A choice's old value, under its distribution in the new run."""
    (before, value), z = old.choices[name], old.positions.get(name)
    if _unchanged(before, distribution):
        return Scored(value, old.scores[name], z)
    if z is None:
        return value
    score, moved = at(distribution, z).log_density, support_changed(before, distribution)
    if moved is not np.False_:
        score = where(moved, distribution.score(value), score)
        z = replace_where(moved, lambda: distribution.support.unconstrain(value), z)
    return Scored(value, score, z)


def redraw_where(
    fresh: Array, rng: Random, old: Trace | None, name: str, distribution: Distribution
) -> Array | Scored:
    """Draw these batch elements from the prior, and keep the others."""
    if old is None or fresh is np.True_:
        exact = type(distribution).draw_position is not Distribution.draw_position
        return (
            at(distribution, distribution.draw_position(rng)) if exact else distribution.draw(rng)
        )
    if never(fresh):
        return keep(old, name, distribution)
    if name not in old.positions:
        return replace_where(fresh, lambda: distribution.draw(rng), old.choices[name].value)
    z = replace_where(fresh, lambda: distribution.draw_position(rng), old.positions[name])
    return at(distribution, z)


def support_changed(before: Distribution, after: Distribution) -> Array:
    """Which batch elements have a new support."""
    changed = np.False_
    if before.support is not after.support:
        for old, new in zip(before.support.bounds, after.support.bounds, strict=True):
            changed = changed | (old != new)
    return changed


def _unchanged(before: Distribution, after: Distribution) -> bool:
    """Whether a distribution is defined by the same few numbers as before."""
    if not after.defined_by_parameters or len(before.parameters) != len(after.parameters):
        return False
    for (name, x, _), (other, y, _) in zip(before.parameters, after.parameters, strict=True):
        if not (type(x) is type(y) is np.float64 and x == y and name == other):
            return False
    return True
