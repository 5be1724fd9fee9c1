"""Each kind of step, which is fate dice put on a roll, described once."""

from typing import Literal, NamedTuple, assert_never, get_args

StepKind = Literal["boost", "help", "fumble"]


class StepTraits(NamedTuple):
    # Its faces are added to the total, or taken off it.
    sign: Literal[1, -1]
    # Whose dice: the roller's, a helper's (F8), or the other side's, who can be countered (F11).
    paid_by: Literal["roller", "helper", "other_side"]


def _traits(kind: StepKind) -> StepTraits:
    match kind:
        case "boost":
            return StepTraits(sign=1, paid_by="roller")
        case "help":
            return StepTraits(sign=1, paid_by="helper")
        case "fumble":
            return StepTraits(sign=-1, paid_by="other_side")
    assert_never(kind)


# A table, and no call: some commands read every step of every open roll.
STEP_TRAITS: dict[StepKind, StepTraits] = {kind: _traits(kind) for kind in get_args(StepKind)}
