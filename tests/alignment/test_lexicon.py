import numpy as np
import pytest
from scipy import sparse

from tattr.alignment.lexicon import learn
from tattr.alignment.lexicon_scorer import SUREST, Side, _Explained
from tattr.alignment.scorers import SHAPES


def test_a_pair_is_learned_but_no_link_or_group_vouches_for_itself():
    # Term 0 meets term 1 in the first three links. Every other link has terms of its own.
    source, translation = (
        sparse.csr_array(np.eye(60, dtype="f4")[[own] * 3 + [*range(3, 60)]]) for own in (0, 1)
    )
    direction = learn(source, translation, sparse.csr_array((60, 60), dtype="f4"))[0]
    elsewhere, own_link = direction.expected(np.array([0, 0]), np.array([-1, 0])).toarray()
    assert elsewhere.nonzero()[0].tolist() == [1]
    assert (elsewhere[1], own_link[1]) == pytest.approx((3 / 5, 2 / 4), rel=0.1)
    grouped = direction.grouped(np.arange(60) // 3, 20, discount=0)
    assert grouped.expected(np.array([0, 0]), np.array([0, 1]))[:, 1].toarray().tolist() == [0, elsewhere[1]]


def test_the_table_and_the_evidence_equal_the_formula():
    chance = np.random.default_rng(0)

    def side(units):
        has = sparse.csr_array((chance.random((units, 9)) < 0.25) * chance.uniform(1, 9, 9).astype("f4"))
        expected = (chance.random((has.nnz, 9)) < 0.2) * np.float32(0.2)
        return Side(has, sparse.csr_array(expected), np.arange(units + 1), np.zeros(units + 1, int))

    def formula(own, other):
        expected = a.expected[a.has.indptr[own.start] : a.has.indptr[own.stop]].toarray()
        met = expected @ b.has[other].sum(axis=0) / (b.has[other].nnz + 1)
        return np.log(1 - SUREST * np.minimum(expected.sum(axis=1), 1) + SUREST * met).sum()

    a, b = side(14), side(12)
    explained = _Explained(a, by=b)
    for rows, columns in ((range(4), range(2, 9)), (range(8, 15), range(9, 13))):
        table = explained.table(rows, columns, SHAPES)
        for shape, row, column in np.ndindex(table.shape):
            (down, across), end = SHAPES[shape], (rows[row], columns[column])
            if down <= end[0] and across <= end[1]:
                wanted = formula(slice(end[0] - down, end[0]), slice(end[1] - across, end[1]))
                assert table[shape, row, column] == pytest.approx(wanted, abs=1e-3)
    along = explained.along(np.array([[0, 0], [5, 3], [14, 12]]))
    assert along == pytest.approx(
        [formula(slice(0, 5), slice(0, 3)), formula(slice(5, 14), slice(3, 12))], abs=1e-3
    )
