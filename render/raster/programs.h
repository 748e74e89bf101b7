#pragma once

#include "render/raster/gl.h"
#include "render/raster/shader_source.h"

#include <map>
#include <string>

namespace lampwright {

class Program {
public:
    Program(const ProgramKey& key, ShaderMode mode);
    Program(const Program&) = delete;
    ~Program();

    void bind();

    // These throw Error for a name that the shaders do not declare. One that this specialisation does not use is passed
    // over.
    void set(std::string_view name, bool value) { gl().glUniform1i(locationOf(name), value ? 1 : 0); }
    void set(std::string_view name, int value) { gl().glUniform1i(locationOf(name), value); }

    void set(std::string_view name, double value) { gl().glUniform1f(locationOf(name), static_cast<float>(value)); }
    void set(std::string_view name, const vec2& value) { gl().glUniform2fv(locationOf(name), 1, &value.x); }
    void set(std::string_view name, const vec3& value) { gl().glUniform3fv(locationOf(name), 1, &value.x); }
    void set(std::string_view name, const vec4& value) { gl().glUniform4fv(locationOf(name), 1, &value.x); }
    void setMatrix(std::string_view name, const glm::mat3& value);
    void setTransform(std::string_view name, const glm::mat4& value);
    void set(std::string_view name, const GlTexture& texture);

private:
    GLint locationOf(std::string_view name) const;
    void findUniforms(const ShaderSource& source, int batch);

    GLuint m_name = 0;
    std::map<std::string, GLint, std::less<>> m_locations;
    std::map<std::string, GLenum, std::less<>> m_textureUnits;
};

/// Compiles each program when it is first used, and keeps it.
class Programs {
public:
    explicit Programs(ShaderMode mode) : m_mode(mode) {}

    /// Makes the program current. Throws Error where the driver rejects it.
    Program& use(const ProgramKey& key);
    bool has(const ProgramKey& key) const { return m_programs.contains(cacheKey(key)); }
    size_t count() const { return m_programs.size(); }

private:
    std::string cacheKey(const ProgramKey& key) const;

    ShaderMode m_mode;
    std::map<std::string, Program> m_programs;
};

} // namespace lampwright
