# Two nodes behind Caddy, on PostgreSQL and a NATS cluster. Settings go in .env beside this file:
# see docs/self-hosting.md.
name: porchlight

x-node: &node
  build: { context: ../.., dockerfile: server/packaging/Dockerfile }
  restart: unless-stopped
  stop_grace_period: 40s
  env_file: .env
  environment:
    PORCHLIGHT_PUBLIC_URL: https://${DOMAIN:?set DOMAIN in .env}
    PORCHLIGHT_SECRET_KEY: ${PORCHLIGHT_SECRET_KEY:?set PORCHLIGHT_SECRET_KEY in .env}
    PORCHLIGHT_DATABASE_URL: postgres://porchlight:${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}@postgres/porchlight
    PORCHLIGHT_NATS_URL: nats://nats-1:4222,nats://nats-2:4222,nats://nats-3:4222
    PORCHLIGHT_TRUSTED_PROXY: 172.30.80.0/24
    PORCHLIGHT_METRICS_LISTEN: :9090
    PORCHLIGHT_LOG_FORMAT: json
  ulimits: { nofile: 65536 }
  depends_on:
    postgres: { condition: service_healthy }
    nats-1: { condition: service_started }

x-nats: &nats
  image: nats:2
  restart: unless-stopped
  command: --cluster_name porchlight --cluster nats://0.0.0.0:6222 --routes nats://nats-1:6222,nats://nats-2:6222,nats://nats-3:6222

services:
  node-1: *node
  node-2: *node
  nats-1: *nats
  nats-2: *nats
  nats-3: *nats
  postgres:
    image: postgres:15
    restart: unless-stopped
    environment: { POSTGRES_USER: porchlight, POSTGRES_PASSWORD: "${POSTGRES_PASSWORD}" }
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck: { test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "porchlight"], interval: 2s, retries: 30 }
  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment: { DOMAIN: "${DOMAIN}" }
    ulimits: { nofile: 131072 }
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]

networks:
  default:
    ipam: { config: [{ subnet: 172.30.80.0/24 }] }

volumes:
  postgres:
  certificates:
