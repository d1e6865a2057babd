"""In Security in words: the prompt, each move and its effect, and the log."""

from companion.core.game import Correction, Event, Roll
from companion.core.messages import Message, dice_count, msg, plural, spaced, verbatim
from companion.in_security import corrections, moves
from companion.in_security.moves import Action, Move
from companion.in_security.rules import (
    GOAL,
    PARTY_STEALS,
    STASH_TWINS,
    Effect,
    InSecurity,
    Phase,
    Player,
    Strength,
)
from companion.storage.table import Step

TITLES: dict[type, Message] = {
    moves.Hack: msg("Hack"),
    moves.Lucky: msg("Lucky"),
    moves.Stash: msg("Private Stash"),
    moves.Job: msg("Two-Man Job"),
    moves.Documents: msg("Classified Documents"),
    moves.Password: msg("Password Database"),
    moves.Deal: msg("Back Door Deal"),
    moves.Encrypt: msg("Encryption"),
    moves.Party: msg("Office Party"),
}
FACES: dict[type, tuple[int, ...]] = {
    moves.Stash: (1,),
    moves.Job: (2,),
    moves.Documents: (3, 4),
    moves.Password: (3, 4),
    moves.Deal: (5,),
    moves.Encrypt: (5,),
    moves.Party: (6,),
}
HOUSE_RULES = {
    PARTY_STEALS: msg("Office Party gains only what its target loses"),
    STASH_TWINS: msg("Private Stash counts every die that has a twin"),
}
EFFECTS = {
    Effect.ENCRYPTION: msg("Encryption: this Hack costs 2"),
    Effect.PARTY: msg("Office Party: no Scavenging this turn"),
}
NO_EFFECT = msg("Nothing is in force")
STRENGTHS = {
    None: msg("Person"),
    Strength.EASY: msg("Easy computer"),
    Strength.STEADY: msg("Steady computer"),
    Strength.HARD: msg("Hard computer"),
}
COMPUTERS = {
    Strength.EASY: msg("Computer, easy"),
    Strength.STEADY: msg("Computer, steady"),
    Strength.HARD: msg("Computer, hard"),
}


def _secrets(change: int) -> Message:
    return plural("{change} Secret", "{change} Secrets", abs(change), change=f"{change:+}")


def effect_of(position: InSecurity, move: Move) -> Message:
    after, me = position.after(move), position.player
    mine = after.players[position.turn]
    parts = [_secrets(mine.secrets - me.secrets)] if mine.secrets != me.secrets else []
    if mine.access != me.access:
        parts.append(msg("Access Level {level}", level=mine.access))
    for old, new in zip(position.players, after.players, strict=True):
        if old != me and new != old:
            parts.append(verbatim(f"{old.name} {new.secrets - old.secrets:+}"))
    if isinstance(move, moves.Hack):
        parts.append(msg("roll {dice}", dice=dice_count(after.dice_wanted)))
    if isinstance(move, moves.Encrypt) and after.effect:
        parts.append(msg("next Hack costs 2"))
    if after.winners:
        parts.append(winners(after))
    return verbatim(tuple(parts)) if parts else msg("No change")


def label_of(move: Move) -> Message:
    """Returns what tells this move from the others of its action."""
    match move:
        case moves.Stash(identical):
            return msg("Identical dice") if identical else msg("Different values")
        case moves.Job(removed) if removed:
            return msg("Remove a {die}", die=removed)
        case moves.Documents(face) | moves.Password(face):
            return msg("Take the {die}", die=face)
        case moves.Deal(trade):
            return msg("Trade a level") if trade else msg("Decline the trade")
        case moves.Encrypt(turned):
            return (
                msg("Turn a {old} to {new}", old=turned[0], new=turned[1])
                if turned
                else msg("Turn no die")
            )
        case moves.Party(target):
            return verbatim(target)
    return TITLES[type(move)]


def name_of(move: Move) -> Message:
    title, label = TITLES[type(move)], label_of(move)
    return title if title == label else msg("{action}: {choice}", action=title, choice=label)


def choice_detail(position: InSecurity, move: Move) -> Message:
    """Returns a choice's effect, and for an Office Party how many Secrets its target has."""
    effect = effect_of(position, move)
    if not isinstance(move, moves.Party):
        return effect
    secrets = next(player.secrets for player in position.players if player.name == move.target)
    return plural("Has {n} Secret. {effect}", "Has {n} Secrets. {effect}", secrets, effect=effect)


def best_effect(position: InSecurity, choices: list[Move]) -> Message:
    """Returns the effect of whichever of one action's choices gains the most."""

    def gain(move: Move) -> int:
        return position.after(move).players[position.turn].secrets - position.player.secrets

    best = max(choices, key=gain)
    if isinstance(best, moves.Party) and len(choices) > 1:
        return msg("{gain}, another player -1", gain=_secrets(gain(best)))
    return effect_of(position, best)


def unavailable(position: InSecurity) -> list[tuple[Message, Message]]:
    """Returns each action that is not on offer, and why."""
    if position.awaiting != "move":
        return []
    no_hack, no_pick = position.why_no_hack(), position.why_no_pick()
    reasons = [(TITLES[moves.Hack], no_hack)] if no_hack and position.phase is Phase.TURN else []
    if no_pick:
        return [*reasons, (msg("Scavenge"), no_pick)]
    for action, faces in FACES.items():
        if not set(faces) & set(position.pool):
            one = msg("Needs a {die}.", die=faces[0])
            reasons.append((TITLES[action], one if len(faces) == 1 else msg("Needs a 3 or a 4.")))
    return reasons


def winners(position: InSecurity) -> Message:
    names = tuple(position.players[seat].name for seat in position.winners)
    return plural("{names} wins", "{names} share the win", len(names), names=names)


def prompt(position: InSecurity) -> Message:
    name = position.player.name
    if position.winners:
        return winners(position)
    if position.dice_wanted:
        return msg("{name}: Roll {dice}", name=name, dice=dice_count(position.dice_wanted))
    if position.phase is Phase.PICKING:
        return msg("{name}: Pick a die", name=name)
    return msg("{name}: Your move", name=name)


def dice_to_move(step: Step | None) -> Message | None:
    """Returns what the last event asks people to do with the real dice."""
    if step is None:
        return None
    move, before = step.event, step.before
    assert isinstance(before, InSecurity)
    if isinstance(move, moves.Hack) and before.pool:
        added = dice_count(before.hack_size - len(before.pool))
        return msg("Add {dice} from the reserve, and roll the whole pool.", dice=added)
    if not isinstance(move, Action) or not step.after.awaiting:
        return None
    if isinstance(move, moves.Job | moves.Encrypt) and move not in (moves.Job(), moves.Encrypt()):
        return msg("Put the {die} in the reserve. {then}.", die=move.face, then=label_of(move))
    return msg("Put the {die} in the reserve.", die=move.face)


def standing_of(player: Player) -> Message:
    return plural(
        "{n} Secret, Access Level {level}",
        "{n} Secrets, Access Level {level}",
        player.secrets,
        level=player.access,
    )


def pool_line(position: InSecurity) -> Message:
    return msg("Pool: {dice}", dice=spaced(position.pool) or msg("empty"))


def _correction(before: InSecurity, event: Event) -> Message:
    match event:
        case corrections.SetSecrets(name, secrets):
            old = before.players[before.seat_of(name)].secrets
            return msg("Secrets of {name} set from {old} to {new}", name=name, old=old, new=secrets)
        case corrections.SetAccess(name, level):
            old = before.players[before.seat_of(name)].access
            return msg(
                "Access Level of {name} set from {old} to {new}", name=name, old=old, new=level
            )
        case corrections.SetTurn(name):
            return msg("The turn was given to {name}", name=name)
        case corrections.SetEffect(effect):
            return msg("Corrected to: {effect}", effect=EFFECTS[effect] if effect else NO_EFFECT)
        case corrections.Rename(name, to):
            return msg("{old} is now called {new}", old=name, new=to)
        case corrections.Seat(name, strength):
            return msg("{name} is now played by: {who}", name=name, who=STRENGTHS[strength])
        case corrections.Leave(name):
            return msg("{name} left the game", name=name)
        case corrections.Join(seat, name):
            return msg("{name} joined the game in seat {seat}", name=name, seat=seat)
    assert isinstance(event, moves.Repair)
    return msg("The pool was set to {dice}", dice=spaced(event.pool) or msg("empty"))


def log_line(step: Step) -> Message:
    before = step.before
    assert isinstance(before, InSecurity)
    if isinstance(step.event, Roll):
        return msg("{name} rolled {dice}", name=before.player.name, dice=spaced(step.event.dice))
    if isinstance(step.event, Correction):
        return _correction(before, step.event)
    assert isinstance(step.event, Move)
    return move_line(before, step.event)


def move_line(before: InSecurity, move: Move) -> Message:
    return msg(
        "{name}: {move} ({effect})",
        name=before.player.name,
        move=name_of(move),
        effect=effect_of(before, move),
    )


def standing(position: InSecurity) -> list[Message]:
    """Returns the scores, the pool and whose turn it is."""
    lines = [
        plural(
            "{name}: {n} Secret, Access Level {level}",
            "{name}: {n} Secrets, Access Level {level}",
            p.secrets,
            name=p.name,
            level=p.access,
        )
        for p in position.players
    ]
    lines.append(pool_line(position))
    lines += [EFFECTS[position.effect]] if position.effect else []
    return [*lines, prompt(position)]


def describe(position: InSecurity) -> list[Message]:
    """Returns the position in a few lines, for a terminal."""
    lines = standing(position)
    if position.goal != GOAL:
        lines.insert(0, msg("The winning score is {goal}.", goal=position.goal))
    if position.legal():
        lines.append(msg("Legal: {moves}", moves=tuple(position.legal())))
    return lines
