# Aftershock on Neo4j, with traces in Jaeger. Settings come from .env; see .env.example.
#   REPO=../my-project REPO_NAME=my-project NEO4J_PASSWORD=choose-one docker compose up --build
services:
  aftershock:
    build: .
    # The port is published on the host's loopback only. To publish it wider, set AFTERSHOCK_API_KEYS.
    command: [serve, '/repos/${REPO_NAME:-repo}', --host, 0.0.0.0, --allow-anonymous]
    ports: ['127.0.0.1:7420:7420']
    env_file: [{ path: .env, required: false }]
    environment:
      AFTERSHOCK_HOME: /data
      NEO4J_URI: bolt://neo4j:7687
      NEO4J_USERNAME: neo4j
      NEO4J_PASSWORD: ${NEO4J_PASSWORD:?Choose a password of 8 characters or more}
      OTEL_EXPORTER_OTLP_ENDPOINT: http://jaeger:4318
      # Jaeger takes traces only.
      OTEL_METRICS_EXPORTER: none
    volumes:
      - ${REPO:-.}:/repos/${REPO_NAME:-repo}:ro
      - aftershock:/data
    depends_on:
      neo4j: { condition: service_healthy }
      jaeger: { condition: service_started }

  neo4j:
    image: neo4j:5.26-community
    ports: ['127.0.0.1:7474:7474', '127.0.0.1:7687:7687']
    environment:
      # Not NEO4J_AUTH, which cannot hold a password with a slash.
      INITIAL_PASSWORD: ${NEO4J_PASSWORD:?Choose a password of 8 characters or more}
      EXTENSION_SCRIPT: /set-password.sh
      NEO4J_dbms_usage__report_enabled: 'false'
    volumes: ['neo4j:/data', './scripts/neo4j/set-password.sh:/set-password.sh:ro']
    healthcheck:
      test: [CMD, wget, --quiet, --spider, 'http://127.0.0.1:7474']
      interval: 5s
      retries: 30

  jaeger:
    image: jaegertracing/jaeger:2.10.0
    ports: ['127.0.0.1:16686:16686']

volumes:
  aftershock:
  neo4j:
