"""What the benefits flow adds to the guards on a language model."""

from collections.abc import Iterator
from typing import Any

from enrollment.answers.topics import filed_under, topics_of
from enrollment.engine import Reading, Tool
from enrollment.engine.repairs import GoBack, Revisit
from enrollment.guide.draft import Draft
from enrollment.guide.reader.everyday import BENEFITS_ENGLISH
from enrollment.guide.tools.base import AmountTool
from enrollment.guide.tools.elections import BenefitChoice, ElectBenefits
from enrollment.guide.tools.household import StatePreferences
from enrollment.guide.tools.questions import AskQuestion
from enrollment.interpreters.grammar import parse
from enrollment.interpreters.model.guards import Guards, is_understood
from enrollment.interpreters.model.prose import claim
from enrollment.interpreters.model.tracing import Words, leaves
from policy.rules.benefits import Benefit
from policy.rules.codes import WAIVED, Period
from policy.rules.elections import Employee

_NETWORK = r"(?:in|out[ -]of|outside(?: of)?|inside|within|part of|belongs? to)[ -](?:[\w'-]+ ){0,4}?networks?\b"
_IS = r"(?:\b(?:is|are|was|were|be|isn't|aren't|remains?|stays|as|not)|'s|'re)"
# "Whether your doctor is in network" claims nothing.
_UNSUPPOSED = "".join(
    rf"(?<!{word} {someone} )"
    for word in ("whether", "if")
    for someone in ("a doctor", "your doctor", "a provider", "your provider", "they", "someone")
)
_SOMEONE = r"(?:\bdr\b\.? \w+|(?-i:\b(?!The |An? |Your )[A-Z][a-z]+ [A-Z][a-z]+))"
_PROVIDES = r"\b(?:network|cover|provider|includ|accept|listed|see(?:ing)?\b)"


class BenefitsGuards(Guards):
    lexicon = BENEFITS_ENGLISH
    quotes = Guards.quotes | {"text"}
    claims = (
        # A provider's network status
        claim(rf"{_UNSUPPOSED}(?<!that ){_IS} (?:\w+ ){{0,2}}?{_NETWORK}"),
        claim(rf"{_SOMEONE}[^.?!]*{_PROVIDES}|{_PROVIDES}[^.?!]*{_SOMEONE}"),
        claim(r"\b(?:network|cover|includ)[^.?!]*\b(?:your (?:doctor|provider|dentist|hospital)|her\b|him\b)"),
        claim(
            r"\b(?:accepts?|takes|participates? in|contracted with) "
            r"(?:[\w'-]+ ){0,3}(?:plans?|insurance|(?-i:[A-Z]{3,4}))\b"
        ),
        claim(r"(?:[:|-] ?|\b(?:yes|no), )(?:in|out[ -]of)[ -]network ?(?:[.!|]|$)|\b(?:non-?)?participating\b"),
        # An enrollment, eligibility or coverage in force
        claim(
            r"\byou(?:'re| are|'ve been| have been| were)(?: \w+){0,2} (?:enrolled|signed up|covered|(?:in)?eligible)"
        ),
        claim(
            r"\b(?:enrollment|elections?|application|benefits|cover(?:age)?|insurance|eoi|insurability)\b[^.?!]{0,25}"
            r"\b(?:is|are|was|has|been)(?: now)? (?:complete|final|finished|done|active"
            r"|in (?:force|effect|place)|waived|not (?:needed|required)|in[.!])"
        ),
        claim(r"\benrollment (?:complete|done|success)|(?:\bno|n't need|not need)(?: \w+)? (?:eoi|evidence of)\b"),
        claim(r"\bben-\w|\bfully covered\b|\bcovered in full\b|\bno (?:deductible|co-?pay|premium|limit)"),
        # A deadline or a start date
        claim(r"\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? \d|\b\d+ days\b"),
    )

    def facts(self, flow: Draft) -> dict[str, Any]:
        employee, offered = flow.context.employee, flow.plan_year.benefits if flow.plan_year else ()
        benefits = {each.code: _names(each, employee) for each in offered if each.when.fits_job(employee)}
        subjects = {subject for each in offered if each.code in benefits for subject in filed_under(each)}
        topics = topics_of(flow.context.catalog).values()
        return {
            "today": flow.context.today,
            "benefits": list(benefits.values()),
            "glossary_topics": [each.key for each in topics if not each.benefit or each.benefit in subjects],
            "code_for_no_plan": WAIVED,
        }

    def known_names(self, flow: Draft) -> Iterator[str]:
        for plan_year in flow.context.catalog.years.values():
            for benefit in plan_year.benefits:
                yield from (benefit.code, benefit.name, *benefit.aliases)
                yield from (name for plan in benefit.plans for name in (plan.code, plan.name, *plan.aliases))
            yield from (name for fact in plan_year.facts for name in (fact.code, fact.name))
        elections = flow.elections
        yield flow.context.employee.name
        yield from (person.name for person in elections.people or ())
        yield from (share.name for share in (*elections.beneficiaries, *elections.contingent_beneficiaries))

    def is_stated(self, call: Tool, words: Words, built_in: Reading) -> bool:
        if isinstance(call, StatePreferences):
            # They only guide the suggested plan, so the model's reading stands once code sees that some were given.
            return any(isinstance(each, StatePreferences) for each in built_in.calls)
        if isinstance(call, AmountTool):
            account = getattr(call, "account", None)
            given = [(amount.value, amount.period or Period.YEAR) for amount in words.amounts]
            is_given = given == [(call.amount, call.per or Period.YEAR)] and (not account or words.states(account))
            return is_given and words.is_instruction and not is_understood(built_in)
        if isinstance(call, ElectBenefits) and not all(_is_spelled_out(each, words) for each in call.choices):
            return False
        names = [value for field, value in leaves(call) if field in ("name", "names")]
        return super().is_stated(call, words, built_in) and all(map(words.names, names))

    def get_ready(self, flow: Draft, built_in: Reading) -> None:
        if _is_a_question(built_in):
            flow.context.library.get_ready(flow.context.catalog)

    def has_own_reply(self, built_in: Reading) -> bool:
        return _is_a_question(built_in) or bool(built_in.prose and not built_in.missed)

    def doubts(self, call: Tool, text: str, flow: Draft) -> bool:
        """A question saves nothing, whoever reads it."""
        return not isinstance(call, GoBack | Revisit) and parse(text, self.lexicon).asks


def _is_a_question(built_in: Reading) -> bool:
    return any(isinstance(each, AskQuestion) for each in built_in.calls)


def _is_spelled_out(choice: BenefitChoice, words: Words) -> bool:
    """Naming a benefit is not choosing it, and the first word of a code does not tell two benefits apart."""
    is_specific = bool(choice.plan or choice.multiple or choice.amount) and not choice.is_waiver
    return is_specific and all(map(words.states, choice.benefit.split("_")))


def _names(benefit: Benefit, employee: Employee) -> dict[str, Any]:
    """Enough for a model to tell benefits and plans apart. It is given no prices, because it may never state one."""
    theirs = (each for each in benefit.current_plans if each.when.fits_job(employee))
    plans = [{"code": each.code, "name": each.name, "other_names": each.aliases} for each in theirs]
    return {"code": benefit.code, "name": benefit.name, "other_names": benefit.aliases, "plans": plans}
