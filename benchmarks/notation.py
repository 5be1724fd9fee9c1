"""Dice notation against the `d20` package, as ratios from one run.

Run `python -m benchmarks.notation` with the `tools` dependency group installed.
Both sides parse afresh every time, and each draws from the generator that it really uses.
"""

import random
import timeit
from collections.abc import Callable
from functools import partial
from itertools import permutations

import d20  # type: ignore[import-untyped]

from bot.model.errors import Refusal
from bot.play.engine.dice import system_roller
from bot.rules.notation import parse

EVERYDAY = [
    "1d20",
    "1d20+5",
    "2d20kh1+7",
    "2d4+2",
    "8d6",
    "4d6kh3",
    "2d6ro<3+4",
    "1d6e6",
    "1d20mi10+9",
    "(1d8+3)*2",
    "1d8[fire]+2d6[cold]+3",
    "1d20+5 stealth",
]
D20_HEAVY = "1000d1000kh500"
SEARCH_STEPS = 1_500

_MODIFIERS = ["rr<9000", "e>1", "mi3000", "ma7000", "kh{most}", "dl1"]
_SPLICES = ["", "+d2", "+9d20", "+d2!", "+d9mi2k", "*1", "dl1", "ro>1", "(", ")", " adv", *"0159"]

_d20_roller = d20.Roller()


def _ours(text: str, shown: bool) -> object:
    rolled = parse(text).roll(system_roller)
    return (rolled.total, rolled.working) if shown else rolled.total


def _theirs(text: str, shown: bool) -> object:
    # d20's own parse step caches; its grammar, called directly, does not.
    start = "commented_expr" if " " in text else "expr"
    result = _d20_roller.roll(d20.diceast.parser.parse(text, start=start))
    return (result.total, str(result)) if shown else result.total


def _seconds(call: Callable[[], object], number: int, repeat: int) -> float:
    return min(timeit.repeat(call, number=number, repeat=repeat)) / number


def _speedups(shown: bool) -> list[float]:
    speedups = []
    for text in EVERYDAY:
        # Alternating turns lets a busy machine slow both sides alike.
        turns = [
            [_seconds(partial(side, text, shown), 40, 1) for side in (_theirs, _ours)]
            for _ in range(15)
        ]
        theirs, ours = map(min, zip(*turns, strict=True))
        speedups.append(theirs / ours)
    return speedups


def _cost(text: str, repeat: int = 2) -> float:
    try:
        return _seconds(partial(_ours, text, True), 1, repeat)
    except Refusal:
        return 0.0


def _starting_points(rng: random.Random) -> list[str]:
    """Stacks of modifiers on one big group or many small ones, padded with more terms."""
    texts = ["1000d10000kh500", "1d10000e>1", "1d10000rr>1", "+".join(["d6"] * 67)]
    for stack in rng.sample(list(permutations(_MODIFIERS)), 40):
        for number, groups in ((3, 1), (500, 1), (900, 1), (190, 5)):
            group = f"{number}d10000" + "".join(stack).format(most=number - 1)
            text = "+".join([group] * groups)
            texts += [text] + [
                text + pad * ((200 - len(text)) // len(pad)) for pad in ("+d2", "+1")
            ]
    return texts


def find_worst() -> str:
    """The slowest legal expression found by mutating the slowest ones so far."""
    rng = random.Random(6)
    costs = {text: _cost(text) for text in _starting_points(rng)}

    def slowest(count: int) -> list[str]:
        return sorted(costs, key=costs.__getitem__, reverse=True)[:count]

    for step in range(SEARCH_STEPS):
        if step % 100 == 0:
            # Time the leaders again, so that a hiccup does not keep one in front.
            costs.update({text: _cost(text, 3) for text in slowest(20)})
        text = rng.choice(slowest(10))
        at = rng.randint(0, len(text))
        text = text[:at] + rng.choice(_SPLICES) + text[at + rng.randint(0, 6) :]
        costs[text] = _cost(text)
    return max(slowest(30), key=partial(_cost, repeat=7))


def measure(worst: str | None = None) -> dict[str, float]:
    """Speedups should be at least 2, and `worst_share` under 0.01."""
    worst = worst or find_worst()
    turns = [
        (_seconds(partial(_theirs, D20_HEAVY, True), 1, 1), _cost(worst, 10)) for _ in range(5)
    ]
    heavy, ours = map(min, zip(*turns, strict=True))
    return {
        "least_speedup": min(_speedups(shown=False)),
        "least_speedup_with_working": min(_speedups(shown=True)),
        "worst_share": ours / heavy,
    }


def main() -> None:
    worst = find_worst()
    print(f"Slowest expression found: {worst}")
    for name, ratio in measure(worst).items():
        target, met = ("under 0.01", ratio < 0.01) if name == "worst_share" else ("2", ratio >= 2)
        print(f"{name:28} {ratio:8.4f}  target {target}: {'met' if met else 'MISSED'}")


if __name__ == "__main__":
    main()
