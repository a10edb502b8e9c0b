"""How a move gets a new run from an old one: it runs the model again, and keeps what it can."""

from collections.abc import Callable, Mapping

import numpy as np

from mcmcbook.distributions.base import Distribution
from mcmcbook.inference.mh import Proposal
from mcmcbook.inference.moves.keeping import redraw_where, support_changed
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

    The simplest `Step.propose` only calls this, with `redraw={name: np.True_}`.

    Args:
        redraw: By site, a mask of the elements to draw afresh from their prior.
        edit: By site, a function that gives its new value. The caller adds its Hastings term.
    """
    fresh: dict[str, Array] = {}  # by site, which elements are drawn from the prior

    def choose(name: str, distribution: Distribution) -> Array | Scored:
        before = old.choices.get(name)
        if before is None or before.distribution.kind != distribution.kind:
            # It is new, or of another family or shape.
            return redraw_where(np.True_, rng, None, name, distribution)
        if name in edit:
            fresh[name] = np.False_
            return edit[name](distribution)
        fresh[name] = redraw.get(name, np.False_)
        if distribution.support is not before.distribution.support and distribution.proper:
            # An element whose bounds have moved is redrawn too.
            fresh[name] = fresh[name] | support_changed(before.distribution, distribution)
        return redraw_where(fresh[name], rng, old, name, distribution)

    new = posterior.run(choose)
    # Going forward draws the new run's fresh choices, and going back would draw the old run's.
    return Proposal(new, log_proposal(old, fresh) - log_proposal(new, fresh))


def log_proposal(trace: Trace, fresh: Mapping[str, Array]) -> Array:
    """The log probability of drawing a run's fresh choices. A site that is not listed is fresh."""
    total = np.float64(0)
    for name in trace.choices:
        if (mask := fresh.get(name, np.True_)) is np.True_:
            total += trace.totals[name]
        elif mask is not np.False_:
            total += where(mask, trace.scores[name], np.float64(0)).sum()
    return total
