"""spaCy's arc-eager dependency parser, run from its weights on thousands of sentences in step.

The transitions are Nivre's (2003), with the repairs of Honnibal and Johnson (2015). Every sentence has a
stack and a buffer, both kept as chains of token positions. Each round scores all unfinished sentences with
one matrix product, and makes the best valid move in each.
"""

from typing import Any

import numpy as np

from tattr.annotation.tokens import Labels
from tattr.arrays import Floats, Ints

_LIFTED = "||"
_MOVES = "SDLRB"
_SHIFT, _REDUCE, _LEFT, _RIGHT, _BREAK = range(len(_MOVES))


class Parser:
    def __init__(self, component: Any) -> None:
        model = component.model
        narrow = model.get_ref("tok2vec").layers[-1]
        lower, upper = model.get_ref("lower"), model.get_ref("upper")
        self.narrow, self.narrow_bias = narrow.get_param("W").T, narrow.get_param("b")
        slots, units, _, width = lower.get_param("W").shape
        # A missing token has weights of its own in each slot, switched on by one more input.
        self.lower = np.concatenate(
            [lower.get_param("W").transpose(0, 3, 2, 1), lower.get_param("pad").transpose(1, 0, 3, 2)], axis=1
        ).reshape(slots * (width + 1), -1)
        self.lower_bias = lower.get_param("b").T.ravel()
        self.upper = np.ascontiguousarray(upper.get_param("W").T)
        self.units = units

        names = [component.moves.get_class_name(index) for index in range(component.moves.n_moves)]
        self.move = np.array([_MOVES.index(name[0]) for name in names])
        self.labels = [*(name[2:] for name in names), "ROOT"]
        # For each set of valid moves, as bits: the output bias, with the other moves ruled out.
        valid = np.arange(2 ** len(_MOVES))[:, None] >> self.move & 1
        valid[:, sorted(model.attrs["unseen_classes"])] = 0
        self.bias = np.where(valid, upper.get_param("b"), -np.inf).astype(np.float32)

    def parse(self, vectors: Floats, starts: Ints, document: Ints) -> tuple[Ints, Labels]:
        """Each token's distance to its head, and its relation. No arc crosses one of the `starts`."""
        none = len(vectors)
        inputs = np.zeros((none + 1, self.narrow.shape[1] + 1), np.float32)
        inputs[:none, :-1] = vectors @ self.narrow + self.narrow_bias
        inputs[none, -1] = 1

        head, below, last_left, last_right, earlier_right = np.full((5, none + 1), none)
        after = np.append(np.where(np.diff(document, append=-1) == 0, np.arange(1, none + 1), none), none)
        arc = np.full(none + 1, len(self.move))
        opens_sentence, sent_back = np.zeros((2, none + 1), dtype=bool)
        opens_sentence[starts] = opens_sentence[none] = True

        top, front, stop = np.full(len(starts), none), starts.copy(), after[np.append(starts[1:], none) - 1]
        while len(top):
            second, following = below[top], after[front]
            context = [front, following, top, second, below[second]]
            context += [last_left[front], last_left[top], last_right[top]]
            hidden = inputs.take(np.stack(context, axis=1), axis=0).reshape(len(top), -1) @ self.lower
            hidden += self.lower_bias
            scores = np.maximum(hidden[:, : self.units], hidden[:, self.units :]) @ self.upper

            stacked, inside = top != none, ~opens_sentence[front]
            scores += self.bias[
                (~stacked | (inside & (following != none) & ~sent_back[front])) << _SHIFT
                | stacked << _REDUCE
                | (stacked & inside) * (1 << _LEFT | 1 << _RIGHT)
                | ((following == front + 1) & ~opens_sentence[following] & (front != stop)) << _BREAK
            ]
            action = scores.argmax(axis=1)
            move = self.move[action]  # each kind is now made, in the sentences `at` that chose it

            opens_sentence[following[move == _BREAK]] = True

            at = np.flatnonzero(move == _LEFT)
            child, parent = top[at], front[at]
            taken_over = child[head[child] != none]
            last_right[head[taken_over]] = earlier_right[taken_over]
            head[child], arc[child], last_left[parent], sent_back[parent] = parent, action[at], child, False
            top[at] = second[at]

            at = np.flatnonzero(move == _RIGHT)
            child, parent = front[at], top[at]
            earlier_right[child] = last_right[parent]
            head[child], arc[child], last_right[parent] = parent, action[at], child

            at = np.flatnonzero((move == _SHIFT) | (move == _RIGHT))
            pushed = front[at]
            below[pushed] = top[at]
            top[at], front[at] = pushed, following[at]

            at = np.flatnonzero(move == _REDUCE)
            back = at[(head[top[at]] == none) & (second[at] != none)]
            headless = top[back]
            after[headless], sent_back[headless] = front[back], True
            front[back], top[at] = headless, second[at]

            unfinished = (top != none) | (front != stop)
            top, front, stop = top[unfinished], front[unfinished], stop[unfinished]

        label = Labels(arc[:none], tuple(self.labels))
        heads = _lower_lifted_arcs(np.where(head == none, np.arange(none + 1), head)[:none], label)
        relation = label.renamed([name.partition(_LIFTED)[0] for name in label.values])
        return (heads - np.arange(none)).astype(np.int32), relation


def _lower_lifted_arcs(head: Ints, label: Labels) -> Ints:
    """Arcs can't cross in the parser, so "a||b" means an arc from the nearest "b" below the given head."""
    by_head = np.argsort(head, kind="stable")
    bounds = np.searchsorted(head[by_head], np.arange(len(head) + 1))
    lowered = head.copy()
    for child in np.flatnonzero(label.among(*(name for name in label.values if _LIFTED in name))).tolist():
        wanted = label.values[label.codes[child]].partition(_LIFTED)[2]
        queue = [head[child]]
        for parent in queue:
            if parent != head[child] and label.values[label.codes[parent]].partition(_LIFTED)[0] == wanted:
                lowered[child] = parent
                break
            queue += [
                each for each in by_head[bounds[parent] : bounds[parent + 1]] if each not in (parent, child)
            ]
    return lowered
