"""Turn a question into the look-ups that answer it. None of them saves anything."""

from enrollment.engine import Tool
from enrollment.guide.steps.beneficiaries import BeneficiaryStep
from enrollment.guide.steps.help import ComparePlans, LookUp
from enrollment.interpreters.grammar import Clause, Cue, Message, word_set
from policy.rules.codes import DISABILITY, Benefit

from . import glossary
from .figures import WITH_PLANS, read_figures
from .providers import find_provider
from .question import Question
from .scene import Scene
from .tags import Word

_MOST_ANSWERS = 3
_ASKS_WHAT_IT_IS = word_set("mean means work works counts count covers qualifies exactly")
_ABOUT_PLANS = ("options", "differ", "which", "covers", "pay", "percent", "how long")


def read_questions(message: Message, scene: Scene, clauses: list[Clause]) -> list[Tool]:
    question = Question(message, scene, clauses)
    if provider := find_provider(message, scene, question.plans):
        return [provider]
    return _answers(question)[:_MOST_ANSWERS]


def _answers(question: Question) -> list[Tool]:
    """Figures from the catalog, HR's glossary entry, and the plans' terms: whichever of them the question calls for."""
    scene, catalog = question.scene, question.scene.flow.context.catalog
    implied = ["beneficiary"] if scene.is_at(BeneficiaryStep) else list(scene.open or scene.focus)
    match = glossary.best_match(question.asked.terms, question.named or ([] if question.plans else implied), catalog)
    entry: list[Tool] = [LookUp(topic=match.topic)] if match else []
    is_specific = match is not None and match.is_specific

    if figures := read_figures(question, has_entry=is_specific):
        if question.asks_meaning and not question.plans:
            return [*entry, *figures]
        return [*figures, *entry] if is_specific and not question.asks_price else figures
    overview = _overview(question)
    if is_specific:
        # The medical table is long and was shown already, so it is repeated only for a plan that was named.
        return [*entry, *overview] if question.plans or not (question.is_about_medical or scene.is_changing) else entry
    if overview:
        needs_explaining = question.asks_meaning or not set(question.benefits).isdisjoint(DISABILITY)
        return [*entry, *overview] if needs_explaining else overview
    if entry:
        return entry
    if implied and _asks_what_it_is(question) and (topic := glossary.about(implied[0], catalog)):
        return [LookUp(topic=topic)]
    is_a_question = question.has(Cue.WH, Cue.ASK, Cue.AUXILIARY, Cue.SUPPOSE, Cue.RELATED, Word.BENEFIT)
    return [LookUp(question=question.message.source.strip())] if is_a_question else []


def _asks_what_it_is(question: Question) -> bool:
    is_bare = all(term.is_any(Cue.WH, Cue.ASK) or term.text in _ASKS_WHAT_IT_IS for term in question.asked.unread)
    return is_bare and question.has(Cue.WH, Cue.ASK)


def _overview(question: Question) -> list[Tool]:
    """The terms of whichever plans the question is about."""
    benefits = [benefit for benefit in question.benefits if benefit in WITH_PLANS]
    if not question.subjects:
        is_about_plans = question.has(Word.COVERAGE, Word.HEALTH_COST) or question.says(*_ABOUT_PLANS)
        if not (is_about_plans or (question.has(Cue.ASK) and not question.has(Cue.UNKNOWN))):
            return []
        if not question.benefits and question.says("plans", "options"):
            benefits = [Benefit.MEDICAL]
        elif Benefit.VISION in benefits and question.says("glasses", "contacts", "frames", "lenses"):
            benefits = [Benefit.VISION]
    return [ComparePlans.model_validate(question.about(benefit)) for benefit in benefits]
