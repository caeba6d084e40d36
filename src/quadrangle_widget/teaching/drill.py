"""A mistake as a step of a lesson, which any move about as good as the best passes."""

from __future__ import annotations

from ..engine.explain import named
from ..engine.moves import Move
from ..engine.piles import masked
from ..position import Position
from ..search.advice.hints import Advised
from ..search.advice.options import Work
from ..search.advice.ranking import rank
from ..search.advice.wording import percent
from ..search.analysis.decisions import checked, judge
from ..search.analysis.whole_line import best_at
from ..search.solving.goals import LONGEST_GOAL, choice_of
from .item import MAX_REPLIES
from .step import Step

# A mistake has to be well clear of the moves that pass, or a drill would test the coach's noise.
AS_GOOD, LEAST_COST = 0.02, 0.04


def drill_of(before: Position, played: Move, source: str, *, confirmed: bool) -> Work[Step | None]:
    """None unless a rollout or a proof bears the mistake out. `source` says where it was made."""
    referee, piles = before.referee, masked(before.piles)
    ranking = yield from rank(referee, piles)
    ranked_after = yield from best_at(before.after(played))
    judgement = yield from judge(1, before, played, ranking, ranked_after)
    if not confirmed:
        judgement = yield from checked(before, judgement)
    best, mistake = ranking[0], judgement.mistake
    if not (mistake and (confirmed or mistake.confirmed)):
        return None
    chances = {option.move: option.chance for option in ranking}
    good = [move for move in chances if best.chance - chances[move] <= AS_GOOD]
    # At the end, a move whose search settled nothing can be neither passed nor failed.
    is_unsettled = best.for_the_win and not all(option.exact for option in ranking)
    is_clear = mistake.cost >= LEAST_COST and played not in good
    if is_unsettled or not is_clear or len(goal := choice_of(good)) > LONGEST_GOAL:
        return None

    def worse(chance: float) -> str:
        return f"That leaves you {percent(chance)}. The best move leaves {percent(best.chance)}."

    replies = {played: f"That is what you played. {mistake.reason}"}
    replies |= {move: worse(chances[move]) for move in chances if move not in (played, *good)}
    fall = f"from {percent(best.chance)} to {percent(best.chance - mistake.cost)}"
    reason = Advised(referee, piles, ranking).hint_for(best.move).reason
    return Step(
        f"{source}: you played “{named(referee, piles, played)}”, and your chance fell {fall}. "
        "Find a better move.",
        before,
        goal,
        [best.move],
        within=1,
        success=f"The coach plays “{named(referee, piles, best.move)}”. {reason}",
        mistakes=dict(list(replies.items())[:MAX_REPLIES]),
    )
