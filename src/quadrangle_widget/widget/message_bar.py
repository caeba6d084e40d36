"""What the bar under the cards says."""

from __future__ import annotations

from ..engine.errors import counted
from ..engine.near_games import is_trained
from ..engine.progress import finishing_line
from ..game.following import until_a_guess
from ..position import Status
from .features.coach import coach_bar
from .features.following import asking_bar, following_bar
from .features.games import NewDeal, Restart
from .features.mistakes import FindMistakes
from .features.panels import SHOW_PROGRESS, opens
from .features.play import Dismiss, Finish, Undo
from .features.rules_tab import RulesPanel
from .features.saved_games import offer_bar
from .features.solver import search_bar
from .features.study import study_bar
from .features.tips import tip_bar
from .protocol.controls import bar, button, spare
from .protocol.frames import Bar, Control
from .state import PLAYING, Advice, Snapshot
from .view.commentary import standing
from .view.tips import Tip, next_tip

RULES = button("Rules", opens(RulesPanel))


def tip_on_show(state: Snapshot) -> Tip | None:
    """A tip waits until the bar has nothing else to say."""
    is_plain = state.guide is PLAYING and not (state.message or state.is_looking or state.coach)
    is_plain = is_plain and not state.position.filling.is_followed
    if not (is_plain and state.records.settings["tips"] and not state.search.task):
        return None
    position = state.position
    if position.status != Status.PLAYING or (position.filled and not state.node.parent):
        return None
    tip = next_tip(position, state.records.tips_seen)
    return tip if tip and not (offer_bar(state) or _can_finish(state)) else None


def write_bar(state: Snapshot, tip: Tip | None) -> Bar:
    """A passing message changes the words, and leaves the buttons that were there."""
    lasting = tip_bar(tip) if tip else _lasting(state)
    if not (message := state.message):
        return lasting
    # A refusal points to the rules only where that moves no other button.
    shown = [*lasting["controls"], RULES] if lasting["controls"] else []
    own = [control for control in message["controls"] if control not in shown]
    said: Bar = {**message, "controls": own + lasting["controls"], "dismiss": Dismiss().to_wire()}
    if "keys" in lasting:
        said["keys"] = lasting["keys"]
    return said


def _lasting(state: Snapshot) -> Bar:
    # A lesson must not judge what is only being tried out.
    studied = study_bar(state) if state.is_studied and state.guide is state.base else None
    said = search_bar(state.search) or asking_bar(state) or studied or state.guide.bar(state)
    if said is None:
        return study_bar(state) or offer_bar(state) or _standing(state)
    if isinstance(state.guide, Advice) and state.guide.is_lost and state.mode is PLAYING:
        return {**said, "controls": [_review(state), *said["controls"][-1:]]}
    # A hint passes too, so it leaves Finish in reach.
    if "dismiss" in said and state.mode is PLAYING and not state.is_looking and _can_finish(state):
        return {**said, "controls": [button("Finish", Finish()), *said["controls"]]}
    return said


def _can_finish(state: Snapshot) -> bool:
    position = state.position
    line = finishing_line(position.referee, position.piles) or ()
    return bool(line) and len(until_a_guess(position, line)) == len(line)


def _review(state: Snapshot, label: str = "Where did it go wrong?") -> Control:
    return button("Go on with the review" if state.is_review_open else label, FindMistakes())


def _standing(state: Snapshot) -> Bar:
    node, position = state.node, state.position
    judged = node.parent and is_trained(position.rules)
    is_kept = node.parent and state.records.may_record and state.records.settings["records"]
    onward = [button("My progress", SHOW_PROGRESS)] if is_kept else []
    onward.append(button("New deal", NewDeal(), primary=True))
    if position.status == Status.WON:
        text = f"All {position.banked} cards are banked, in {counted(node.number, 'move')}."
        look_back = [_review(state, "How well did I play?")] if judged else []
        return bar("You won!", text, *look_back, *onward, tone="good")
    if position.status == Status.STUCK:
        return bar(
            "Stuck.",
            "No moves can get another card to a foundation.",
            spare(button("Undo", Undo(), name="Take back the last move", disabled=not node.parent)),
            _review(state),
            button("Restart", Restart(), disabled=not node.parent),
            *onward,
            tone="bad",
        )
    if _can_finish(state):
        finish = button("Finish", Finish(), primary=True)
        return bar("Only banking is left.", "Finish plays the rest for you.", finish, tone="good")
    if said := coach_bar(state):
        return said
    if position.filling.is_followed:
        return following_bar(state)
    return bar(*standing(node), *([] if node.parent else [RULES]))
