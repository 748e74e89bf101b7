#include "render/formats/files.h"
#include "render/formats/lamp/file_table.h"
#include "render/formats/outside.h"
#include "render/formats/project.h"
#include "render/scene/item_kinds.h"
#include "render/scene/limits.h"
#include "render/scene/model_parts.h"
#include "render/scene/validation.h"

#include <charconv>

namespace lampwright {
namespace {

/// The shortest text that reads back exactly, with an exponent only where people would use one.
QByteArray numberText(double number)
{
    const double size = std::abs(number);
    const auto format =
        size == 0 || (size >= 1e-5 && size < 1e15) ? std::chars_format::fixed : std::chars_format::scientific;
    std::array<char, 48> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number + 0.0, format).ptr - text.data()};
}

QByteArray member(const QString& key, const QByteArray& value)
{
    return jsonString(key.toUtf8()) + ": " + value;
}

QByteArray oneLine(const QByteArrayList& members)
{
    return '{' + members.join(", ") + '}';
}

QByteArray manyLines(const char* brackets, const QByteArrayList& entries, int depth)
{
    const QByteArray outer = '\n' + QByteArray(2 * depth, ' ');
    const QByteArray inner = outer + "  ";
    return brackets[0] + inner + entries.join(',' + inner) + outer + brackets[1];
}

/// What a reader looks for first is spelled out even where it is the default.
template <typename Owner>
bool isAlwaysWritten(const Owner& owner, const QString& key)
{
    static const QStringList keys{"type", "shape", "shading", "position", "direction", "target",    "intensity", "cone",
                                  "fov",  "time",  "hour",    "date",     "latitude",  "longitude", "utcOffset"};
    if (std::is_same_v<Owner, Layout>)
        return QStringList{"shape", "count", "spacing", "radius", "position"}.contains(key);
    if (std::is_same_v<Owner, NamedCamera>)
        return QStringList{"position", "target", "focalLength", "sensor", "fNumber", "iso"}.contains(key);
    if (std::is_same_v<Owner, Opening>)
        return QStringList{"type", "wall", "start", "position"}.contains(key);
    if constexpr (std::is_same_v<Owner, Light>)
        return (isSky(owner) ? key == "model" || key == "byPlace" : key == "illuminance") ||
               (key != "shape" && keys.contains(key));
    return keys.contains(key);
}

/// A key that had no effect is dropped once the owner has changed into a kind that has that property.
template <typename Owner>
QByteArrayList unknownMembers(const Owner& owner, const UnknownKeys& unknown)
{
    QByteArrayList members;
    for (const auto& [key, text] : unknown)
        if (!findProperty(owner, key))
            members << member(key, text);
    return members;
}

class ProjectWriter {
public:
    ProjectWriter(const Scene& scene, const QString& path) : m_scene(scene), m_links(path) { nameLightsFrom(scene); }

    QByteArray write()
    {
        QByteArrayList lines{R"("format": "lampwright")", member("version", QByteArray::number(projectVersion))};
        lines << tableMembers(m_scene);
        if (m_scene.ambient != Ambient())
            lines << member("ambient", objectText(m_scene.ambient));
        if (m_scene.haze != Haze())
            lines << member("haze", objectText(m_scene.haze));
        lines << member("camera", objectText(m_scene.camera));
        visitKinds([&](const auto& kind) { lines << listMember(kind.plural, m_scene.*kind.list); });
        if (!m_scene.designName.isEmpty())
            lines << member("designName", valueText(m_scene.designName));
        lines << textsMember("accepted", m_scene.accepted) << textsMember("outside", m_links.stillOutside());

        QByteArray unusedFiles;
        for (const auto& [key, text] : m_scene.unknown) {
            if (key == "files")
                unusedFiles = text;
            else
                lines << member(key, text);
        }
        if (const QByteArrayList files = m_links.members(unusedFiles); !files.isEmpty())
            lines << member("files", manyLines("{}", files, 1));
        return manyLines("{}", lines, 0) + '\n';
    }

private:
    void nameLightsFrom(const Scene& design)
    {
        m_lights = design.lights;
        m_lightOrder = placesOf(design.lights);
    }

    QByteArrayList designMembers(const Scene& design)
    {
        nameLightsFrom(design);
        QByteArrayList members = listMember("lights", design.lights, 2);
        members << listMember("layouts", design.layouts, 2);
        members << listMember("cues", design.cues, 2);
        members << listMember("looks", design.looks, 2);
        nameLightsFrom(m_scene);
        return members;
    }

    QByteArray valueText(const Value& value)
    {
        if (const auto* flag = std::get_if<bool>(&value))
            return *flag ? "true" : "false";
        if (const auto* number = std::get_if<double>(&value))
            return numberText(*number);
        if (const auto* pair = std::get_if<dvec2>(&value))
            return '[' + numberText(pair->x) + ", " + numberText(pair->y) + ']';
        if (const auto* vector = std::get_if<dvec3>(&value))
            return '[' + numberText(vector->x) + ", " + numberText(vector->y) + ", " + numberText(vector->z) + ']';
        if (const auto* text = std::get_if<QString>(&value))
            return jsonString(text->toUtf8());
        if (const auto* names = std::get_if<QStringList>(&value)) {
            QByteArrayList texts;
            for (const QString& name : *names)
                texts << jsonString(name.toUtf8());
            return '[' + texts.join(", ") + ']';
        }
        const auto* link = std::get_if<FileLink>(&value);
        return link && link->isSet() ? jsonString(m_links.pathOf(*link).toUtf8()) : "null";
    }

    template <typename Owner>
    QByteArrayList tableMembers(const Owner& owner)
    {
        static const Owner defaults;
        QByteArrayList members;
        for (const Property<Owner>& property : propertiesOf<Owner>()) {
            if (!property.appliesTo(owner))
                continue;
            const Value value = property.get(owner);
            if (value != property.get(defaults) || isAlwaysWritten(owner, property.key))
                members << member(property.key, valueText(value));
        }
        return members;
    }

    template <typename Owner>
    QByteArray objectText(const Owner& owner)
    {
        QByteArrayList members = tableMembers(owner);
        if constexpr (std::is_same_v<Owner, Object>) {
            if (owner.material)
                members << member("material", objectText(*owner.material));
            members << mapMember("materials", owner.materials, [&](const auto& change) { return objectText(change); });
            members << mapMember("parts", owner.parts, [this](PartState state) {
                return valueText(partStateProperty().choices[static_cast<int>(state)]);
            });
        } else if constexpr (std::is_same_v<Owner, Meter>) {
            if (owner.target != MeterTarget())
                members << member("target", objectText(owner.target));
        } else if constexpr (std::is_same_v<Owner, Room>) {
            members << roomMembers(owner);
        } else if constexpr (std::is_base_of_v<Look, Owner>) {
            members << member("lights", changesText(owner));
        } else if constexpr (std::is_same_v<Owner, Variant>) {
            members << designMembers(*owner.design);
        } else if constexpr (std::is_same_v<Owner, Layout>) {
            QByteArrayList names;
            for (const Id id : owner.lights)
                if (m_lightOrder.contains(id))
                    names << valueText(m_lights[m_lightOrder[id]].name);
            members << member("lights", '[' + names.join(", ") + ']');
        }
        return oneLine(members + unknownMembers(owner, owner.unknown));
    }

    QByteArrayList roomMembers(const Room& room)
    {
        QByteArrayList corners;
        for (const dvec2& corner : room.outline)
            corners << valueText(corner);
        QByteArrayList members{member("outline", '[' + corners.join(", ") + ']')};
        if (room.reflectance != Reflectances())
            members << member("reflectance", objectText(room.reflectance));
        if (room.target != RoomTarget())
            members << member("target", objectText(room.target));
        return members + listMember("openings", room.openings, 2);
    }

    template <typename T, typename Text>
    static QByteArrayList mapMember(const QString& key, const std::map<QString, T>& map, const Text& textOf)
    {
        QByteArrayList entries;
        for (const auto& [name, value] : map)
            entries << member(name, textOf(value));
        if (entries.isEmpty())
            return {};
        return {member(key, entries.size() > 1 ? manyLines("{}", entries, 2) : oneLine(entries))};
    }

    QByteArrayList textsMember(const QString& key, const QStringList& texts)
    {
        QByteArrayList entries;
        for (const QString& text : texts)
            entries << valueText(text);
        return texts.isEmpty() ? QByteArrayList() : QByteArrayList{member(key, manyLines("[]", entries, 1))};
    }

    template <typename T>
    QByteArrayList listMember(const QString& key, const std::vector<T>& items, int depth = 1)
    {
        QByteArrayList entries;
        for (const T& item : items)
            entries << objectText(item);
        return items.empty() && key != "lights"
                   ? QByteArrayList()
                   : QByteArrayList{member(key, items.empty() ? "[]" : manyLines("[]", entries, depth))};
    }

    /// In the order of the scene's lights, since ids differ from one run to the next.
    QByteArray changesText(const Look& cue)
    {
        std::map<size_t, const CueChange*> ordered;
        for (const auto& [id, change] : cue.lights.asKeyValueRange())
            if (m_lightOrder.contains(id))
                ordered[m_lightOrder[id]] = &change;
        QByteArrayList entries;
        for (const auto& [index, change] : ordered)
            entries << member(m_lights[index].name, changeText(m_lights[index], *change));
        return entries.size() > 1 ? manyLines("{}", entries, 2) : oneLine(entries);
    }

    QByteArray changeText(Light light, const CueChange& change)
    {
        QByteArrayList members;
        for (const Property<Light>& property : propertiesOf<Light>()) {
            const auto value = change.values.find(property.key);
            if (value == change.values.end() || !property.appliesTo(light) || property.problemWith(value->second))
                continue;
            property.set(light, value->second);
            members << member(property.key, valueText(value->second));
        }
        return oneLine(members + unknownMembers(light, change.unknown));
    }

    const Scene& m_scene;
    LinkWriter m_links;
    std::span<const Light> m_lights; ///< Those that layouts, cues and looks name.
    std::unordered_map<Id, size_t> m_lightOrder;
};

} // namespace

QByteArray serializeProject(const Scene& scene, const QString& path)
{
    return ProjectWriter(scene, path).write();
}

void writeProject(const Scene& scene, const QString& path)
{
    requireUnused(scene, path);
    // A file that would not open again must never replace one that does.
    writeFile(path, within(path + " was not saved", [&] {
                  if (const std::optional<QString> problem = problemWith(scene))
                      throw Error(*problem);
                  QByteArray bytes = serializeProject(scene, path);
                  checkLimit(bytes.size(), limits::projectBytes, "bytes");
                  // Every value but the first follows one of these, so only a vast scene needs an exact count.
                  if (bytes.count(',') + bytes.count('[') + bytes.count('{') >= limits::jsonValues)
                      parseJson(bytes);
                  return bytes;
              }));
}

} // namespace lampwright
