FROM python:3.11-slim AS build
WORKDIR /src
COPY . .
RUN python -m venv /opt/killroll \
    && /opt/killroll/bin/pip install --no-cache-dir -c constraints.txt ".[postgres]"

FROM python:3.11-slim
COPY --from=build /opt/killroll /opt/killroll
RUN useradd --create-home --uid 1000 killroll && install -d -o killroll -g killroll -m 700 /data
ENV PATH=/opt/killroll/bin:$PATH \
    KILLROLL_DATABASE_URL=sqlite:////data/killroll.db
USER killroll
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=60s --timeout=20s --start-period=60s CMD ["killroll", "health"]
ENTRYPOINT ["killroll"]
CMD ["run"]
