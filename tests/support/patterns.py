"""Players that are nothing but tables."""

from kaname import Engine
from kaname.net.graph import Network


def table_player(start, tables):
    """An engine for `start`'s game. With no tables, its rollouts are uniform."""
    shape = start.shape
    network = Network("tables", shape.planes, shape.features, game=shape.game, tables=tables)
    return Engine(network, threads=1)


def priors_of(engine, position):
    return engine.evaluate([position]).priors[0]
