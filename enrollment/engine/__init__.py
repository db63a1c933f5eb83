"""A step machine for guided conversations. It knows nothing of Django, of models or of any one subject."""

from enrollment.engine.controls import Button, Control, Field, Form
from enrollment.engine.flow import Flow, derived
from enrollment.engine.outcomes import Ask, Effect, Found, Go, Outcome, Refuse, Reply, Stay
from enrollment.engine.position import Memory, Position
from enrollment.engine.steps import EndStep, Handler, LogicStep, State, Step, handles
from enrollment.engine.tools import Aside, Handover, Tool
from enrollment.engine.turn import Part, Reading, Turn

__all__ = [
    "Aside",
    "Ask",
    "Button",
    "Control",
    "Effect",
    "EndStep",
    "Field",
    "Flow",
    "Form",
    "Found",
    "Go",
    "Handler",
    "Handover",
    "LogicStep",
    "Memory",
    "Outcome",
    "Part",
    "Position",
    "Reading",
    "Refuse",
    "Reply",
    "State",
    "Stay",
    "Step",
    "Tool",
    "Turn",
    "derived",
    "handles",
]
