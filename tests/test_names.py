import pytest

from tsne_core.names import times


@pytest.mark.parametrize(
    ("ratio", "aloud", "precisely"),
    [
        (0.25, "0.25×", "0.25×"),
        (1.19, "1.2×", "1.19×"),
        (9.999, "10.0×", "10.0×"),
        (99.99, "100×", "100×"),
        (3148.2, "3,148×", "3,148×"),
        (float("inf"), "∞", "∞"),
    ],
)
def test_a_ratio_has_fewer_decimals_as_it_grows(ratio, aloud, precisely):
    assert (times(ratio), times(ratio, precise=True)) == (aloud, precisely)
