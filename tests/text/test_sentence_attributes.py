import pytest

from semgraph.text.sentence_attributes import ATTRIBUTES
from semgraph.text.sentences import parse_texts

# Each attribute: where it must fire, and where it must not.
CASES = {
    "not": (
        ["It doesn't work.", "It doesn\u2019t work.", "I cannot log in.", "We won't pay.", "She never called.",
         "There is no answer.", "Nobody came.", "it dont work"],
        ["It works.", "He tied a knot.", "She is not only quick but careful.", "No, I paid it."],
    ),
    "present": (
        ["John plays football.", "She's happy.", "They don't know.", "We're late."],
        ["John played football.", "John will play.", "John's dog barked.", "Close the door.", "Don't close the door.",
         "It is going to rain."],
    ),
    "past": (
        ["John played football.", "He didn't play.", "It wasn't there.", "She went home."],
        ["John plays football.", "The door is closed.", "It will be finished."],
    ),
    "future": (
        ["John will play.", "I'll call you.", "It won't work.", "We shall see.", "It's going to rain.",
         "I'm gonna call them."],
        ["He read her will.", "I am going to Paris.", "Will you close the door?", "Will Smith played football."],
    ),
    "def": (
        ["The dog barked.", "I like this song.", "Those shoes are wet."],
        ["A dog barked.", "He said that dogs bark.", "This is fine."],
    ),
    "indef": (
        ["A dog barked.", "She ate an apple.", "We bought some bread."],
        ["The dog barked.", "Dogs bark.", "Carrots contain vitamin A."],
    ),
    "contrast": (
        ["It is old but it works.", "However, it failed.", "Although it rained, we played.",
         "It is small, yet it is heavy.", "On the other hand, it is cheap."],
        ["It is old and it works.", "It has not arrived yet.", "He ate nothing but bread.",
         "He acted as though he knew.", "She raised the other hand."],
    ),
    "ability": (
        ["John can swim.", "John can't swim.", "John cannot play football.", "I couldn't open it.",
         "She was able to leave.", "I am unable to log in."],
        ["He opened a can of beans.", "Can you send me the bill?", "She is an able lawyer."],
    ),
    "should": (
        ["You should rest.", "You shouldn't go.", "We ought to leave.", "It must stop.", "She has to work.",
         "You'd better hurry."],
        ["She has a car.", "This book is a must.", "He feels better."],
    ),
    "may": (
        ["It may rain.", "She might come.", "Perhaps he forgot.", "It mightn't work."],
        ["We met in May.", "May I have the bill?", "He pushed with all his might."],
    ),
    "just": (
        ["She has just arrived.", "I've just finished.", "The film just started."],
        ["It was a just decision.", "He is just a boy.", "I just want a refund.", "I just wanted to ask."],
    ),
    "yet": (
        ["It hasn't arrived yet.", "Has it started yet?", "She has yet to reply.", "I still haven't received it."],
        ["It is small, yet it is heavy.", "It has arrived.", "He made yet another mistake."],
    ),
    "progress": (
        ["John is playing football.", "They're waiting.", "It wasn't raining.", "The road is being repaired."],
        ["Swimming is fun.", "The film is interesting.", "It is going to rain.", "He likes running."],
    ),
    "request": (
        ["Please send me a refund.", "Could you check my order?", "Close the door.", "Don't charge my card.",
         "I'd like a refund.", "I want my money back.", "He asked John to play football.", "May I have the bill?"],
        ["They sent me a refund.", "You can check your order.", "He is hard to please.", "I like football.",
         "Thank you for the refund.", "She asked where he lived.", "Why would you say that?"],
    ),
}  # fmt: skip


def test_every_attribute_has_cases():
    assert list(CASES) == list(ATTRIBUTES)


@pytest.mark.parametrize("attribute", CASES)
def test_attribute_fires_where_it_must_and_nowhere_else(attribute):
    must, must_not = CASES[attribute]
    parsed = dict(zip(must + must_not, parse_texts(must + must_not), strict=True))
    fired = [text for text, result in parsed.items() if any(attribute in s.attributes for s in result.sentences)]
    assert fired == must


def test_attributes_are_counted():
    [parsed] = parse_texts(["The dog chased the cat into a barn."])
    assert parsed.sentences[0].attributes == {"def": 2, "indef": 1, "past": 1}
