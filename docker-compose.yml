# Two web processes on PostgreSQL and Redis, behind Caddy. docs/hosting.md says what goes in .env.

x-web: &web
  build: .
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  volumes:
    - web:/data
    # A folder of the host's, if SHUTBOX_BACKUP_DIR names one, under the same path.
    - ${SHUTBOX_BACKUP_DIR:-backups}:${SHUTBOX_BACKUP_DIR:-/data/backups}
  # Every setting in docs/hosting.md but SHUTBOX_DATA_DIR and PORT, which the image fixes. Empty is unset.
  environment:
    DATABASE_URL: ${DATABASE_URL:-postgres://shutbox@postgres:5432/shutbox}
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    REDIS_URL: ${REDIS_URL:-redis://redis:6379}
    SHUTBOX_PUBLIC_URL: ${SHUTBOX_PUBLIC_URL:?Set SHUTBOX_PUBLIC_URL in .env}
    SHUTBOX_SECRET_KEY: ${SHUTBOX_SECRET_KEY:?Set SHUTBOX_SECRET_KEY in .env}
    # Docker chooses Caddy's address from these. No web port is published, so nothing else can call.
    SHUTBOX_TRUSTED_PROXIES: ${SHUTBOX_TRUSTED_PROXIES:-10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,fd5b:0c5e:b0c5::/64}
    SHUTBOX_BACKUP_DIR: ${SHUTBOX_BACKUP_DIR:-}
    SHUTBOX_BACKUP_EVERY: ${SHUTBOX_BACKUP_EVERY:-}
    SHUTBOX_CLIENT_IP_HEADER: ${SHUTBOX_CLIENT_IP_HEADER:-}
    SHUTBOX_CLOCK_GRACE: ${SHUTBOX_CLOCK_GRACE:-}
    SHUTBOX_CONTACT: ${SHUTBOX_CONTACT:-}
    SHUTBOX_HOST_AWAY: ${SHUTBOX_HOST_AWAY:-}
    SHUTBOX_HOST_PASSWORD: ${SHUTBOX_HOST_PASSWORD:-}
    SHUTBOX_LOG_LEVEL: ${SHUTBOX_LOG_LEVEL:-}
    SHUTBOX_METRICS_TOKEN: ${SHUTBOX_METRICS_TOKEN:-}
    SHUTBOX_PUSH_SERVICES: ${SHUTBOX_PUSH_SERVICES:-}
    SHUTBOX_RATE_LIMITS: ${SHUTBOX_RATE_LIMITS:-}
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_healthy}
  healthcheck:
    test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz', timeout=5)"]
    interval: 10s
    timeout: 6s
    start_period: 60s

services:
  web1: *web
  web2: *web

  postgres:
    image: postgres:15-alpine
    restart: unless-stopped
    volumes: ["postgres:/var/lib/postgresql/data"]
    environment:
      POSTGRES_USER: shutbox
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    healthcheck:
      # Over TCP, because the server that sets up a new volume answers on the socket too soon.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, shutbox]
      interval: 5s
      start_period: 30s

  redis:
    image: redis:7-alpine
    restart: unless-stopped
    # It only carries news between the web processes, so it has nothing to save.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  caddy:
    image: caddy:2-alpine
    restart: unless-stopped
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes: ["./deploy/Caddyfile:/etc/caddy/Caddyfile:ro", "caddy:/data"]
    environment:
      SHUTBOX_PUBLIC_URL: ${SHUTBOX_PUBLIC_URL:?Set SHUTBOX_PUBLIC_URL in .env}
      SHUTBOX_UPSTREAMS: web1:8000 web2:8000
    depends_on:
      web1: {condition: service_healthy}
      web2: {condition: service_healthy}
    healthcheck:
      test: [CMD, wget, --quiet, --output-document, /dev/null, "http://127.0.0.1:2019/config/"]
      interval: 10s

networks:
  default:
    # Without IPv6 here, Docker relays every IPv6 guest from one address, and they all share its limits.
    enable_ipv6: true
    ipam:
      config: [{subnet: "fd5b:0c5e:b0c5::/64"}]

volumes:
  backups:
  caddy:
  postgres:
  web:
