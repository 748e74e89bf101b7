#include "render/raster/shader_source.h"

#include "render/scene/error.h"

#include <QFile>
#include <QRegularExpression>
#include <QSet>

namespace lampwright {
namespace {

QStringList shaderLines(const QString& name)
{
    QFile file(":/shaders/" + name);
    if (!file.open(QIODevice::ReadOnly))
        throw Error("The shader " + name + " is not built into this program.");
    return QString::fromUtf8(file.readAll()).split('\n');
}

/// A shader file with each of its includes written out once.
QString shaderText(const QString& name, QSet<QString>& included)
{
    if (included.contains(name))
        return {};
    included.insert(name);
    QString text;
    for (const QString& line : shaderLines(name)) {
        // Some drivers reject the comments' Greek letters.
        text += line.startsWith("#include") ? shaderText(line.split('"').at(1), included)
                                            : line.section("//", 0, 0).trimmed() + '\n';
    }
    return text;
}

QString stageText(const QString& name)
{
    QSet<QString> included;
    const QString common = shaderText("common.glsl", included);
    return common + shaderText(name, included);
}

QString preamble(const ProgramKey& key, ShaderMode mode)
{
    QString text = "#version 410 core\n#define SHARED\n";
    for (const auto& [name, value] : {std::pair{"tileSize", tileSize},
                                      {"tileStrips", tileStrips},
                                      {"sliceShift", sliceShift},
                                      {"batch", key.batch}})
        text += QString("const int %1 = %2;\n").arg(name).arg(value);
    // Written out, since a compiler that keeps the loop has to index samplers at run time.
    text += "#define EACH_IN_BATCH(statement)";
    for (int i = 0; i < key.batch; ++i)
        text += QString(" { const int i = %1; statement; }").arg(i);
    text += '\n';
    for (const Switch& choice : key.switches)
        text += mode == ShaderMode::Flags
                    ? QString("uniform bool %1;\n").arg(choice.name)
                    : QString("const bool %1 = %2;\n").arg(choice.name, choice.on ? "true" : "false");
    return text;
}

/// Packs PASSED values into an array of vec4, since drivers count varyings in those.
class PassedValues {
public:
    /// Returns the fragment shader's declaration.
    QString add(const QString& type, const QString& name, std::optional<int> arraySize)
    {
        QStringList places;
        for (int i = 0; i < arraySize.value_or(1); ++i) {
            places << place(type == "float" ? 1 : type.back().digitValue());
            m_copies += places.back() + " = " + name + (arraySize ? QString("[%1];\n").arg(i) : ";\n");
        }
        const QString declaration = type + ' ' + name + (arraySize ? "[batch]" : "");
        m_uniforms += "uniform " + declaration + ";\n";
        return declaration + " = " + (arraySize ? type + "[](" + places.join(", ") + ')' : places[0]) + ';';
    }

    QString varying(const QString& way) const
    {
        return m_filled.empty() ? QString() : QString("flat %1 vec4 passed[%2];\n").arg(way).arg(m_filled.size());
    }
    QString vertexText() const { return varying("out") + m_uniforms + "void passConstants()\n{\n" + m_copies + "}\n"; }

private:
    QString place(int width)
    {
        auto slot = std::ranges::find_if(m_filled, [&](int filled) { return filled + width <= 4; });
        if (slot == m_filled.end())
            slot = m_filled.insert(slot, 0);
        const QString components = QString("xyzw").mid(std::exchange(*slot, *slot + width), width);
        return QString("passed[%1].%2").arg(slot - m_filled.begin()).arg(components);
    }

    std::vector<int> m_filled;
    QString m_uniforms;
    QString m_copies;
};

} // namespace

ShaderSource shaderSourceOf(const ProgramKey& key, ShaderMode mode)
{
    static const QRegularExpression passedLine(R"(^PASSED (float|vec[234]) (\w+)(\[batch\])?;)");
    PassedValues passed;
    QStringList lines = stageText(key.fragment).split('\n');
    for (QString& line : lines)
        if (const QRegularExpressionMatch match = passedLine.match(line); match.hasMatch())
            line = passed.add(match.captured(1), match.captured(2),
                              match.hasCaptured(3) ? std::optional(key.batch) : std::nullopt);
    const QString start = preamble(key, mode);
    return {(start + passed.vertexText() + stageText(key.vertex)).toLatin1(),
            (start + passed.varying("in") + lines.join('\n')).toLatin1()};
}

QString readableShaderOf(const ProgramKey& key, ShaderMode mode)
{
    QString text = preamble(key, mode);
    QStringList names{key.fragment, "response.glsl", "classic.glsl", "emitter.glsl", "falloff.glsl"};
    QSet<QString> included{"common.glsl"};
    shaderText(key.fragment, included);
    QStringList others = included.values();
    others.sort();
    (names += others).removeDuplicates();
    for (const QString& name : names)
        if (included.contains(name))
            text += "\n// ======== " + name + " ========\n\n" + shaderLines(name).join('\n');
    return text;
}

QStringList declaredUniforms(const ShaderSource& source, int batch)
{
    static const QRegularExpression declaration(R"(\buniform \w+ ([^;]+);)");
    QStringList names;
    for (const QRegularExpressionMatch& match : declaration.globalMatch(source.vertex + source.fragment)) {
        for (const QString& declared : match.captured(1).remove(' ').remove(']').split(',')) {
            const QString name = declared.section('[', 0, 0);
            const QString size = declared.section('[', 1);
            names << name;
            for (int i = 0; i < (size == "batch" ? batch : size.toInt()); ++i)
                names << QString("%1[%2]").arg(name).arg(i);
        }
    }
    return names;
}

} // namespace lampwright
