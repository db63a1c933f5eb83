"""The sentences that are saved at once. Anything else is offered at most, so this table is what keeps a save safe.

A message fits when it is made of these shapes from end to end. Words in capitals are slots: the tags of `Word` and
`Cue`. See `Shape` for the notation.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from enrollment.engine.repairs import Revisit, Undo
from enrollment.guide.reader import dependents, elections, fields, household, reasons, sizes, tiers
from enrollment.guide.reader.beneficiaries import hand_over_share, is_about_beneficiaries, name_beneficiaries
from enrollment.guide.reader.context import ReadingContext
from enrollment.guide.reader.everyday import Word
from enrollment.guide.reader.fields import is_so, makes, names_the_spouse, who
from enrollment.guide.states import AboutYouState, EligibilityState, HouseholdState, PersonDetails, ReviewState
from enrollment.guide.tools import elections as tools
from enrollment.guide.tools import people
from enrollment.guide.tools.household import (
    AddPeople,
    AnswerQuestion,
    ConfirmHousehold,
    NameEventPeople,
    ReportOtherCover,
    StateReason,
)
from enrollment.interpreters.grammar import Clause, Cue, Relation, Shape
from policy.rules.codes import (
    DEPENDENT_CARE,
    HSA,
    MEDICAL,
    SEPARATIONS,
    Event,
    FsaLeftover,
    HsaBar,
    HsaQuestion,
    SpouseWork,
)


@dataclass
class Row:
    notation: str
    #: What it votes for is saved. With none, the row is a remark that may stand beside the others.
    read: fields.Reader | None
    when: Callable[[ReadingContext], object] = bool

    @cached_property
    def shape(self) -> Shape:
        return Shape(self.notation)


def _at_care(context: ReadingContext) -> bool:
    return DEPENDENT_CARE in context.in_discussion


def _has_hsa(context: ReadingContext) -> bool:
    return any(each.code == HSA for each in context.flow.open_benefits()) or bool(context.elections.hsa_facts.bars)


def _asks(question: HsaQuestion) -> Callable[[ReadingContext], bool]:
    return lambda context: HSA in context.asked and context.flow.hsa_question() is question


def _has_everyone(context: ReadingContext) -> bool:
    """Until then a birth date belongs to someone new. So may "my son was born...", with no name."""
    message = context.message
    is_of_a_child = any(each[Cue.RELATIVE] == Relation.CHILD for each in message.terms) and Word.MEMBER not in message
    is_a_birth = is_of_a_child and message.says("born") and Cue.RETRACT not in message
    return bool(context.household.people) and not context.household.missing() and not is_a_birth


def _may_end_the_list(context: ReadingContext) -> bool:
    # Before a name or a date, "no" corrects it.
    corrects = Cue.NO in Clause(context.message.terms[:1]) and context.message.has(Cue.DATE, Cue.PERSON)
    if not (context.is_at(HouseholdState) and context.household.tier) or corrects or context.flow.doubt():
        return False
    # "Me and my wife, that's it" still wants her covered.
    is_named = context.message.has(Cue.PERSON, Word.FAMILY) or any(each.name for each in context.household.unfinished)
    is_awaited = is_named or context.last_turn.proposal or not context.household.people
    return not (is_awaited and context.household.missing())


def _is_of_the_spouse(context: ReadingContext) -> bool:
    """ "She stays home" may be said of whoever was just named as needing care."""
    was_named = any(isinstance(each, tools.DescribeCare) and each.name for each in context.last_turn.calls)
    has_another = Word.ANY_NAME in context.message or was_named
    return _at_care(context) and not (has_another and Cue.THEY in context.message)


def _is_answered_in_order(context: ReadingContext) -> bool:
    message = context.message
    is_mixed = message.has(Word.PLAN, *sizes.SIZES) and message.has(Cue.YES, Cue.NO, Cue.NONE)
    return len(context.asked) > 1 and is_mixed and Word.BENEFIT not in message and ".." not in message.source


def _lists_plans_to_join(context: ReadingContext) -> bool:
    """A plan that they do not hold would be left out of the list."""
    return bool(context.household.joining) and Cue.OPTION not in context.message


def _lacks_relationship(context: ReadingContext) -> bool:
    unfinished = context.household.unfinished
    return len(unfinished) == 1 and bool(unfinished[0].name) and not unfinished[0].relationship


def _lacks_surname(context: ReadingContext) -> bool:
    return context.lacks_surname


_THE = "[the | a | an | my | our]"
_WILL = """[(i | we) [just | also] ((will | am going to | are going to) [just | also] | [would] (want | like | need) to)
    | let us [just] | going to | go ahead and | just | also]"""
_I = f"({_WILL} | (i | we) [just | also | only])"
_CHOOSE = """(take | choose | pick | select | elect | [do] want | need | would [also] like | meant | have decided on
    | ([am | are] going | go | stick | stay) with | (am | are) taking | opt for | will do)"""
#: After a bare "I", these say how things are and choose nothing: "I get vision", "I contribute 200".
_GET = """(do | get | add | keep | buy | use | go for | give (me | us) | enroll [me | us] in | set aside | say
    | (sign (me | us) up | put (me | us) down) for | put (me | us) (on | in) | put [in | down] | contribute | deposit
    | save | withhold | deduct | make (it | that) | throw in)"""
_TAKE = f"({_I} {_CHOOSE} | {_WILL} [{_GET}] | ((i | we) (will | [would] (want | like) to) | let us) have)"
_CHANGE = (
    f"{_I} (change | switch | move | update | set | make | lower | reduce | cut | raise | increase | bump | bring)"
)
_WAIVE = (
    "(waive | decline | opt [me | us] out of | (am | are) (waiving | declining) | (do | will) not (want | need | take))"
)
_DROP = f"""({_WAIVE} | skip | drop | cancel | remove | ditch | pass on | get rid of | stop | take off | go without |
    (am | are) (skipping | opting out of) | do not want to (contribute to | open) | not interested in | no need for)"""
_WHEN = (
    "[for (me | us)] [(for | in) YEAR | this (time | year) | [for] next year] [too | also | as well | instead | then]"
)
_KIND = "[plan | plans | coverage | insurance | one | option | contribution | account]"
_NAMED = f"{_THE} [YEAR] (BENEFIT | PLAN) {_KIND}"
_BENEFIT = f"[any] {_THE} BENEFIT {_KIND}"
_BENEFITS = f"[both] {_BENEFIT} ([(, {_BENEFIT})+ [,]] (or | and | nor | /) [on] {_BENEFIT})*"
_PLAN = f"[the | a | an | your | (the (one | plan) with | whichever has) the] [YEAR] PLAN {_KIND}"
_SIZE = f"""(MONEY [total | in [there]] [PERIOD [not PERIOD]] | PERIOD [:] MONEY
    | {_THE} MOST [it | [amount] [allowed | possible]] | MULTIPLE [of] [my] [annual] [salary | pay])"""
_VALUE = f"({_PLAN} | {_SIZE})"
_CHOICE = f"""[just | only] ([PERIOD] {_NAMED} [: | at | to | of | for] {_SIZE} | [the] BENEFIT {_KIND} |
    MOST {_NAMED} | [{_NAMED} :] {_PLAN} [(for | on) {_NAMED}] |
    {_SIZE} [[in | into | to | for | of | on] {_NAMED} [PERIOD]]) [only]"""
_ANSWER = f"({_VALUE} | yes | y | no | none)"
_MARK = "(, | . | ; | : | // | /)"
_AND = f"({_MARK}+ [and] | and)"
_WHO = f"{_THE} [[all] COUNT | both [of]] [the | my | our] (SELF | FAMILY | RELATIVE [MEMBER] | MEMBER)"
_EVERYONE = f"{_WHO} (([,] (and | plus) | , | :) {_WHO})*"
_ONE = "(MEMBER | my RELATIVE)"
_SPOUSE = "(my (wife | husband | spouse | partner) | he | she)"
_RELATED = "[relationship :] [my | our | the] [disabled] RELATIVE"
_BIRTHDAY = "(birthday | birth date | date of birth | dob)"
_BORN = f"[who | he | she | both] [was | were] [born [on] | b | [his | her] {_BIRTHDAY} [is]] [:] DATE [REDACTED]"
_OTHER_COVER = """([has | can get | does not have] [no] [other | (his | her | their) own] COVERAGE
    [(through | thru | at | from) [his | her | their] (work | job | employer)] | [is] not covered elsewhere
    | other COVERAGE : (yes | no))"""
_NEW = "[name :] (NAME | MEMBER)"
_DEPENDENT = f"""({_RELATED} [is | are | : | ,] {_NEW} | {_NEW} [[is | ,] {_RELATED}]) [[,] {_BORN}]
    [[{_AND}] [yes] [he | she | who] {_OTHER_COVER}]"""
_RECIPIENT = "[each [of]] [my | our | the] [COUNT | the two] (RELATIVE | [RELATIVE [,]] (MEMBER+ | NAME) [, RELATIVE])"
_RECIPIENTS = f"{_RECIPIENT} (([,] and | , | /) {_RECIPIENT})*"
_SHARE = "[the] [other] (SHARE+ | REST | all | everything) [of it] [each | apiece]"
_ROLE = "[the | my | a] [only | sole] ([primary] BENEFICIARY | primary | CONTINGENT [BENEFICIARY])"
_PORTION = f"""({_SHARE} [[goes] to | for] {_RECIPIENTS}
    | {_RECIPIENTS} [gets | [should] get | to (get | receive) | at | : | ,] {_SHARE}) [EVENLY]"""
_AT_ALL = "[anymore | at all | either | after all | altogether | completely]"
_IT = "(it | this | that | everything | [the | my | this | these] (enrollment | elections | choices))"
_ITS_NAME = f"[{_AND} (his | her) name is NAME]"
_SPELLED = "(ANY_NAME | PERSON | UNKNOWN)"
_THEY_DO = "[,] (i | we | he | she | they) (do | does | did | have | has | am | is | are)"
_YES_OR_NO = f"((yes | yeah | yep | yup | y) [{_THEY_DO}] | (no | nope | nah) [{_THEY_DO} not])"
AGREEMENT = "(yes | yeah | yep | yup | y | sure | ok | okay | k | alright | of course | absolutely | please do)"
APPROVAL = """[[all of] that | it | this | everything] [all] [is | looks | sounds] [all] (good | right | correct | great
    | fine | perfect | accurate | in order) [to me] | no changes | nothing to (fix | change) | go ahead | do it | lgtm
    | confirmed | good to go"""

# fmt: off
#: Each says one thing in one clause, so it is offered even when the rest of the message fits no shape.
SELF_CONTAINED = (
    Row(f"""{_I} (keep | leave) (the rest | everything [else]) [as [it] is | the same] | (everything else | [the] rest)
        (stays [the same] | the same)""", makes(tools.KeepTheRest), lambda context: context.flow.has_case),
    Row(f"{_I} [keep (it | everything) | do] [the] same as (last year | before | this year)",
        makes(tools.SameAsLastYear)),
    Row(f"{_I} (cancel | discard | forget | delete) (this | my) (change | changes | draft)",
        makes(tools.DiscardDraft, sure=lambda said, context: said.says("draft"))),
    Row(f"{_I} (cancel | discard | forget | delete) that change", makes(Undo, sure=False)),
    Row(f"{_I} (make (a change | changes) | change something)",
        makes(tools.MakeChange), lambda context: context.flow.has_ended),
    Row(f"""{_I} ([go | take me] back to ({_BENEFIT} | {_THE} preferences) | ([go] back to | change | edit | update)
        {_THE} (BENEFICIARY | household | dependents)) [step]""", makes(Revisit, step=fields.step)),
    # Corrections. A new spelling is shown first.
    Row(f"({_ONE} ['s name] is spelled | {_CHANGE} {_ONE} 's [first] name to) {_SPELLED}",
        makes(people.EditPerson, sure=False, who=who, name=fields.new_name)),
    Row(f"({_ONE} 's last name (is [now] | should be) | {_CHANGE} {_ONE} 's last name to) {_SPELLED}",
        makes(people.EditPerson, sure=False, who=who, last_name=fields.new_name)),
    Row(f"""({_ONE} ('s {_BIRTHDAY} (is | should be) | was born [on]) [actually] | {_CHANGE}
        {_ONE} 's {_BIRTHDAY} to) DATE""", makes(people.EditPerson, sure=fields.is_a_correction, who=who,
        birth_date=fields.day), _has_everyone),
    Row("MEMBER is disabled", makes(people.EditPerson, who=who, disabled=True)),
    Row(f"""({_I} (edit | fix | correct | misspelled) {_ONE} ['s (name | {_BIRTHDAY})] | {_ONE} 's (name | {_BIRTHDAY})
        is wrong)""", makes(people.EditPerson, who=who)),
    Row(f"{_I} ((remove | drop) {_ONE} (as | from) | take {_ONE} off [as]) {_THE} (BENEFICIARY | life insurance)",
        makes(people.RemoveBeneficiary, sure=False, who=who)),
    Row(f"""{_I} ((give | move) MEMBER 's (SHARE | share | part) to {_RECIPIENT}
        | (replace | swap) MEMBER (with | for) {_RECIPIENT} (as | on) {_THE} [SHARE | primary] BENEFICIARY)
        [instead]""", hand_over_share),
    Row("MEMBER is my RELATIVE [, not my RELATIVE]",
        makes(people.EditBeneficiary, sure=False, who=who, relationship=fields.relationship),
        lambda context: context.split.primary),
    # Facts that limit an account
    Row("i am not (on | enrolled in) HSA_BAR",
        makes(tools.ReportHsaFacts, sure=fields.is_all_of_it, not_true_of_them=fields.bars), _has_hsa),
    Row("(i am (on | enrolled in) | i have | my (parent | parents)) HSA_BAR",
        makes(tools.ReportHsaFacts, true_of_them=fields.bars), _has_hsa),
    Row(f"{_SPOUSE} has (a | an) [regular | general] BENEFIT [at work]",
        makes(tools.ReportHsaFacts, sure=names_the_spouse, true_of_them=fields.bars), _has_hsa),
    Row("(i (am on | start | will be on) medicare (from | starting | in | on) | [my] medicare starts [in | on]) DATE",
        makes(tools.ReportHsaFacts, sure=False, medicare_from=fields.month), _has_hsa),
    Row(f"{_SPOUSE} [already] (puts | contributes) MONEY [PERIOD] (in | to) (his | her) hsa",
        makes(tools.ReportHsaFacts, sure=False, spouse_contributes=fields.yearly), _has_hsa),
    Row("i have [MONEY | money] (carrying | rolling) over from my [health] fsa",
        makes(tools.ReportHsaFacts, sure=fields.is_asked_of_fsa, fsa_leftover=fields.leftover), _has_hsa),
    Row("my fsa has a grace period",
        makes(tools.ReportHsaFacts, sure=fields.is_asked_of_fsa, fsa_leftover=FsaLeftover.GRACE_PERIOD), _has_hsa),
    Row("we [do not] file [our] [taxes] separately", makes(tools.DescribeCare, files_separately=is_so), _at_care),
    Row(f"{_SPOUSE} (stays [at] home | does not work | is a stay at home (mom | dad | parent))",
        makes(tools.DescribeCare, sure=fields.is_all_they_said, spouse_work=SpouseWork.STAYS_HOME),
        lambda context: _is_of_the_spouse(context) and context.elections.care_facts.spouse_work != SpouseWork.STUDENT),
    Row(f"{_SPOUSE} (works | does work)",
        makes(tools.DescribeCare, sure=names_the_spouse, spouse_work=SpouseWork.WORKS), _is_of_the_spouse),
    Row(f"{_SPOUSE} is a full time student",
        makes(tools.DescribeCare, sure=names_the_spouse, spouse_work=SpouseWork.STUDENT), _is_of_the_spouse),
    Row(f"{_SPOUSE} [already] (puts | contributes) MONEY [PERIOD] (in | to) (his | hers)",
        makes(tools.DescribeCare, sure=False, spouse_contributes=fields.yearly), _is_of_the_spouse),
    Row(f"{_SPOUSE} (earns | makes) MONEY [PERIOD]",
        makes(tools.DescribeCare, sure=False, spouse_earnings=fields.yearly), _is_of_the_spouse),
    Row("my RELATIVE NAME [is] NEEDS_CARE",
        makes(tools.DescribeCare, sure=fields.is_an_incapacity, name=fields.new_name, needs_care=True), _at_care),
    Row(f"my RELATIVE NAME [,] {_BORN}",
        makes(tools.DescribeCare, name=fields.new_name, birth_date=fields.day), _at_care),
)
ROWS = (
    # Answers to a question that is open
    Row(_YES_OR_NO, makes(AnswerQuestion, fact=fields.open_fact, answer=is_so),
        lambda context: context.is_at(AboutYouState)),
    Row(f"""{_YES_OR_NO} [disabled] | [yes [,]] (i claim (him | her) | [the] same person)
        | [no [,]] (a different (person | child) | they are twins)""", makes(people.AnswerAboutPerson, answer=is_so),
        lambda context: context.is_at(HouseholdState) and context.flow.doubt()),
    Row("""(that | it) is (his | her | their) (whole | full | only) [legal] name | (he | she) has no last name
        | no last name""", makes(AddPeople, people=[PersonDetails(name_is_whole=True)]), _lacks_surname),
    Row("[(his | her | the) last name is | it is] NAME | [the] same as mine",
        makes(AddPeople, sure=fields.is_a_surname, people=fields.surname),
        lambda context: context.lacks_surname and Cue.RETRACT not in context.message),
    Row("[(he | she) is] [my] RELATIVE", dependents.give_relationship, _lacks_relationship),
    Row("yes | all [of them] | everything",
        makes(people.JoinPlans, every_plan=True), lambda context: context.household.joining),
    Row(f"[just | only] {_BENEFITS} [only] | none",
        makes(people.JoinPlans, sure=fields.follows_no_question, benefits=fields.codes), _lists_plans_to_join),
    Row(f"{_BENEFITS} (too | also | as well)",
        makes(people.JoinPlans, sure=False, benefits=fields.codes), _lists_plans_to_join),
    Row("(yes | yeah | yep) [[,] i am [on it]]",
        makes(tools.ReportHsaFacts, true_of_them=[HsaBar.MEDICARE]), _asks(HsaQuestion.MEDICARE)),
    Row("(no | nope) [[,] i am not]",
        makes(tools.ReportHsaFacts, not_true_of_them=[HsaBar.MEDICARE]), _asks(HsaQuestion.MEDICARE)),
    Row("[from | in | on] DATE",
        makes(tools.ReportHsaFacts, sure=False, medicare_from=fields.month), _asks(HsaQuestion.MEDICARE)),
    Row("no | nope | none | nothing | i will spend it all",
        makes(tools.ReportHsaFacts, fsa_leftover=FsaLeftover.NONE), _asks(HsaQuestion.FSA_LEFTOVER)),
    Row("[it was] [on] DATE", reasons.date_event, lambda context: context.flow.state(EligibilityState).undated),
    Row(f"[just | only] {_EVERYONE} | none | no | nobody",
        household.name_event_people, lambda context: context.flow.asks_who),
    Row("neither | (they are [both | all] | both are) (mine | ours)", makes(NameEventPeople),
        lambda context: context.flow.asks_who and context.flow.case.window.event in SEPARATIONS),
    Row("[no [,]] (that is (it | all | everyone | everybody) | (nobody | no one) else | [i am] done) | no | nope",
        makes(ConfirmHousehold),
        _may_end_the_list),
    Row("no [thanks | thank you] | nope | none [of them] | nothing [else]",
        makes(tools.KeepTheRest), lambda context: context.asks_what_to_change),
    *SELF_CONTAINED,
    # Why they came
    Row(f"""[(i | we) (am | are) | it is] [just] [here] [for | doing | ({_I} | to) (do | start | report | make)] {_THE}
            [YEAR] EVENT [elections] [[for] YEAR | for next year]
        | [i | we | our | [my | our] RELATIVE [[,] MEMBER [,]] [and i] | MEMBER] [just] [got | had | was | were] [a]
            EVENT [[to] (NAME | MEMBER)] [[on | ,] [the] DATE | last (week | month) | recently] {_ITS_NAME}
        | (my | our) RELATIVE [NAME] was born [on] [the] DATE {_ITS_NAME}
        | (my | our) ENDS [(with | of) MEMBER] ended [on] DATE""", reasons.state_reason),
    Row("the first [one | option] | first (one | option)", makes(StateReason, sure=False, event=Event.OPEN_ENROLLMENT),
        lambda context: context.is_at(EligibilityState) and not (context.flow.is_enrolled or context.flow.saved)),
    Row("[i am | this is | my [employee] id is] CODE | REDACTED", None),
    # Beneficiaries
    Row(f"""[[{_CHANGE}] {_ROLE} [: | to | is | are | should be | need to be]]
        ( {_I} [give | leave | put | want | would like | make [it | that] | it] {_PORTION} ([{_AND}] {_PORTION})*
        | {_I} [split [it] [EVENLY] (between | among) | EVENLY (between | among | ,) | make | name | list | only]
            {_RECIPIENTS} [[,] [in] EVENLY [shares]]
        | [make that] SHARE+ ) [[,] [as] {_ROLE}]""", name_beneficiaries, is_about_beneficiaries),
    # The household
    Row(f"""({_I} [cover | add | include | (need | want) coverage for] | coverage for | it (is | will be) (just | only))
            [just | only] {_EVERYONE} [and i | only | alone | coverage | plan] {_WHEN} [[,] (no [the] RELATIVE)+]
        | it (is | will be) SELF (and | ,) {_EVERYONE}
        | {_I} {_CHOOSE} {_THE} FAMILY (coverage | plan)
        | no RELATIVE [,] no RELATIVE""", tiers.choose_tier, tiers.is_asked),
    Row(f"[{_I} add] {_DEPENDENT} ([{_AND}] {_DEPENDENT})*",
        dependents.add_people, lambda context: not is_about_beneficiaries(context)),
    Row(_BORN, dependents.add_people,
        lambda context: any(each.name for each in context.household.unfinished) and Cue.PERSON not in context.message),
    Row(f"{_SPOUSE} {_OTHER_COVER}",
        makes(ReportOtherCover, has_other_cover=is_so), lambda context: context.is_at(HouseholdState)),
    Row(f"""{_I} (remove | drop) {_EVERYONE} [from {_THE} COVERAGE]
        | {_I} (take | leave) {_EVERYONE} off [[of] {_THE} COVERAGE]""", household.remove_people),
    Row(f"""{_I} ((remove | drop) {_EVERYONE} from | (take | leave) {_EVERYONE} off [of]) {_BENEFITS}
        | {_I} (add | put) {_EVERYONE} (to | on) {_BENEFITS}
        | [no] ({_NAMED} | {_BENEFITS}) [just | only] for [just | only] {_EVERYONE} [only]""",
        household.cover_people, lambda context: context.household.people and context.message.has(Cue.PERSON, Cue.ONLY)),
    # Plans and amounts
    Row(f"{_I} {_WAIVE} (everything | (all | any) [of] [my | the] (benefits | coverage)) {_WHEN} | no benefits {_WHEN}",
        elections.waive_everything,
        lambda context: context.asked in ([], [MEDICAL]) or context.message.says("benefits")),
    Row(f"""{_TAKE} {_CHOICE} {_WHEN} [(instead of | rather than | [,] not) {_VALUE}]
        | {_VALUE} (it is | is (fine | good | enough | plenty) [with me] | is my (choice | pick)) {_WHEN}
        | {_VALUE} (works | sounds good | should do it) {_WHEN}
        | {_CHANGE} [it | that | me | us | {_NAMED}] [from {_VALUE}] [up | down] to {_VALUE} {_WHEN} [first]
        | ({_I} (make | set) {_NAMED} [at] | for {_NAMED} [,] {_TAKE}) {_VALUE} {_WHEN}
        | {_I} (drop | knock | take) ({_NAMED} down to {_VALUE} | MONEY off [of] {_NAMED}) {_WHEN}
        | {_NAMED} ((should | will | needs to) be | [up | down] to) {_VALUE} {_WHEN}
        | {_WILL} (keep | put) {_NAMED} | {_BENEFITS} [: | ,] (yes | y) | yes (to | on | for) {_BENEFITS}""",
        elections.take),
    Row(f"""{_I} ({_DROP} {_BENEFITS} | (take | leave) {_BENEFITS} off) {_WHEN} {_AT_ALL}
        | (no | neither) {_NAMED} ((or | nor) {_NAMED})* {_WHEN} {_AT_ALL}
        | (no | nothing) (to | on | for | in) {_BENEFITS} {_WHEN}
        | {_CHANGE} {_NAMED} to (none | nothing)
        | {_BENEFITS} [: | ,] (no | nope | none | waive | waived | decline | declined | skip | pass | opt out)""",
        elections.waive),
    Row(f"""(yes | yeah | yep | no [thanks | thank you | thx] | nope | nah | n/a) {_WHEN}
        | (none | nothing | neither [one]) [of (it | them | these)] {_WHEN} | not (this year | for (me | us))
        | {_I} (waive | decline | skip | pass [on] | (opt | (am | are) opting) out [of] | do not (want | need)
            | not interested [in])
            [it | (this | that) [one | part] | (both | all [three]) [of (them | these | those)] | everything
            | the rest] {_WHEN}
        | {_TAKE} (both | all of them) | nothing else""", elections.answer, lambda context: context.asked),
    Row(f"{_ANSWER} ((, | / | // | ; | and | plus) {_ANSWER})+", elections.answer_in_order, _is_answered_in_order),
    Row("[(that | it) (is | was)] PERIOD", sizes.give_period),
    Row(f"(i | we) do not (pay for | use) [any] (childcare | child care | daycare | day care) {_AT_ALL}",
        makes(tools.ElectDependentCare, sure=False, amount=0), _at_care),
    Row(f"not {_VALUE} | {_I} (leave | keep) {_NAMED} (alone | as [it] is | the same)", None),
    # Consent
    Row(f"""[{APPROVAL}] [(i | we) [(want | would like | (am | are) ready) to] | let us | you (can | may)
            | go ahead and]
            ((submit | finalize) [{_IT}] | (send | ship) (it | this) | (send | lock | turn) {_IT} in)
            [in | through | now | as [it] is]
        | [i] confirm [{_IT}]""",
        makes(tools.Submit, sure=fields.means_the_enrollment),
        lambda context: context.is_at(ReviewState) or context.message.says("submit")),
    Row(APPROVAL, None, lambda context: Cue.SUBMIT in context.message),
)
# fmt: on

# Each of these may stand in its one place: before a statement, after it, or between two.
_OPENER = f"""({AGREEMENT} | hi | hello | hey | good (morning | afternoon) | please | thanks | then | so | oops | hmm
    | um | uh | er | typo | [no [,]] (sorry | actually) [no] | no [,] wait | wait [,] (no | actually) | i (mean | meant)
    | scratch that | (one change | COUNT (changes | edits)) :)"""
_CLOSER = "(please | pls | plz | thanks | thank you | thx | ty)"
#: "Wait" corrects what came before it. At the start it may only be surprise: "wait, 3000".
_JOINT = f"({_MARK} [wait [no]] | no wait | oops | and | plus | [along] with | then)"
OPENING = Shape(f"({_OPENER} | {_MARK} | and)*")
JOINING = Shape(f"[{_CLOSER}] ({_JOINT} | [,] but) ({_OPENER} | {_JOINT})*")
CLOSING = Shape(f"({_MARK} | {_CLOSER})*")
