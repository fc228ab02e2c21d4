# docs/testing.md says how to use this. tests/install/ci.bats runs each RUN line.
FROM debian:12-slim AS build
RUN apt-get update && apt-get install -y --no-install-recommends make
COPY . /source
WORKDIR /source
RUN make deb

FROM debian:12-slim
COPY --from=build /source/build/shadervid_*.deb /source/build/
WORKDIR /source
RUN apt-get update && apt-get install -y --no-install-recommends ./build/shadervid_*.deb
WORKDIR /work
ENTRYPOINT ["shadervid"]
CMD ["test"]
