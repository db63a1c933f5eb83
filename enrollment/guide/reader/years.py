"""Which plan year a choice is for, when the employee names none and has two."""

from enrollment.guide.reader.context import ReadingContext
from enrollment.guide.states import EligibilityState


def supposed_year(context: ReadingContext) -> int | None:
    """The likelier of the two, which is offered by name. With None, there is no doubt."""
    flow, says_this_year = context.flow, context.message.says("this year")
    if not _has_two_years(context):
        return None
    if context.last_turn.year:
        return context.last_turn.year
    if flow.state(EligibilityState).request or flow.context.request:  # they have said why they came
        return context.plan_year.year if says_this_year else None
    return flow.context.catalog.year_of(context.today) if says_this_year else context.plan_year.year


def _has_two_years(context: ReadingContext) -> bool:
    """The running one, and a later one that they can choose for or have chosen for."""
    catalog, history = context.flow.context.catalog, context.flow.context.history
    running = catalog.year_of(context.today)
    later = (each for year, each in catalog.years.items() if year > running)
    has_later = any(each.is_open(context.today) or history.of(each.year).elections for each in later)
    return context.flow.has_case and bool(history.of(running).elections) and has_later
