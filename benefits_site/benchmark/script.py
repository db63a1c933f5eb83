"""What the benchmark's employees say."""

from itertools import chain, cycle, islice

from enrollment.replay import scenario

SCENARIO = scenario.read(scenario.DEFAULT_FILE)[0]
ENROLLMENT = [turn.say or "" for turn in SCENARIO.turns]
#: What the last reply of that enrollment must hold.
RECEIPT = SCENARIO.turns[-1].expect.says
SECOND_THOUGHTS = ["Change the HSA to $5,000.", "Lower the HSA to $4,500."]


def undecided(turns: int) -> list[str]:
    """An enrollment that reaches the review, and then changes its mind at every turn."""
    return list(islice(chain(ENROLLMENT[:-1], cycle(SECOND_THOUGHTS)), turns))
