services:
  storyfate:
    build: .
    env_file: .env
    environment:
      # Overrides .env, where a path meant for the host would miss the volume.
      STORYFATE_DATABASE: /data/storyfate.db
    volumes:
      - data:/data
    restart: unless-stopped
    stop_grace_period: 30s
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    logging:
      driver: local # Rotates, unlike the default.

volumes:
  data:
