"""How a run is sized, and how its figures are printed."""

import operator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

COMPARISONS = {"at least": operator.ge, "at most": operator.le, "under": operator.lt}


@dataclass
class Run:
    folder: Path
    quick: bool
    misses: list[str] = field(default_factory=list)

    def size(self, full: int, quick: int) -> int:
        return quick if self.quick else full

    def note(self, text: str) -> None:
        print(f"  {text}", flush=True)

    def target(
        self,
        name: str,
        ratio: float,
        comparison: Literal["at least", "at most", "under"],
        bound: float,
    ) -> None:
        hit = COMPARISONS[comparison](ratio, bound)
        if not hit:
            self.misses.append(name)
        wanted = f"target: {comparison} {bound:g}"
        self.note(f"{'hit ' if hit else 'MISS'}  {name:<58} {ratio:7.3f}  {wanted}")


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:.2f} ms"


def row(name: str, *cells: str) -> str:
    return f"{name:<20}" + "".join(f"{cell:>13}" for cell in cells)
