#include "tests/model/sample_files.h"

#include "render/formats/files.h"

#include <QJsonDocument>

namespace lampwright::test {

QByteArray projectText(const QByteArray& members)
{
    return "{\"format\": \"lampwright\", \"version\": 1,\n" + members + '}';
}

Scene sceneFrom(const QByteArray& members)
{
    return parseProject(projectText(members), "test.lamp").scene;
}

QByteArray iesText(const QList<double>& verticals, const QList<double>& horizontals, const QList<double>& candela,
                   int type, const std::array<double, 4>& factors)
{
    QString text;
    QTextStream stream(&text);
    stream << "IESNA:LM-63-2002\n[MANUFAC] Test\nTILT=NONE\n1 " << factors[0] << ' ' << factors[1] << ' '
           << verticals.size() << ' ' << horizontals.size() << ' ' << type << " 2 0.1 0.4 0\n"
           << factors[2] << ' ' << factors[3] << " 12\n";
    for (const QList<double>& numbers : {verticals, horizontals, candela}) {
        for (const double number : numbers)
            stream << number << ' ';
        stream << '\n';
    }
    return text.toUtf8();
}

QByteArray evenIes()
{
    return iesText({0, 180}, {0}, {100, 100});
}

QByteArray pngOf(const QColor& color)
{
    QImage image(4, 4, QImage::Format_RGB32);
    image.fill(color);
    return encodeImage(image, "png");
}

QByteArray squareBuffer()
{
    const std::array<float, 12> corners{0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0};
    const std::array<quint16, 6> indices{0, 1, 2, 2, 1, 3};
    return QByteArray(reinterpret_cast<const char*>(corners.data()), sizeof(corners)) +
           QByteArray(reinterpret_cast<const char*>(indices.data()), sizeof(indices));
}

QByteArray squareGltf(const QByteArray& members)
{
    QJsonObject root = QJsonDocument::fromJson(R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 2}, "indices": 1, "material": 0}]}],
        "materials": [{}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4},
                      {"bufferView": 1, "componentType": 5123, "type": "SCALAR", "count": 6},
                      {"bufferView": 0, "componentType": 5126, "type": "VEC2", "count": 4}],
        "bufferViews": [{"buffer": 0, "byteLength": 48, "byteStride": 12}, {"buffer": 0, "byteOffset": 48, "byteLength": 12}],
        "buffers": [{"byteLength": 60, "uri": "data:application/octet-stream;base64,)" +
                                               squareBuffer().toBase64() + "\"}]}")
                           .object();
    const QJsonDocument changes = QJsonDocument::fromJson('{' + members + '}');
    if (changes.isNull())
        qFatal("a test's glTF is not JSON: %s", members.constData());
    for (const QString& key : changes.object().keys())
        root[key] = changes[key];
    return QJsonDocument(root).toJson();
}

QString remarksOn(const ImportedModel& model)
{
    QStringList remarks = model.warnings;
    for (const Gap& gap : model.object.model.model->gaps)
        remarks << gap.what;
    return remarks.join(' ');
}

QString errorOf(const std::function<void()>& action)
{
    try {
        action();
    } catch (const Error& error) {
        return error.message();
    }
    return {};
}

} // namespace lampwright::test
