FROM python:3.13-slim-bookworm AS build
WORKDIR /src
RUN python -m venv /opt/storyfate
COPY requirements.txt ./
RUN /opt/storyfate/bin/pip install --no-cache-dir --requirement requirements.txt
COPY . ./
RUN /opt/storyfate/bin/pip install --no-cache-dir --no-deps . && /opt/storyfate/bin/pip check

FROM python:3.13-slim-bookworm
RUN useradd --uid 10001 --user-group --no-create-home storyfate \
    && install --directory --owner storyfate --group storyfate --mode 700 /data
COPY --from=build /opt/storyfate /opt/storyfate
ENV PATH=/opt/storyfate/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    STORYFATE_DATABASE=/data/storyfate.db
USER 10001:10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=2m CMD ["storyfate", "health"]
ENTRYPOINT ["storyfate"]
CMD ["run"]
