"""Saves a file's records, all or none, and asks before it overwrites any."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, cast

from msgspec import Struct, field
from msgspec.structs import replace

from bot.context import Context
from bot.features.bestiary import actions as bestiary
from bot.features.sheets.actions import sheets
from bot.features.sheets.actions.sheets import SideEffects
from bot.store import bestiary as monsters
from bot.store import payloads
from bot.store.bestiary import SavedMonster
from bot.store.formats import in_any_game
from bot.store.payloads import Payload
from rules.errors import Refusal
from rules.files.kinds import CHARACTERS, MONSTERS, Identity, Kind, Record
from rules.files.reading import Mendable, Reading
from rules.names import name_key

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
    mendable: list[Mendable] = field(default_factory=list, name="mendable")
    left_out: list[str] = field(default_factory=list, name="left_out")


class _ToMend(Payload, frozen=True):
    kind = payloads.TO_MEND
    if_gone = "That list was followed by another, or has expired. Use /bestiary edit, or /bestiary paste."

    entries: list[Mendable] = field(name="entries")


class Unsure(Struct, frozen=True):
    """The file has faults or may have been misread, so its owner is to look first."""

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
    mendable: Sequence[Mendable] = ()
    mend_id: int = 0
    left_out: Sequence[str] = ()


BESTIARY = Library(MONSTERS, monsters.keys, bestiary.own_monsters, monsters.put)
SHEETS = Library(CHARACTERS, sheets.identities, sheets.own_characters, sheets.put)


def begin(ctx: Context, library: Library[Record], reading: Reading[Record]) -> Unsure | Question | Imported:
    mendable = reading.mendable * library.kind.is_in_books
    held = _Held([], reading.records, reading.amended, mendable, reading.left_out)
    if reading.records and (reading.faults or reading.guessed or reading.doubts):
        return Unsure(payloads.keep(ctx, held))
    return _save(ctx, library, held, OVERWRITE)


def decide(ctx: Context, library: Library[Record], upload_id: int, choice: str) -> Question | Imported:
    held = payloads.spend(ctx, upload_id, cast(Any, _Held)[in_any_game(library.kind.record)])
    if choice == CANCEL:
        return Imported([], [], [])
    held = replace(held, records=held.amended) if choice == AMENDED else held
    return _save(ctx, library, held, SKIP if choice == SKIP else OVERWRITE)


def to_mend(ctx: Context, mend_id: int, number: int) -> SavedMonster | Mendable:
    """Gives a marked monster as it is now, or else the entry that was left out."""
    entry = payloads.read(ctx, mend_id, _ToMend).entries[number]
    if not entry.system:
        return entry
    for saved in monsters.entries(ctx, key=name_key(entry.name)):
        if saved.monster.system == entry.system:
            return saved
    raise Refusal(f"{entry.name} has been renamed or deleted since.")


def _save(ctx: Context, library: Library[Record], held: _Held[Record], choice: str) -> Question | Imported:
    kind, theirs, records = library.kind, library.identities(ctx), held.records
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
    if choice == OVERWRITE and clashing.keys() - set(held.asked):
        held = replace(held, asked=list(clashing), amended=[])
        return Question(payloads.keep(ctx, held), [*clashing.values()], len(new))
    saving = records if choice == OVERWRITE else new
    effects = (library.put(ctx, saving) if saving else None) or SideEffects()
    added, names = [record.name for record in new], [*clashing.values()]
    overwritten, skipped = (names, []) if choice == OVERWRITE else ([], names)
    mendable = [each for each in held.mendable if not each.system or each.name not in skipped]
    mend_id = payloads.keep(ctx, _ToMend(mendable)) if mendable else 0
    return Imported(added, overwritten, skipped, effects, mendable, mend_id, held.left_out)
