"""Turn a question into the look-ups that answer it. None of them saves anything."""

from enrollment.engine import Tool
from enrollment.guide.reader import glossary
from enrollment.guide.reader.benefit_names import Named
from enrollment.guide.reader.context import ReadingContext
from enrollment.guide.reader.everyday import Word
from enrollment.guide.reader.providers import find_provider
from enrollment.guide.reader.question_figures import read_figures
from enrollment.guide.reader.question_subject import Question
from enrollment.guide.states import BeneficiaryState
from enrollment.guide.tools.questions import ComparePlans, ListBenefits, LookUp
from enrollment.interpreters.grammar import Clause, Cue, word_set
from policy.rules.codes import MEDICAL, PAY, VISION

_MOST_ANSWERS = 3
_ASKS_WHAT_IT_IS = word_set("mean means work works counts count covers qualifies exactly")
_OFFERING = word_set("offer offers eligible else other")
_ABOUT_PLANS = ("options", "differ", "which", "covers", "pay", "percent", "how long")


def read_questions(context: ReadingContext, named: list[Named], clauses: list[Clause]) -> list[Tool]:
    question = Question(context, named, clauses)
    if provider := find_provider(context, [each.plan for each in question.plans if each.benefit == MEDICAL]):
        return [provider]
    if question.subjects and context.plan_year.by_code.keys().isdisjoint(question.subjects):
        return [ComparePlans.model_validate(question.about(question.subjects[0]))]  # which says it is not offered
    if _asks_what_is_offered(question):
        return [ListBenefits(plan_year=context.year)]
    return _answers(question)[:_MOST_ANSWERS]


def _asks_what_is_offered(question: Question) -> bool:
    is_bare = all(
        term.is_any(Cue.WH, Cue.ASK, Cue.HAVE, Cue.ALL, Word.EMPLOYER) or term.text in _OFFERING
        for term in question.asked.unread
    )
    return question.says("benefits") and is_bare and not question.says("when", "how", "why", "where", "how much")


def _answers(question: Question) -> list[Tool]:
    """Figures from the catalog, HR's glossary entry, and the plans' terms: whichever of them the question calls for."""
    context, catalog = question.context, question.context.flow.context.catalog
    implied = ["beneficiary"] if context.is_at(BeneficiaryState) else context.in_discussion
    match = glossary.best_match(question.asked.terms, question.named or ([] if question.plans else implied), catalog)
    entry: list[Tool] = [LookUp(topic=match.topic, plan_year=context.year)] if match else []
    is_specific = match is not None and match.is_specific

    if figures := read_figures(question, has_entry=is_specific):
        if question.asks_meaning and not question.plans:
            return [*entry, *figures]
        return [*figures, *entry] if is_specific and not question.asks_price else figures
    overview = _overview(question)
    if is_specific:
        # The medical table is long and was shown already, so it is repeated only for a plan that was named.
        return (
            [*entry, *overview] if question.plans or not (question.is_about_medical or context.is_changing) else entry
        )
    if overview:
        needs_explaining = question.asks_meaning or any(
            each.kind == PAY and each.code in question.benefits for each in context.plan_year.benefits
        )
        return [*entry, *overview] if needs_explaining else overview
    if entry:
        return entry
    if implied and _asks_what_it_is(question) and (topic := glossary.about(implied[0], catalog)):
        return [LookUp(topic=topic)]
    is_a_question = question.has(Cue.WH, Cue.ASK, Cue.AUXILIARY, Cue.SUPPOSE, Cue.RELATED, Cue.TOPIC)
    return [LookUp(question=question.message.source.strip())] if is_a_question else []


def _asks_what_it_is(question: Question) -> bool:
    is_bare = all(term.is_any(Cue.WH, Cue.ASK) or term.text in _ASKS_WHAT_IT_IS for term in question.asked.unread)
    return is_bare and question.has(Cue.WH, Cue.ASK)


def _overview(question: Question) -> list[Tool]:
    """The terms of whichever plans the question is about."""
    benefits = question.with_plans
    if not question.subjects:
        is_about_plans = question.has(Word.COVERAGE, Word.HEALTH_COST) or question.says(*_ABOUT_PLANS)
        if not (is_about_plans or (question.has(Cue.ASK) and not question.has(Cue.UNKNOWN))):
            return []
        if not question.benefits and question.says("plans", "options"):
            benefits = [MEDICAL]
        elif VISION in benefits and question.says("glasses", "contacts", "frames", "lenses"):
            benefits = [VISION]
    return [ComparePlans.model_validate(question.about(benefit)) for benefit in benefits]
