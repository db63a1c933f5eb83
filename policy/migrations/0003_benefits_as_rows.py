"""Turns the ten fixed benefits into rows. History moves with them, so the audit trail still shows each old edit."""

from collections import defaultdict
from statistics import mode

from django.db import migrations
from django.utils import timezone

from policy.migrations import _fixed_benefits as fixed

FREQUENCIES = {"weekly": "Weekly", "biweekly": "Every two weeks", "semimonthly": "Twice a month", "monthly": "Monthly"}
DAYS_APART = {"weekly": 7, "biweekly": 14}
# The installed glossary's topics that are about one benefit.
TOPICS = {
    "medical": (
        "deductible out-of-pocket-maximum coinsurance copay network hdhp ppo epo hmo prescriptions "
        "preventive-care covered-services expected-use preferences"
    ),
    "hsa": "hsa hsa-rollover hsa-changes hsa-limit hsa-eligibility hsa-or-fsa",
    "healthcare_fsa": "healthcare-fsa",
    "limited_fsa": "limited-purpose-fsa",
    "dependent_care": "dependent-care-fsa dependent-care-expenses dependent-care-people dependent-care-limit",
    "dental": "orthodontia dental-maximum",
    "life": "supplemental-life",
}
STAMP = ("history_date", "history_user_id", "history_change_reason")


def history_of(row):
    return row._meta.apps.get_model("policy", f"Historical{row._meta.object_name}")


def columns(row):
    """Those that its history keeps."""
    kept = {field.attname for field in history_of(row)._meta.fields}
    return {field.attname: getattr(row, field.attname) for field in row._meta.fields if field.attname in kept}


def upgrade_stamp():
    return {"history_date": timezone.now(), "history_user_id": None, "history_change_reason": "Upgraded"}


def correct(row, **wanted):
    """Where the upgrade itself has to change what HR entered, the audit trail says so."""
    if any(getattr(row, name) != value for name, value in wanted.items()):
        vars(row).update(wanted)
        row.save()
        history_of(row).objects.create(history_type="~", **columns(row), **upgrade_stamp())


def write_history(row, versions):
    """`versions` are each a stamp, and the columns that differ from the row's or None while there was no such row."""
    before = None
    for stamp, differences in versions:
        now = None if differences is None else columns(row) | differences
        if now != before:
            action = "+" if before is None else "-" if now is None else "~"
            history_of(row).objects.create(history_type=action, **(now or before), **stamp)
        before = now


class Year:
    """One plan year through all its edits, even if it has since been deleted.

    History rows need the ID of what they describe, so whatever the year once had is made, and deleted again if the
    year no longer has it.
    """

    def __init__(self, apps, pk):
        self.apps, self.pk = apps, pk
        self.row = self.model("PlanYear").objects.filter(pk=pk).first()
        self.plans = list(self.model("Plan").objects.filter(plan_year=pk).order_by("pk"))
        self.past_plans = list(self.model("HistoricalPlan").objects.filter(plan_year=pk).order_by("history_id"))
        past = self.model("HistoricalPlanYear").objects.filter(id=pk).order_by("history_id")
        self.versions = [
            ({name: getattr(each, name) for name in STAMP}, None if each.history_type == "-" else each) for each in past
        ]
        # The last version is the row as it stands. It leaves history only if it was edited behind the admin's back.
        self.versions.append((upgrade_stamp(), self.row))
        self.ceilings = {each.year: each for each in self.model("LegalCeilings").objects.all()}
        # Someone may hold life cover that has since been turned off, unless whole history shows that it was never on.
        is_whole = any(each.history_type == "+" for each in past)
        self.has_life = not is_whole or any(each and each.life_max_multiple for _, each in self.versions)

    def model(self, name):
        return self.apps.get_model("policy", name)

    def offerings_in(self, version):
        """The columns of each benefit that the year offered then, by its code."""
        if version is None:
            return {}
        found = fixed.accounts(version, self.ceilings.get(version.year))
        found |= {code: {} for code in ("medical", *(plan.benefit for plan in self.plans))}
        if self.has_life:
            found["life"] = fixed.life(version)
        return found

    def upgrade(self):
        current = self.offerings_in(self.row)
        in_order = [code for code in fixed.BENEFITS if code in current]
        offered = [(stamp, self.offerings_in(version)) for stamp, version in self.versions]
        ever = {code for _, offerings in offered for code in offerings} | {each.benefit for each in self.past_plans}
        for code in (each for each in fixed.BENEFITS if each in ever):
            kind, name = fixed.BENEFITS[code]
            offering = self.model("Offering").objects.create(
                plan_year_id=self.pk,
                benefit=self.model("Benefit").objects.get_or_create(code=code, kind=kind)[0],
                name=name,
                position=in_order.index(code) if code in current else 0,
                **current.get(code, {}),
            )
            write_history(offering, [(stamp, offerings.get(code)) for stamp, offerings in offered])
            if code == "life":
                self.add_life_plan(offering)
            else:
                self.move_plans(offering, code)
            if code not in current:
                offering.delete()
        if self.row:
            rule = self.model("StartRule").objects.create(plan_year=self.row, on="first_of_next_month")
            write_history(rule, [(self.versions[0][0], {})])
            correct(self.row, **fixed.year_within_bounds(self.row))

    def add_life_plan(self, offering):
        versions = [(stamp, version and fixed.life_plan(version)) for stamp, version in self.versions]
        latest = next(each for _, each in reversed(versions) if each)
        # The old columns, which the next migration drops, cannot be empty until then.
        old = {"plan_year_id": self.pk, "benefit": "life", **{f"rate_{tier}": 0 for tier in fixed.TIERS}}
        write_history(self.model("Plan").objects.create(offering=offering, **latest, **old), versions)

    def move_plans(self, offering, code):
        places = {plan.pk: place for place, plan in enumerate(each for each in self.plans if each.benefit == code)}
        for row in (each for each in (*self.plans, *self.past_plans) if each.benefit == code):
            vars(row).update(fixed.plan(row), offering_id=offering.pk, position=places.get(row.id, 0))
            row.save()


def upgrade_plan_years(apps, schema_editor):
    ids = {*apps.get_model("policy", "PlanYear").objects.values_list("pk", flat=True)}
    ids.update(apps.get_model("policy", "HistoricalPlanYear").objects.values_list("id", flat=True))
    for pk in sorted(ids):
        Year(apps, pk).upgrade()
    for row in apps.get_model("policy", "DeductionCode").objects.all():
        correct(row, code=fixed.one_line(row.code))
    for row in apps.get_model("policy", "LegalCeilings").objects.all():
        figures = {name: amount for name, amount in columns(row).items() if name not in ("id", "year")}
        correct(row, **{name: min(amount, fixed.MOST_MONEY) for name, amount in figures.items()})


def first_pay_date(frequency, days):
    """The first date in step with most of the others, so that one moved for a holiday does not set the pattern."""
    if frequency not in DAYS_APART:
        return None
    phase = mode(day.toordinal() % DAYS_APART[frequency] for day in days)
    return min(day for day in days if day.toordinal() % DAYS_APART[frequency] == phase)


def upgrade_pay_calendars(apps, schema_editor):
    models = [apps.get_model("policy", name) for name in ("PayCalendar", "HistoricalPayCalendar")]
    for model in models:
        for frequency, name in FREQUENCIES.items():
            model.objects.filter(frequency=frequency).update(code=frequency, name=name)
    placed = defaultdict(int)
    for calendar in list(models[0].objects.order_by("pk")):
        days = list(calendar.dates.values_list("date", flat=True))
        if not days:
            # It paid nobody. Left in place, it would now stand for the usual dates.
            models[1].objects.create(history_type="-", **columns(calendar), **upgrade_stamp())
            calendar.delete()
            continue
        new = {"position": placed[calendar.plan_year_id], "first_pay_date": first_pay_date(calendar.frequency, days)}
        placed[calendar.plan_year_id] += 1
        for model in models:
            model.objects.filter(id=calendar.pk).update(**new)


def upgrade_glossary(apps, schema_editor):
    for name in ("Answer", "HistoricalAnswer"):
        for benefit, topics in TOPICS.items():
            apps.get_model("policy", name).objects.filter(topic__in=topics.split()).update(benefit=benefit)


class Migration(migrations.Migration):
    dependencies = [("policy", "0002_benefit_kinds")]

    operations = [
        migrations.RunPython(upgrade_plan_years),
        migrations.RunPython(upgrade_pay_calendars),
        migrations.RunPython(upgrade_glossary),
    ]
