#include "render/raster/programs.h"

#include "render/scene/error.h"

#include <QOpenGLShaderProgram>

namespace lampwright {

Program::Program(const ProgramKey& key, ShaderMode mode) : m_program(std::make_unique<QOpenGLShaderProgram>())
{
    const ShaderSource source = shaderSourceOf(key, mode);
    if (!m_program->addShaderFromSourceCode(QOpenGLShader::Vertex, source.vertex) ||
        !m_program->addShaderFromSourceCode(QOpenGLShader::Fragment, source.fragment) || !m_program->link())
        throw Error(QString("The graphics driver rejects the shader %1: %2").arg(key.fragment, m_program->log()));
    bind();
    findUniforms();
}

Program::~Program() = default;

void Program::bind()
{
    gl().glUseProgram(m_program->programId());
}

void Program::findUniforms()
{
    const GLuint id = m_program->programId();
    GLint count = 0;
    gl().glGetProgramiv(id, GL_ACTIVE_UNIFORMS, &count);
    for (GLuint index = 0; index < static_cast<GLuint>(count); ++index) {
        std::array<char, 128> reported{};
        GLint elements = 0;
        GLenum type = 0;
        gl().glGetActiveUniform(id, index, reported.size(), nullptr, &elements, &type, reported.data());
        for (int element = 0; element < elements; ++element) {
            std::string name = reported.data();
            if (name.ends_with("[0]"))
                name.replace(name.size() - 2, 1, std::to_string(element));
            m_locations[name] = gl().glGetUniformLocation(id, name.c_str());
            if (type == GL_SAMPLER_2D || type == GL_UNSIGNED_INT_SAMPLER_2D) {
                const auto unit = static_cast<int>(m_textureUnits.size());
                m_textureUnits[name] = GL_TEXTURE0 + unit;
                set(name, unit);
            }
        }
    }
}

GLint Program::locationOf(std::string_view name) const
{
    const auto found = m_locations.find(name);
    return found == m_locations.end() ? -1 : found->second;
}

void Program::setMatrix(std::string_view name, const glm::mat3& value)
{
    gl().glUniformMatrix3fv(locationOf(name), 1, GL_FALSE, &value[0].x);
}

void Program::setTransform(std::string_view name, const glm::mat4& value)
{
    gl().glUniformMatrix4fv(locationOf(name), 1, GL_FALSE, &value[0].x);
}

void Program::set(std::string_view name, const GlTexture& texture)
{
    if (const auto unit = m_textureUnits.find(name); unit != m_textureUnits.end()) {
        gl().glActiveTexture(unit->second);
        gl().glBindTexture(GL_TEXTURE_2D, texture.name());
    }
}

std::string Programs::cacheKey(const ProgramKey& key) const
{
    std::string text = key.fragment + std::to_string(key.batch);
    if (m_mode == ShaderMode::Specialised)
        for (const Switch& choice : key.switches)
            text += choice.on ? '+' : '-';
    return text;
}

Program& Programs::use(const ProgramKey& key)
{
    Program& program = m_programs.try_emplace(cacheKey(key), key, m_mode).first->second;
    program.bind();
    if (m_mode == ShaderMode::Flags)
        for (const Switch& choice : key.switches)
            program.set(choice.name, choice.on);
    return program;
}

} // namespace lampwright
