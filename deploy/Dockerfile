# From the repository's root: docker build -t absurdle -f deploy/Dockerfile .
FROM python:3.11-slim

RUN --mount=type=bind,target=/src pip install --no-cache-dir /src
RUN useradd --uid 10001 absurdle && install -d -o absurdle -m 700 /data

USER absurdle
WORKDIR /data
ENV ABSURDLE_DB=/data/absurdle.db NUMBA_CACHE_DIR=/data/cache
VOLUME /data
ENTRYPOINT ["absurdle"]
CMD ["run"]
