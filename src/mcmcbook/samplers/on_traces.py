"""Metropolis-Hastings with a list of moves on the model's own traces, interpreted or compiled."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import jax
import numpy as np

from mcmcbook.analysis.starts import Starts
from mcmcbook.analysis.structure import Structure
from mcmcbook.errors import Impossible
from mcmcbook.inference.kernel import Rows, select, stack
from mcmcbook.inference.mh import Step, transition
from mcmcbook.inference.moves.drift import NonCentredDrift
from mcmcbook.inference.moves.keeping import at
from mcmcbook.inference.step_adaptation import StepAdaptation, first_state
from mcmcbook.inference.sweep import Sweep, Traces
from mcmcbook.language.trace import Trace
from mcmcbook.numerics.arrays import Array
from mcmcbook.numerics.randomness import generator
from mcmcbook.running.chains import Chains
from mcmcbook.running.draws import Draws
from mcmcbook.running.sampler import Sampler


class Points(Traces):
    """Compiled code can hold only arrays, so it keeps a point and rebuilds the trace from it."""

    def pack(self, trace: Trace) -> dict[str, Array]:
        return trace.point

    def unpack(self, position: Any) -> Trace:
        return self.posterior.run(
            lambda name, d: position[name] if d.support.discrete else at(d, position[name])
        )


@dataclass(frozen=True)
class OnTraces(Sampler):
    steps: Sequence[Step] = ()

    @classmethod
    def of(
        cls, structure: Structure, starts: Starts, steps: Sequence[Step], compiled: bool
    ) -> Self:
        """Raises `Untraceable` if it is to be compiled and a move cannot be."""
        holder = (Points if compiled else Traces)(structure.posterior)
        runs = [trials[0].trace for trials in starts]
        states = [first_state(holder.pack(run), run.log_density, steps) for run in runs]
        kernel = Sweep.of(holder, steps)
        if compiled:
            kernel = kernel.staged(states[0], [step.label for step in steps])
        moved = {name for step in steps for name in step.names or structure.sites}
        unmoved = [name for name in structure.permanent if name not in moved]
        engine, labels = "compiled" if compiled else "interpreted", [step.label for step in steps]
        return cls(
            engine, structure, kernel, StepAdaptation(steps), stack(states), labels, unmoved, steps
        )

    def draws(self, kernel: Any, stored: dict[str, Array], seed: int) -> Draws:
        if self.engine == "compiled":
            return Draws(stored)
        return Draws.from_runs([[run.values for run in chain] for chain in stored["run"]])

    def notes(self, chains: Chains, rows: Rows, thin: int) -> dict[str, Any]:
        evaluations = thin * sum(step.repeats * step.runs for step in self.steps)
        carried = next((s.carried for s in self.steps if isinstance(s, NonCentredDrift)), [])
        rewrites = f"non-centred {', '.join(carried)} (in every other move)" if carried else "none"
        return {"evaluations_per_draw": evaluations, "rewrites": rewrites}

    def investigate(self, kernel: Any, fault: Any) -> None:
        holder, rng = Points(self.structure.posterior), generator(0, "investigate")
        # The fault may be in a reader's proposal program, going there or coming back.
        for position in reversed(fault):
            with suppress(Impossible), np.errstate(all="ignore"):
                trace = holder.unpack(position)
                for step in [*self.steps] * 10:
                    transition(rng, holder.posterior, trace, step, step.tuning)

    def resume(self, chain: Chains, trace: Trace) -> None:
        holder = (Points if chain.compiled else Traces)(
            self.structure.posterior.given(trace.observed)
        )
        kernel = (
            self._kernel_given(trace.observed) if chain.compiled else Sweep.of(holder, self.steps)
        )
        position, cache = stack([(holder.pack(trace), trace.log_density)])
        chain.reset(kernel, chain.states._replace(position=position, cache=cache))

    @cached_property
    def _kernel_given(self) -> Callable[[dict[str, Array]], Sweep]:
        def given(observed: dict[str, Array]) -> Sweep:
            kernel = Sweep.of(Points(self.structure.posterior.given(observed)), self.steps)
            return kernel.staged(select(self.states, 0), self.labels)

        return jax.jit(given)
