"""Every number that the follower decides by. To try others, set a new follower's `costs`."""

from dataclasses import dataclass

from companion.following.follower import ThrowCosts


@dataclass(frozen=True)
class Costs(ThrowCosts):
    """Ordinary play costs nothing. A cost of 3 makes an explanation about 20 times less likely."""

    # The search
    beam: float = 5.5  # an explanation that costs this much above the best is dropped
    tie: float = 1.0  # an entry is taken back for a rival that costs less than this above the best
    most_rivals: int = 32  # explanations that are kept although they are not in question
    most_open: int = 24  # games in question, beyond which reports wait for an answer
    most_guesses: int = 4  # explanations that go on past a question, to count the turns that wait
    memory: int = 12  # changes on the table, after which an entry is no longer taken back

    # Distances between centres, in widths of a die
    same_spot: float = 0.5
    same_place: float = 1.0
    touching: float = 1.2
    put_back: float = 2.0  # from where it lay, for a die that is put back
    beside: float = 3.0
    apart: float = 4.0  # from the rest of the pool, for a die that is set aside
    further: float = 1.5  # by which such a die is further from the rest than it was

    # Which dice are the pool
    misplaced: float = 3.0  # a pool die lies apart, or a spare die lies among the pool
    coincidence: float = 6.0  # a die is set down just where another lay
    laid_instead: float = 2.0  # a die is put back elsewhere, or is then gathered for a Hack
    shifted: float = 1.0  # a die is turned, and ends up beside its place
    spare_beside: float = 2.0  # a spare die is set down beside the place of one that just left
    unreal: float = 2.0  # the most that it costs for a doubtful die to be no die of the pool
    unread: float = 2.0  # a die that seems to have left lies unseen against a doubtful one
    next_reading: float = 0.5  # a doubtful face is the next of its likeliest values
    readings: int = 3  # how many of those values are tried

    # Picks
    differs: float = 3.0  # a change leaves the table's pool different from the game's
    repair: float = 6.0  # the game was wrong about the pool
    overlap: float = 3.0  # a pick comes in one report with what the next player did
    removed_first: float = 2.0  # the die that a Job removes is taken well before the 2
    handful: float = 0.4  # part of the pool is gathered, and it is more than a pick takes
    wrong_box: float = 6.0  # a die is put on a box of the card, and that move is not played
    no_box: float = 3.5  # a pick is not put on the card, though that is in view
    foreign: float = 4.0  # a die goes from the rolling area to a box, but is not of the pool

    # Throws
    set_down: float = 0.15  # the least chance of a die that is set down along with a throw
    same_face: float = 0.35  # the same for a die of the pool that seems only to have been moved
    left_out: float = 1.5  # a die that came with a throw, and seemed thrown, was only set down then
    right_size: float = 2.0  # saved when as many dice come as a roll needs
    unseen_throw: float = 4.0  # the most that it costs if none of those was seen thrown
    too_few: float = 3.4
    one_unseen: float = 0.5  # the same, if the tracker says that a die may be missing
    too_many: float = 6.0
    each_further: float = 0.75  # die too few or too many, or changed by a person
    not_gathered: float = 2.0  # dice of the pool lie still during a Hack
    laid_wrong: float = 3.0  # several dice were laid ready, but not as many as the Hack adds
    played_on: float = 2.0  # players pick from a throw of the wrong size
    most_dropped: int = 3  # dice that may fall by accident
    dropped: float = 2.0  # they fall beside the pool
    stray: float = 4.0  # they fall straight after a roll, or a whole roll does not count
    senseless: float = 9.0  # any other throw is no roll
    after_win: float = 4.0  # dice are thrown or turned straight after the winning pick

    # Taps
    unshown: float = 4.0  # a tapped event happened earlier, and the table did not show it
    misread: float = 3.0  # a tapped roll changes a die that was read as sure

    # Telling a pick from the first handful of a Hack, in seconds and radians
    hurried: float = 1.2  # less than a turn takes
    quick: float = 2.0  # within which a second handful follows, if no arm was seen
    unhurried: float = 5.0  # after which nobody is still gathering
    one_seat: float = 0.7  # by which the direction of one person's arm varies
    rather_nearer: float = 0.5  # to the picker's side than to the next player's usual one
    plainly_nearer: float = 0.9
    too_soon: float = 2.0  # the next player takes a die in a hurried time
    same_hand: float = 3.0  # the picker seems to gather the rest; twice this if they plainly do
