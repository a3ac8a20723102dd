"""Times an action many times over and prints one row of a table."""

import statistics
import time
import timeit
from collections.abc import Callable


def heading(title: str) -> None:
    print(f"\n{title:<58}{'median':>10}{'95 %':>10}{'target':>10}")


def report(
    name: str,
    action: Callable[[int], object],
    *,
    prepare: Callable[[int], object] | None = None,
    repeats: int = 60,
    target: float | None = None,
) -> None:
    """Both functions get the number of the round. Only `action` is timed."""
    times = []
    for round_number in range(repeats):
        if prepare:
            prepare(round_number)
        start = time.perf_counter()
        action(round_number)
        times.append(1000 * (time.perf_counter() - start))
    median, slow = statistics.median(times), sorted(times)[int(0.95 * len(times))]
    verdict = (
        "" if target is None else f"{target:>7.0f} ms  {'met' if slow <= target else 'MISSED'}"
    )
    print(f"  {name:<56}{median:>7.1f} ms{slow:>7.1f} ms{verdict}", flush=True)


def best_of(repeats: int, action: Callable[[], object]) -> float:
    """The shortest time in milliseconds, with the garbage collector on, as users have it."""
    return 1000 * min(timeit.repeat(action, "gc.enable()", repeat=repeats, number=1))
