"""Play, teach, script and solve the solitaires Quadrangle and Corona, and their family."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

from .engine.cards import Card
from .engine.errors import IllegalMoveError, InvalidPositionError, NotationError, Refusal
from .engine.moves import Move
from .engine.rules import Rules
from .experiments.evaluate import evaluate
from .experiments.evaluation import Evaluation
from .experiments.make_env import make_env
from .experiments.policies import adviser_policy, greedy_policy, random_policy
from .experiments.registration import register_with_gymnasium as _register_with_gymnasium
from .experiments.survey import Survey, survey
from .game import Game, Node
from .position import Position, Status, View
from .search.advice.chances import Chances, chances
from .search.advice.hints import Hint, hints
from .search.advice.themes import Theme
from .search.analysis.analyse import Analysis, analyse
from .search.analysis.decisions import Mistake
from .search.analysis.review import Review, review
from .search.rollouts.rollout import Rollout, rollout
from .search.solving.solve import solve
from .search.solving.solver import Solution, Verdict
from .teaching.feedback import Feedback
from .teaching.lesson import Lesson, lessons
from .teaching.puzzles import puzzles
from .teaching.question import Question
from .teaching.rated_deals import deal_of_the_day, deals
from .teaching.slide import Slide
from .teaching.step import Step

__all__ = [
    "Analysis",
    "Card",
    "Chances",
    "Evaluation",
    "Feedback",
    "Game",
    "Hint",
    "IllegalMoveError",
    "Insights",
    "InvalidPositionError",
    "Lesson",
    "Mistake",
    "Move",
    "Node",
    "NotationError",
    "Position",
    "Progress",
    "Question",
    "Refusal",
    "Review",
    "Rollout",
    "Rules",
    "Slide",
    "SolitaireWidget",
    "Solution",
    "Statistics",
    "Status",
    "Step",
    "Survey",
    "Tally",
    "Theme",
    "Verdict",
    "View",
    "adviser_policy",
    "analyse",
    "backup",
    "chances",
    "deal_of_the_day",
    "deals",
    "drills",
    "evaluate",
    "games",
    "greedy_policy",
    "hints",
    "insights",
    "keep_records",
    "lessons",
    "make_env",
    "progress",
    "puzzles",
    "random_policy",
    "restore",
    "review",
    "rollout",
    "solve",
    "statistics",
    "survey",
    "unfinished",
]

_register_with_gymnasium()

# Imported on first use, so that scripts and workers need neither Jupyter nor SQLite.
_LATE = {
    "Insights": ".records.insights",
    "Progress": ".records.progress",
    "SolitaireWidget": ".widget.solitaire",
    "Statistics": ".records.statistics",
    "Tally": ".records.tallies",
    "backup": ".records.backup",
    "drills": ".records.drills",
    "games": ".records.saved_games",
    "insights": ".records.insights",
    "keep_records": ".records.settings",
    "progress": ".records.progress",
    "restore": ".records.backup",
    "statistics": ".records.statistics",
    "unfinished": ".records.saved_games",
}

if _TYPE_CHECKING:
    from .records.backup import backup, restore
    from .records.drills import drills
    from .records.insights import Insights, insights
    from .records.progress import Progress, progress
    from .records.saved_games import games, unfinished
    from .records.settings import keep_records
    from .records.statistics import Statistics, statistics
    from .records.tallies import Tally
    from .widget.solitaire import SolitaireWidget
else:

    def __getattr__(name: str) -> object:
        if name not in _LATE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(_import_module(_LATE[name], __name__), name)

    def __dir__() -> list[str]:
        return list(__all__)
