from enrollment.models.coverage import CoverageEnding, CoverageLine, Dependent
from enrollment.models.decisions import EventDecision, EvidenceDecision, EvidenceRequest
from enrollment.models.questions import Question
from enrollment.models.records import Record, RecordPlan
from enrollment.models.sessions import ChatSession, Message, StepState
from enrollment.models.tasks import Task

__all__ = [
    "ChatSession",
    "CoverageEnding",
    "CoverageLine",
    "Dependent",
    "EventDecision",
    "EvidenceDecision",
    "EvidenceRequest",
    "Message",
    "Question",
    "Record",
    "RecordPlan",
    "StepState",
    "Task",
]
