"""How a move gets a new run from an old one: it runs the model again, and keeps what it can."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from mcmcbook.distributions.base import Distribution
from mcmcbook.errors import Impossible
from mcmcbook.inference.mh import Proposal
from mcmcbook.inference.moves.keeping import at, keep, redraw_where, support_changed
from mcmcbook.language.posterior import Posterior
from mcmcbook.language.trace import Scored, Trace
from mcmcbook.numerics.arrays import Array, where
from mcmcbook.numerics.randomness import Random


def regenerate(
    rng: Random,
    posterior: Posterior,
    old: Trace,
    redraw: Mapping[str, Array] = {},
    edit: Mapping[str, Callable[[Distribution], Array | Scored]] = {},
) -> Proposal:
    """Run the model again, keeping every old choice that still makes sense.

    Args:
        redraw: By site, a mask of the elements to draw afresh from their prior.
        edit: By site, a function that gives its new value. The caller adds its Hastings term.
    """
    fresh: dict[str, Array] = {}

    def choose(name: str, distribution: Distribution) -> Array | Scored:
        before = old.choices.get(name)
        if before is None or before.distribution.kind != distribution.kind:
            return redraw_where(np.True_, rng, None, name, distribution)
        if name in edit:
            fresh[name] = np.False_
            return edit[name](distribution)
        fresh[name] = redraw.get(name, np.False_)
        if distribution.support is not before.distribution.support and distribution.proper:
            fresh[name] = fresh[name] | support_changed(before.distribution, distribution)
        return redraw_where(fresh[name], rng, old, name, distribution)

    new = posterior.run(choose)
    # The way back would have to draw, from their priors, all the old choices that were not kept.
    return Proposal(new, log_proposal(old, fresh) - log_proposal(new, fresh))


def log_proposal(trace: Trace, fresh: Mapping[str, Array]) -> Array:
    """The log probability of drawing a run's fresh choices. A site that is not listed is fresh."""
    total = np.float64(0)
    for name in trace.choices:
        if (mask := fresh.get(name, np.True_)) is not np.False_:
            total += where(mask, trace.scores[name], np.float64(0)).sum()
    return total


def relocate(
    rng: Random, posterior: Posterior, old: Trace, positions: Mapping[str, Any]
) -> Proposal:
    """Put sites at new unconstrained positions, each given outright or by its new distribution.

    The Hastings term gains the ratio of Jacobians.
    """
    jacobians = []

    def edit(name: str) -> Callable[[Distribution], Array | Scored]:
        def place(distribution: Distribution) -> Array | Scored:
            z = positions[name](distribution) if callable(positions[name]) else positions[name]
            before = old.choices[name].distribution.support.log_jacobian(old.position(name))
            jacobians.append((distribution.support.log_jacobian(z) - before).sum())
            return at(distribution, z)

        return place

    new, log_hastings, _ = regenerate(rng, posterior, old, edit={n: edit(n) for n in positions})
    return Proposal(new, log_hastings + sum(jacobians))


def replay_with(
    posterior: Posterior, old: Trace, changes: Mapping[str, Array | Scored], stop_early: bool = True
) -> Trace:
    """Run with some values changed and all others kept. Any change of structure is impossible."""

    def choose(name: str, distribution: Distribution) -> Array | Scored:
        if name not in old.choices or old.choices[name].distribution.kind != distribution.kind:
            raise Impossible(f"{name!r} is new, or has changed its family or shape.")
        return changes[name] if name in changes else keep(old, name, distribution)

    new = posterior.run(choose, stop_early=stop_early)
    if len(new.choices) != len(old.choices):
        raise Impossible("A choice has gone.")
    return new
