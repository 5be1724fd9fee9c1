"""What came up in a battle with effects, so that no check passes with nothing to check."""

from typing import NamedTuple

from tests.whole_games.effect_draws import COMPANION, ORDER, PLAYERS

_ROUND = "next_turn next_turn next_turn next_turn"
_KEEPING = "heal bestow:Bless,kept,lasting swap"
_JOLTED = f"{_KEEPING} attack:hits concentrate:fails"
# Each situation, and a run of moves that is likely to bring it about.
_IN_BOTH = {
    "dice on attacks": "bestow:Bless,self attack",
    "dice on saves": "add:Bane fireball answer",
    "flat on saves": "add:Favor fireball answer",
    "dice on damage": "add:Flames,self attack:hits",
    "a critical with bonuses to damage": "add:Flames,self add:Favor,self attack:critical",
    "morale bonuses meet": "add:Inspire,self add:Heroism,self attack",
    "untyped bonuses meet": "add:Favor,self add:Haste,self attack",
    "dodge bonuses meet": "add:Weave add:Haste attack",
    "luck bonuses meet": "add:Fortune luck attack",
    "one name counts once": "bestow:Favor swap bestow:Favor,self attack",
    "advantage": "add:Reckless attack",
    "disadvantage": "add:Beacon attack",
    "advantage cancels": "add:Reckless add:Mockery,self attack",
    "plain": "add:Favor,self add:Mail attack:plain",
    "resist": "add:Stoneskin attack:hits",
    "immune": "add:Ward fireball answer",
    "hp ends on someone hurt": "add:Vigor attack:hits end:Vigor",
    "given by a hit": "smite:hits",
    "given by a rider": "sting:hits,fails answer:fails",
    "given by a save": "curse:fails answer:fails",
    "ended by replacing another's": "bestow:Favor add:Favor",
    "ended by replacing its own": "bestow:Favor bestow:Favor",
    "1 ran out": f"add:rounds=1 {_ROUND}",
    "1 end ran out": f"add:rounds=1_end {_ROUND} next_turn",
    "1d2 ran out": "add:rounds=1d2 next_round next_round next_round",
    "one from outside ran out": "next_round next_round",
    "ended by the battle's end": "",
    "one outlasts the battle": "",
    "a turn is lost": "to_turn add:Slumber next_turn",
    "end": "to_turn attack:end",
    "end spares a counter": "attack:hits fumble:first to_turn attack:end",
    "end skips whom it fells": "next_round to_turn hurt:1 attack:hits,end",
    "a companion attacks with an effect": "shift:Wolf add:Favor,self attack",
    "a companion saves": "shift:Grukk,Wolf curse",
    "a companion keeps its owner's turn": "shift:Grukk,Ana heal add:Slumber,lasting next_round",
    "boost gives one": "smite:misses boost:first",
    "boost takes one away": "curse:fails answer:fails boost:d20",
    "fumble gives one": "curse:passes answer:passes fumble:d20",
    "fumble takes one away": "smite:hits fumble:first fumble:first",
    "counter gives one": "smite:hits fumble:first fumble:first counter",
    "undo_latest gives one": "add end undo_latest",
    "undo_chosen takes one away": "add attack undo_chosen",
    "effects outlast a refresh": "curse:fails refresh answer:fails",
}
WANTED = {
    "3.5": _IN_BOTH
    | {
        "armor bonus is left out": "add:Mail attack:touch",
        "dodge bonus is left out": "add:Weave add:Hold attack",
        "a block wraps": "turns:blocks lull:Ogres next_round next_turn next_turn turns:strict",
        "one ends with its maker's turn in a block": (
            "turns:blocks lull:Grukk next_round shift:Ana,Grukk add:Favor,self,rounds=1_end "
            "next_round own_turn:Ana turns:strict"
        ),
    },
    "5e": _IN_BOTH
    | {
        "a condition fails a save": "add:Hold fireball answer boost:d20",
        "ended by a failed concentration save": _JOLTED,
        "ended by a drop": f"{_KEEPING} hurt:1 attack:hits",
        "ended by being incapacitated": f"{_KEEPING} curse:Hold,fails answer:fails",
        "ended by concentrating anew": "bestow:Bless,kept bestow:Haste,kept",
        "back from a failed concentration save": f"{_JOLTED} boost:d20",
        "back from a drop": f"{_KEEPING} hurt:1 attack:hits fumble:first fumble:first",
        "back from being incapacitated": f"{_KEEPING} curse:Hold,fails answer:fails boost:d20",
        "a failed concentration save stops counting": f"{_JOLTED} fumble:first fumble:first",
        "a concentration DC above 10": f"{_KEEPING} attack:critical concentrate boost:damage",
    },
}


class Standing(NamedTuple):
    """`why_not` has each effect, with why it is not in force."""

    why_not: dict
    turn: tuple
    hit_points: dict

    @classmethod
    def of(cls, model):
        bodies, now = model.bodies(), model.turns[-1]
        why_not = {each: model.why_not(each, bodies, model.now) for each in model.effects}
        return cls(why_not, now, {name: body.hp for name, body in bodies.items()})


def situations(move, before, model):
    after = Standing.of(model)
    yield from model.why
    yield from _of_effects(move, before, after, model)
    if after.turn > before.turn:
        yield from _of_turns(move, before, after, model)
    for each in model.attempts:
        if each.entry == model.entry and each.attack and each.owner == COMPANION:
            yield "a companion attacks with an effect" * bool(each.modifiers[0])
        yield "a companion saves" * (each.victim == COMPANION and bool(each.answers))


def _of_effects(move, before, after, model):
    for effect in before.why_not | after.why_not:
        was, now = (each.why_not.get(effect, "undo") for each in (before, after))
        if now and not was:
            yield from (f"ended by {now}", f"{move} takes one away")
            if now == "ran out":
                yield f"{effect.spell.rounds} ran out"
                is_in_block = move == "own_turn" and after.turn == before.turn
                yield "one ends with its maker's turn in a block" * is_in_block
                yield "one from outside ran out" * (effect.began[1] < 0)
            is_hurt = after.hit_points[effect.holder] < model.bodies()[effect.holder].most
            yield "hp ends on someone hurt" * (bool(effect.gives.hp) and is_hurt)
        elif was and not now:
            yield from (f"back from {was}", f"{move} gives one", f"given by a {effect.spell.how}")
        yield "one outlasts the battle" * (move == "end_battle" and not now)
        for _, save in effect.saves:
            yield "a concentration DC above 10" * ((save.target or 0) > 10)
            is_moot = was == "a failed concentration save" and not (now or save.target)
            yield "a failed concentration save stops counting" * is_moot


def _of_turns(move, before, after, model):
    if any(model.blocks[-2:]):
        return
    passed = ORDER[(before.turn[1] + 1) % len(ORDER)]
    if move != "next_round" and passed != ORDER[after.turn[1]]:
        yield "a turn is lost" * (passed[0] in PLAYERS or after.hit_points[passed[0]] > 0)
        fell = any(before.hit_points[each] > 0 >= after.hit_points[each] for each in passed)
        yield "end skips whom it fells" * fell
    is_anas = COMPANION in ORDER[after.turn[1]]
    yield "a companion keeps its owner's turn" * (is_anas and model.on("Ana").says("skip"))
