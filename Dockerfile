FROM python:3.11-slim AS build
WORKDIR /source
RUN python -m venv /opt/hanabi
COPY requirements.txt ./
RUN /opt/hanabi/bin/pip install --no-cache-dir -r requirements.txt
COPY . .
RUN /opt/hanabi/bin/pip install --no-cache-dir --no-deps --no-build-isolation .

FROM python:3.11-slim
COPY --from=build /opt/hanabi /opt/hanabi
RUN useradd --uid 10001 hanabi && install -d -o hanabi -m 700 /data
USER hanabi
ENV PATH=/opt/hanabi/bin:$PATH HANABI_DATA_DIR=/data HANABI_HOST=0.0.0.0 HANABI_PORT=8000 PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s CMD ["python", "-c", "import http.client, os, sys; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['HANABI_PORT'])); c.request('GET', '/health/'); sys.exit(c.getresponse().status != 200)"]
CMD ["hanabi-tournament", "serve"]
