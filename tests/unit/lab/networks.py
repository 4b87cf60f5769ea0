"""Opening a network in the lab."""

from melonlab.lab.session import Session


def opened(data="moons", session=None, **parts):
    settings = {name: parts.pop(name) for name in parts.keys() - {"step", "interventions", "checkpoint"}}
    return (session or Session()).open({"model": "mlp", "data": data, "settings": settings, **parts}).finish()


def theta(session):
    return session.model.state_.theta.tolist()


def picture(session):
    return session.run.picture(session.moment)
