"""Typed answers to what the review asks besides whether to submit. Only a whole message counts."""

import re

from enrollment.engine import Reading
from enrollment.engine.controls import as_typed
from enrollment.guide.draft import Draft
from enrollment.guide.states import ReviewState
from enrollment.guide.tools.consent import AcknowledgeNotices, GiveWaiverReason
from policy.rules.consent import WaiverReason

# They match the words of `as_typed`, each followed by a space: no apostrophes, and no marks but a question mark.
_YES = "((yes|yeah|yep) )"
_THEM = "((it|them|both|that|th(e|is|ese) (notice|document)s?) )"
_HAS_READ = re.compile(f"{_YES}|{_YES}?(i (have|did) |((i|ive|i have) )?(read {_THEM}|acknowledged? {_THEM}?))")

_COVER = "((health |medical )?(plan|insurance|coverage) )"
_I_HAVE = (
    f"(because )?((i|im|i am|we|we are) )?(already )?((have|get|use|buy) )?(already )?(covered |insured |{_COVER})?"
    "((on|by|under|through|with|from) )?((my|our|an?|the) )?"
)
_REASONS = {
    WaiverReason.OTHER_EMPLOYER: f"{_I_HAVE}(wife|husband|spouse|partner|mom|mother|dad|father|parent"
    f"|(an)?other (job|employer)|second job)s? ((employer|job|work)s? )?{_COVER}?",
    WaiverReason.GOVERNMENT: f"{_I_HAVE}(medicare|medicaid|tricare|va|military) {_COVER}?",
    WaiverReason.INDIVIDUAL: f"{_I_HAVE}((marketplace|exchange|aca) {_COVER}?|(own|individual|private) {_COVER})",
    WaiverReason.COST: "(because )?((it|its|it is) )?(too (expensive|pricey) |costs too much )"
    "|(because )?(i |we )?(cant|cannot) afford it ",
}


def read_review_answer(text: str, flow: Draft) -> Reading | None:
    position = flow.position
    if flow.current.name != ReviewState.step or position.proposal or position.offers:
        return None
    words = "".join(f"{word} " for word in as_typed(text))
    if _HAS_READ.fullmatch(words) and flow.unacknowledged():
        return Reading(calls=(AcknowledgeNotices(),))
    reason = next((each for each, pattern in _REASONS.items() if re.fullmatch(pattern, words)), None)
    return Reading(calls=(GiveWaiverReason(reason=reason),)) if reason and flow.is_new_waiver else None
