"""Two small networks, both scikit-learn's MLP: parametric t-SNE and an autoencoder."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from tsne_core import imports
from tsne_core.embedding import Progress, Source, begin_descent
from tsne_core.settings import Settings

STEPS = 300
LAYERS = (64, 64, 64)
PICTURE_SCALE = 10  # a network learns best with outputs near 1, and a picture is tens across
JITTER = 0.1  # of full ink. Without it, the network learns its training images by heart
EPOCHS = 100


def inputs(pixels: np.ndarray) -> np.ndarray:
    """Pixels from 0 to 16 as numbers around zero."""
    return (pixels / 16 - 0.3).astype(np.float32)


def new_network(layers: tuple[int, ...], **options: Any) -> Any:
    with imports.ONE_AT_A_TIME:
        from sklearn.neural_network import MLPRegressor

    return MLPRegressor(hidden_layer_sizes=layers, alpha=0, random_state=0, **options)


def step_downhill(
    network: Any, batch: np.ndarray, output: np.ndarray, gradient: np.ndarray
) -> None:
    """One step on any loss, given its gradient with respect to the network's output.

    The MLP knows only the squared loss, whose gradient is output − target. With the target at
    output − gradient, it back-propagates ours.
    """
    network.partial_fit(batch, (output - gradient).astype(batch.dtype))


def parametric_tsne(
    training: np.ndarray, shown: np.ndarray, progress: Progress
) -> Iterator[tuple[int, np.ndarray]]:
    """Train on the KL of `training`. Now and then, yield the step and where `shown` lands."""
    count, random = len(training), np.random.default_rng(0)
    # The engine only works out the forces here. It is the network that moves the points.
    engine = begin_descent(Source(training), Settings(), lambda done: progress(0))
    network = new_network(LAYERS, batch_size=count, shuffle=False, learning_rate_init=0.01)
    clean = inputs(training)
    network.partial_fit(clean, np.zeros((count, 2), np.float32))  # an MLP cannot predict before
    for step in range(STEPS):
        progress(step / STEPS)
        if step % 20 == 0:
            yield step, PICTURE_SCALE * network.predict(inputs(shown))
        batch = clean + JITTER * random.standard_normal(clean.shape, np.float32)
        output = network.predict(batch)
        engine.place(PICTURE_SCALE * output)
        pull, push = engine.forces()
        # Times n, because the MLP averages over its batch where the KL is a sum.
        step_downhill(network, batch, output, -(pull + push) * PICTURE_SCALE * count)
    yield STEPS, PICTURE_SCALE * network.predict(inputs(shown))


def autoencoder(pixels: np.ndarray, size: int, progress: Progress) -> tuple[np.ndarray, float]:
    """Each image's code of `size` numbers, and the share of the variance that it rebuilds."""
    network = new_network(
        (64, size, 64), activation="tanh", batch_size=128, learning_rate_init=0.005
    )
    images = inputs(pixels)
    for epoch in range(EPOCHS):
        progress(epoch / EPOCHS)
        network.partial_fit(images, images)
    code = images
    for weights, bias in zip(network.coefs_[:2], network.intercepts_[:2], strict=True):
        code = np.tanh(code @ weights + bias)
    lost = ((network.predict(images) - images) ** 2).mean(axis=0).sum()
    return code, float(1 - lost / images.var(axis=0).sum())
