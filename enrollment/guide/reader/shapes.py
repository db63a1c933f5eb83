"""The sentences that may be saved at once. Anything else is offered, so this list is what keeps a save safe.

A message fits when it is made of these shapes from end to end. Words in capitals are slots, which a term fills only
if it was read in that part. See `Shape` for the notation.
"""

from collections.abc import Mapping
from enum import StrEnum
from functools import cache

from enrollment.interpreters.grammar import Message, Shape, Term


class Slot(StrEnum):
    CONTINUED = ""  # a later word of the name before it
    COUNT = "COUNT"
    DATE = "DATE"
    EVENT = "EVENT"
    FACT = "FACT"
    ID = "ID"
    MONEY = "MONEY"
    MOST = "MOST"
    MULTIPLE = "MULTIPLE"
    NAME = "NAME"  # of a benefit
    NEW_PERSON = "NEW_PERSON"
    OTHER_COVER = "OTHER_COVER"
    PEOPLE = "PEOPLE"
    PERIOD = "PERIOD"
    PLAN = "PLAN"
    RECIPIENT = "RECIPIENT"  # of a share
    RELATIVE = "RELATIVE"
    REST = "REST"
    SECRET = "SECRET"  # that the privacy screen has removed, with the words that say what it was
    SELF = "SELF"
    SHARE = "SHARE"
    YEAR = "YEAR"
    YES = "YES"  # that answers the open question, as against one that only opens a sentence


_THE = "[the | a | an | my | our]"
_WILL = """[(i | we) [just | also] ((will | am going to | are going to) [just | also] | [would] (want | like | need) to)
    | let us [just] | go ahead and | just | also]"""
_I_WILL = f"({_WILL} | (i | we) [just | also | only])"
_CHOOSE = """(take | choose | pick | select | elect | [do] want | need | would [also] like | meant | have decided on
    | ([am | are] going | go | stick | stay) with | (am | are) taking | opt for | will do)"""
#: After a bare "I", these say how things are and choose nothing: "I get vision", "I contribute 200".
_GET = """(do | get | add | have | keep | buy | use | go for | give (me | us)
    | (sign (me | us) up | put (me | us) down) for | enroll [me | us] in | put (me | us) (on | in)
    | put [in | down] | contribute | deposit | save | withhold | deduct | set aside | say | make (it | that))"""
_TAKE = f"({_I_WILL} {_CHOOSE} | {_WILL} [{_GET}])"
_CHANGE = "(change | switch | move | update | set | make | lower | reduce | cut | raise | increase | bump | bring)"
_DROP = """(waive | decline | skip | drop | cancel | remove | ditch | pass on | opt [me | us] out of | get rid of | stop
    | take off | (am | are) (waiving | declining | skipping | opting out of) | (do | will) not (want | need | take)
    | do not want to (contribute to | open | enroll in) | will not be needing | go without
    | not interested in | no need for | no longer (want | need))"""
_WHEN = "[(for | in) YEAR | this (time | year) | [for] next year]"
_AGAIN = "[too | also | as well | instead | then | after all]"
_FOR_US = "[for (me | us)]"

_THING = "[YEAR] (NAME | PLAN) [plan | plans | coverage | coverages | insurance | one | option | contribution]"
_NAMED = f"{_THE} {_THING}"
_PICKED = f"[the | a | an | (the (one | plan) with | whichever has) the] {_THING} [(for | on | :) {_NAMED}]"
_NAMES = f"[any] {_NAMED} ((or | and | nor) [any | on] {_NAMED})*"
_SIZE = f"""(MONEY [PERIOD] | PERIOD [:] MONEY | {_THE} MOST [it | amount | allowed | possible]
    | MULTIPLE [of] [my] [annual] [salary | pay])"""
_CHOICE = f"""[just | only] ({_NAMED} [: | at | to | of | for] {_SIZE} | {_PICKED} | MOST {_NAMED}
    | {_SIZE} [[in | into | to | for | of | on | toward] {_NAMED} [PERIOD]]) [only]"""

_WHO = f"{_THE} [COUNT] [the | my | our] (SELF | PEOPLE+)"
_EVERYONE = f"{_WHO} (([,] (and | plus) | , | :) {_WHO})*"
_COVERAGE = f"({_NAMES} | {_THE} (plan | coverage | insurance))"
_RELATED = "[relationship :] [my | our | the] RELATIVE"
_NEW = "[name :] NEW_PERSON+"
_BORN = """[who | he | she | both] [was | were] [born [on] | dob | b | [his | her] (birthday | date of birth) [is]]
    [:] DATE [SECRET]"""
_OTHER_COVER = """[he | she | who | my RELATIVE] [has | can get | does not have] [no] [other | (his | her | their) own]
    OTHER_COVER [(through | at | from) [his | her | their] (work | job | employer)]"""
_DEPENDENT = f"({_RELATED} [is | are | : | ,] {_NEW} | {_NEW} [(is | ,) {_RELATED} | RELATIVE] | {_RELATED})"

_RECIPIENT = "[each [of]] [my | our | the] [COUNT] [RELATIVE [,]] RECIPIENT+ [, RELATIVE]"
_RECIPIENTS = f"{_RECIPIENT} (([,] and | ,) {_RECIPIENT})*"
_SHARE = "[the] [other] SHARE+ [of it] [each | apiece]"
_SPLIT = f"(({_RECIPIENT} {_SHARE})+ | [{_SHARE}] {_RECIPIENTS})"
_EVENLY = "(equally | evenly | [in] equal shares | down the middle | half and half)"
_ROLE = """[the | my] [only | sole] (beneficiary | beneficiaries | contingents | backups
    | (primary | contingent | backup) [beneficiary | beneficiaries])"""

_STATEMENTS = (
    # Plans and amounts
    f"{_TAKE} {_CHOICE} {_FOR_US} {_WHEN} {_AGAIN} [(instead of | rather than | [,] not) {_CHOICE}]",
    f"([the] PLAN [plan] | {_SIZE}) (it is | is (fine | good | enough | plenty) | works | sounds good) {_FOR_US}",
    f"{_SIZE} should do it",
    "[the] PLAN [plan] is (my | our) (choice | pick)",
    f"""{_I_WILL} {_CHANGE} [it | that | me | us | {_NAMED}] [from {_CHOICE}] [up | down] to {_CHOICE}
        {_WHEN} ({_AGAIN} | first)""",
    f"{_I_WILL} (make | set) {_NAMED} [at] {_CHOICE} {_WHEN} {_AGAIN} | {_WILL} (keep | put) {_NAMED}",
    f"{_NAMED} ((should | needs to) be | [up | down] to) {_CHOICE} | for {_NAMED} [,] {_TAKE} {_CHOICE}",
    f"not [the] (PLAN | {_SIZE}) | {_I_WILL} (leave | keep) {_NAMED} (alone | as [it] is | the same)",
    # Waivers
    f"""{_I_WILL} ({_DROP} | no | neither) {_NAMES} {_FOR_US} {_WHEN}
        [anymore | at all | either | altogether | completely | entirely | first] {_AGAIN}""",
    f"{_I_WILL} (take | leave) {_NAMES} off | {_I_WILL} {_CHANGE} {_NAMED} to (none | nothing)",
    f"{_NAMED} [: | ,] (yes | no | none | waive | waived) | (yes | no | nothing) [to | on | for | in] {_NAMES}",
    f"(no {_NAMED})+ | ({_NAMED} (yes | no | nope))+ | {_CHOICE} no {_NAMED}",
    # Answers to the open question
    f"""(YES | no | nope | nah | none | nothing | neither [one] | n/a) [of (it | them | these | those)]
        {_FOR_US} {_WHEN}""",
    "not (this year | for (me | us)) | (none | nothing) for now",
    f"""{_I_WILL} (waive | decline | skip | pass [on] | (opt | (am | are) opting) out [of] | do not (want | need)
        | not interested [in]) [it | this [one | part] | that
        | (both | all [three]) [of (them | these)] | everything] {_WHEN}""",
    f"{_TAKE} (both | all of them) | {_I_WILL} ({_DROP} | no to) [the] REST | REST",
    # Why they came
    "[i am | this is | my [employee] id is] ID | [[it was] on] DATE | SECRET",
    f"""[(i | we) (am | are) | it is] [just] [here] [for | doing | {_I_WILL} (do | start | report)] {_THE} [YEAR] EVENT
        [[for] YEAR | for next year]""",
    """[i | we | [my | our] (wife | husband | spouse | partner | son | daughter | child) [and i]] [just]
        [got | had | was | were] [a | an] EVENT [[on | ,] [the] DATE]""",
    "(my | our) (baby | son | daughter | child) [NEW_PERSON+] was born [on] [the] DATE",
    # The household
    f"""({_I_WILL} [cover | add | include | (need | want) coverage for] | coverage for) [just | only] {_EVERYONE}
        [and i | only | alone | coverage | plan] {_WHEN}""",
    f"it (is | will be) ((just | only) | {_WHO} (and | ,)) {_EVERYONE} {_WHEN}",
    f"{_I_WILL} ({_CHOOSE} {_THE} PEOPLE (coverage | plan) | (cover | add | include) {_EVERYONE} too)",
    f"(no {_WHO})+ | {_I_WILL} (remove | drop) {_EVERYONE} [from {_COVERAGE}]",
    f"{_I_WILL} (take | leave) {_EVERYONE} off [[of] {_COVERAGE}]",
    f"{_I_WILL} (add | put) {_EVERYONE} (to | on) {_NAMES}",
    f"[no] {_NAMED} [just | only] for [just | only] {_EVERYONE} [only]",
    f"{_I_WILL} [add] {_DEPENDENT} [[,] {_BORN}] [{_OTHER_COVER}] | {_BORN} [{_OTHER_COVER}] | [yes] {_OTHER_COVER}",
    # Facts that limit an account
    "(i am [not] (on | enrolled in) | i have | we) FACT [(from | starting) DATE]",
    "my RELATIVE [has (a | an) [regular | general] | [NEW_PERSON+] [is]] FACT [at work]",
    "my RELATIVE (earns | makes) MONEY [PERIOD]",
    # Beneficiaries
    f"[{_I_WILL} {_CHANGE}] {_ROLE} [: | to | is | are | should be] [{_SPLIT}]",
    f"""{_I_WILL} [give | leave | put | make (it | that)] {_SHARE} [[goes] to | for] {_RECIPIENTS}
        [{_EVENLY}] [[as] {_ROLE}]""",
    f"{_I_WILL} [give | make [it | that]] {_RECIPIENTS} [{_ROLE}] [gets | [should] get | at | : | ,] {_SHARE}",
    f"{_I_WILL} (want | would like) {_RECIPIENTS} to (get | receive) {_SHARE}",
    f"({_RECIPIENT} {_SHARE})+ | ({_SHARE} [to] {_RECIPIENT})+ | [make that] {_SHARE}",
    f"{_I_WILL} (split [it] [{_EVENLY}] | {_EVENLY}) (between | among | ,) {_RECIPIENTS} | {_RECIPIENTS} [,] {_EVENLY}",
    f"{_I_WILL} (make | name | list) {_RECIPIENTS} [,] [as] {_ROLE} | (just | only) {_RECIPIENT}",
    # Moving on
    f"{_I_WILL} (keep | leave) (the rest | everything [else]) [as (it is | is | they are) | the same]",
    f"{_I_WILL} [keep (it | everything) | do] [the] same as (last year | before | this year)",
    "everything else [stays] the same | [the] rest stays [the same]",
)
_CONSENT = (
    f"""[(i | we) [(want | would like | (am | are) ready) to] | let us | you (can | may) | go ahead and | all good]
        (submit | confirm | finalize | send | ship | lock)
        [it | this | that | everything | {_THE} [this | these] (enrollment | elections | choices | application)]
        [in | now | as [it] is]""",
    """[[all of] that | it | this | everything] [all] [is | looks | sounds] [all] (good | right | correct | great | fine
        | perfect | accurate | in order) [to me] | no changes | nothing to (fix | change)
        | go ahead | do it | confirmed""",
)
_AGREEMENT = "(yes | yeah | yep | yup | y | sure | ok | okay | k | alright | of course | absolutely | please do)"
# Each of these may stand in its one place: before a statement, after it, or between two.
_OPENER = f"""({_AGREEMENT} | hi | hello | hey | good (morning | afternoon) | please | thanks | then | so | oops
    | [no [,]] (sorry | actually) [no] | no [,] wait | wait [,] (no | actually)
    | i (mean | meant) | typo | scratch that | hmm | um)"""
_CLOSER = "(please | pls | plz | thanks | thank you | thx)"
_MARK = "(, | . | ; | : | // | /)"
#: "Wait" corrects what came before it. At the start it may only be surprise: "wait, 3000".
_JOINT = f"({_MARK} [wait [no]] | and | plus | along with)"
_THEY_DO = "[,] (i | we | he | she | they) (do | does | did | have | has | am | is | are)"
_YES_OR_NO = Shape(f"((yes | yeah | yep | yup | y) [{_THEY_DO}] | (no | nope | nah) [{_THEY_DO} not]) [.]")
#: "But" joins two statements only before one of these. In "all of us but the kids" it leaves someone out.
_AFTER_BUT = ("i", "we", "no", "not", "yes", "skip", "add", "keep", "change", "take", "drop")


@cache
def _message_of(*shapes: str) -> Shape:
    statement = f"({_OPENER} | {_JOINT})* ({' | '.join(shapes)}) [{_CLOSER}]"
    return Shape(f"({statement} {_JOINT})* {statement} ({_MARK} | {_CLOSER})*")


def may_be_saved(message: Message, slots: Mapping[Term, Slot]) -> bool:
    if message.source.rstrip().endswith(".."):  # it trails off
        return False
    words = _words(message, slots)
    following = [*words[1:], ""]
    joined = (
        "and" if word == "but" and then in _AFTER_BUT else word for word, then in zip(words, following, strict=False)
    )
    return _message_of(*_STATEMENTS, *_CONSENT).matches(joined)


def is_plain_consent(message: Message) -> bool:
    return _message_of(*_CONSENT, _AGREEMENT).matches(_words(message, {}))


def is_plain_answer(message: Message) -> bool:
    return _YES_OR_NO.matches(_words(message, {}))


def _words(message: Message, slots: Mapping[Term, Slot]) -> list[str]:
    return [word for term in message.terms for word in slots.get(term, term.text).split()]
