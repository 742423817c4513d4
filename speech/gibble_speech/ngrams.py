"""How likely a word is after the two before it, counted from example sentences."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

START, END = "<s>", "</s>"
ORDER = 3
# Taken from every count and left for what the examples lack. Few examples miss a great deal.
DISCOUNT = 0.9
UNSEEN_COST = 11.5

History = tuple[str, ...]


class Ngrams:
    """Interpolated absolute discounting. Costs are -ln(probability)."""

    def __init__(self, sentences: Iterable[tuple[Sequence[str], float]]) -> None:
        counts: defaultdict[History, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
        for sentence, weight in sentences:
            words = (START, *sentence, END)
            for end in range(1, len(words)):
                for start in range(max(0, end - ORDER + 1), end):
                    counts[words[start:end]][words[end]] += weight
        # Alone, a word is as likely as the number of words that it follows.
        followed = Counter(word for history, after in counts.items() if len(history) == 1 for word in after)
        self.alone = {word: count / followed.total() for word, count in followed.items()}
        # By history: each word's own share, and the share left to the shorter history.
        self.shares: dict[History, dict[str, float]] = {}
        self.left: dict[History, float] = {}
        for history, after in counts.items():
            total = sum(after.values())
            self.shares[history] = {word: (n - DISCOUNT * min(n, 1)) / total for word, n in after.items()}
            self.left[history] = 1 - sum(self.shares[history].values())

    def cost(self, sentence: Sequence[str]) -> float:
        words = (START, *sentence, END)
        return -sum(
            math.log(self._chance(words[max(0, end - ORDER + 1) : end], words[end]))
            for end in range(1, len(words))
        )

    def _chance(self, history: History, word: str) -> float:
        if not history:
            return self.alone.get(word) or math.exp(-UNSEEN_COST)
        shorter = self._chance(history[1:], word)
        if history not in self.shares:
            return shorter
        return self.shares[history].get(word, 0.0) + self.left[history] * shorter
