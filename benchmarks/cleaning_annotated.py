"""The words kept from annotated editions, against model-labelled counts. A gain can hide a loss."""

from benchmarks.cleaning import CORPORA
from tattr.corpus.cleaning.letters import WORD
from tattr.corpus.loading import open_text

# By Project Gutenberg's numbers. That of 132 is what stands outside its commentary's brackets.
WORDS = {
    132: 10_960, 815: 164_482, 981: 23_724, 1151: 86_112, 1232: 43_853, 1237: 104_125, 1497: 118_884, 1600: 22_226,
    2527: 42_673, 2591: 100_914, 2680: 57_104, 4363: 63_733, 7986: 63_174, 13272: 47_153, 14591: 32_414, 19942: 32_384,
}  # fmt: skip


def main() -> None:
    print("| Book | Kept | Translation | Difference |\n|---|--:|--:|--:|")
    for number, wanted in WORDS.items():
        kept = len(WORD.findall(open_text(str(CORPORA / "annotated" / f"pg{number}.txt")).kept()))
        print(f"| {number} | {kept:,} | {wanted:,} | {kept / wanted - 1:+.2%} |")


if __name__ == "__main__":
    main()
