"""The sentences that may be saved at once. Anything else is offered, so this list is what keeps a save safe.

A message fits when it is made of these shapes from end to end. Words in capitals are slots, which a term fills only
if it was read in that part. See `Shape` for the notation.
"""

from collections.abc import Mapping
from enum import StrEnum

from enrollment.interpreters.grammar import Message, Shape, Term


class Slot(StrEnum):
    ANSWER = "ANSWER"  # says again what was just said
    COUNT = "COUNT"
    DATE = "DATE"
    EVENT = "EVENT"
    FACT = "FACT"
    ID = "ID"
    MONEY = "MONEY"
    MOST = "MOST"
    MULTIPLE = "MULTIPLE"
    NAME = "NAME"  # of a benefit or a plan
    NEW_PERSON = "NEW_PERSON"
    OTHER_COVER = "OTHER_COVER"
    PEOPLE = "PEOPLE"
    PERIOD = "PERIOD"
    RELATIVE = "RELATIVE"
    REST = "REST"
    SELF = "SELF"
    SHARE = "SHARE"
    YEAR = "YEAR"


_THE = "[the | a | an | my | our | your]"
_I_WILL = (
    "[(i | we) [will | would | am going to | are going to] [just | also] [(want | like | need) to]"
    "| let us [just] | (you can | go ahead and) | just | also]"
)
_TAKE = (
    "(take | choose | pick | select | elect | want | need | would like | like | do | do want | get | add | have | keep"
    "| (go | going | am going | are going | stick | stay) with | go for | (am | are) taking | give (me | us) | buy"
    "| (sign (me | us) up | put (me | us) down | opt) for | enroll [me | us] in | put (me | us) (on | in) | put [in]"
    "| contribute | deposit | save | set aside | say | make (it | that) | use | meant | mean)"
)
_CHANGE = (
    "(change | switch | swap | move | update | set | make | lower | reduce | cut | raise | increase | bump | bring)"
)
_DROP = (
    "(waive | decline | skip | drop | cancel | remove | pass on | opt [me | us] out of | get rid of | take off | stop"
    "| (am | are) (waiving | declining | skipping) | (do | will) not (want | need | take) | not interested in"
    "| no need for | no longer (want | need))"
)
_WHEN = "[(for | in) YEAR | this (time | year) | [for] next year]"
_NAMED = f"{_THE} [YEAR] [one | plan] NAME+ [plan | plans | coverage | insurance | one | option | account | acct] [contribution]"
_NAMES = f"[any] {_NAMED} ((or | and | nor) [any] {_NAMED})*"
_SIZE = (
    f"(MONEY [PERIOD] | PERIOD [:] MONEY | {_THE} MOST [it | amount | allowed | possible]"
    "| MULTIPLE [of] [my] [annual] [salary | pay])"
)
_CHOICE = (
    f"[just | only] ({_NAMED} [: | at | to | of | for] {_SIZE} | MOST {_NAMED}"
    f"| {_SIZE} [[in | into | to | for | of | on | toward] {_NAMED} [PERIOD]]"
    f"| {_NAMED} [(for | on | : | ,) {_NAMED}]) [only]"
)
_AGAIN = "[too | also | as well | instead | first | then]"
_FOR_US = "[for (me | us)]"
_WHO = f"{_THE} [whole] [COUNT] [the | my | our] (SELF | PEOPLE+)"
_EVERYONE = f"{_WHO} (([,] (and | plus) | , | :) {_WHO})*"
_BORN = "[[,] (who | he | she) | both] [was | were | is] [born [on] | dob | b | [his | her] (birthday | date of birth | birth date) [is]] [:] DATE"
_RELATED = "[relationship :] [my | our | the] RELATIVE"
_NEW = "[name :] NEW_PERSON+"
_OTHER_COVER = (
    "[he | she | who | my RELATIVE] [has | can get | does not have | is] [no] [other | (his | her | their) own]"
    "OTHER_COVER [(through | at | from) [his | her | their] (work | job | employer)]"
)
_RECIPIENT = "[each [of]] [my | our | the] [RELATIVE [,]] PEOPLE+ [, RELATIVE]"
_RECIPIENTS = f"{_RECIPIENT} (([,] and | ,) {_RECIPIENT})*"
_SHARE = "[the] [other] SHARE+ [of it] [each | apiece]"
_EVENLY = "(equally | evenly | [in] equal shares | down the middle | half and half)"
_ROLE = "[the | my] [only | sole] (beneficiary | beneficiaries | (primary | contingent | backup) [beneficiary | beneficiaries] | contingents | backups)"

_STATEMENTS = (
    # Plans and amounts
    f"{_I_WILL} [{_TAKE}] {_CHOICE} {_FOR_US} {_WHEN} {_AGAIN} [it is | is fine | is good | works [for (me | us)]]",
    f"{_I_WILL} {_CHANGE} [it | that | me | us | {_NAMED}] [from {_CHOICE}] [up | down] [to] {_CHOICE} {_WHEN} {_AGAIN}",
    f"{_NAMED} should be {_CHOICE} | for {_NAMED} [,] {_I_WILL} [{_TAKE}] {_CHOICE} | not {_CHOICE}",
    f"{_I_WILL} (leave | keep) {_NAMED} (alone | as [it] is | the same)",
    # Waivers
    f"(no {_NAMED})+ | ({_NAMED} (yes | no))+ | {_CHOICE} no {_NAMED}",
    f"{_I_WILL} ({_DROP} | no | neither) {_NAMES} {_FOR_US} {_WHEN} [anymore | at all | either] {_AGAIN}",
    f"{_I_WILL} (take | leave) {_NAMES} off | {_I_WILL} {_CHANGE} {_NAMED} to (none | nothing)",
    f"{_NAMED} [: | ,] (yes | no | none | waive | waived) | (yes | no | nothing) (to | on | for | in) {_NAMES}",
    # Answers to the open question
    f"(no | nope | nah | none | nothing | neither) [of (it | them | these | those)] {_FOR_US} {_WHEN} | not interested",
    f"{_I_WILL} (waive | decline | skip | pass | opt out | do not (want | need)) [it | this [one] | that | both | all [three] | everything] {_WHEN}",
    f"{_I_WILL} [{_TAKE}] (both | all of them) | {_I_WILL} ({_DROP} | no to) [the] REST | REST | ANSWER it ANSWER",
    # Why they came
    "(i am | this is | my [employee] id is) ID | ID | [on | it was [on]] DATE",
    f"[(i | we) (am | are) | it is] [just] [here] [for | doing | {_I_WILL} (do | start | report)] {_THE} [YEAR] EVENT [[for] YEAR]",
    f"[(i | we) | [my | our] (wife | husband | spouse | partner | son | daughter | child) [and i]] [just] [got | had | was | were] {_THE} EVENT [[on | ,] DATE]",
    "(my | our) (baby | son | daughter | child) [NEW_PERSON+] was born [on] DATE",
    # The household
    f"({_I_WILL} [cover | add | include | (need | want) coverage for] | coverage for | it (is | will be)) [just | only] {_EVERYONE} [only | alone | coverage] {_WHEN} [too]",
    f"no {_WHO} | {_I_WILL} (remove | drop) {_EVERYONE} [from ({_NAMES} | {_THE} (plan | coverage))]",
    f"{_I_WILL} (take | leave) {_EVERYONE} off [of] [{_NAMES} | {_THE} (plan | coverage | insurance)]",
    f"{_I_WILL} (add | put) {_EVERYONE} (to | on) {_NAMES} | [no] {_NAMED} [just | only] for [just | only] {_EVERYONE} [only]",
    f"{_I_WILL} [add] ({_RELATED} [is | are | : | ,] {_NEW} | {_NEW} [(is | ,) {_RELATED}] | {_RELATED}) [[,] {_BORN}] [{_OTHER_COVER}] | {_BORN}",
    _OTHER_COVER,
    # Facts that limit an account
    "(i am [not] (on | enrolled in) | i have | we | my RELATIVE | my RELATIVE has (a | an) [regular | general]) FACT [at work | (from | starting) DATE]",
    "my RELATIVE (earns | makes) MONEY [PERIOD] | my RELATIVE [NEW_PERSON+] [is] FACT",
    # Beneficiaries
    f"[{_I_WILL} {_CHANGE}] {_ROLE} [: | to | is | are | should be]",
    f"{_I_WILL} [give | leave | put | make (it | that)] {_SHARE} [[goes] to | for] {_RECIPIENTS} [{_EVENLY}] [[as] {_ROLE}]",
    f"{_I_WILL} [give | make] {_RECIPIENTS} [{_ROLE}] [gets | get | at | : | ,] {_SHARE} [[as] {_ROLE}]",
    f"({_RECIPIENT} {_SHARE})+ | ({_SHARE} {_RECIPIENT})+",
    f"{_I_WILL} [split [it]] [{_EVENLY}] [between | among] {_RECIPIENTS} [[,] {_EVENLY}]",
    f"{_I_WILL} (make | name | list) {_RECIPIENTS} [,] [as] {_ROLE} | (just | only) {_RECIPIENT} | make that {_SHARE} | {_SHARE}",
    # Moving on
    f"{_I_WILL} (keep | leave) (the rest | everything [else]) [as (it is | is | they are) | the same]",
    f"{_I_WILL} [keep (it | everything) | do] [the] same as (last year | before | this year) | everything else [stays] the same",
)
_CONSENT = (
    f"{_I_WILL} [(am | are) ready to] (submit | confirm | finalize | send | ship) [it | this | that | everything"
    "| (my | the | our | these) (enrollment | elections | choices | application)] [in | now | as [it] is]",
    "[that | it | this | everything] [all] [is | looks | sounds] [all] (good | right | correct | great | fine) [to me]"
    "| no changes | go ahead | do it | do",
)
_AGREEMENT = "(yes | yeah | yep | yup | y | sure | ok | okay | alright | of course | absolutely | exactly | please do)"
#: Each of these may stand in its one place: before a statement, after it, or between two.
_OPENER = f"({_AGREEMENT} | hi | hello | hey | good (morning | afternoon) | please | sorry | oops | actually | [no] wait | then | so | thanks)"
_CLOSER = "(please | pls | plz | thanks | thank you | thx)"
_MARK = "(, | . | ; | : | // | /)"
_JOINT = f"({_MARK} | and | plus | but | along with)"


def _message_of(*shapes: str) -> Shape:
    statement = f"({_OPENER} | {_JOINT})* ({' | '.join(shapes)}) [{_CLOSER}]"
    return Shape(f"({statement} {_JOINT})* {statement} ({_MARK} | {_CLOSER})*")


SAVES = _message_of(*_STATEMENTS, *_CONSENT)
AGREES = _message_of(*_CONSENT, _AGREEMENT)


def fits(shape: Shape, message: Message, slots: Mapping[Term, Slot]) -> bool:
    return shape.matches(word for term in message.terms for word in slots.get(term, term.text).split())
