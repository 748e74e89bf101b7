# What ./dev builds and tests with on a system without apt.
name: lampwright
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler
  - cxx-compiler
  - binutils
  - cmake >=3.25
  - ninja
  - ccache
  - pkgconf
  - qt6-main >=6.4
  - libgl-devel
  - libopengl-devel
  - xorg-libx11
  - xorg-xorgproto
  - glm
  - embree >=3.13,<5
  - tbb-devel
  - openimagedenoise >=2
  - draco
  - meshoptimizer
  - assimp >=5.2
  - openexr >=3,<4
  - nlohmann_json >=3.11
  - coin-or-clp
  - zlib
  - libzip
  - font-inter
  # For the tests.
  - poppler
  - jsonschema
