"""Free roll's rolls in words."""

from companion.core.faces import PERCENTILE
from companion.core.messages import Message, joined, msg, plural, verbatim
from companion.free_roll.counting import dice_named
from companion.free_roll.pending import Pending
from companion.free_roll.rules import Call, CalledRoll, FreeRoll
from ui.view.blocks import tinted
from ui.view.theme import Tone, player_tone

ANY_DICE = msg("Throw any dice")


def kind_name(sides: int) -> Message:
    return verbatim("d%" if sides == PERCENTILE else f"d{sides}")


def tone_of(name: str, position: FreeRoll) -> Tone:
    """Returns a person's colour. Someone who has yet to roll has the one that they will get."""
    known = [player.casefold() for player in (*position.players, name)]
    return player_tone(known.index(name.casefold())) if name else "dim"


def caption(call: Call, position: FreeRoll, dice: Message | None = None) -> Message:
    """Returns whose roll it is, and what it is for. `dice` stands in for a missing formula."""
    who = tinted(call.by, tone_of(call.by, position)) if call.by else None
    return joined(who, call.name, str(call.formula) if call.formula else dice)


def caption_of(roll: CalledRoll, position: FreeRoll) -> Message:
    return caption(roll.call, position, dice_named(sorted(f.sides for f in roll.all_faces)))


def shown_order(roll: CalledRoll) -> list[int]:
    """Returns the order in which to show a roll's dice, as indexes into its `all_faces`."""
    faces, formula = roll.all_faces, roll.call.formula
    kinds = formula.shapes if formula else sorted(face.sides for face in faces)
    if PERCENTILE in kinds:  # sorting would part each from its d10
        return sorted(range(len(faces)), key=lambda at: kinds.index(faces[at].sides))
    return sorted(range(len(faces)), key=lambda at: (kinds.index(faces[at].sides), faces[at].value))


def result(roll: CalledRoll) -> Message:
    if not roll.finished:
        return msg("unfinished")
    if roll.call.formula and roll.call.formula.counts_successes:
        return plural("{n} success", "{n} successes", roll.count.total)
    return verbatim(roll.count.total)


def values(roll: CalledRoll) -> Message:
    """Returns the dice as text. A dropped one is in brackets."""
    faces, dropped = roll.all_faces, roll.count.dropped
    text = " ".join(
        f"({faces[at].printed})" if at in dropped else faces[at].printed for at in shown_order(roll)
    )
    kept = len(roll.call.kept)
    return msg("{dice}, {n} of them kept", dice=text, n=kept) if kept else verbatim(text)


def line(roll: CalledRoll, position: FreeRoll) -> Message:
    what = caption_of(roll, position)
    return msg("{roll}: {dice} = {result}", roll=what, dice=values(roll), result=result(roll))


def to_throw(pending: Pending) -> Message:
    dice = dice_named(pending.wanted)
    if pending.at is not None:
        return msg("Throw {dice} more", dice=dice)
    return msg("Throw {dice}", dice=dice) if pending.wanted else ANY_DICE


def percent(chance: float) -> str:
    return "<1%" if chance < 0.005 else ">99%" if 0.995 < chance < 1 - 1e-9 else f"{chance:.0%}"
