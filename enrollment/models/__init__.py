from enrollment.models.carriers import CarrierFile, CarrierFilePart, SsnExport
from enrollment.models.coverage import CoverageEnding, CoverageLine, CoworkerSpouse, Dependent
from enrollment.models.decisions import EventDecision, EvidenceDecision, EvidenceRequest, LifeEvent
from enrollment.models.documents import Document, DocumentPassage, DocumentVersion, NoticeReceipt
from enrollment.models.exports import Comparison, Export, Filings, MoneyFiles, MoveIn, Rehearsal
from enrollment.models.leaves import Leave
from enrollment.models.letters import SignInLetter, WithoutEmail
from enrollment.models.model_calls import ModelCall
from enrollment.models.outbox import Email, MailSender
from enrollment.models.payroll import Balance, Layout, Paycheck, PayRun, Settlement, SpecialCode
from enrollment.models.progress import Progress, Reminder
from enrollment.models.proofs import ProofFile, ProofRequest, ProofSettings
from enrollment.models.questions import Question, UnansweredQuestion
from enrollment.models.records import Record, RecordPlan
from enrollment.models.reports import Report
from enrollment.models.revisions import Revision
from enrollment.models.sessions import ChatSession, Message, StepState
from enrollment.models.tasks import Task

__all__ = [
    "Balance",
    "CarrierFile",
    "CarrierFilePart",
    "ChatSession",
    "Comparison",
    "CoverageEnding",
    "CoverageLine",
    "CoworkerSpouse",
    "Dependent",
    "Document",
    "DocumentPassage",
    "DocumentVersion",
    "Email",
    "EventDecision",
    "EvidenceDecision",
    "EvidenceRequest",
    "Export",
    "Filings",
    "Layout",
    "Leave",
    "LifeEvent",
    "MailSender",
    "Message",
    "ModelCall",
    "MoneyFiles",
    "MoveIn",
    "NoticeReceipt",
    "PayRun",
    "Paycheck",
    "Progress",
    "ProofFile",
    "ProofRequest",
    "ProofSettings",
    "Question",
    "Record",
    "RecordPlan",
    "Rehearsal",
    "Reminder",
    "Report",
    "Revision",
    "Settlement",
    "SignInLetter",
    "SpecialCode",
    "SsnExport",
    "StepState",
    "Task",
    "UnansweredQuestion",
    "WithoutEmail",
]
