FROM python:3.12-slim

# User 1000 and port 7860 are what Hugging Face Spaces expects.
RUN useradd --create-home --uid 1000 app

COPY . /src
RUN pip install --no-cache-dir /src

USER 1000
WORKDIR /home/app
# The install is read-only, so the compiled kernels live in the user's home.
ENV NUMBA_CACHE_DIR=/home/app/kernels
RUN python -c "from tsne_core import datasets, embed; embed(datasets.digits().points)"

EXPOSE 7860
HEALTHCHECK --start-period=30s \
    CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:7860/_stcore/health')"]
CMD ["tsne-pitfalls", "--no-browser", "--address", "0.0.0.0", "--port", "7860"]
