# docker compose -f docker/compose.yaml up --build
# The first start prints the keys. The database is reachable only from inside this project's network.
name: threadkeep

services:
  threadkeep:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    environment:
      DATABASE_URL: postgres://threadkeep:${POSTGRES_PASSWORD:-threadkeep}@postgres:5432/threadkeep
      ADMIN_KEY: ${ADMIN_KEY:-}
    ports:
      - 127.0.0.1:${PORT:-3000}:3000
    depends_on:
      postgres:
        condition: service_healthy
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: threadkeep
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-threadkeep}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: ['CMD', 'pg_isready', '--host', '127.0.0.1', '--username', 'threadkeep']
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  postgres:
