"""What the grammars have to say about a stat line, beside its figures."""

from dataclasses import dataclass, field

from rules.powers.power import Specials


@dataclass
class Findings:
    loose: list[str] = field(default_factory=list)  # Text that may yet prove to be a class or a trait.
    notes: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # What was converted or chosen.
    marks: list[str] = field(default_factory=list)  # What could not be read surely.
    specials: Specials = field(default_factory=Specials)
