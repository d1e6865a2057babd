"""Setting up In Security: a new game, or one that is already under way on the table."""

from dataclasses import asdict, dataclass
from functools import partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.core.messages import msg, spaced
from companion.core.text import tidy
from companion.in_security import rules
from companion.in_security.rules import Effect, Strength
from ui.app.dice import TapDie, flow, keypad
from ui.app.display import words
from ui.app.learning import learning_painter
from ui.app.screens.base import BarButton, Screen
from ui.app.sheets import menu
from ui.app.shell import Shell
from ui.app.widgets import (
    Aside,
    Field,
    NeonButton,
    Row,
    Stack,
    Stepper,
    Toggle,
    fill,
    grid,
    load_layout,
)
from ui.commands import ShowRulesOf
from ui.view.in_security import setup
from ui.view.in_security.wording import EFFECTS, HOUSE_RULES, STRENGTHS


@dataclass(eq=False)
class Seat:
    name: str = ""
    secrets: int = 1
    access: int = 1
    computer: Strength | None = None


class NewGameScreen(Screen):
    def __init__(self, shell: Shell, like: str = "") -> None:
        """`like` is the saved game whose players and rules are offered, if not the latest."""
        super().__init__(shell)
        self.seats, self.options = [Seat() for _ in range(3)], set[str]()
        self.first: Seat | None = None  # None draws at random
        self.under_way, self.pool = False, list[int]()
        self.effect: Effect | None = None
        self.goal = rules.GOAL
        self._roster = setup.roster(shell.controller.journal)
        if start := setup.last_start(shell.controller.journal, like):
            computers, self.options = dict(start.computers), set(start.options)
            self.goal = start.goal
            self.seats = [
                Seat(p.name, computer=computers.get(at)) for at, p in enumerate(start.players)
            ]

    def enter(self) -> None:
        fill(self.ids.seats, map(self._seat_row, self.seats))
        self.ids.add.disabled = len(self.seats) == rules.MOST_PLAYERS
        self._show_roster()
        self._show_first()
        toggles = [
            Toggle(
                say=say,
                on=option in self.options,
                action=partial(self.options.symmetric_difference_update, {option}),
            )
            for option, say in HOUSE_RULES.items()
        ]
        low, high = setup.GOALS
        set_goal = partial(self._set, "goal")
        goal = Stepper(say=setup.GOAL, value=self.goal, low=low, high=high, action=set_goal)
        fill(self.ids.options, [*toggles, goal])
        fill(self.ids.position, self._position_widgets() if self.under_way else [])

    def _seat_of(self, name: str) -> Seat | None:
        return next((s for s in self.seats if tidy(s.name).casefold() == name.casefold()), None)

    def _show_roster(self) -> None:
        buttons = (
            NeonButton(say=name, solid=bool(self._seat_of(name)), action=partial(self._pick, name))
            for name in self._roster
        )
        fill(self.ids.roster, buttons)

    def _pick(self, name: str) -> None:
        """Gives someone on the roster the first empty seat or a new one, or takes theirs away."""
        if seat := self._seat_of(name):
            self.seats.remove(seat)
            self.seats += [Seat()] * (rules.FEWEST_PLAYERS - len(self.seats))
        elif seat := self._seat_of(""):
            seat.name, seat.computer = name, None
        elif len(self.seats) < rules.MOST_PLAYERS:
            self.seats.append(Seat(name))
        self.enter()

    def _name(self, seat: Seat) -> str:
        return tidy(seat.name) or words(msg("Player {n}", n=self.seats.index(seat) + 1))

    def _seat_row(self, seat: Seat) -> Widget:
        at = self.seats.index(seat)
        field = Field(text=seat.name, hint=msg("Player {n}", n=at + 1))
        field.bind(text=lambda _, text: self._rename(seat, text))
        up = BarButton(
            say=msg("Up"), width=dp(48), disabled=at == 0, action=partial(self._move_up, at)
        )
        few = len(self.seats) == rules.FEWEST_PLAYERS
        remove = BarButton(say="×", width=dp(48), disabled=few, action=partial(self._remove, seat))
        who = (
            msg("CPU {n}", n=list(Strength).index(seat.computer) + 1)
            if seat.computer
            else STRENGTHS[None]
        )
        player = BarButton(say=who, action=partial(self._ask_who, seat))
        row = fill(Row(spacing=dp(4)), [field, player, up, remove])
        if not self.under_way:
            return row
        steppers = [
            Stepper(
                say=msg("Secrets"),
                value=seat.secrets,
                high=self.goal - 1,
                action=partial(setattr, seat, "secrets"),
            ),
            Stepper(
                say=msg("Access Level"),
                value=seat.access,
                low=1,
                high=rules.TOP_LEVEL,
                action=partial(setattr, seat, "access"),
            ),
        ]
        return fill(Stack(), [row, grid(steppers, 260)])

    def _ask_who(self, seat: Seat) -> None:
        def choose(strength: Strength | None) -> None:
            seat.computer = strength
            self.enter()

        menu(
            msg("Who plays this seat?"), [(say, partial(choose, s)) for s, say in STRENGTHS.items()]
        )

    def _show_first(self) -> None:
        if self.first not in self.seats:
            self.first = self.seats[0] if self.under_way else None
        self.ids.first_title.say = (
            msg("Whose turn is it?") if self.under_way else msg("Who starts?")
        )
        choices: list[Seat | None] = [*self.seats] if self.under_way else [None, *self.seats]
        buttons = [
            NeonButton(
                say=self._name(seat) if seat else msg("At random"),
                solid=seat is self.first,
                action=partial(self._set, "first", seat),
            )
            for seat in choices
        ]
        fill(self.ids.first, buttons)

    def _position_widgets(self) -> list[Widget]:
        dice = [
            TapDie(
                value=die,
                action=partial(self._set, "pool", [*self.pool[:at], *self.pool[at + 1 :]]),
            )
            for at, die in enumerate(self.pool)
        ]
        effects = [
            NeonButton(
                say=say, solid=effect is self.effect, action=partial(self._set, "effect", effect)
            )
            for effect, say in [(None, msg("Nothing is in force")), *EFFECTS.items()]
        ]
        return [
            Aside(
                say=msg(
                    "The pool as it lies. Tap a blue die to add it, and a white one to remove it."
                )
            ),
            keypad(
                range(1, 7),
                6,
                lambda die: self._set("pool", sorted([*self.pool, die][: rules.FULL_POOL])),
            ),
            flow(dice) if dice else Aside(say=msg("The pool is empty.")),
            grid(effects, 220),
        ]

    def _set(self, name: str, value: object) -> None:
        setattr(self, name, value)
        self.enter()

    def _rename(self, seat: Seat, text: str) -> None:
        seat.name = text
        self._show_roster()
        self._show_first()

    def _move_up(self, at: int) -> None:
        self.seats.insert(at - 1, self.seats.pop(at))
        self.enter()

    def _remove(self, seat: Seat) -> None:
        self.seats.remove(seat)
        self.enter()

    def add_seat(self) -> None:
        self._set("seats", [*self.seats, Seat()])

    def toggle_under_way(self) -> None:
        self._set("under_way", not self.under_way)

    def show_rules(self) -> None:
        learning_painter(self.shell).perform(ShowRulesOf(rules.InSecurity.GAME, self._answers()))

    def start(self) -> None:
        controller = self.shell.controller
        self.shell.play(controller.begin(setup.start(self._answers(), controller.rng)))

    def _answers(self) -> dict[str, str]:
        answers = {
            "seats": str(len(self.seats)),
            "first": str(self.seats.index(self.first)) if self.first else "",
            "rules": ",".join(self.options),
            "goal": str(self.goal),
            setup.UNDER_WAY: "yes" * self.under_way,
            "pool": spaced(self.pool),
            "effect": self.effect or "",
        }
        for at, seat in enumerate(self.seats):
            own = asdict(seat) | {"name": self._name(seat), "computer": seat.computer or ""}
            answers |= {f"{name}.{at}": str(value) for name, value in own.items()}
        return answers


load_layout(__file__)
