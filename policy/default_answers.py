"""The glossary that a new installation starts with. HR edits its own copy in the admin."""

from policy.rules.catalog import Answer

DEFAULT_ANSWERS = (
    Answer(
        topic="evidence-of-insurability",
        question="Evidence of insurability (EOI)",
        phrases=("evidence of insurability", "eoi"),
        text="Life coverage above {life_guaranteed_multiple} times your salary needs evidence of insurability: the "
        "insurer reviews your health with you, separately. You can submit now. The extra coverage stays pending, "
        "and costs nothing, until the insurer approves it and HR records that. Please keep health details out of "
        "this chat.",
    ),
    Answer(
        topic="dependent-care-fsa",
        question="Dependent-care FSA",
        phrases=("dependent care", "dependent care fsa", "dependent care account"),
        text="A dependent-care FSA pays for care that lets you work, such as day care, after-school care or day "
        "camp, for a child under 13 or a dependent who cannot care for themself. It is not a healthcare FSA, so "
        "it cannot pay medical or dental bills.",
    ),
)
