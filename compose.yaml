# Settings go in .env, beside this file. See docs/hosting.md.
#
#   One process on SQLite:      docker compose up -d
#   Two shards on PostgreSQL:   docker compose up -d shard-0 shard-1    (add PGPASSWORD to .env)

x-bot: &bot
  build: .
  env_file: .env
  restart: unless-stopped
  logging:
    driver: local

x-shard: &shard
  <<: *bot
  profiles: [postgres]
  volumes: [data:/data] # For backups, and so that a SQLite URL cannot give each shard its own file.
  depends_on:
    postgres:
      condition: service_healthy

x-shared-settings: &shared-settings
  KILLROLL_DATABASE_URL: ${KILLROLL_DATABASE_URL:-postgresql://killroll@postgres/killroll}
  KILLROLL_SHARD_COUNT: "2" # One for each shard service below.

services:
  bot:
    <<: *bot
    environment:
      KILLROLL_DATABASE_URL: ${KILLROLL_DATABASE_URL:-sqlite:////data/killroll.db}
    volumes: [data:/data]

  shard-0:
    <<: *shard
    environment:
      <<: *shared-settings
      KILLROLL_SHARD_IDS: "0"

  shard-1:
    <<: *shard
    environment:
      <<: *shared-settings
      KILLROLL_SHARD_IDS: "1"

  postgres:
    image: postgres:15
    profiles: [postgres]
    restart: unless-stopped
    environment:
      POSTGRES_USER: killroll
      POSTGRES_PASSWORD: ${PGPASSWORD:-} # The image will not start without one.
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, killroll]
      interval: 5s
      retries: 12
    volumes: [postgres:/var/lib/postgresql/data]

volumes:
  data:
  postgres:
