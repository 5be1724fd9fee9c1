"""Keeps the import paths of release 1 working. Nothing in the project may use them."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

# Each old module, and where its contents are now. The first home that has a name supplies it.
MOVED = {
    "bot.play.actors": "bot.play.table.actors",
    "bot.play.attacks": "bot.play.combat.attacks",
    "bot.play.awards": "bot.play.rolls.awards",
    "bot.play.battles": "bot.play.combat.battles bot.play.table.combatants",
    "bot.play.boosts": "bot.play.rolls.boosts",
    "bot.play.caller": "bot.play.engine.caller",
    "bot.play.chances": "bot.play.queries.chances",
    "bot.play.characters": "bot.play.table.characters bot.retired",
    "bot.play.custody": "bot.play.table.custody",
    "bot.play.defence": "bot.play.combat.defence",
    "bot.play.describe": "bot.words.entries bot.retired",
    "bot.play.dice": "bot.play.engine.dice",
    "bot.play.fumbles": "bot.play.rolls.fumbles",
    "bot.play.gms": "bot.play.table.gms",
    "bot.play.history": "bot.play.queries.history",
    "bot.play.npcs": "bot.play.table.npcs bot.retired",
    "bot.play.open_rolls": "bot.play.rolls.open_rolls bot.retired",
    "bot.play.outside_rolls": "bot.play.rolls.outside_rolls",
    "bot.play.privacy": "bot.play.amend.erasure",
    "bot.play.recap": "bot.play.table.recap",
    "bot.play.referee": "bot.play.engine.referee",
    "bot.play.rolling": "bot.play.rolls.rolling",
    "bot.play.rulebook": "bot.play.queries.help_topics bot.words.rulebook",
    "bot.play.seating": "bot.play.table.seating",
    "bot.play.sessions": "bot.play.table.sessions",
    "bot.play.story": "bot.play.rolls.story",
    "bot.play.suggestions": "bot.play.queries.suggestions",
    "bot.play.tables": "bot.play.table.tables",
    "bot.play.throttle": "bot.play.engine.throttle",
    "bot.play.transfer.footprint": "bot.play.transfer.member_data",
    "bot.play.turn": "bot.play.engine.turn",
    "bot.play.undo": "bot.play.amend.undo",
    "bot.play.upkeep": "bot.play.table.card_places bot.play.amend.retention",
    "bot.rules.alignment": "bot.words.alignments bot.rules.fate_dice bot.rules.helping",
    "bot.rules.attacks": "bot.readers.attacks bot.rules.saved_attacks",
    "bot.rules.consistency": "bot.game.consistency",
    "bot.rules.errors": "bot.model.errors",
    "bot.rules.fate": "bot.rules.fate_dice bot.rules.gm bot.rules.combat",
    "bot.rules.game": "bot.game.game",
    "bot.rules.house_rules": "bot.model.house_rules",
    "bot.rules.keys": "bot.model.keys",
    "bot.rules.ledger": "bot.model.ledger bot.model.entry_kinds",
    "bot.rules.limits": "bot.model.limits",
    "bot.rules.names": "bot.model.names bot.words.amounts",
    "bot.rules.readers": "bot.readers.other_bots",
    "bot.rules.readers.avrae": "bot.readers.other_bots.avrae",
    "bot.rules.readers.dice_maiden": "bot.readers.other_bots.dice_maiden",
    "bot.rules.readers.model": "bot.readers.other_bots.model",
    "bot.rules.readers.rollem": "bot.readers.other_bots.rollem",
    "bot.rules.readers.text": "bot.readers.other_bots.text",
    "bot.rules.records": "bot.model.records",
    "bot.rules.reversal": "bot.model.reversal",
    "bot.rules.secrecy": "bot.game.secrecy",
    "bot.rules.snowflakes": "bot.model.snowflakes",
    "bot.rules.state": "bot.model.state",
    "bot.rules.story": "bot.rules.story_dice",
    "bot.store.audit": "bot.store.admin.audit",
    "bot.store.backups": "bot.store.admin.backups",
    "bot.store.checkup": "bot.store.admin.checkup",
    "bot.store.lookups": "bot.store.finders bot.retired",
    "bot.store.migrate": "bot.store.admin.migrate",
    "bot.store.shards": "bot.store.admin.shards",
    "cogs.base": "cogs.ui.base",
    "cogs.client": "cogs.runtime.client",
    "cogs.hosting": "cogs.runtime.hosting",
    "cogs.lookups": "cogs.history_and_help",
    "cogs.network": "cogs.runtime.network",
    "cogs.retention": "cogs.runtime.retention",
    "cogs.service": "cogs.runtime.service",
    "cogs.ui.cards.notes": "cogs.ui.cards.entries",
    "cogs.ui.desk": "cogs.ui.answering",
    "cogs.ui.facts": "cogs.ui.callers",
}


class _OldPaths(MetaPathFinder, Loader):
    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if fullname not in MOVED:
            return None
        is_package = any(old.startswith(f"{fullname}.") for old in MOVED)
        return ModuleSpec(fullname, self, is_package=is_package)

    def exec_module(self, module: ModuleType) -> None:
        homes = [import_module(name) for name in MOVED[module.__name__].split()]
        if len(homes) == 1 and not hasattr(module, "__path__"):
            # The very same module, so that setting one of its constants still takes effect.
            sys.modules[module.__name__] = homes[0]
            return
        for home in reversed(homes):
            vars(module).update((k, v) for k, v in vars(home).items() if not k.startswith("_"))


def install() -> None:
    if not any(isinstance(finder, _OldPaths) for finder in sys.meta_path):
        # First, so that a file left over from an older installation is never taken.
        sys.meta_path.insert(0, _OldPaths())
