#include "render/scene/error.h"
#include "render/translator/readers.h"
#include "render/translator/words.h"

#include <QtEndian>

#include <bit>

namespace lampwright {
namespace {

struct PlyType {
    int size = 0; ///< In bytes.
    bool isFloat = false;
    bool isSigned = false;
};

PlyType plyTypeOf(const QByteArray& name)
{
    const bool isFloat = name.startsWith("float") || name == "double";
    const int size = name.endsWith("char") || name.endsWith('8')     ? 1
                     : name.endsWith("short") || name.endsWith("16") ? 2
                     : name == "double" || name.endsWith("64")       ? 8
                                                                     : 4;
    if (!isFloat && !name.contains("int") && size == 4)
        throw Error(QString("\"%1\" is not a type of PLY").arg(nameIn(name).left(40)));
    return {size, isFloat, !name.startsWith('u')};
}

/// What a property means. The first eleven are places in a row's numbers.
enum PlyRole { PlyPosition = 0, PlyNormal = 3, PlyColor = 6, PlyUv = 9, PlyOther = 11, PlyCorners, PlyCornerUvs };

int plyRoleOf(const QByteArray& name)
{
    static const std::map<QByteArray, int> roles{{"x", PlyPosition},
                                                 {"y", PlyPosition + 1},
                                                 {"z", PlyPosition + 2},
                                                 {"nx", PlyNormal},
                                                 {"ny", PlyNormal + 1},
                                                 {"nz", PlyNormal + 2},
                                                 {"red", PlyColor},
                                                 {"green", PlyColor + 1},
                                                 {"blue", PlyColor + 2},
                                                 {"r", PlyColor},
                                                 {"g", PlyColor + 1},
                                                 {"b", PlyColor + 2},
                                                 {"u", PlyUv},
                                                 {"v", PlyUv + 1},
                                                 {"s", PlyUv},
                                                 {"t", PlyUv + 1},
                                                 {"vertex_indices", PlyCorners},
                                                 {"vertex_index", PlyCorners},
                                                 {"texcoord", PlyCornerUvs}};
    const auto role = roles.find(name.startsWith("diffuse_") || name.startsWith("texture_") ? name.mid(8) : name);
    return role == roles.end() ? PlyOther : role->second;
}

struct PlyElement {
    struct Property {
        int role;
        PlyType type;
        std::optional<PlyType> countType; ///< Of a list.
    };

    QByteArray name;
    qint64 count = 0;
    std::vector<Property> properties;

    const Property* find(int role) const
    {
        const auto found = std::ranges::find(properties, role, &Property::role);
        return found == properties.end() ? nullptr : &*found;
    }
};

class PlyReader {
public:
    explicit PlyReader(const QByteArray& bytes) : m_text(bytes) {}

    void read(const dmat4& upright, GlbWriter& writer)
    {
        for (const PlyElement& element : readHeader())
            readElement(element);
        for (FaceCorner& corner : m_faces.corners) {
            corner.normal = corner.position;
            corner.uv = corner.uv < 0 ? corner.position : corner.uv;
            corner.color = corner.color < 0 ? corner.position : corner.color;
        }
        std::vector<int> materials;
        if (!m_textures.isEmpty() && !m_vertices.uvs.empty()) {
            ClassicMaterial material{.name = m_textures[0], .color = dvec3(1), .colorMap = {m_textures[0]}};
            if (m_textures.size() > 1)
                material.gaps.push_back({"It has several textures, of which the first is used on every face."});
            materials.push_back(writer.addMaterial(material));
        }
        writer.place("Mesh", writer.addMesh(m_vertices, m_faces), materials, upright);
    }

private:
    struct Row {
        std::array<double, PlyOther + 1> numbers{};
        std::vector<double> corners;
        std::vector<double> uvs;

        dvec3 triple(int role) const { return {numbers[role], numbers[role + 1], numbers[role + 2]}; }
    };

    std::vector<PlyElement> readHeader()
    {
        std::vector<PlyElement> elements;
        while (!m_text.atEnd()) {
            const QByteArrayView line = m_text.line();
            const QByteArrayList words = nameIn(line).simplified().toLower().toUtf8().split(' ');
            const bool isList = words.value(1) == "list";
            if (words[0] == "end_header") {
                m_bytes = m_text.rest();
                return elements;
            }
            if (words[0] == "format") {
                m_isText = words.value(1) == "ascii";
                m_isBigEndian = words.value(1) == "binary_big_endian";
            } else if (words[0] == "comment" && words.value(1) == "texturefile") {
                m_textures << nameIn(line).section(' ', 2, -1, QString::SectionSkipEmpty);
            } else if (words[0] == "element") {
                elements.push_back({words.value(1), words.value(2).toLongLong()});
            } else if (words[0] == "property" && !elements.empty()) {
                elements.back().properties.push_back(
                    {plyRoleOf(words.last()), plyTypeOf(words.value(isList ? 3 : 1)),
                     isList ? std::optional(plyTypeOf(words.value(2))) : std::nullopt});
            }
        }
        throw Error("it is cut short or not PLY, for it has no \"end_header\" line");
    }

    std::optional<double> take(const PlyType& type)
    {
        if (m_isText)
            return m_text.number();
        if (m_bytes.size() < type.size)
            return {};
        quint64 bits = 0;
        for (int i = 0; i < type.size; ++i)
            bits = bits << 8U | static_cast<uchar>(m_bytes[m_isBigEndian ? i : type.size - 1 - i]);
        m_bytes = m_bytes.sliced(type.size);
        if (type.isFloat)
            return type.size == 8 ? std::bit_cast<double>(bits) : std::bit_cast<float>(static_cast<quint32>(bits));
        const int spare = 64 - 8 * type.size;
        return type.isSigned ? static_cast<double>(static_cast<qint64>(bits << spare) >> spare)
                             : static_cast<double>(bits);
    }

    bool readRow(const PlyElement& element, Row& row)
    {
        row.corners.clear();
        row.uvs.clear();
        for (const PlyElement::Property& property : element.properties) {
            const std::optional<double> count = property.countType ? take(*property.countType) : 1;
            if (!count)
                return false;
            for (qint64 i = 0; static_cast<double>(i) < *count; ++i) {
                const std::optional<double> value = take(property.type);
                if (!value)
                    return false;
                if (property.role > PlyOther)
                    (property.role == PlyCorners ? row.corners : row.uvs).push_back(*value);
                else
                    row.numbers[property.role] = *value;
            }
        }
        return true;
    }

    /// Whole numbers are a picture's sRGB, and fractions are linear.
    static vec3 colorOf(const Row& row, const PlyType& type)
    {
        static const auto linearOfByte = [] {
            std::array<float, 256> table{};
            for (size_t i = 0; i < table.size(); ++i)
                table[i] = static_cast<float>(fromSrgb(dvec3(static_cast<double>(i) / 255)).r);
            return table;
        }();
        const dvec3 stated = row.triple(PlyColor);
        if (type.isFloat && !(largestOf(stated) > 2))
            return stated;
        const auto linear = [&](double value) {
            const double byte = type.size == 2 && !type.isFloat ? std::round(value / 257) : value;
            return linearOfByte[byte > 0 ? static_cast<size_t>(std::min(byte, 255.0)) : 0];
        };
        return {linear(stated.r), linear(stated.g), linear(stated.b)};
    }

    static int vertexNumber(double value) { return std::abs(value) < 2e9 ? static_cast<int>(value) : -1; }

    void addFace(const Row& row, bool isColored)
    {
        for (size_t i = 0; i < row.corners.size(); ++i) {
            FaceCorner& corner = m_faces.corners.emplace_back(FaceCorner{vertexNumber(row.corners[i])});
            if (isColored)
                corner.color = static_cast<int>(m_vertices.colors.size()) - 1;
            if (2 * i + 1 < row.uvs.size()) {
                corner.uv = static_cast<int>(m_vertices.uvs.size());
                m_vertices.uvs.emplace_back(row.uvs[2 * i], row.uvs[2 * i + 1]);
            }
        }
        m_faces.close();
    }

    /// -1 ends a strip.
    void addStrips(const std::vector<double>& corners)
    {
        for (size_t i = 0, length = 0; i < corners.size(); ++i) {
            length = corners[i] < 0 ? 0 : length + 1;
            if (length < 3)
                continue;
            for (const size_t back : {1 + length % 2, 2 - length % 2, size_t(0)})
                m_faces.corners.push_back({vertexNumber(corners[i - back])});
            m_faces.close();
        }
    }

    void readElement(const PlyElement& element)
    {
        const bool isVertex = element.name == "vertex";
        const bool isFace = element.name == "face";
        const PlyElement::Property* color = isVertex || isFace ? element.find(PlyColor) : nullptr;
        const bool hasNormals = element.find(PlyNormal);
        const bool hasUvs = element.find(PlyUv);
        Row row;
        for (qint64 i = 0; i < element.count && !element.properties.empty(); ++i) {
            if (!readRow(element, row))
                throw Error(QString("it is damaged or cut short, at %1 %2 of %3")
                                .arg(nameIn(element.name))
                                .arg(i + 1)
                                .arg(element.count));
            if (color)
                m_vertices.colors.push_back(colorOf(row, color->type));
            if (isVertex) {
                m_vertices.positions.push_back(row.triple(PlyPosition));
                if (hasNormals)
                    m_vertices.normals.emplace_back(row.triple(PlyNormal));
                if (hasUvs)
                    m_vertices.uvs.emplace_back(row.triple(PlyUv));
            } else if (isFace) {
                addFace(row, color);
            } else if (element.name == "tristrips") {
                addStrips(row.corners);
            }
        }
    }

    Words m_text;
    QByteArrayView m_bytes; ///< What is left of a binary body.
    bool m_isText = true;
    bool m_isBigEndian = false;
    QStringList m_textures;
    Vertices m_vertices;
    Faces m_faces;
};

} // namespace

void readPly(const QByteArray& bytes, const dmat4& upright, GlbWriter& writer)
{
    PlyReader(bytes).read(upright, writer);
}

} // namespace lampwright
