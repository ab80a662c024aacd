FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/shutbox \
    && /opt/shutbox/bin/pip install --no-cache-dir --constraint /source/constraints.txt "/source[postgres]"

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home shutbox \
    && install --directory --owner shutbox --mode 700 /data /data/backups
COPY --from=build /opt/shutbox /opt/shutbox
ENV PATH=/opt/shutbox/bin:$PATH SHUTBOX_DATA_DIR=/data PYTHONUNBUFFERED=1 PORT=8000
# There is no VOLUME line, as a nameless volume is easily lost. This has the server warn if none is mounted.
ENV container=oci
USER 10001
WORKDIR /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=6s --start-period=60s \
    CMD ["python", "-c", "import os, urllib.request as web; web.urlopen('http://127.0.0.1:%s/healthz' % os.environ['PORT'], timeout=5)"]
ENTRYPOINT ["shutbox"]
CMD ["serve"]
