"""Nodes that write down what happens to them."""

from framework import Node, Signal


class Probe(Node):
    pinged = Signal()

    def note(self, event):
        self.world.log.append(f"{self.name}.{event}")
        if action := self.world.waiting.pop(f"{self.name}.{event}", None):
            action()

    def enter(self):
        self.note("enter")

    def ready(self):
        self.note("ready")

    def exit(self):
        self.note("exit")

    def physics_update(self, dt):
        self.note("physics")

    def update(self, dt):
        self.note("update")

    def hear(self, *args):
        self.note("hear" + "".join(f"({arg})" for arg in args))


class World:
    """A tree of probes. `world.cave` is the probe named "cave"."""

    def __init__(self, tree):
        self.tree, self.root = tree, tree.root
        self.log, self.waiting = [], {}

    def make(self, *paths):
        """Make probes outside the tree, with the missing ancestors of each. Returns the first."""
        for path in paths:
            parent = None
            for name in path.split("/"):
                if not hasattr(self, name):
                    setattr(self, name, probe := Probe(name))
                    probe.world = self
                    if parent is not None:
                        parent.add_child(probe)
                parent = getattr(self, name)
        return getattr(self, paths[0].split("/")[0])

    def add(self, *paths):
        """The same inside the tree, leaving the log empty."""
        self.make(*paths)
        for top in dict.fromkeys(path.split("/")[0] for path in paths):
            self.root.add_child(getattr(self, top))
        self.log.clear()

    def once(self, event, action):
        """Do something inside the next callback of that name, such as "cave.ready"."""
        self.waiting[event] = action

    def seen(self, *events):
        """The log so far, or its events of these kinds, as one line. It is then emptied."""
        lines = [line for line in self.log if not events or line.split(".")[1].startswith(events)]
        self.log.clear()
        return " ".join(lines)

    def step(self, *events):
        self.tree.step()
        return self.seen(*events)


def names(nodes):
    return " ".join(node.name for node in nodes)
