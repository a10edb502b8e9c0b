"""Two special cases of running again: some sites moved to new positions, or given new values."""

from collections.abc import Callable, Mapping
from typing import Any

from mcmcbook.distributions.base import Distribution
from mcmcbook.errors import Impossible
from mcmcbook.inference.mh import Proposal
from mcmcbook.inference.moves.keeping import at, keep
from mcmcbook.inference.moves.regenerate import regenerate
from mcmcbook.language.posterior import Posterior
from mcmcbook.language.trace import Scored, Trace
from mcmcbook.numerics.arrays import Array
from mcmcbook.numerics.randomness import Random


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
