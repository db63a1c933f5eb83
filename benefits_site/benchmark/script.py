"""What the benchmark's employees say."""

from itertools import chain, cycle, islice

from enrollment.replay import scenario

SCENARIO = scenario.read(scenario.DEFAULT_FILE)[0]
# Each copy of the scenario's employee has an ID of its own, and giving someone else's is refused.
ENROLLMENT = [turn.say.replace(f"I'm {SCENARIO.employee} and ", "") for turn in SCENARIO.turns]
WITHOUT_QUESTIONS = [ENROLLMENT[0], *(text for text in ENROLLMENT[1:] if "?" not in text)]
#: What the last reply of that enrollment must hold.
RECEIPT = SCENARIO.turns[-1].expect.says
#: Answered from the glossary, the grid and the rules; then one that is only offered, and one with no answer.
QUESTIONS = [
    "What happens to my insurance while I am on parental leave?",
    "Is an MRI covered?",
    "If I have a $10,000 hospital bill, how much do I pay on each plan?",
    "Is a breast pump covered?",
    "How many vacation days do I get?",
]
SECOND_THOUGHTS = ["Change the HSA to $5,000.", "Lower the HSA to $4,500."]
#: What the reply to the first of those must hold.
REVIEW = ["HSA Advantage HDHP", "$545.19"]
BIRTH_REPORTED_ON = "2027-04-09"
BIRTH = [
    "I had a baby on March 10, 2027.",
    "Add my daughter Mia Rivera, born March 10, 2027.",
    "What is a deductible?",
    "Keep the rest as it is.",
]


def undecided(turns: int) -> list[str]:
    """An enrollment that reaches the review, and then changes its mind at every turn."""
    return list(islice(chain(ENROLLMENT[:-1], cycle(SECOND_THOUGHTS)), turns))
