"""Training the networks of /networks, against one scikit-learn t-SNE fit of the digits."""

import sys
from statistics import median

from threadpoolctl import threadpool_limits

from benchmarks.measuring import Targets, reference_fit, timed
from tsne_core.lessons import network_training, networks


def main():
    targets, fit = Targets(), reference_fit()
    pixels = networks.shuffled_digits().points

    def parametric():
        list(network_training.parametric_tsne(pixels[: networks.TRAINING], pixels, lambda _: None))

    def autoencoder():
        network_training.autoencoder(pixels, networks.CODE.default, lambda _: None)

    with threadpool_limits(1, user_api="blas"):  # as in the server
        seconds = {
            train.__name__: median(timed(train)[0] for _ in range(3))
            for train in (parametric, autoencoder)
        }
    for name, taken in {**seconds, "both": sum(seconds.values())}.items():
        targets.check(f"{name}: {taken:.2f} s, {taken / fit:.2f} of a fit (target: 1)", taken < fit)
    return targets.missed


if __name__ == "__main__":
    sys.exit(main())
