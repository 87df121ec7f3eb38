import pickle
import random

import pytest

from bot.rules.dice.notation import parse
from bot.rules.dice.roller import roll
from bot.rules.refusal import Refusal, Unclear


class Scripted(random.Random):
    def __init__(self, faces):
        super().__init__()
        self.faces = list(faces)

    def randint(self, low, high):
        face = self.faces.pop(0)
        assert low == 1 <= face <= high
        return face


def rolled(text, *faces):
    """Rolls exactly these faces, no more and no fewer."""
    dice = Scripted(faces)
    result = roll(parse(text), dice)
    assert not dice.faces
    return result


def totals(text, *faces):
    return [result.total for results in rolled(text, *faces).results for result in results]


@pytest.mark.parametrize(
    ("text", "faces", "expected"),
    [
        ("d20+5", [14], [19]),
        ("(1d8+4)*2", [3], [14]),
        ("2*d6*3", [2], [12]),
        ("1+d6*2-3", [4], [6]),
        ("10-d4-1", [2], [7]),
        ("d20+-1", [5], [4]),
        ("d6/2", [5], [2]),
        ("(d6-4)/2", [1], [-2]),
        ("4d6kh3", [2, 6, 1, 5], [13]),
        ("4d6k3", [2, 6, 1, 5], [13]),
        ("4d6dl1", [2, 6, 1, 5], [13]),
        ("4d6d1", [2, 6, 1, 5], [13]),
        ("4d6pl1", [2, 6, 1, 5], [13]),
        ("4d6 k3 + 1", [2, 6, 1, 5], [14]),
        ("4d6dh1", [2, 6, 1, 5], [8]),
        ("4d6ph1", [2, 6, 1, 5], [8]),
        ("2d20kl1", [17, 4], [4]),
        ("2d20kh", [17, 4], [17]),
        ("1d20 adv", [4, 17], [17]),
        ("d20+d4+5 dis", [17, 4, 2], [11]),
        ("advantage d20", [4, 17], [17]),
        ("d20 - d20 adv", [10, 3, 7], [3]),
        ("3d6!", [6, 6, 1, 2, 3], [18]),
        ("3d6e6", [6, 6, 1, 2, 3], [18]),
        ("3d6 ie5", [5, 6, 1, 2, 3], [17]),
        ("2d6!5", [5, 1, 6], [12]),
        ("2d6!>5", [5, 6, 1, 2], [14]),
        ("2d6e>5", [5, 6, 1], [12]),
        ("d6!o", [6, 6], [12]),
        ("2d6!kh1", [6, 3, 4], [6]),
        ("2d6!!kh1", [6, 3, 4], [9]),
        ("2d6ro<3", [2, 1, 3], [4]),
        ("2d6 ro <= 2", [2, 1, 3], [4]),
        ("2d6ro1ro2", [2, 1, 3], [4]),
        ("2d6rr1", [1, 1, 4, 2], [6]),
        ("2d6rr<3", [2, 1, 3, 4], [7]),
        ("2d6r<3", [3, 1, 4, 4], [8]),
        ("2d6 ir2", [1, 2, 3, 4], [7]),
        ("4d6mi2", [1, 1, 2, 6], [12]),
        ("2d6ma4", [6, 3], [7]),
        ("6d10t7", [7, 6, 10, 1, 1, 8], [3]),
        ("6d10>=7", [7, 6, 10, 1, 1, 8], [3]),
        ("6d10>=7f1", [7, 6, 10, 1, 1, 8], [1]),
        ("3d10>=7f2+1", [7, 2, 1], [1]),
        ("3d10 t7 f2", [7, 2, 1], [-1]),
        ("3d10 tl3", [7, 3, 1], [2]),
        ("2d10 t8 ie10", [10, 8, 2], [2]),
        ("4dF", [1, 2, 3, 3], [1]),
        ("d%", [100], [100]),
        ("2x 4d6kh3", [1, 2, 3, 4, 6, 6, 6, 6], [9, 18]),
        ("2#2d6", [1, 2, 3, 4], [3, 7]),
        ("2 2d6", [1, 2, 3, 4], [3, 7]),
        ("d20; d6", [20, 3], [20, 3]),
        ("3 + d20", [4], [7]),
        ("100 -d20", [4], [96]),
        ("1d1 + 2 * 3", [1], [7]),
        ("d6 !", [6, 1], [7]),
        ("1d6[fire] + 2[cold]", [3], [5]),
        ("1D20+4", [3], [7]),
        ("“1d20 − 4”.", [3], [-1]),
        ("2×d6 ÷ 3.", [6], [4]),
        ("ｄ２０\u00a0+\u200b1", [6], [7]),
        ("/r d20", [6], [6]),
    ],
)
def test_habitual_forms_mean_what_their_players_expect(text, faces, expected):
    assert totals(text, *faces) == expected


@pytest.mark.parametrize(
    ("text", "faces", "passed"),
    [
        ("2d6+3 >= 9", [3, 3], True),
        ("2d6 ≥ 7", [3, 3], False),
        ("3d6<=10", [3, 3, 4], True),
        ("(2d6)>5", [2, 3], False),
        ("2d20kh1>=15", [2, 15], True),
        ("d20+1 > d20", [4, 5], False),
        ("d20+5 dc 15", [10], True),
        ("d20+5 DC15", [9], False),
        ("d20+5, vs AC: 15 Strike", [10], True),
        ("d20+5 Stealth (DC 15)", [9], False),
        ("d20 tn 9 adv", [2, 9], True),
        ("3d10t7 dc 2", [7, 6, 6], False),
        ("3d10>=7 dc 2", [7, 8, 6], True),
    ],
)
def test_a_comparison_of_totals_passes_or_fails(text, faces, passed):
    assert rolled(text, *faces).results[0][0].passed is passed


@pytest.mark.parametrize(
    ("text", "comment"),
    [
        ("d20 Sneak past O’Dell", "Sneak past O’Dell"),
        ("d20 # Then 2d6 + 3; adv", "Then 2d6 + 3; adv"),
        ("d20 ! Fire", "Fire"),
        ("(Attack) d20", "Attack"),
        ("d20, goblin 2", "goblin 2"),
        ("d20 evade", "evade"),
        ("d20 disarm", "disarm"),
        ("d20 roll for it", "roll for it"),
        ("d20.", ""),
        ("d20 ! disadvantage roll", "disadvantage roll"),
        ("d20 ! 2d6+3 if it beats dc 15", "2d6+3 if it beats dc 15"),
        ("d20 I attack goblin B", "I attack goblin B"),
        ("d20 acrobatics against the wall", "acrobatics against the wall"),
    ],
)
def test_a_comment_keeps_its_case_and_leaves_the_roll_alone(text, comment):
    request = parse(text)
    assert request.comment == comment
    assert request.rolls == parse("d20").rolls


@pytest.mark.parametrize(
    ("text", "replacements"),
    [
        ("6d10>7", ["6d10t7", "6d10t8", "(6d10)>=7", "(6d10)>7"]),
        ("6d10>10", ["6d10t10", "(6d10)>=10", "(6d10)>10"]),
        ("6d10>7f1", ["6d10>=7f1", "6d10>=8f1"]),
        ("2d6[Aim]>=5 # Go", ["2d6t5[Aim] # Go", "(2d6[Aim])>=5 # Go"]),
        ("6d10>=7+2", ["6d10t7+2", "(6d10)>=7+2"]),
        ("d20+1>15", ["(d20+1)>=15", "(d20+1)>15"]),
        ("2d6ro<2", ["2d6ro<=2", "2d6ro<=1"]),
        ("4d6r2", ["4d6ro<=2", "4d6rr2"]),
        ("3d6 e6", ["3d6 !6", "3d6 !o>=6"]),
        ("3d6e5", ["3d6!5", "3d6!o>=5"]),
        ("4d6kh3!", ["4d6!kh3"]),
        ("2 d6", ["2x d6", "2d6"]),
        ("6× 4d6", ["6x 4d6", "6*4d6"]),
        ("+d20", ["2d20kh1", "d20"]),
        ("-d20+1", ["2d20kl1+1", "0-d20+1"]),
        ("20", ["d20"]),
        ("3 +d20", ["3x 2d20kh1", "3+d20"]),
        ("2 -d20+1", ["2x 2d20kl1+1", "2-d20+1"]),
        ("+d%", ["((2d10kl1-1)*10+d10)", "d%"]),
        ("-d%", ["((2d10kh1-1)*10+d10)", "0-d%"]),
        ("-d20+3 ! disadvantage roll", ["2d20kl1+3 ! disadvantage roll", "0-d20+3 ! disadvantage roll"]),
        ("2x d20 vs 2d6 # Go", ["2x (d20) >= 2d6 # Go", "2x (d20) > 2d6 # Go"]),
        ("d20 vs 2 rats", ["(d20) >= 2 rats", "(d20) > 2 rats", "d20 ! vs 2 rats"]),
        ("d20 dc 15 +2", ["((d20)+2) >= 15", "(d20) >= 15+2"]),
    ],
)
def test_where_dialects_disagree_each_reading_is_offered_and_is_itself_clear(text, replacements):
    with pytest.raises(Unclear) as caught:
        parse(text)
    assert [replacement for _, replacement in caught.value.readings] == replacements
    assert len({parse(replacement).rolls[0].node for replacement in replacements}) == len(replacements)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("d20 5", "“5”"),
        ("2d6 1d4", "“1d4”"),
        ("d20 attack +5", "“+5”"),
        ("d20 and d6", "“d6”"),
        ("d20 plus 5", "“plus 5”"),
        ("d20 with advantage", "“advantage”"),
        ("4d6 keep highest", "“keep highest”"),
        ("4d6+1 kh3", "“kh3”"),
        ("4d6 kh 3", "“3”"),
        ("4d6 fire k3", "“k3”"),
        ("4d6 fire e6", "“e6”"),
        ("4d6 fire kh", "“kh”"),
        ("4d6 fire keep the highest", "“keep the highest”"),
        ("6d10 brawl t8", "“t8”"),
        ("4d6 fire2d6", "“d6”"),
        ("4d6 ! k3", "“k3”"),
        ("4d10 c f1 t8", "“c f1 t8”"),
        ("4d10 f1 t8 c", "“c”"),
        ("d20>=15 dc 12", "second target"),
        ("4d6 i", "“i”"),
        ("4d6 i ! Fire", "“i ! Fire”"),
        ("d20 attack vs 15", "“vs 15”"),
        ("d20 dc 15 sneak dc 12", "second target"),
        ("d20 cs>19", "“>19”"),
        ("d6 x2", "“x2”"),
        ("d6*1.5", "“.5”"),
        ("d1,000", "“,000”"),
        ("d6²", "“²”"),
        ("4d6k>=3", "“k>=3”"),
        ("5d6!p", "“p”"),
        ("d20)", "“)”"),
        ("d20+", "stops short"),
        ("(d20", "Close the bracket"),
        ("", "nothing to roll"),
        ("hello", "not a roll"),
        ("2+2", "no dice"),
        ("0d6", "rolls nothing"),
        ("d0", "rolls nothing"),
        ("0x d6", "0 repeats"),
        ("d20 d6", "drops every die"),
        ("2d6kh3", "keeps more"),
        ("4d6kh3kl1", "second keep or drop"),
        ("d1!", "explode for ever"),
        ("d6rr<=6", "reroll for ever"),
        ("d6t7", "no face"),
        ("6d10f1", "no target"),
        ("6d10t3f5", "both a success and a failure"),
        ("4dF!", "Fudge"),
        ("2d6 adv", "single die"),
        ("d20 adv dis", "single die"),
        ("d6/(d2-1)", "divide by zero"),
    ],
)
def test_a_mistake_is_refused_and_pointed_at(text, named):
    with pytest.raises(Refusal) as caught:
        parse(text)
    assert named in str(caught.value)


@pytest.mark.parametrize(
    ("allowed", "refused", "named"),
    [
        ("d6 " + "a" * 497, "d6 " + "a" * 498, "500 characters"),
        ("1000d6", "1001d6", "1,000 dice"),
        ("10x 100d100", "10x 100d100; d4", "1,000 dice"),
        ("800d6!", "900d6!", "1,000 dice"),
        ("d100rr<100", "d10000rr<10000", "1,000 dice"),
        ("d1000000", "d1000001", "1,000,000 sides"),
        ("20x d6", "21x d6", "20 repeats"),
        ("19x d6; d4", "20x d6; d4", "20 repeats"),
        ("(" * 20 + "d6" + ")" * 20, "(" * 21 + "d6" + ")" * 21, "20 levels"),
        ("d1000000*1000000000", "d1000000*1000000001", "limit on a total"),
    ],
)
def test_each_limit_is_refused_by_name_before_rolling(allowed, refused, named):
    parse(allowed)
    with pytest.raises(Refusal, match=named):
        parse(refused)


def test_explosions_stop_at_the_limit_on_dice():
    assert totals("d6!", *[6] * 999, 1) == [5995]
    with pytest.raises(Refusal, match="1,000 dice"):
        rolled("d6!", *[6] * 1000)


def test_every_face_drawn_is_reported_even_if_rerolled_or_dropped():
    assert rolled("2d6ro1kh1 + dF", 1, 4, 2, 3).faces == ((6, 1), (6, 4), (6, 2), (3, 3))


def test_the_summary_has_each_expression_and_total():
    assert rolled("2x d20-5; 2d6t5 # no", 1, 9, 5, 1).summary == "2× d20-5 → −4, 4; 2d6t5 → 1 success"


def test_the_longest_request_can_be_sent_to_a_worker():
    request = parse("d6" + "+1" * 249)
    assert pickle.loads(pickle.dumps(request)) == request
