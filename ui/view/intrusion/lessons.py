"""The guided first run of Intrusion: six dice against a small System, which the app plays."""

from collections.abc import Callable, Iterator

from companion.core.messages import Message, msg
from companion.intrusion.rules import Intrusion, RunStatus
from companion.intrusion.system import Firewall, Hacker, Kernel, System
from ui.view.play.guide import NOT_KEPT, ROLLING, Guide, Lesson

POOL = 6
KERNEL = Kernel(cpu=2, memory=3, motherboard=2, power_supply=2)
FIREWALLS = (Firewall(encryption=3, authentication=2), Firewall(encryption=3, authentication=4))

GOAL = Lesson(
    msg("Fill both Firewalls"),
    msg(
        "You are the Hacker, and the app plays the System. Roll {n} ten-sided dice; a 0 is ten. "
        "{rolling}",
        n=POOL,
        rolling=ROLLING,
    ),
    stays=True,
)
AGAIN = Lesson(
    msg("You never run out of dice"),
    msg("The app remembers what you placed. Pick all of your dice up, and roll them again."),
    stays=True,
)
RESPONSE = Lesson(
    msg("The System responds"),
    msg(
        "Its CPU gave you {n} rolls in peace. Now Authentication rises before every roll, and dice "
        "that are too low drop out. High numbers last longer.",
        n=KERNEL.cpu,
    ),
    stays=True,
)
LAST_CHANCE = Lesson(
    msg("Roll, or get out?"),
    msg(
        "An Authentication above 10 is Lock Down, and one is about to get there. Disconnect now and "
        "you are safe, with no reward. Roll, and you must see the round through."
    ),
    stays=True,
)
PLACING = Lesson(
    msg("A Firewall takes one number"),
    msg(
        "Its dice must all match, and be no lower than its Authentication. Tap some dice and "
        "then a Firewall, or drag them there."
    ),
)
MEMORY = Lesson(
    msg("Memory limits each roll"),
    msg(
        "Only {n} dice of one roll can go in. Add to the number that a Firewall holds, if you can. "
        "A full one is bypassed for good.",
        n=KERNEL.memory,
    ),
)
SWAPPING = Lesson(
    msg("You can change your mind"),
    msg(
        "Put another number in a Firewall, and it throws away what it held. That pays when its dice "
        "are about to drop out."
    ),
)
BACKTRACE = Lesson(
    msg("Lock Down"),
    msg(
        "The System now traces you. In the role-playing game you roll Speed, and need a Tier for each "
        "Firewall that stands. Here, tap any Tier."
    ),
)


class IntrusionGuide(Guide[Intrusion]):
    dice_owned = POOL

    def start(self, words: Callable[[Message], str]) -> Intrusion:
        system = System((KERNEL,), FIREWALLS, words(msg("Practice Terminal")))
        return Intrusion.start(system, [Hacker(words(msg("Rookie")), POOL)])

    def lessons(self, position: Intrusion) -> Iterator[Lesson]:
        if position.awaiting == "roll":
            yield from [LAST_CHANCE] if position.last_chance else []
            yield from [RESPONSE] if position.rounds >= KERNEL.cpu else []
            yield AGAIN if position.rounds else GOAL
            yield Lesson(msg("Roll the whole pool"), ROLLING)
        elif position.awaiting == "move":
            yield from (PLACING, MEMORY)
            if any(wall.value and not wall.bypassed for wall in position.walls):
                yield SWAPPING
            place = msg(
                "Place what helps, or nothing. The track at the top counts down your rolls."
            )
            yield Lesson(msg("Play on"), place)
        elif position.awaiting:
            yield BACKTRACE
        else:
            yield Lesson(msg("That is the whole game"), _ending(position))


def _ending(position: Intrusion) -> Message:
    cracked = msg(
        "Take too long, and an Authentication passes 10: Lock Down. You may disconnect before that."
    )
    failed = msg("Fill every Firewall in time, and the System is cracked.")
    return msg(
        "{outcome} In real play the GM builds the System, and you have 8 to 12 dice. {not_kept}",
        outcome=cracked if position.status is RunStatus.CRACKED else failed,
        not_kept=NOT_KEPT,
    )
