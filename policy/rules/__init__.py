"""Pure rules over a frozen catalog: no Django, no clock, no I/O. A broken rule raises `Refused`."""
