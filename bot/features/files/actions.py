"""Saves a file's records, all or none, and asks before it overwrites any."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, cast

from msgspec import Struct, field

from bot.context import Context
from bot.features.bestiary import actions as bestiary
from bot.features.sheets.actions import sheets
from bot.features.sheets.actions.sheets import SideEffects
from bot.store import bestiary as monsters
from bot.store import payloads
from bot.store.formats import in_any_game
from bot.store.payloads import Payload
from rules.errors import Refusal
from rules.files.kinds import CHARACTERS, MONSTERS, Identity, Kind, Record
from rules.files.reading import Reading

OVERWRITE, SKIP, CANCEL = "overwrite", "skip", "cancel"
AS_READ, AMENDED = "as_read", "amended"


class Library(Struct, Generic[Record], frozen=True):
    """Where a member keeps records of one kind."""

    kind: Kind[Record]
    identities: Callable[[Context], set[Identity]]
    records: Callable[[Context], list[Record]]
    put: Callable[[Context, Sequence[Record]], SideEffects | None]


class _Held(Payload, Generic[Record], frozen=True):
    kind = payloads.IMPORT
    if_gone = "That import has been answered, has expired, or was followed by another. Import again."

    asked: list[Identity] = field(name="asked")  # Their owner has been asked about overwriting these.
    records: list[Record] = field(name="records")
    amended: list[Record] = field(default_factory=list, name="amended")


class Unsure(Struct, frozen=True):
    """The file may have been misread, so its owner is to look first."""

    upload_id: int


class Question(Struct, frozen=True):
    upload_id: int
    clashing: list[str]
    new: int


class Imported(Struct, frozen=True):
    added: list[str]
    overwritten: list[str]
    skipped: list[str]
    effects: SideEffects = SideEffects()


BESTIARY = Library(MONSTERS, monsters.keys, bestiary.own_monsters, monsters.put)
SHEETS = Library(CHARACTERS, sheets.identities, sheets.own_characters, sheets.put)


def begin(ctx: Context, library: Library[Record], reading: Reading[Record]) -> Unsure | Question | Imported:
    if reading.guessed or reading.doubts:
        return Unsure(payloads.keep(ctx, _Held([], reading.records, reading.amended)))
    return _save(ctx, library, reading.records, asked=[], choice=OVERWRITE)


def decide(ctx: Context, library: Library[Record], upload_id: int, choice: str) -> Question | Imported:
    held = payloads.spend(ctx, upload_id, cast(Any, _Held)[in_any_game(library.kind.record)])
    if choice == CANCEL:
        return Imported([], [], [])
    records = held.amended if choice == AMENDED else held.records
    return _save(ctx, library, records, held.asked, SKIP if choice == SKIP else OVERWRITE)


def _save(
    ctx: Context, library: Library[Record], records: list[Record], asked: list[Identity], choice: str
) -> Question | Imported:
    kind, theirs = library.kind, library.identities(ctx)
    filed = {kind.identity(record): record for record in records}
    new = [record for identity, record in filed.items() if identity not in theirs]
    clashing: dict[Identity, str] = {
        identity: record.name for identity, record in filed.items() if identity in theirs
    }
    if len(theirs) + len(new) > kind.most:
        raise Refusal(
            f"You have {len(theirs):,} and the file adds {len(new):,}, but the limit is {kind.most:,} "
            f"{kind.noun}s. Shorten the file, or /{kind.command} delete some."
        )
    # A name that was taken after the question was put has not been agreed to.
    if choice == OVERWRITE and clashing.keys() - set(asked):
        return Question(payloads.keep(ctx, _Held(list(clashing), records)), [*clashing.values()], len(new))
    saving = records if choice == OVERWRITE else new
    effects = (library.put(ctx, saving) if saving else None) or SideEffects()
    added, names = [record.name for record in new], [*clashing.values()]
    return Imported(added, names, [], effects) if choice == OVERWRITE else Imported(added, [], names)
