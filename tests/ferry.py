"""An invented tale in three translations, short enough to align by eye."""

from tattr.corpus.text import Corpus, Text

ASH = [
    "The ferryman left his hut before dawn.",
    "The river was high, and the rope across it had frayed.",
    "A pedlar was waiting on the bank with two baskets of apples.",
    "“Will you take me over?” he asked.",
    "“Not today,” answered the ferryman.",
    "However, the pedlar offered him a silver coin.",
    "In short, they crossed together, and the apples were lost.",
]
BIRCH = [
    "Before dawn the ferryman came out of his hut.",
    "The river ran high. The rope across it was frayed.",
    "On the bank a pedlar waited, with two baskets of apples.",
    '"Will you carry me over?" he asked.',
    '"Not today," said the ferryman.',
    "But the pedlar held out a silver coin to him.",
    "In a word, they crossed together, and the apples were lost.",
]
CEDAR = [
    "It was before dawn when the ferryman quitted his hut.",
    "High was the river, and frayed the rope across it.",
    "A pedlar with two baskets of apples stood waiting on the bank.",
    "Will you take me across? he asked.",
    "Not today, quoth the ferryman.",
    "The pedlar offered him a silver coin.",
    "They crossed together, and the apples were lost.",
]


def ferry(**versions):
    """Each translator's sentences, or their whole content."""
    versions = versions or {"Ash": ASH, "Birch": BIRCH, "Cedar": CEDAR}
    texts = [
        Text(
            name=name,
            translator=name,
            work="The Ferry",
            content=each if isinstance(each, str) else " ".join(each),
        )
        for name, each in versions.items()
    ]
    return Corpus(name="ferry", texts=tuple(texts))
