#include "render/raster/programs.h"

#include "render/scene/error.h"

namespace lampwright {
namespace {

/// Throws Error with what the driver says against it.
GLuint linkedProgram(const ShaderSource& source, const char* name)
{
    const GLuint program = gl().glCreateProgram();
    QString log;
    std::array<char, 2048> message{};
    for (const auto& [stage, text] :
         {std::pair{GL_VERTEX_SHADER, source.vertex.constData()}, {GL_FRAGMENT_SHADER, source.fragment.constData()}}) {
        const GLuint shader = gl().glCreateShader(stage);
        gl().glShaderSource(shader, 1, &text, nullptr);
        gl().glCompileShader(shader);
        gl().glGetShaderInfoLog(shader, message.size(), nullptr, message.data());
        log += message.data();
        gl().glAttachShader(program, shader);
        gl().glDeleteShader(shader);
    }
    gl().glLinkProgram(program);
    GLint isLinked = 0;
    gl().glGetProgramiv(program, GL_LINK_STATUS, &isLinked);
    if (isLinked)
        return program;
    gl().glGetProgramInfoLog(program, message.size(), nullptr, message.data());
    gl().glDeleteProgram(program);
    throw Error(QString("The graphics driver rejects the shader %1: %2").arg(name, log + message.data()));
}

} // namespace

Program::Program(const ProgramKey& key, ShaderMode mode)
{
    const ShaderSource source = shaderSourceOf(key, mode);
    m_name = linkedProgram(source, key.fragment);
    bind();
    findUniforms(source, key.batch);
}

Program::~Program()
{
    gl().glDeleteProgram(m_name);
}

void Program::bind()
{
    gl().glUseProgram(m_name);
}

void Program::findUniforms(const ShaderSource& source, int batch)
{
    for (const QString& name : declaredUniforms(source, batch))
        m_locations[name.toStdString()] = -1;
    GLint count = 0;
    gl().glGetProgramiv(m_name, GL_ACTIVE_UNIFORMS, &count);
    for (GLuint index = 0; index < static_cast<GLuint>(count); ++index) {
        std::array<char, 128> reported{};
        GLint elements = 0;
        GLenum type = 0;
        gl().glGetActiveUniform(m_name, index, reported.size(), nullptr, &elements, &type, reported.data());
        for (int element = 0; element < elements; ++element) {
            std::string name = reported.data();
            if (name.ends_with("[0]"))
                name.replace(name.size() - 2, 1, std::to_string(element));
            m_locations[name] = gl().glGetUniformLocation(m_name, name.c_str());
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
    if (found == m_locations.end())
        throw Error("The shader has no uniform called " + QString::fromStdString(std::string(name)) + '.');
    return found->second;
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
    if (locationOf(name) < 0)
        return;
    gl().glActiveTexture(m_textureUnits.find(name)->second);
    gl().glBindTexture(GL_TEXTURE_2D, texture.name());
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
