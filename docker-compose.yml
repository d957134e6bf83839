# Put HANABI_URL and POSTGRES_PASSWORD in a .env file beside this one. See docs/hosting.md.
services:
  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: hanabi
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the first start briefly runs a server that listens on a socket only.
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "hanabi"]
      interval: 5s
      retries: 12

  app:
    build: .
    restart: unless-stopped
    depends_on:
      database:
        condition: service_healthy
    environment:
      DATABASE_URL: postgresql://hanabi@database/hanabi
      # Apart from the URL, so that it may hold any character.
      PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
      HANABI_URL: ${HANABI_URL:?set HANABI_URL in .env, such as https://hanabi.example.org}
      HANABI_OTHER_HOSTS: ${HANABI_OTHER_HOSTS:-}
      HANABI_PROXIES: ${HANABI_PROXIES:-}
      HANABI_SECRET_KEY: ${HANABI_SECRET_KEY:-}
      HANABI_SERVER: ${HANABI_SERVER:-gunicorn}
      HANABI_WORKERS: ${HANABI_WORKERS:-}
      HANABI_THREADS: ${HANABI_THREADS:-}
      HANABI_LOG_REQUESTS: ${HANABI_LOG_REQUESTS:-}
      HANABI_SMTP_HOST: ${HANABI_SMTP_HOST:-}
      HANABI_SMTP_PORT: ${HANABI_SMTP_PORT:-}
      HANABI_SMTP_SECURITY: ${HANABI_SMTP_SECURITY:-}
      HANABI_SMTP_USER: ${HANABI_SMTP_USER:-}
      HANABI_SMTP_PASSWORD: ${HANABI_SMTP_PASSWORD:-}
      HANABI_MAIL_FROM: ${HANABI_MAIL_FROM:-}
    ports:
      # For the proxy on this machine only.
      - 127.0.0.1:8000:8000
    volumes:
      - data:/data

volumes:
  database:
  data:
