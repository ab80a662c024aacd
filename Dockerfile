FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/shutbox \
    && /opt/shutbox/bin/pip install --no-cache-dir --constraint /source/constraints.txt "/source[postgres]"

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home shutbox && install --directory --owner shutbox --mode 700 /data
COPY --from=build /opt/shutbox /opt/shutbox
ENV PATH=/opt/shutbox/bin:$PATH SHUTBOX_DATA_DIR=/data PYTHONUNBUFFERED=1
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=6s --start-period=60s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz', timeout=5)"]
ENTRYPOINT ["shutbox"]
CMD ["serve"]
