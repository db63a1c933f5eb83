"""The chat follows from the plan file, whatever is in it."""

import csv
import io
import random
from datetime import date

import pytest
from django.core.management import call_command

from enrollment.engine import Button, Form, Reading, Turn, repairs
from enrollment.guide.context import CreateRecord
from enrollment.guide.flow import BenefitsFlow
from enrollment.guide.journey import context_for
from enrollment.guide.presenter.plans import PlanTerm
from enrollment.guide.state_view import state_view
from enrollment.guide.tools import questions
from enrollment.guide.tools.elections import (
    ChooseMedicalPlan,
    ElectAccount,
    ElectBenefits,
    ElectDependentCare,
    NameBeneficiaries,
    Submit,
    WaiveAccount,
    WaiveMedical,
)
from enrollment.guide.tools.household import (
    AddPeople,
    AnswerQuestion,
    ChooseTier,
    SkipPreferences,
    StatePreferences,
    StateReason,
)
from enrollment.journeys import Moment
from enrollment.views import overview
from policy.demo import demo_data
from policy.models import Employee
from policy.plan_file import quotes
from policy.rules.codes import STANDARD_BENEFITS
from tests.chat import RIVERAS, edit_plan, elect
from tests.employers import NAMES, edited, plans_of

OPEN, ALONE = StateReason(event="open_enrollment"), ChooseTier(tier="employee_only")
ESTATE = NameBeneficiaries(shares=[{"name": "My estate"}])
PET_PLAN = """
[[benefit]]
code = "pets"
name = "Pet insurance"
kind = "amount"
amount = { choices = [2500, 5000] }
plan = [{ code = "PAWS", name = "Paws", rates = [{ basis = "per_1000", employee = 7.3, employer = 0 }] }]
"""


def export(*arguments):
    out = io.StringIO()
    call_command(*arguments, stdout=out)
    return list(csv.DictReader(io.StringIO(out.getvalue())))


def test_a_benefit_that_no_code_names_goes_from_the_chat_to_payroll(chat_at):
    chat = chat_at(edited("city", then=PET_PLAN))
    chat.send(OPEN, ALONE, SkipPreferences(), ChooseMedicalPlan(plan="HMO"))

    assert "How much pet insurance would you like" in chat.send("No dental and no vision.")
    assert "$18.25 a paycheck" in chat.send("$5,000 of pet insurance")
    record = chat.submit(ESTATE)

    assert ("pets", "Pet insurance", "$5,000") in [(x.benefit, x.name, x.choice) for x in record.statement.rows()]
    [row] = export("export_payroll", "--pay-date", "2027-01-15")
    assert (row["deduction_code"], row["amount"], row["tax_treatment"]) == ("PETS", "18.25", "post_tax")
    [member] = export("export_roster", "--as-of", "2027-01-01", "--only", "pets")
    assert (member["plan_name"], member["coverage_amount"]) == ("Paws", "5000.00")


def test_the_review_says_which_plan_an_amount_is_on(chat_at):
    two_plans = PET_PLAN.replace("}] }]", '}] }, { code = "CLAWS", name = "Claws", rates = [{ employee = 9 }] }]')
    chat = chat_at(edited("city", then=two_plans))
    chat.send(OPEN, ALONE, SkipPreferences(), ChooseMedicalPlan(plan="HMO"), elect(dental="waived", vision="waived"))

    review = chat.send(ElectBenefits(choices=[{"benefit": "pets", "plan": "CLAWS", "amount": 5000}]), ESTATE)

    assert "| Pet insurance | Claws, $5,000 |" in review


def test_only_the_plans_open_to_them_are_shown_with_the_best_fit_first(chat_at):
    chat = chat_at("software", state="CA")

    reply = chat.send(OPEN, ALONE, questions.ListBenefits(), StatePreferences(use="high"))

    labels = [control.label for control in chat.result.flow.controls() if isinstance(control, Button)]
    assert "Hawaii" not in reply
    assert (
        labels[0]
        == "California HMO"
        == plans_of("software").plan_year.plan("medical", chat.state["recommended_plan"]).name
    )
    assert "| Employee only | California HMO |" in reply
    assert "If you waive medical: **Credit for waiving medical**: $150.00 a paycheck" in reply


def test_with_one_plan_nobody_is_asked_their_needs_and_nothing_unoffered_is_mentioned(chat_at):
    chat = chat_at("software", state="HI")

    said = [chat.send(each) for each in (OPEN, ALONE)]
    assert chat.step == "medical_plan"
    said += map(
        chat.send, (ChooseMedicalPlan(plan="HMO_HI"), WaiveAccount(), elect(dental="waived", life=0, legal=False))
    )
    said.append(chat.send(ESTATE))

    assert chat.step == "review"
    for word in ("HSA", "vision plan", "Vision", "ependent care", "Spouse life", "Child life"):
        assert word not in "\n".join(said)


@pytest.mark.parametrize(
    "question",
    [
        questions.ComparePlans(benefit="vision"),
        questions.PriceCover(benefit="life"),
        questions.AskAccountLimit(account="hsa"),
        questions.LookUp(topic="dependent-care"),
    ],
)
def test_a_question_about_what_is_not_offered_says_so(chat_at, question):
    chat = chat_at("agency")
    if isinstance(question, questions.LookUp):
        glossary = chat.result.flow.context.catalog.glossary
        question = questions.LookUp(topic=next(each.topic for each in glossary if each.benefit == "dependent_care"))

    assert "Your employer doesn't offer you" in chat.send(question)


def test_spouse_life_is_asked_once_life_is_taken_and_ends_with_it(chat_at):
    chat = chat_at("software")
    chat.send(OPEN, AddPeople(people=RIVERAS[:1]), WaiveMedical(), WaiveAccount())
    assert "pouse life" not in chat.send(elect(dental="BASE"))

    assert "How much spouse life insurance" in chat.send(elect(life=50000))
    assert "at most 100% of your extra life insurance" in chat.send(elect(spouse_life=55000))
    chat.send(elect(spouse_life=20000))

    assert "That also ends: spouse life insurance" in chat.send(elect(life=0))
    assert "spouse_life" not in chat.state["lines"]


def test_an_automatic_benefit_cannot_be_waived(chat_at):
    chat = chat_at("software")
    chat.send(OPEN, ALONE)

    assert "can't be waived" in chat.send(elect(basic_life=False))
    assert chat.state["lines"]["basic_life"]["cover"] == "160000.00"


@pytest.mark.parametrize(("answer", "total"), [(True, "152.45"), (False, "85.78")])
def test_the_employers_question_comes_when_its_answer_starts_to_matter(chat_at, answer, total):
    chat = chat_at("hospital", pay_frequency="biweekly", **{"class": "union"})
    chat.send(OPEN, AddPeople(people=RIVERAS[:1]))
    assert chat.step == "medical_plan"

    assert "turned down medical coverage" in chat.send(ChooseMedicalPlan(plan="PPO"))
    reply = chat.send(AnswerQuestion(fact="spouse_declined_own_plan", answer=answer))

    assert (chat.step, chat.state["per_paycheck_total"]) == ("health_account", total)
    assert ("Working-spouse surcharge" in reply) is answer


def test_someone_whom_a_plan_cannot_cover_is_told(chat_at):
    chat = chat_at("state-college")
    partner = {"name": "Pat Doe", "relationship": "domestic_partner", "birth_date": date(1980, 1, 1)}

    assert "Pat Doe can't be on medical" in chat.send(OPEN, AddPeople(people=[partner]), SkipPreferences())
    assert chat.state["coverage_tier"] == "employee_only"


def test_while_hr_is_part_way_through_a_change_nobody_is_priced_and_no_answer_is_lost(chat_at):
    chat = chat_at("city")
    chat.send(OPEN, ALONE, ChooseMedicalPlan(plan="HMO"))
    edit_plan("VIS", rates=[{"employee": [1, 2]}])
    assert "part-way through a change" in chat.send(repairs.Repeat())

    edit_plan("VIS", rates=[{"employee": 1}])
    chat.send(repairs.Repeat())
    assert (chat.step, chat.state["medical_plan"]) == ("ancillary", "HMO")


def any_click(rng, flow):
    """A button, or a form filled in with its own options."""
    control = rng.choice([each for each in flow.controls() if isinstance(each, Button) or not each.folded] or [None])
    if not isinstance(control, Form):
        return control.call if control else repairs.Repeat()
    if control.tool is ElectBenefits:
        rows = {}
        for field in control.fields:
            _, index, name = field.name.split(".")
            rows.setdefault(index, {})[name] = rng.choice(field.options)[0] if field.options else field.value
        return ElectBenefits(choices=list(rows.values()))
    usual = {AddPeople: AddPeople(people=RIVERAS), NameBeneficiaries: ESTATE, StateReason: OPEN}
    if control.tool in (ElectAccount, ElectDependentCare):
        return control.tool(amount=rng.choice([0, 480, 1200, 9000]))
    return usual.get(control.tool) or control.tool()


def any_aside(rng, flow):
    benefit = rng.choice([*flow.plan_year.by_code, *STANDARD_BENEFITS])
    account = rng.choice(["hsa", "healthcare_fsa", "limited_fsa", "dependent_care"])
    tier, year = rng.choice([None, "family", "employee_children"]), rng.choice([None] * 4 + [2026, 2027])
    return rng.choice(
        [
            questions.ComparePlans(benefit=benefit, tier=tier, plan_year=year),
            questions.AskPlanTerm(benefit=benefit, term=rng.choice(list(PlanTerm)), tier=tier),
            questions.PriceCover(benefit=benefit, **rng.choice([{}, {"multiple": 2}, {"amount": 50000}])),
            questions.PriceAccount(account=account, amount=100, per="month"),
            questions.AskAccountLimit(account=account, plan_year=year),
            questions.LookUp(topic=rng.choice(flow.context.catalog.glossary).topic),
            rng.choice([questions.ExplainFit, questions.ShowYearlyCosts, questions.AskTotal, questions.ListBenefits])(),
            rng.choice([questions.AskDeadline, repairs.ShowSummary, repairs.GoBack, repairs.Undo])(),
            repairs.Revisit(step=rng.choice([name for name, step in flow.steps.items() if hasattr(step, "title")])),
            elect(**{benefit: rng.choice([True, False, 2, 20000, "PPO"])}),
            rng.choice([ALONE, WaiveMedical(), WaiveAccount(), ElectAccount(account="hsa", maximum=True)]),
            ElectDependentCare(maximum=True),
        ]
    )


@pytest.mark.parametrize("name", NAMES)
def test_any_run_of_clicks_and_questions_ends_in_what_quote_gives(db, name):
    demo_data.load(plans_of(name), invented=12)
    records = 0
    for seed, employee in enumerate(Employee.objects.order_by("employee_id")):
        rng, context = random.Random(seed), context_for(employee, Moment.current())
        flow = BenefitsFlow(context)
        Turn(flow).open()
        for _ in range(60):
            call = any_aside(rng, flow) if rng.random() < 0.4 else any_click(rng, flow)
            flow = BenefitsFlow(context, flow.position, flow.saved)
            turn = Turn(flow).take(Reading(calls=(call,)))
            assert turn.reply, (seed, call)
            assert "_" not in turn.reply, (seed, turn.reply)
            overview.summary(flow, overview.stages(flow))
            if any(isinstance(effect, CreateRecord) for effect in turn.effects):
                assert call == Submit()
                assert state_view(flow)["lines"] == quoted(context, flow.record.statement), seed
                records += 1
                break
    assert records >= 6


def quoted(context, statement):
    elections = statement.elections
    employee = statement.employee.model_dump(exclude_defaults=True) | {
        "facts": statement.employee.facts | elections.facts
    }
    case = quotes.QuoteCase(
        today=context.today,
        event=statement.event,
        employee=employee,
        household=[
            {"name": each.name, **each.model_dump(exclude={"id", "first_name", "last_name"}, exclude_none=True)}
            for each in elections.people
        ],
        choices={
            code: choice.model_dump(exclude_defaults=True) for code, choice in elections.choices.items() if choice
        },
    )
    return quotes.result(context.catalog, case)["lines"]
