# Everything that builds and tests Reprise, from conda-forge. See docs/guides/install.md.
name: reprise
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler
  - cmake >=3.22
  - ninja
  - pkg-config
  - flatbuffers
  - xxhash
  - zstd
  - libboost-devel
  - cli11
  - fmt
  - nlohmann_json
  - rapidjson
  - libcapstone
  - openssl
  - gtest
  - gmock
  - python >=3.10
  - nodejs >=20
