# Homegame on PostgreSQL and Redis, behind HTTPS. The settings go in a file `.env` beside this one.
name: homegame

services:
  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443", "443:443/udp"]
    environment:
      HOMEGAME_URL: ${HOMEGAME_URL:?such as https://poker.example.org}
      HOMEGAME_UPSTREAMS: web:8000
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

  web:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    env_file: .env
    environment:
      HOMEGAME_DATABASE_URL: postgres://homegame:${POSTGRES_PASSWORD:?letters and digits}@postgres/homegame
      HOMEGAME_REDIS_URL: redis://redis
      # Docker's networks. No port is published, so only the proxy reaches this service.
      HOMEGAME_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    volumes:
      - data:/data
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_started

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: homegame
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, homegame]
      interval: 3s
      retries: 20
    volumes:
      - postgres:/var/lib/postgresql/data

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""] # It holds nothing that must last.

volumes:
  certificates:
  data:
  postgres:
