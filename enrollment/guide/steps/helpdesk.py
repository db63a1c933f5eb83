"""A question in the employee's own words: answered if the match is sure, and otherwise met with what may be related."""

import re
from dataclasses import replace

from enrollment.answers import doctors, question
from enrollment.answers.matching import Match
from enrollment.answers.question import Question
from enrollment.answers.topics import Topic, topics_of
from enrollment.answers.wording import BENEFICIARY, says, subject_of
from enrollment.engine import Found, Outcome, Reply, Tool, handles
from enrollment.engine.markdown import escape, paragraphs
from enrollment.engine.repairs import AskPerson
from enrollment.guide.context import NoteUnanswered
from enrollment.guide.presenter import phrases, services
from enrollment.guide.states import BeneficiaryState
from enrollment.guide.steps.base import naming_the_year
from enrollment.guide.steps.plan_questions import NO_ANSWER, NOT_ON_FILE
from enrollment.guide.steps.topic_figures import OF_THE_MOMENT, TopicFigures
from enrollment.guide.tools.questions import AskQuestion, FindProvider, LookUp
from enrollment.interpreters import privacy
from policy.rules import placeholders
from policy.rules.codes import ACCOUNT, LIFE, MEDICAL, PEOPLE
from policy.rules.refusals import Refused

NOT_SURE = "I'm not sure that I have the answer to that. Choose a question below if it is yours, or ask HR."
TOPICS_ONLY = "I can't look that up. Choose a topic below, or ask HR."
MAIN_TOPICS = ("benefits-offered", "plan-options", "deadline", "dependents", "changing-later")
#: How near a passage must be to be quoted: where there is no answer, and beside one.
QUOTED_ALONE, QUOTED_BESIDE = 0.42, 0.58
_FOLLOW_UP = re.compile(r"((and|or|but|what about|how about|for|on|with|the|plan|it|one|ppo|epo|hmo|hdhp) ?)+")
_OWN_PLAN = re.compile(r"\b(my|our) (deductible|out of pocket|coinsurance|copay)")


class Helpdesk(TopicFigures):
    @handles(AskQuestion)
    def ask(self, call: AskQuestion) -> Outcome:
        return self._search(call.text) if call.text else self._no_answer()

    @handles(LookUp)
    def look_up(self, call: LookUp) -> Outcome:
        if call.topic in topics_of(self.flow.context.catalog):
            return self._answer(call, "")
        return self._search(call.question) if call.question else self._no_answer()

    def _search(self, typed: str) -> Outcome:
        context = self.flow.context
        nameless = question.without_names(typed, self._household())
        asked = self._read(nameless)
        self.case, self.elections = self.flow.about(asked.year)
        named = self._what_is_named(asked)
        if name := doctors.find_name(nameless, context.catalog):
            plans = asked.plans.get(MEDICAL, [])
            provider = FindProvider(name=name, plan=plans[0] if len(plans) == 1 else None, plan_year=asked.year)
            return self._as(provider, self.find_provider(provider))
        if asked.benefits and not self._named(named):
            self._benefit(asked.benefits[0])  # which says why they cannot have it
        if earlier := self._followed_up(asked):
            return self._answer(named.model_copy(update=earlier), typed)

        match = self._match(nameless, asked)
        calls = [self._asking(topic, named, asked) for topic in match.topics]
        # The two best may come to the same thing, as a price and the total do at the review.
        if match.is_sure or (calls[1:] and calls[0] == calls[1]):
            return self._answer(calls[0], typed)
        calls = [each for at, each in enumerate(calls) if each not in calls[:at]]
        text = NOT_SURE if calls else NO_ANSWER
        if not calls and not context.library.has_model:
            topics = topics_of(context.catalog)
            text, calls = TOPICS_ONLY, [self._asking(topics[key], named, asked) for key in MAIN_TOPICS if key in topics]
        quotation = self._quote(named, typed, QUOTED_ALONE)
        if quotation:
            text = paragraphs(quotation, "If that is not it, choose below." if calls else "If that is not it, ask HR.")
        found = Found.OFFERED if quotation or match.topics else Found.NONE
        return self._unanswered(Reply(text, tuple(calls), found=found, stands_for=named), typed)

    # Finding the topic

    def _read(self, text: str) -> Question:
        return question.read(text, self.flow.context.catalog, self.case.plan_year, self._in_discussion())

    def _household(self) -> dict[str, str]:
        """What to call each name, so that it is neither taken for a doctor's nor kept with an unanswered question."""
        # Someone who has been taken off is still asked about.
        people = (*self.flow.context.history.people.values(), *(self.elections.people or ()))
        shares = (each for each in self.elections.beneficiaries if each.relationship in ("child", "spouse"))
        called = [(each.name, each.first_name, f"my {each.relationship}") for each in shares]
        called += [(each.name, each.first_name, "my child" if each.is_child else "my spouse") for each in people]
        return {name: words for *names, words in called for name in names if name}

    def _what_is_named(self, asked: Question) -> LookUp:
        plans = [code for codes in asked.plans.values() for code in codes]
        if not plans and _OWN_PLAN.search(asked.words) and self.elections.takes(MEDICAL):
            plans = [self.elections.choice(MEDICAL).plan]
        return LookUp(
            benefits=list(asked.benefits) or None,
            plans=plans or None,
            tier=asked.tier,
            amount=asked.amount,
            per=asked.per,
            multiple=asked.multiple,
            maximum=asked.is_maximum or None,
            plan_year=asked.year,
        )

    def _followed_up(self, asked: Question) -> dict[str, object]:
        """ "And the EPO?" asks the last question again, of another plan or benefit."""
        last = self.flow.last_call
        if not (isinstance(last, LookUp) and asked.benefits and _FOLLOW_UP.fullmatch(asked.wording.bare)):
            return {}
        topic = topics_of(self.flow.context.catalog).get(last.topic or "")
        fits = topic and (topic.any_benefit or (asked.plans and topic.benefit in asked.plans))
        return {"topic": last.topic, "tier": last.tier, "amount": last.amount, "per": last.per} if fits else {}

    def _in_discussion(self) -> list[str]:
        """What "it" means: the benefits of the last question, if it named any, or else of the open one."""
        last = self.flow.last_call
        codes = (isinstance(last, LookUp) and last.benefits) or [each.code for each in self.flow.asking_about()]
        return [code for code in codes if code in self.case.plan_year.by_code]

    def _match(self, text: str, asked: Question) -> Match:
        """In "I'll do 4k. Can I change it later?", the part that asks is tried alone as well."""
        catalog, theirs, by_code = self.flow.context.catalog, self._within_reach(), self.case.plan_year.by_code
        about = {each.benefit: each for each in topics_of(catalog).values()}
        closed = {code for code, topic in about.items() if code and not any(map(topic.is_about, theirs))}
        hidden = {each for each in topics_of(catalog).values() if each.benefit in closed}
        subjects = {subject_of(by_code[code]) for code in self._in_discussion()}
        if self.flow.position.step == BeneficiaryState.step:
            subjects |= {LIFE, BENEFICIARY}
        library, asking = self.flow.context.library, question.asking_part(text)
        whole = library.match(asked, catalog, hidden, subjects)
        if whole.is_sure or not asking:
            return whole
        part = self._read(asking)
        return whole.beside(library.match(part, catalog, hidden, asked.wording.subjects or subjects))

    def _asking(self, topic: Topic, named: LookUp, asked: Question) -> LookUp:
        call = named.model_copy(update={"topic": topic.key})
        if call.benefits or topic.key not in OF_THE_MOMENT:
            return call
        by_code = self.case.plan_year.by_code
        benefits = [by_code[code] for code in self._in_discussion()]
        if asked.multiple:
            benefits = [each for each in by_code.values() if each.amount and each.amount.multiples]
        elif topic.key == "account-limit":
            benefits = benefits or [each for each in self.flow.open_benefits() if each.kind == ACCOUNT]
        elif asked.tier or says(asked.words, "plan", "plans", "premium", "premiums"):
            benefits = [each for each in benefits if each.kind == PEOPLE]
        if not benefits and topic.key == "price" and self.flow.rows() and not asked.tier:
            return call.model_copy(update={"topic": "total"})
        return call.model_copy(update={"benefits": [each.code for each in benefits] or [MEDICAL]})

    # Answering

    def _answer(self, call: LookUp, typed: str) -> Outcome:
        """It is headed by the question that it answers, so that a wrong match is plain to see."""
        topic, title = topics_of(self.flow.context.catalog)[call.topic or ""], call.describe(self.flow)
        heading = f"**{escape(title)}**"
        benefits = [each for each in self._within_reach() if topic.is_about(each)]
        try:
            if topic.benefit and not benefits:
                self._benefit(topic.benefit)  # which says why they cannot have it
            if call.benefits and not self._named(call):
                self._benefit(call.benefits[0])
            figures = (
                self.service(call, topic.service, benefits[0]) if topic.service and benefits else self.figures(call)
            )
        except Refused as refused:
            return self._as(call, Reply(paragraphs(heading, phrases.refusal(refused))))
        lines = placeholders.fill(topic.text, self.case.plan_year).splitlines()
        text = paragraphs(figures, *map(escape, lines))
        quotation = self._quote(call, typed or title, QUOTED_BESIDE if text else QUOTED_ALONE)
        reply = Reply(paragraphs(heading, text or NOT_ON_FILE, quotation), stands_for=call, found=Found.ANSWERED)
        if not text:
            return self._unanswered(replace(reply, found=Found.OFFERED if quotation else Found.NONE), typed or title)
        return self._as(call, reply) if figures else reply

    def _as(self, call: Tool, outcome: Outcome) -> Outcome:
        named = naming_the_year(self.flow, outcome, self.case.plan_year.year)
        return replace(named, stands_for=call) if isinstance(named, Reply) else named

    def _quote(self, call: LookUp, text: str, least: float) -> str:
        passage = self.flow.context.library.quote(text, self.documents(call), least=least)
        return services.quotation(passage) if passage else ""

    def _unanswered(self, reply: Reply, typed: str) -> Reply:
        kept = privacy.screen(typed)[0]
        note = NoteUnanswered(question.without_names(kept, self._household()), reply.found is Found.OFFERED)
        effects = () if self.flow.context.preview else (note,)
        return replace(reply, offers=(*reply.offers, AskPerson(question=kept)), effects=effects)
