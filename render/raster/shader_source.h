#pragma once

#include "render/raster/frame.h"

#include <string_view>

namespace lampwright {

/// The side of the squares in which lights are culled, in pixels.
inline constexpr int tileSize = 32;
/// A tile is measured in this many strips, so that the pass has enough fragments to keep the driver's threads busy.
inline constexpr int tileStrips = 8;
/// Dropping this many bits of a float's depth numbers slices of space, eight to each doubling of depth.
inline constexpr int sliceShift = 20;

/// A structural choice in a shader: a constant in a specialised program, a uniform in the general one.
struct Switch {
    const char* name;
    bool on;

    bool operator==(const Switch& other) const { return on == other.on && std::string_view(name) == other.name; }
};

/// Names one program. The same files must always come with the same switch names.
struct ProgramKey {
    const char* vertex;
    const char* fragment;
    std::vector<Switch> switches;
    int batch = 1; ///< How many lights one pass draws.
};

struct ShaderSource {
    QByteArray vertex;
    QByteArray fragment;
};

/// The GLSL of one program, with includes written out and switches declared.
///
/// A fragment shader's `PASSED vec3 name;` or `PASSED vec3 name[batch];` is set like a uniform, but travels through the
/// vertex shader's passConstants() as a flat varying. Software drivers fetch a fragment's uniforms lane by lane, which
/// costs more than all of the lighting.
ShaderSource shaderSourceOf(const ProgramKey& key, ShaderMode mode);

/// Its fragment shader for people to read: with the comments, and the switches and main file first.
QString readableShaderOf(const ProgramKey& key, ShaderMode mode);

/// Whether the program uses them or not. An array has a name for each element.
QStringList declaredUniforms(const ShaderSource& source, int batch);

} // namespace lampwright
