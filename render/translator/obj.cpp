#include "render/formats/files.h"
#include "render/translator/mtl.h"
#include "render/translator/readers.h"
#include "render/translator/words.h"

#include <charconv>

namespace lampwright {
namespace {

class ObjReader {
public:
    ObjReader(const MaterialLibrary& library, const QByteArray& comments, GlbWriter& writer)
        : m_loss(library.loss), m_library(readMtl(library.text, comments)), m_writer(writer)
    {
    }

    void readLine(Words words)
    {
        const QByteArrayView keyword = words.next();
        if (isWord(keyword, "v")) {
            readVertex(words);
        } else if (isWord(keyword, "f") || isWord(keyword, "l") || isWord(keyword, "p")) {
            readFace(words, isWord(keyword, "f"));
        } else if (isWord(keyword, "vn")) {
            m_vertices.normals.emplace_back(tripleOf(words).value_or(dvec3(0)));
        } else if (isWord(keyword, "vt")) {
            const double u = words.number().value_or(0);
            m_vertices.uvs.emplace_back(u, words.number().value_or(0));
        } else if (isWord(keyword, "o") || isWord(keyword, "g")) {
            m_groupName = nameIn(words.rest());
            m_group.reset();
        } else if (isWord(keyword, "usemtl")) {
            m_materialName = nameIn(words.rest());
            m_slot.reset();
        } else if (isWord(keyword, "surf")) {
            m_hasFreeForms = true;
        }
    }

    void finish(const dmat4& upright)
    {
        if (m_hasFreeForms && m_groups.empty())
            throw Error("it holds only free-form (NURBS) surfaces, which are not read; export it as polygons");
        if (m_hasFreeForms)
            m_writer.addGap("Its free-form (NURBS) surfaces are left out. Export it as polygons.");
        if (m_groups.empty() && !m_vertices.positions.empty())
            m_writer.note(gltf::linesNote);
        if (!m_loss.what.isEmpty() && !m_isLossTold)
            m_writer.note(m_loss.what + ", but no surface needs it.");
        if (std::ranges::any_of(m_vertices.colors, [](const vec3& color) { return largestOf(color) > 2; }))
            for (vec3& color : m_vertices.colors)
                color /= 255;
        for (vec3& color : m_vertices.colors)
            color = fromSrgb(color);
        for (const auto& [name, faces] : m_groups)
            m_writer.place(name, m_writer.addMesh(m_vertices, faces), m_materials, upright);
    }

private:
    static std::optional<dvec3> tripleOf(Words& words)
    {
        dvec3 triple(0);
        for (int i = 0; i < 3; ++i) {
            const std::optional<double> number = words.number();
            if (!number)
                return {};
            triple[i] = *number;
        }
        return triple;
    }

    void readVertex(Words words)
    {
        const std::optional<dvec3> position = tripleOf(words);
        if (!position)
            throw Error("a vertex needs three numbers");
        m_vertices.positions.push_back(*position);
        if (const std::optional<dvec3> color = tripleOf(words)) {
            m_vertices.colors.resize(m_vertices.positions.size(), vec3(1));
            m_vertices.colors.back() = *color;
        }
    }

    /// "position/uv/normal", each counted from 1, or back from the latest.
    FaceCorner cornerOf(QByteArrayView word) const
    {
        const char* at = word.begin();
        const auto take = [&](size_t count) {
            int number = 0;
            at = std::from_chars(at + (at != word.end() && *at == '+'), word.end(), number).ptr;
            at += at != word.end() && *at == '/';
            return number < 0 ? static_cast<int>(count) + number : number - 1;
        };
        FaceCorner corner{take(m_vertices.positions.size())};
        corner.uv = take(m_vertices.uvs.size());
        corner.normal = take(m_vertices.normals.size());
        corner.color = corner.position;
        if (corner.position < 0 || at != word.end())
            throw Error(QString("\"%1\" is not the number of a vertex").arg(nameIn(word).left(40)));
        return corner;
    }

    void readFace(Words words, bool isSurface)
    {
        if (!m_group) {
            m_group = m_groupsByName.try_emplace(m_groupName, m_groups.size()).first->second;
            if (m_group == m_groups.size())
                m_groups.emplace_back(m_groupName, Faces());
        }
        if (!m_slot && isSurface) {
            m_slot = m_slots.try_emplace(m_materialName, static_cast<int>(m_materials.size())).first->second;
            if (m_slot == std::ssize(m_materials))
                m_materials.push_back(materialNamed(m_materialName));
        }
        Faces& faces = m_groups[*m_group].second;
        for (QByteArrayView word = words.next(); isSurface && !word.isEmpty() && word[0] != '#'; word = words.next())
            faces.corners.push_back(cornerOf(word));
        faces.close(m_slot.value_or(-1));
    }

    int materialNamed(const QString& name)
    {
        auto known = m_library.find(name);
        if (known == m_library.end())
            known = std::ranges::find_if(
                m_library, [&](const auto& entry) { return entry.first.compare(name, Qt::CaseInsensitive) == 0; });
        if (known != m_library.end())
            return m_writer.addMaterial(known->second);
        static const QStringList namesForNone{"default", "none", "(null)", "initialshadinggroup"};
        if (name.isEmpty() || (m_loss.what.isEmpty() && namesForNone.contains(name.toLower())))
            return -1;
        m_isLossTold = true;
        const QString what = m_loss.what.isEmpty()
                                 ? QString("No material library defines \"%1\", so it is mid grey.").arg(name)
                                 : QString("%1, so \"%2\" is mid grey.").arg(m_loss.what, name);
        return m_writer.addMaterial({.name = name, .gaps = {{what, {}, m_loss.isMissingFile}}});
    }

    Gap m_loss;
    std::map<QString, ClassicMaterial> m_library;
    GlbWriter& m_writer;
    Vertices m_vertices;
    std::vector<std::pair<QString, Faces>> m_groups;
    std::map<QString, size_t> m_groupsByName;
    std::vector<int> m_materials; ///< By slot.
    std::map<QString, int> m_slots;

    // A group or material comes to be with its first face.
    QString m_groupName;
    QString m_materialName;
    std::optional<size_t> m_group;
    std::optional<int> m_slot;

    bool m_hasFreeForms = false;
    bool m_isLossTold = false;
};

} // namespace

void readObj(const QByteArray& bytes, const MaterialLibrary& library, const dmat4& upright, GlbWriter& writer)
{
    ObjReader reader(library, openingComments(bytes), writer);
    qint64 number = 0;
    try {
        QByteArray joined;
        for (Words lines(bytes); !lines.atEnd();) {
            ++number;
            const QByteArrayView line = lines.line().trimmed();
            if (line.endsWith('\\') && !line.startsWith('#') && !lines.atEnd()) {
                joined.append(line.chopped(1)).append(' ');
            } else if (joined.isEmpty()) {
                reader.readLine(Words(line));
            } else {
                reader.readLine(Words(joined.append(line)));
                joined.clear();
            }
        }
    } catch (const Error& error) {
        throw Error(QString("line %1: %2").arg(number).arg(error.message()));
    }
    reader.finish(upright);
}

} // namespace lampwright
