"""A short reason for a move, drawn from the position that it leaves."""

from companion.core.messages import Message, dice_count, msg, plural, spaced
from companion.in_security import moves
from companion.in_security.moves import Action, Move
from companion.in_security.rules import InSecurity


def _picks(position: InSecurity) -> dict[Action, InSecurity]:
    """Returns the position after each legal pick from the pool.

    An Encryption that turns a die is left out, since it gains no more than one that does not.
    """
    legal = [move for move in position.legal() if isinstance(move, Action)]
    return {m: position.after(m) for m in legal if not (isinstance(m, moves.Encrypt) and m.turned)}


def _most_on_offer(position: InSecurity) -> int:
    held = [after.players[position.turn].secrets for after in _picks(position).values()]
    return max(held, default=position.player.secrets) - position.player.secrets


def _winning_faces(position: InSecurity) -> set[int]:
    """Returns the faces with which the player to move wins at once."""
    faces = {
        move.face for move, after in _picks(position).items() if position.turn in after.winners
    }
    return faces | {3, 4} if faces & {3, 4} else faces


def _gain(position: InSecurity, move: Move, after: InSecurity) -> Message:
    me = after.players[position.turn]
    if isinstance(move, moves.Password) and me.access > position.player.access:
        return msg("Makes each later Classified Documents worth {n}", n=me.access)
    if isinstance(move, moves.Party):
        target = next(player for player in after.players if player.name == move.target)
        return msg("Holds {name} to {n}", name=target.name, n=target.secrets)
    if me.secrets == position.player.secrets:
        return msg("Gains nothing")
    return plural("Reaches {n} Secret", "Reaches {n} Secrets", me.secrets)


def _legacy(after: InSecurity, threats: set[int]) -> Message:
    name, held = after.player.name, after.player.secrets
    if _winning_faces(after):
        return msg("but lets {name} win from the pool", name=name)
    if threats and not after.why_no_pick():
        faces = "/".join(map(str, sorted(threats - set(after.pool) or threats)))
        if threats - set(after.pool):
            return msg("and leaves no {faces} for {name} on {n}", faces=faces, name=name, n=held)
    if after.legal() == [moves.Lucky()]:
        return msg("and leaves {name} unable to Hack or Scavenge", name=name)
    if after.why_no_pick():
        return msg("and makes {name} pay {n} to Hack", name=name, n=after.hack_cost)
    most = _most_on_offer(after)
    return msg(
        "and leaves {pool}, worth at most {n} to {name}", pool=spaced(after.pool), n=most, name=name
    )


def reasons(position: InSecurity, results: dict[Move, InSecurity]) -> dict[Move, Message]:
    passed_on = [after for after in results.values() if after.turn != position.turn]
    threats = {face for after in passed_on for face in _winning_faces(after)}

    def reason(move: Move, after: InSecurity) -> Message:
        if after.winners:
            names = tuple(after.players[seat].name for seat in after.winners)
            if after.winners == (position.turn,):
                return msg("Wins the game.")
            return plural(
                "Ends the game, and {names} wins.",
                "Ends the game, and {names} share the win.",
                len(names),
                names=names,
            )
        if not isinstance(move, moves.Hack):
            return msg(
                "{gain}, {legacy}.",
                gain=_gain(position, move, after),
                legacy=_legacy(after, threats),
            )
        if position.why_no_pick():
            return msg("There is nothing to Scavenge.")
        dice, most = dice_count(after.dice_wanted), _most_on_offer(position)
        return msg(
            "Rolls {dice}, where the pool as it lies is worth at most {n}.", dice=dice, n=most
        )

    return {move: reason(move, after) for move, after in results.items()}
