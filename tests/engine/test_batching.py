from hypothesis import given
from hypothesis import strategies as st

from readroom.runtime.batching import batches_by_length


@given(st.lists(st.integers(1, 300), max_size=40), st.integers(1, 500), st.integers(0, 100))
def test_every_item_is_in_one_batch_that_keeps_to_the_limits(lengths, budget, most_padding):
    batches = batches_by_length(lengths, budget, most_padding)
    assert sorted(position for batch in batches for position in batch) == list(range(len(lengths)))
    for batch in batches:
        own = [lengths[position] for position in batch]
        assert len(own) == 1 or len(own) * max(own) <= min(budget, sum(own) + most_padding)
