"""Every number that the tracker decides by. `benchmarks.following --set NAME=VALUE` tries others."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Thresholds:
    """Times are in seconds of the source's clock, and distances in widths of a die."""

    # Frames
    step: float = 1 / 12  # between the frames that are examined
    dark: float = 24  # the level, of 255, that some part of a frame must reach to show anything
    change: float = 0.16  # in the logarithm of a thumbnail pixel's level, against its neighbours
    faint_change: float = 0.12  # the same since the last report, for the search before the next
    repeat: float = 0.45  # the mean difference in levels below which a frame may repeat the last
    abrupt: float = 0.65  # of the recent motion: a picture that stops from more has stalled
    live_noise: float = 0.7  # of its noise before, from which such a picture may be live after all
    live_frames: int = 3  # in a row that have that noise; a video's codec gives a repeat some too
    longest_stall: float = 1.3  # after which a picture that repeats itself counts as still
    longest_step: float = 0.3  # that the tracker's own clock takes between two frames
    blackout: float = 1.5  # with no frame, in which a hand may have come and gone unseen

    # Covers
    covered: float = 0.45  # the chance from which a cell may be part of a cover
    surely_covered: float = 0.7  # and from which it surely is
    smallest_cover: int = 4  # sure cells; patches with fewer are ignored
    still_picture: float = 4.0  # after which a cover that stays becomes part of the still picture
    renewal: float = 0.25  # the share of the still picture that each examined frame replaces
    steady: int = 20  # levels by which a pixel may differ from the last frame's, to be part of that
    under_cup: float = 0.15  # under a cup, after which a die may have been shaken
    touching: float = 0.6  # from a die's centre to a cover that may hide or move it

    # Detection
    new_die: float = 0.1  # the cover network's chance of a new die, from which a place is searched
    slight: float = 0.02  # the share of a bare table up to which any change is searched
    die_pixels: float = 28  # that a die spans when it is searched for
    careful_pixels: float = 40  # the same, in the search before a report
    faint: float = 0.2  # the least score of a detection that starts a track
    clear: float = 0.45  # the least score of a moving die that a report waits for
    plain: float = 0.7  # the score from which a thing is a die, whatever the reader network says
    well_framed: float = 0.75  # the overlap with what that search finds, from which a box is kept
    between: float = 0.15  # the overlap with a die, from which what it does not find is none

    # Tracks
    same_look: float = 0.78  # the correlation from which a die looks as it did
    exact_look: float = 0.9  # the same, for a die that has only just stopped and still drifts
    shaken_look: float = 0.6  # the same, while the whole picture jumps
    same_blur: float = 0.85  # the same, for a die that is out of focus
    reach: float = 5.0  # that a die, or the whole picture, may move between examined frames
    lost: float = 0.22  # after which a moving die that is not found again is given up
    rest: float = 0.095  # for which a die must look the same to be at rest
    rest_share: float = 0.1  # of the time for which it rolled, if that is longer: for slow motion

    # Readings
    likely: float = 0.5  # the chance of being a die from which a thing counts as one
    readings: int = 3  # that are averaged
    most_readings: int = 4  # of a reported die that stays in doubt
    between_readings: float = 0.15
    confident: float = 0.9  # the chance from which a thing is surely a die, or shows pips
    refused: float = -2.0  # the log odds of being a die below which even pips do not make one

    # Changes
    company: float = 0.8  # the weight, in a die's odds of a throw, of those that came with it
    same_place: float = 0.5  # within which a die has not been moved
    shifted_within: float = 1.5  # from a hidden die, for its double to be that die itself
    strayed: float = 2.0  # beyond which a die was moved, if others show that the picture was not
    turned_within: float = 2.5  # from where it lay, for a die that is turned over

    # Waiting
    throw_ended: float = 0.6  # with no die rolling, after which any that rolls is of another throw
    for_rolling: float = 10.0  # for a die that keeps rolling, once the others are at rest
    for_restless: float = 1.0  # for a thing that never rests, and never rolled to where it is
    for_settling: float = 4.0  # for anything else that may be a die and does not settle
    for_doubt: float = 0.6  # for a better view of a thrown die in doubt, once nothing moves by it
    for_focus: float = 2.5  # for a die that has gone out of focus
    for_hand: float = 1.0  # for a hand that stays in view after handling dice
    for_hidden: float = 3.0  # for a cover that may hide dice
    for_lost: float = 20.0  # for a cover, if a die of the throw is known to be missing
    throw_spread: float = 6.0  # around thrown dice, within which a cover may hide more of them
