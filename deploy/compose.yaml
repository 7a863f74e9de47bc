# Copy example.env to .env, fill it in, then: docker compose up --build --detach
name: hangtime

x-hangtime: &hangtime
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  env_file: .env
  environment:
    DATABASE_URL: postgres://hangtime:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@postgres/hangtime
    REDIS_URL: redis://redis:6379/0
  volumes:
    - data:/data
  depends_on:
    prepare:
      condition: service_completed_successfully

services:
  prepare:
    <<: *hangtime
    command: [prepare]
    restart: "no"
    volumes:
      - data:/data
      - backups:/backups
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_healthy

  web:
    <<: *hangtime
    command: [web, --host, 0.0.0.0]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 15s

  analysis-worker:
    <<: *hangtime
    command: [worker, --queue, analysis]

  quick-worker:
    <<: *hangtime
    command: [worker, --queue, quick]

  scheduler:
    <<: *hangtime
    command: [scheduler]

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: hangtime
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, hangtime]
      interval: 5s
      retries: 20

  # Nothing in Redis needs keeping: the database knows every job.
  redis:
    image: redis:7.0
    command: [redis-server, --save, ""]
    restart: unless-stopped
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  proxy:
    image: caddy:2
    restart: unless-stopped
    # Caddy would take a slash at the end of the address for the only path to serve.
    command:
      - sh
      - -c
      - HANGTIME_URL=$$(echo $$HANGTIME_URL | sed 's,/*$$,,') exec caddy run --config /etc/caddy/Caddyfile
    environment:
      HANGTIME_TRUSTED_PROXIES: ${HANGTIME_TRUSTED_PROXIES:-private_ranges}
      HANGTIME_URL: ${HANGTIME_URL:?Set HANGTIME_URL in .env}
      HANGTIME_UPSTREAM: web:8000
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  backups:
  certificates:
  data:
  postgres:
