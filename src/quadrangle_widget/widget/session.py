"""The one owner of a board's state."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import replace
from itertools import takewhile
from typing import TypeVar, cast

from ..engine.rules import Rules
from ..game import Game, Node
from ..game.events import Actor, Change, Kind
from ..game.tree import STATE_LOCK, MoveTree
from ..kernel import has_fallen_back
from ..position import Status
from ..records.recorder import Recorder, recorder_of
from .autosave import Autosave
from .job import Job
from .protocol import frames
from .protocol.requests import Request
from .state import PANELS, PLAYING, Advice, Mode, Panel, PreviousGame, Snapshot, State
from .step_log import StepLog
from .view.card_ids import CardIds

_J = TypeVar("_J", bound=Job)


class Session:
    """Holds the game and its modes. Features read `state`, and change it only from here."""

    def __init__(self, game: Game, mode: Mode, *, record: bool) -> None:
        self.autosave = Autosave(record)
        self._jobs: dict[type[Job], Job] = {}
        self.step_log = StepLog(self.autosave)
        # The last game of each kind that has left the table.
        self.set_aside: dict[Rules, Game] = {}
        # When the page last asked for anything, and since when each tip has been on the bar.
        self.heard_at, self.tips_since = time.monotonic(), dict[str, float]()
        self._on_move: Callable[[], None] = lambda: None
        self._on_redraw: Callable[[], None] = lambda: None
        self._state = State(game, game.node, CardIds(), (mode,))
        self._seat(game, (mode,), None)

    def listen(self, *, on_move: Callable[[], None], on_redraw: Callable[[], None]) -> None:
        """`on_move` is called for each change to the game, in order, and for another game.

        `on_redraw` is called when something else wants a new frame.
        """
        self._on_move, self._on_redraw = on_move, on_redraw

    @property
    def state(self) -> State:
        return self._state

    @property
    def game(self) -> Game:
        return self._state.game

    @property
    def tree(self) -> MoveTree:
        """For changes that say who made them."""
        return self._state.game.tree

    @property
    def recorder(self) -> Recorder:
        return recorder_of(self._state.game)

    @property
    def jobs(self) -> tuple[Job, ...]:
        return tuple(self._jobs.values())

    def job(self, kind: type[_J]) -> _J:
        with STATE_LOCK:
            if kind not in self._jobs:
                self._jobs[kind] = kind()
            return cast(_J, self._jobs[kind])

    def snapshot(self) -> Snapshot:
        state = self._state
        recorder = recorder_of(state.game)
        return Snapshot(
            **vars(state),
            now=time.monotonic(),
            clock=recorder.clock.read(),
            played=state.game.tree.played,
            is_review_open=recorder.review is not None,
            records=self.autosave.status,
            statuses={type(job): job.status for job in self.jobs},
            is_working=any(job.busy for job in self.jobs),
            results=self.step_log.results,
            searches_slowly=has_fallen_back(),
        )

    def begin(self, game: Game, *modes: Mode, is_same_game: bool = False) -> None:
        """Put another game on the table. The one that was there can be got back."""
        state, modes = self._state, modes or (PLAYING,)
        # From one lesson to the next, the way back still leads to the game before them.
        passing = not (state.base.is_recorded or modes[0].is_recorded) and state.previous
        left = state.previous if passing or is_same_game else PreviousGame(state.game, state.modes)
        self._leave()
        self._seat(game, modes, left)
        self._on_move()

    def close(self) -> None:
        self._leave()
        for job in self.jobs:
            job.give_up()
        self.autosave.close()

    def set_mode(self, mode: Mode) -> None:
        """Put it on top, in place of any of its kind and of all that stood on that."""
        self._set_modes((*self._below(type(mode)), mode))

    def end_mode(self, kind: type[Mode]) -> None:
        self._set_modes(self._below(kind))

    def come_back(self) -> None:
        """End whatever is not play, and stand where play was left."""
        self._set_modes(self._state.modes[:1])
        self.tree.come_back(Actor.PLAYER)

    def study_if_lost(self) -> None:
        """To go back through a game that is lost is to study it, and leaves it lost."""
        if self._state.base.is_recorded and self.tree.played.node.position.status == Status.STUCK:
            self.tree.study(Actor.PLAYER)

    def answers(self, request: Request) -> bool:
        """Whether a mode has carried the request out in its own way."""
        return any(mode.answers(self, request) for mode in reversed(self._state.modes))

    def advise(self, advice: Advice | None) -> None:
        with STATE_LOCK:
            # Advice on a card that is only our guess would mislead.
            given = None if self._state.spots_to_name else advice
            self._state = replace(self._state, advice=given)

    def say(self, message: frames.Bar | None) -> None:
        with STATE_LOCK:
            if message or self._state.message:
                self._state = replace(self._state, message=message)

    def show_panel(self, panel: Panel | None) -> None:
        with STATE_LOCK:
            old, self._state = self._state.panel, replace(self._state, panel=panel)
        if old and type(old) is not type(panel):
            old.close(self)

    def close_unless_tab(self) -> None:
        if (panel := self._state.panel) and not (panel.tab and panel.lasts):
            self.show_panel(None)

    def set_speed(self, speed: float) -> None:
        with STATE_LOCK:
            self._state = replace(self._state, speed=speed)

    def export(self, export: frames.Export | None) -> None:
        with STATE_LOCK:
            self._state = replace(self._state, export=export)

    def note_restart(self, left: Node | None) -> None:
        with STATE_LOCK:
            self._state = replace(self._state, restarted_at=left)

    def note_help(self) -> None:
        self.recorder.note_help()
        self._state.base.helped(self)
        self.settled()

    def reread_records(self) -> None:
        """After another tab or a backup has changed any of them."""
        self.autosave.reread_settings()
        self.step_log.reread()
        self.records_changed()

    def records_changed(self) -> None:
        """Read again whatever the menus and the panel show of the records."""
        state = self._state
        self.autosave.look_round(recorder_of(state.game) if state.base.is_recorded else None)
        self._reread_panel(thoroughly=True)

    def changed(self, change: Change) -> None:
        with STATE_LOCK:
            state, node = self._state, change.node
            if node.tree is not state.game.tree:
                return
            # Later changes may be waiting their turn, and a mode may have begun after them.
            now = node.tree.node
            passing = change.kind in (Kind.COMMENT, Kind.MARK, Kind.REMOVE) and node is state.node
            modes = _lasting(state.modes, now, played=change.kind is Kind.PLAY and node is now)
            if change.kind is Kind.CORRECT:
                state = self._corrected(state, change)
                modes = tuple(mode for mode in modes if mode.outlasts_corrections)
            self._set(
                replace(
                    state,
                    node=node,
                    cards=state.cards.follow(state.node, node),
                    modes=modes,
                    is_studied=change.is_study,
                    advice=state.advice and state.advice.at(now, state.mode),
                    message=state.message if passing else None,
                )
            )
        recorder, is_played = recorder_of(state.game), node is node.tree.played.node
        if is_played and node.position.status == Status.STUCK:
            recorder.stop_clock()
        if change.kind is Kind.PLAY and any(job.shows_the_best_moves for job in self.jobs):
            recorder.note_hinted(state.node, (it.move for it in change.touched if it.move))
        if state.base.is_recorded:
            self.autosave.enlist(recorder)
        if not passing:
            state.base.changed(self, state.node, change)
        self._tell_ended(state.modes, modes)
        self._ask_for_cards()
        has_gone = change.kind in (Kind.GO_TO, Kind.TAKE_BACK) and node is not state.node
        if change.is_study and is_played and has_gone and node is now and not modes[1:]:
            node.tree.come_back(Actor.PLAYER)
        for job in self.jobs:
            if not passing or job.shows_the_line:
                job.follow(state.game)
        self._on_move()

    def settled(self) -> None:
        state, status = self._state, self.autosave.status
        self.step_log.save()
        recorder = recorder_of(state.game)
        saves = state.base.is_recorded and recorder.unsaved
        if saves or status.notice:
            self.autosave.save(recorder if saves else None)
        if (saves and self._reread_panel()) or self.autosave.status is not status:
            self._on_redraw()

    def _corrected(self, state: State, change: Change) -> State:
        for job in self.jobs:
            job.forget(change.touched)
        cards = state.cards.moved_to(state.node.position.piles)
        return replace(state, cards=cards, advice=None, panel=state.panel and state.panel.afresh())

    def _ask_for_cards(self) -> None:
        """While the player is asked what was turned, any tab gives its room to the question."""
        if self._state.spots_to_name:
            self.advise(None)
            if not (self._state.panel and self._state.panel.tab):
                self.show_panel(PANELS["spare-unseen"]())

    def _reread_panel(self, *, thoroughly: bool = False) -> bool:
        if (old := self._state.panel) is None:
            return False
        if (new := old.reread(self) if thoroughly else old.after_a_move(self)) == old:
            return False
        with STATE_LOCK:
            if self._state.panel is old:
                self._state = replace(self._state, panel=new)
        return True

    def _below(self, kind: type[Mode]) -> tuple[Mode, ...]:
        return tuple(takewhile(lambda mode: type(mode) is not kind, self._state.modes))

    def _set_modes(self, modes: tuple[Mode, ...]) -> None:
        with STATE_LOCK:
            before = self._state.modes
            self._set(replace(self._state, modes=modes, advice=None))
        self._tell_ended(before, modes)

    def _tell_ended(self, before: tuple[Mode, ...], now: tuple[Mode, ...]) -> None:
        for mode in before:
            if type(mode) not in map(type, now):
                mode.ended(self)

    def _set(self, state: State) -> None:
        self._state = state
        if replayed := next((mode.replayed for mode in state.modes if mode.replayed), None):
            state.game.tree.replays[self] = replayed
        else:
            state.game.tree.replays.pop(self, None)

    def _seat(self, game: Game, modes: tuple[Mode, ...], previous: PreviousGame | None) -> None:
        # The recorder listens first, so that an observer of a win finds it in the statistics.
        recorder_of(game)
        with STATE_LOCK:
            node, old = game.node, self._state
            lasting = _lasting(modes, node, played=False)
            fresh = State(game, node, old.cards.dealt(node), lasting, game.tree.is_studied)
            self._set(replace(fresh, panel=old.panel, speed=old.speed, previous=previous))
            game.tree.events.subscribe(self)
        modes[0].began(self)
        self._ask_for_cards()
        self.step_log.save()
        self.records_changed()
        for job in self.jobs:
            job.follow(game)
        if any(job.helps_every_game for job in self.jobs):
            self.note_help()

    def _leave(self) -> None:
        self.close_unless_tab()
        for job in self.jobs:
            job.leave()
        self.step_log.leave()
        tree, recorder = self.tree, self.recorder
        with STATE_LOCK:
            tree.events.unsubscribe(self)
            tree.replays.pop(self, None)
        if not any(isinstance(listener, Session) for listener in tree.events.listeners):
            tree.come_back(Actor.PLAYER)
        recorder.stop_clock()
        if self._state.base.is_recorded:
            self.autosave.enlist(recorder)
            self.set_aside[self.game.rules] = self.game


def _lasting(modes: tuple[Mode, ...], node: Node, *, played: bool) -> tuple[Mode, ...]:
    return tuple([mode for mode in modes if mode.lasts_at(node, played=played)])
