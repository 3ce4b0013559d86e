FROM python:3.11-slim

COPY . /src
RUN pip install --no-cache-dir -c /src/constraints.txt /src \
    && install -m 644 /src/deploy/supervise.sh /usr/local/lib/ \
    && rm -r /src \
    && useradd --system roundkeeper \
    && install -d -o roundkeeper /data

USER roundkeeper
WORKDIR /data
VOLUME /data
ENV ROUNDKEEPER_DB=/data/roundkeeper.db NUMBA_CACHE_DIR=/data/cache

HEALTHCHECK --start-period=2m CMD find "$ROUNDKEEPER_DB.alive" -mmin -2 | grep -q .
CMD ["roundkeeper", "run"]
