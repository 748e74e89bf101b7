#include "render/raster/programs.h"

#include "render/scene/error.h"

#include <QFile>
#include <QOpenGLShaderProgram>
#include <QSet>

namespace lampwright {
namespace {

/// A shader file with each of its includes written out once.
QByteArray shaderText(const QByteArray& name, QSet<QByteArray>& included)
{
    if (included.contains(name))
        return {};
    included.insert(name);
    QFile file(":/shaders/" + name);
    if (!file.open(QIODevice::ReadOnly))
        throw Error("The shader " + name + " is not built into this program.");
    QByteArray text;
    while (!file.atEnd()) {
        const QByteArray line = file.readLine();
        text += line.startsWith("#include") ? shaderText(line.split('"').at(1), included) : line;
    }
    return text;
}

QByteArray preamble(const ProgramKey& key, ShaderMode mode)
{
    QByteArray text = "#version 410 core\n#define SHARED\n";
    text += "const int tileSize = " + QByteArray::number(tileSize) + ";\n";
    text += "const int batch = " + QByteArray::number(key.batch) + ";\n";
    // Written out, since a compiler that keeps the loop has to index uniforms and samplers at run time.
    text += "#define EACH_IN_BATCH(statement)";
    for (int i = 0; i < key.batch; ++i)
        text += " { const int i = " + QByteArray::number(i) + "; statement; }";
    text += '\n';
    for (const Switch& choice : key.switches)
        text += mode == ShaderMode::Flags
                    ? QByteArray("uniform bool ") + choice.name + ";\n"
                    : QByteArray("const bool ") + choice.name + (choice.on ? " = true;\n" : " = false;\n");
    return text;
}

} // namespace

Program::Program(const ProgramKey& key, ShaderMode mode) : m_program(std::make_unique<QOpenGLShaderProgram>())
{
    const auto add = [&](QOpenGLShader::ShaderType stage, const char* name) {
        QSet<QByteArray> included;
        const QByteArray common = shaderText("common.glsl", included);
        return m_program->addShaderFromSourceCode(stage, preamble(key, mode) + common + shaderText(name, included));
    };
    if (!add(QOpenGLShader::Vertex, key.vertex) || !add(QOpenGLShader::Fragment, key.fragment) || !m_program->link())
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
            if (type == GL_SAMPLER_2D || type == GL_SAMPLER_2D_SHADOW || type == GL_UNSIGNED_INT_SAMPLER_2D) {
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
