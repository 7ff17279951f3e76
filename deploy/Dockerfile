# From the repository's root: docker build -t absurdle -f deploy/Dockerfile .
FROM python:3.11-slim

COPY . /src
RUN pip install --no-cache-dir /src && rm -r /src
RUN useradd --uid 10001 absurdle && install -d -o absurdle -m 700 /data

USER absurdle
WORKDIR /data
# The solver is compiled at the first start, into the volume: code built here for any CPU would search more slowly.
ENV ABSURDLE_DB=/data/absurdle.db NUMBA_CACHE_DIR=/data/cache
VOLUME /data
ENTRYPOINT ["absurdle"]
# Docker restarts whatever the exit code, so on something to mend the bot says what, and waits.
CMD ["run", "--wait"]
