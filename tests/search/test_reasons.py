"""Every claim that a hint or a mistake makes is true of the position and the plan."""

import re
from collections import Counter

import pytest
from claims import check
from hypothesis import given
from tables import (
    ANY_RUN,
    GAMES,
    MAIN_GAMES,
    endgame,
    follow_hints,
    forget_advice,
    one_way_to_win,
    played,
    positions,
    run_to_split,
    trained_positions,
    trap,
    wander,
)

import quadrangle_widget as qw
from quadrangle_widget.engine.piles import masked
from quadrangle_widget.search.advice.claims import Claim
from quadrangle_widget.search.advice.differences import drawback
from quadrangle_widget.search.advice.explanations import grounds_for, mistake_explained
from quadrangle_widget.search.advice.hints import Advised
from quadrangle_widget.search.advice.options import Option
from quadrangle_widget.search.advice.ranking import ranking_of
from quadrangle_widget.search.advice.wording import SENTENCES
from quadrangle_widget.teaching.themes import TOPICS

# These have no subject but the list of hints, and have tests of their own.
OF_THE_LIST = {Claim.RIVAL_ENDS_ALIKE, Claim.HAS_NO_RIVAL}


def check_every_move(position, most=8):
    """Gives the claims that were made."""
    referee, piles = position.referee, masked(position.piles)
    advised, made = Advised(referee, piles, ranking_of(referee, piles)), []
    if not (useful := advised.useful):
        return made
    for move in [option.move for option in advised.ranking][:most]:
        option, hint = advised.option_for(move), advised.hint_for(move)
        reason, rival = grounds_for(referee, piles, option, advised.rivals)
        check(position, reason, option, rival)
        made.append(reason.claim)
        said = [hint.reason]
        if option is not useful[0]:
            check(position, found := drawback(referee, piles, useful[0], option), useful[0], option)
            made.append(found.claim)
            said.append(mistake_explained(referee, piles, useful[0], option).reason)
        for sentence in said:
            assert len(sentence) <= 100 and re.fullmatch(r"[A-Z][^.{}]+\.", sentence), sentence
        assert hint.theme in TOPICS and hint.detail.endswith(".")
    return made


@given(positions | trained_positions)
def test_reasons_are_true_under_any_rules(position):
    check_every_move(position)


def test_part_of_a_column_is_named_as_a_run():
    position = run_to_split()
    assert str(qw.hints(position)[0]) == "1-3x2: It uncovers the 2♥, which is banked next."
    draw, split = (Option((qw.Move(move),), 0.5) for move in ("draw", "1-3x2"))
    said = mistake_explained(position.referee, position.piles, draw, split).reason
    assert "putting the run from the A♦ on the 2♠" in said.replace("Putting", "putting")
    check_every_move(position)


def test_no_hint_moves_a_run_to_a_host_like_its_own_for_nothing():
    columns = ["8S 7H 6C", "8C", "KS", "KC"]
    position = qw.Position.build(ANY_RUN, base="2", columns=columns, waste="QD", redealt=1)
    assert "1-2x2" in position.legal_moves
    assert "1-2x2" not in [hint.move for hint in qw.hints(position)]


def canfield(**piles):
    return qw.Position.build("canfield", base="AS", rest="banked", redealt=1, **piles)


def rare_positions():
    """For the claims that a few games may not come upon."""
    kings = ["KS", "KH", "KC", "KD"]
    yield from (one_way_to_win(), endgame("KS"), trap().after("draw"))
    yield from follow_hints(qw.Game("corona", seed=2), 20).positions[15:]
    yield canfield(columns=kings, reserve="QS")
    yield canfield(columns=[""] * 4, reserve="", stock="JS QS KS")
    yield qw.Position.build("corona", columns=["KC 5D 4S"], foundations="3S 3S", waste="KD")


@pytest.mark.slow
def test_every_kind_of_claim_is_made_and_is_true_in_the_eight_games(monkeypatch):
    made = Counter()
    for name in GAMES:
        games = follow_hints(qw.Game(name, seed=4), 200), wander(qw.Game(name, seed=3), 120)
        own = [position for game in games for position in game.positions]
        own = own[:: 2 if name in MAIN_GAMES else 9]
        checked = [claim for position in own for claim in check_every_move(position)]
        assert len(set(checked)) > 8, name
        made.update(checked)
    for position in rare_positions():
        made.update(check_every_move(position))
    for budget in ("_MOVES_FOR_THE_OTHERS", "_LEAST_AFTER_EACH"):
        monkeypatch.setattr(f"quadrangle_widget.search.advice.endgame.{budget}", 1)
    forget_advice()
    for position in follow_hints(qw.Game(one_way_to_win()), 12).positions:
        made.update(check_every_move(position))
    forget_advice()
    assert set(Claim) - set(made) == OF_THE_LIST


def test_the_longest_names_fit_every_sentence():
    """A rival and a card are at their longest when each is the other twin, a ten or column 12."""
    card, rival = "the other 10♥", "putting the other 9♥ on the 10♥"
    most = {"where": "in column 12", "when": "later in the plan", "number": 12, "rival": rival}
    most |= {"cards": "104 cards", "draws": "30 draws"}
    most["odds"] = f"putting the 10♠ on the J♠ wins >99% of games, and {rival} wins 98%"
    assert set(SENTENCES) == set(Claim)
    for _, template in SENTENCES.values():
        assert len(template.format(card, card, **most)) < 100, template


def test_each_theme_is_used_and_has_a_lesson_of_its_own():
    assert set(TOPICS) == set(qw.Theme) == {theme for theme, _ in SENTENCES.values()}
    assert len({topic.lesson_index for topic in TOPICS.values()}) == len(qw.Theme)
    assert f"{qw.Theme.HOSTS}" == qw.Theme.HOSTS == "hosts"


def test_a_twin_is_called_the_other():
    columns = ["9C 5H", "KD 6H", "5H JS", "KS", "KS", "9S", "9S", "KC", "KC", "JC", "JC", "JD"]
    position = qw.Position.build("corona", columns=columns, waste="QC 7S")
    referee, piles = position.referee, masked(position.piles)
    draw, move = Option((qw.Move("draw"),), 0.5), Option((qw.Move("1-2"), qw.Move("draw")), 0.4)
    assert mistake_explained(referee, piles, draw, move).reason == (
        "Putting the 5♥ on the 6♥ would take a place that the other 5♥ in column 3 can use."
    )


def test_a_host_is_not_kept_for_a_card_that_could_go_there_now():
    position = played("quadrangle", 4, 70)
    assert position.waste[-1] == "2H" and position.move("2H-3H")
    for hint in qw.hints(position, moves=position.legal_moves):
        assert "the 2♥ in the waste" not in hint.reason + hint.detail


def test_a_draw_is_not_praised_for_what_its_rival_does_too():
    assert check_every_move(played("quadrangle", 2, 4))


def test_a_card_that_needs_no_host_is_not_given_one():
    for hint in qw.hints(played("corona", 1, 24)):
        assert not re.search(r"the A[♠♥♣♦] (still|in)", hint.reason + hint.detail)


def test_a_draw_over_a_bank_says_what_the_bank_would_do():
    game = follow_hints(qw.Game("quadrangle", seed=8), 30)
    said = [qw.hints(position)[0].reason for position in game.positions]
    assert "Banking the 10♦ would fill column 6 with the 6♠; a better card may come." in said
    assert not any("space" in reason for reason in said)


def test_a_card_that_is_built_where_it_could_be_banked_says_why():
    games = (follow_hints(qw.Game("corona", seed=seed), 60) for seed in (3, 4))
    said = {str(qw.hints(position)[0]) for game in games for position in game.positions}
    assert said >= {
        "w-6: Banking the 2♠ would take the one place on the foundations that its twin can use.",
        "w-4: Banking the 3♠ would mean that the 2♠ still to come cannot be put on it.",
    }


def test_the_reserve_is_the_reason_for_a_move_that_shortens_it():
    game, moves = follow_hints(qw.Game("canfield", seed=11), 130), 0
    for before, after in zip(game.positions, game.positions[1:], strict=False):
        if len(after.reserve) < len(before.reserve):
            hint, moves = qw.hints(before)[0], moves + 1
            assert hint.theme == "reserve" and before.reserve[-1].label in hint.reason
    assert moves > 5


def test_the_news_comes_first():
    lost = trap().after("draw")
    assert re.fullmatch(
        r"No move can win now, but you can still bank \d+ cards?\.", qw.hints(lost)[0].reason
    )
    (bank,) = qw.hints(one_way_to_win(), moves="12-f")
    assert (bank.chance, bank.reason.startswith("This loses"), bank.theme) == (0, True, "endgame")
    assert bank.detail.endswith("Every card is known, and banking the 5♥ would lose the game.")
    assert "win" not in qw.hints(one_way_to_win())[0].reason


def test_moves_in_either_order_are_one_plan():
    position = qw.Position.build("corona", columns=["KS AS", "KH AH"], waste="KC", seed=1)
    (first, second) = qw.hints(position, moves=["1-f", "2-f"])
    assert sorted(first.plan) == sorted(second.plan) and first.chance == second.chance
    assert [hint.move for hint in qw.hints(position)].count("2-f") == 0
    assert second.detail == "Banking the A♥ is another way to begin the same plan."


def test_when_only_a_draw_is_legal_the_hint_says_draw():
    (hint,) = qw.hints(qw.Position.build("corona", waste="KS"))
    assert (hint.move, hint.plan, "only way" in hint.reason) == ("draw", ("draw",), True)
    assert hint.detail == "There is no other useful move to compare it with."


def test_an_ugly_move_that_is_the_only_way_on_is_given_with_what_it_leads_to():
    # The 9♣ can be banked only once the 8♥ has left it, to bury the 7♥ deeper.
    rules = qw.Rules.named("corona").replace(columns=3, build="any")
    columns = ["TC 9C 8H", "7H 9H", "TH JH QH JC QC KC KH"]
    position = qw.Position.build(rules, columns=columns, rest="banked")
    (hint,) = qw.hints(position)
    assert (position.status, hint.plan[:2]) == ("playing", ("1-2", "1-f"))
    assert "It uncovers the 9♣, which is banked next." in (hint.reason, hint.detail)


def test_any_move_can_be_asked_about_in_any_notation():
    position = qw.Game("quadrangle", seed=7).position
    asked = qw.hints(position.view(), moves=position.legal_moves)
    assert {hint.move: hint.chance for hint in asked} == qw.chances(position).moves
    assert qw.hints(position, moves="8♥-f") == qw.hints(position, moves=["6-f", "8H-f"])
    with pytest.raises(qw.IllegalMoveError, match="The waste is empty"):
        qw.hints(position, moves="w-f")
