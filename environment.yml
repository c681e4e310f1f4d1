# All that it takes to build tutti without root; see docs/installing.md.
name: tutti
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake >=3.25
  - ninja
  - pkg-config
  - openmpi
  - hdf5 1.14.* nompi*
  - libboost-devel
  - libhwy
  - fmt
  - cli11
  - nlohmann_json
  - tomlplusplus
  - icu
  - libarchive
  - curl
  - openssl
  - pugixml
  - simdjson
  - libsbml
  - graphviz
  - eigen 3.*
  - openblas
  - zstd
  - xxhash
  - zlib
  - expat
  - libxml2-devel
  - python
  - pip
  - pybind11
  - scikit-build-core
  - pandas
