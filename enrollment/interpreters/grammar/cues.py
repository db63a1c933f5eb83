"""What a word can do in a sentence, whatever the sentence is about."""

from enum import StrEnum, auto


class Cue(StrEnum):
    # Words that a flow supplies
    TOPIC = auto()  # something that can be taken or refused
    OPTION = auto()  # one named way of taking it
    RELATED = auto()  # belongs to the flow's subject, but chooses nothing

    # Literals
    NUMBER = auto()
    DATE = auto()
    RATIO = auto()
    CODE = auto()
    UNKNOWN = auto()
    REDACTED = auto()

    # People
    ME = auto()  # I, we
    US = auto()  # me, us
    MY = auto()
    YOU = auto()
    THEY = auto()  # he, she, they
    THEM = auto()  # him, her, them
    THEIR = auto()
    IT = auto()
    PERSON = auto()  # anyone but the speaker
    RELATIVE = auto()  # carries the relationship
    PLURAL = auto()

    # Verbs
    AUXILIARY = auto()
    BE = auto()
    HAVE = auto()
    VERB = auto()  # states something and chooses nothing
    WANT = auto()
    CHANGE = auto()
    DROP = auto()
    KEEP = auto()
    SUBMIT = auto()

    # Taking and refusing
    YES = auto()
    NO = auto()
    NOT = auto()
    NONE = auto()
    OFF = auto()
    AS_IS = auto()
    EXCEPT = auto()
    INSTEAD_OF = auto()
    FROM = auto()
    ELSEWHERE = auto()
    APPROVE = auto()
    OBJECT = auto()
    ONLY = auto()
    ALSO = auto()
    BOTH = auto()
    ALL = auto()
    REST = auto()
    EACH = auto()

    # Mood
    WH = auto()
    ASK = auto()
    SUPPOSE = auto()
    IF = auto()
    HEDGE = auto()
    DOUBT = auto()  # a hedge that leans no way, so there is nothing to offer
    HOLD = auto()
    HEARSAY = auto()
    PAST = auto()
    NOW = auto()
    LATER = auto()
    PLEASE = auto()
    RETRACT = auto()
    REVERSE = auto()  # corrects two answers at once: "the other way round"
    CANCEL = auto()

    # Quantities
    PERIOD = auto()  # carries the period
    FRACTION = auto()  # carries the percentage
    EVENLY = auto()
    MOST = auto()
    MORE = auto()
    LESS = auto()

    # Joints
    STOP = auto()
    COMMA = auto()
    AND = auto()
    OR = auto()
    BUT = auto()
    SO = auto()
    BECAUSE = auto()
    PREPOSITION = auto()

    REPAIR = auto()  # carries the repair
    GREETING = auto()
    THANKS = auto()
    FILLER = auto()


# Words that need no reader to account for them: leaving one out cannot turn a choice into its opposite.
QUIET = frozenset({
    Cue.FILLER, Cue.ME, Cue.US, Cue.MY, Cue.YOU, Cue.IT, Cue.AUXILIARY, Cue.BE, Cue.WANT, Cue.CHANGE, Cue.YES,
    Cue.APPROVE, Cue.ONLY, Cue.ALSO, Cue.NOW, Cue.PLEASE, Cue.RETRACT, Cue.CANCEL, Cue.AND, Cue.BUT, Cue.SO,
    Cue.PREPOSITION, Cue.GREETING, Cue.THANKS, Cue.REDACTED, Cue.STOP, Cue.COMMA,
})  # fmt: skip
CHOOSING = frozenset({Cue.WANT, Cue.CHANGE, Cue.DROP, Cue.KEEP, Cue.SUBMIT})
VERBS = CHOOSING | {Cue.AUXILIARY, Cue.BE, Cue.HAVE, Cue.VERB, Cue.HEARSAY}
CHOICES = frozenset({Cue.TOPIC, Cue.OPTION, Cue.NUMBER, Cue.RATIO})
NEGATIONS = frozenset({Cue.NO, Cue.NOT, Cue.NONE})
