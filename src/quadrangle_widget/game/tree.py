"""The tree of a game's moves. Every change to a game is made here."""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Concatenate, NamedTuple, ParamSpec, TypeVar

from ..engine.errors import IllegalMoveError, NotationError, quoted
from ..engine.resolve import checked, in_line
from ..engine.rules import Rules
from ..formats.marks import Marks
from ..position import Position
from . import pruning
from .corrections import CardNames, Correction, correction_for
from .events import Actor, Change, Events, Kind
from .node import Node, first_of_step, onward, walk

# Guards every tree and every board's state, as JupyterLab may answer a click while a cell runs.
# It is held only over work in memory: never over a search, a write or a listener.
STATE_LOCK = threading.RLock()

_P = ParamSpec("_P")
_R = TypeVar("_R")


class StaleError(ValueError):
    """A move was meant for a position that the game has since left."""

    def __init__(self) -> None:
        super().__init__("The table changed before that move arrived, so it was not played")


class Place(NamedTuple):
    """Where a game stands, and the end of its line, to which Redo leads."""

    node: Node
    end: Node


def _changing(
    method: Callable[Concatenate[MoveTree, _P], _R],
) -> Callable[Concatenate[MoveTree, _P], _R]:
    """Run a method under the lock, and then tell the listeners, even after Ctrl-C."""

    @wraps(method)
    def run(tree: MoveTree, /, *arguments: _P.args, **options: _P.kwargs) -> _R:
        try:
            with STATE_LOCK:
                result = method(tree, *arguments, **options)
            if tree.events.listeners:
                tree.events.deliver()
            return result
        except (KeyboardInterrupt, SystemExit) as interrupt:
            tree.events.deliver(interrupt)
            raise

    return run


class MoveTree:
    """`line` is the current line: from the root through `node`, and on by each `next`.

    Looking and studying move the game too, but only playing moves `played`.
    """

    def __init__(self, start: Position, seed: int | None) -> None:
        self.seed = seed
        self.root = self.node = Node(self, start, None, None)
        self.line = [self.root]
        # By key, parents before their children.
        self.nodes = {self.root.key: self.root}
        self.events = Events()
        # The nodes that each board is replaying. To go to one of them is only to look.
        self.replays: dict[object, frozenset[Node]] = {}
        self.is_studied = False
        # Where play was left, while the game has been taken elsewhere.
        self._left: Place | None = None
        self._lent = False
        self._changes = 0
        self._kept_for_comments = 0

    @property
    def place(self) -> Place:
        with STATE_LOCK:
            return Place(self.node, self.line[-1])

    @property
    def played(self) -> Place:
        """Where play stands. It is this that the records keep, wherever the game has been taken."""
        with STATE_LOCK:
            return Place(*map(self._last_played, self._left or self.place))

    def rename(self, rules: Rules) -> None:
        """Have the game go by the name of these rules, which play as its own do."""
        with STATE_LOCK:
            for node in self.nodes.values():
                node.set_position(node.position.renamed(rules))

    def lend(self, node: Node) -> Node:
        """Give a node to someone who may keep it for longer than the game."""
        self._lent = True
        return node

    def release(self) -> None:
        """The game is gone. Unless a node may still be in use, unlink them so they go at once.

        Left to the garbage collector, they would slow a script of many games by half.
        """
        if not (self._lent or self.events.listeners):
            for node in self.nodes.values():
                node.next = None
                node.branches.clear()
            self.node, self.line, self.nodes = self.root, [], {}

    def holds(self, node: Node) -> bool:
        return self.nodes.get(node.key) is node

    def is_on_line(self, node: Node) -> bool:
        return node.number < len(self.line) and self.line[node.number] is node

    def child(self, parent: Node, text: str) -> Node:
        """The node that a move leads to. If it is new, it is not in the tree until attached."""
        before = parent.position
        move = checked(before.referee, before.piles, text)
        for child in parent.branches:
            if child.move is move:
                return child
        return Node(self, before.played(move), parent, move)

    def attach(self, node: Node) -> None:
        """Add a node and tell nobody. Apart from the changes below, only loading does this."""
        if node.parent and node not in node.parent.branches:
            node.parent.branches.append(node)
        self.nodes[node.key] = node

    def stand_at(self, node: Node) -> None:
        """End the loading of a tree."""
        self.line = list(onward(self.root))
        self._lead_to(self._way_to(node))
        self.node = node

    @_changing
    def play(
        self, moves: Sequence[str], by: Actor, *, joined: bool = False, at: Node | None = None
    ) -> None:
        """With `joined`, one Undo takes all back. With `at`, the game must still stand there."""
        if at is not None and at is not self.node:
            raise StaleError
        here = self.node
        played = [self.child(here, moves[0])] if len(moves) == 1 else self._follow(moves)
        if len(played) == 1 and not (
            self.events.listeners or self._left or here.shown or played[0] in here.branches
        ):
            # One new move with no board to tell is what a script spends its time on. These
            # lines make no call, so Ctrl-C cannot come between them.
            node, number = played[0], here.number
            self._changes = node.visited = self._changes + 1
            self.node = self.nodes[node.key] = here.next = node
            self.line[number + 1 :] = played
            here.branches += played
        elif played:
            self._play_line(played, by, joined)
        if len(self.nodes) > pruning.MAX_SIDE_NODES:
            self._prune()

    def _play_line(self, played: list[Node], by: Actor, joined: bool) -> None:
        end = played[-1]
        if self.replays and not end.shown and self._is_looking(end):
            self._go_to(end, Kind.LOOK, by)
            return
        taken_over = _shown_way_to(self.node)
        # What is left of a Finish after a move by hand is a step of its own.
        parted = [child for child in end.branches if child.joined]

        def apply() -> None:
            for node in played:
                node.joined, node.shown = joined and node is not played[0], False
                self.attach(node)
            for node in taken_over:
                node.shown = False
            for node in parted:
                node.joined = False
            self._lead_to(played)

        takes_over = bool(taken_over) or any(node.shown for node in played)
        touched = taken_over + played + parted
        self._commit(Change(Kind.PLAY, by, end, touched, (), takes_over), apply)

    @_changing
    def show(self, moves: Sequence[str], by: Actor) -> list[Node]:
        """Lay a line out ahead of the game to be looked at. Gives the node now, and the line's."""
        ahead = self._follow(moves)
        fresh = [node for node in ahead if not self.holds(node)]

        def apply() -> None:
            for node in fresh:
                node.shown, node.visited = True, self._changes
                self.attach(node)
            self._lead_to(ahead)

        self._commit(Change(Kind.LOOK, by, self.node, ahead), apply)
        self._prune()
        return [self.node, *ahead]

    @_changing
    def undo(self, by: Actor) -> bool:
        node = first_of_step(self.node)
        if node.parent:
            self._go_to(node.parent, Kind.TAKE_BACK, by)
        return node.parent is not None

    @_changing
    def redo(self, by: Actor) -> bool:
        if (node := self.node.next) is None:
            return False
        while node.next and node.next.joined:
            node = node.next
        self._go_to(node, Kind.TAKE_BACK, by)
        return True

    @_changing
    def go_to(self, target: Node | int, by: Actor, kind: Kind = Kind.GO_TO) -> None:
        if isinstance(target, Node):
            self._check(target)
        elif target in range(len(self.line)):
            target = self.line[int(target)]
        else:
            raise ValueError(f"There is no move {quoted(target)}: give 0 to {len(self.line) - 1}")
        self._go_to(target, kind, by)

    @_changing
    def look_at(self, place: Place, by: Actor) -> None:
        node = self._held(place.node)
        way = self._way_through(node, place.end)
        self._commit(Change(Kind.LOOK, by, node, way), lambda: self._lead_to(way))

    @_changing
    def study(self, by: Actor) -> None:
        """From now on, moves only add branches. It ends by `come_back` or by `play_on`."""
        if not self.is_studied:
            self._commit(Change(Kind.LOOK, by, self.node), lambda: None, studied=True)

    @_changing
    def come_back(self, by: Actor) -> None:
        """End any looking or study, and stand where play was left."""
        node, end = self.played
        if self.is_studied or (node, end) != self.place:
            way = self._way_through(node, end)
            change = Change(Kind.LOOK, by, node, way)
            self._commit(change, lambda: self._lead_to(way), studied=False)

    @_changing
    def play_on(self, by: Actor) -> None:
        """End a study where the game stands, and make the moves that lead here the played ones."""
        taken_over = _shown_way_to(self.node)

        def apply() -> None:
            for node in taken_over:
                node.shown = False

        self._commit(Change(Kind.PLAY, by, self.node, taken_over, (), True), apply, studied=False)

    @_changing
    def comment(self, node: Node, text: str) -> None:
        self._check(node)

        def apply() -> None:
            node.text = text

        self._commit(Change(Kind.COMMENT, Actor.CODE, self.node, [node]), apply)

    @_changing
    def mark(self, node: Node, marks: Marks) -> None:
        self._check(node)

        def apply() -> None:
            node.marks = marks

        self._commit(Change(Kind.MARK, Actor.CODE, self.node, [node]), apply)

    @_changing
    def remove(self, node: Node) -> None:
        self._check(node)
        if node is self.root:
            raise ValueError("The start of a game cannot be removed")
        self._remove(list(walk(node)))

    @_changing
    def correct(self, naming: CardNames, by: Actor, *, may_drop: bool = False) -> Correction:
        """Give cards their true names, in every position of the game."""
        correction = correction_for(self, naming, may_drop=may_drop)
        here, heirs, remove = self._removal(correction.removed)

        def apply() -> None:
            remove()
            for node, (position, marks) in correction.tables.items():
                node.set_position(position)
                node.marks = marks
            self.seed = None

        if correction.tables:
            touched = [*correction.changed, *heirs]
            self._commit(Change(Kind.CORRECT, by, here, touched, correction.removed), apply)
        return correction

    def _check(self, node: Node) -> None:
        if not self.holds(node):
            why = "was removed from this game" if node.tree is self else "is of another game"
            raise ValueError(f"{node!r} {why}")

    def _held(self, node: Node) -> Node:
        """That node, or the nearest before it if it has been removed."""
        while node.parent and not self.holds(node):
            node = node.parent
        return node

    def _last_played(self, node: Node) -> Node:
        node = self._held(node)
        while node.shown and node.parent:
            node = node.parent
        return node

    def _follow(self, moves: Sequence[str]) -> list[Node]:
        node, nodes = self.node, []
        for number, text in enumerate(moves, 1):
            try:
                node = self.child(node, text)
            except (IllegalMoveError, NotationError) as error:
                in_line(error, moves, number)
                raise
            nodes.append(node)
        return nodes

    def _is_looking(self, node: Node) -> bool:
        return node.shown or any(node in nodes for nodes in self.replays.values())

    def _go_to(self, node: Node, kind: Kind, by: Actor) -> None:
        kind = Kind.LOOK if self._is_looking(node) else kind
        # Back in play after a look, Redo leads along one's own line again.
        returns = self._left and kind is not Kind.LOOK and not self.is_studied
        way = self._way_through(node, self.played.end if returns else node)
        turns = [step for step in way if step.parent and step.parent.next is not step]
        self._commit(Change(kind, by, node, turns), lambda: self._lead_to(way))

    def _way_through(self, node: Node, end: Node) -> list[Node]:
        """The way to a node, and on to `end` if that lies ahead of it."""
        behind = end = self._held(end)
        while behind.parent and behind.number > node.number:
            behind = behind.parent
        return self._way_to(end if behind is node else node)

    def _way_to(self, node: Node) -> list[Node]:
        """The nodes that lead from the current line to this one."""
        way = []
        while node.parent and not self.is_on_line(node):
            way.append(node)
            node = node.parent
        return way[::-1]

    def _lead_to(self, way: Sequence[Node]) -> None:
        """Make the current line run through these nodes, which begin next to it."""
        if way and not self.is_on_line(way[-1]):
            for node in way:
                if node.parent:
                    node.parent.next = node
            self.line[way[0].number :] = onward(way[0])

    def _prune(self) -> None:
        if len(self.nodes) - len(self.line) - self._kept_for_comments > pruning.MAX_SIDE_NODES:
            nodes, end = self.nodes.values(), self.played.end
            old, self._kept_for_comments = pruning.oldest_side_nodes(nodes, self.line, end)
            self._remove(old)

    def _remove(self, removed: Sequence[Node]) -> None:
        here, heirs, apply = self._removal(removed)
        self._commit(Change(Kind.REMOVE, Actor.CODE, here, heirs, removed), apply)

    def _removal(self, removed: Sequence[Node]) -> tuple[Node, list[Node], Callable[[], None]]:
        """Where the game would stand, the branches that Redo would newly take, and the change."""
        gone = set(removed)
        stumps = {node.parent for node in removed if node.parent and node.parent not in gone}
        left = {stump: [child for child in stump.branches if child not in gone] for stump in stumps}
        heirs = [rest[-1] for stump, rest in left.items() if rest and stump.next in gone]
        here = self.node
        while here in gone and here.parent:
            here = here.parent

        def apply() -> None:
            for stump, rest in left.items():
                stump.branches = rest
                if stump.next in gone:
                    stump.next = rest[-1] if rest else None
            for node in removed:
                self.nodes.pop(node.key, None)
            self.line = list(onward(self.root))

        return here, heirs, apply

    def _commit(
        self, change: Change, apply: Callable[[], None], *, studied: bool | None = None
    ) -> None:
        """Each `apply` can safely run twice, so Ctrl-C never leaves a change half made."""
        if is_study := self.is_studied if studied is None else studied:
            change = change._replace(is_study=True)
        left = self._left
        if change.kind not in (Kind.COMMENT, Kind.MARK, Kind.REMOVE, Kind.CORRECT):
            left = self.played if is_study or change.kind is Kind.LOOK else None

        def make() -> None:
            apply()
            self.node, change.node.visited = change.node, self._changes
            self.is_studied, self._left = is_study, left
            self.events.post(change)

        self.events.raise_if_interrupted()
        self._changes += 1
        try:
            make()
        except KeyboardInterrupt:
            make()
            raise


def _shown_way_to(node: Node) -> list[Node]:
    way = []
    while node.shown and node.parent:
        way.append(node)
        node = node.parent
    return way[::-1]
