# With a token in .env: docker compose up -d
services:
  roundkeeper:
    build: .
    image: roundkeeper
    pull_policy: build
    env_file: .env
    environment:
      # This wins over .env, whose path could lie outside the volume.
      ROUNDKEEPER_DB: /data/roundkeeper.db
      # Nothing listens unless .env has a ROUNDKEEPER_URL.
      ROUNDKEEPER_LISTEN: 0.0.0.0:8080
    # For the web pages, behind a proxy on this machine:
    # ports: ["127.0.0.1:8080:8080"]
    volumes:
      - data:/data
    command: [sh, /usr/local/lib/supervise.sh, "120", roundkeeper, run]
    restart: unless-stopped
    init: true
    stop_grace_period: 30s
    logging:
      driver: local

volumes:
  data:
    name: roundkeeper
