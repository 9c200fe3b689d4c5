# From the repository's root: docker build -f server/packaging/Dockerfile -t porchlight .
FROM node:20-bookworm AS build
COPY --from=golang:1.26-bookworm /usr/local/go /usr/local/go
ENV PATH=/usr/local/go/bin:$PATH
WORKDIR /source
COPY . .
RUN make build

FROM debian:bookworm-slim
# backup and restore need PostgreSQL's client programs, no older than the database.
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates postgresql-client \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system porchlight \
    && install -d -o porchlight -m 700 /data
COPY --from=build /source/bin/porchlight /usr/local/bin/
USER porchlight
ENV PORCHLIGHT_DATA=/data PORCHLIGHT_LISTEN=:8080
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["porchlight"]
CMD ["serve"]
