#include "render/formats/files.h"
#include "render/formats/lamp/file_table.h"
#include "render/formats/lamp/version_one.h"
#include "render/formats/project.h"
#include "render/formats/unread_formats.h"
#include "render/scene/limits.h"
#include "render/scene/model_parts.h"
#include "render/scene/names.h"
#include "render/scene/subject.h"
#include "render/scene/surfaces.h"
#include "render/scene/validation.h"
#include "render/scene/weather.h"
#include "render/scene/words.h"

#include <set>

namespace lampwright {
namespace {

/// `place` is empty at the top level.
QString located(const Json& json, const QString& place, const QString& text)
{
    return QString("line %1: %2%3").arg(QString::number(json.line), place.isEmpty() ? place : place + ": ", text);
}

Error wrongValue(const Json& json, const QString& place, const QString& problem)
{
    constexpr int longest = 80;
    const QString value = QString::fromUtf8(json.written());
    return Error(located(json, place,
                         QString("%1 is %2 but %3")
                             .arg(json.key.isEmpty() ? "it" : '"' + json.key + '"',
                                  value.size() > longest ? value.left(longest) + "…" : value, problem)));
}

void requireMap(const Json& json, const QString& place)
{
    if (json.type != Json::Type::Map)
        throw wrongValue(json, place, "must be an object, in { and }");
}

QStringList textsOf(const Json* list, const QString& place = {})
{
    if (!list)
        return {};
    if (list->type != Json::Type::List ||
        std::ranges::count(list->items, Json::Type::Text, &Json::type) != std::ssize(list->items))
        throw wrongValue(*list, place, "must be a list of texts");
    QStringList texts;
    for (const Json& item : list->items)
        texts << QString::fromUtf8(item.text);
    return texts;
}

/// None where there is no such map.
std::span<const Json> membersOf(const Json* map, const QString& place)
{
    if (!map)
        return {};
    requireMap(*map, place);
    return map->items;
}

/// None where there is no such list.
std::span<const Json> entriesOf(const Json* list, const QString& place)
{
    if (list && list->type != Json::Type::List)
        throw wrongValue(*list, place, "must be a list, in [ and ]");
    return list ? list->items : std::span<const Json>();
}

void checkFormat(const Json& root)
{
    const Json* format = root.find("format");
    if (!format)
        throw Error(R"(it is not a Lampwright project, for it has no "format": "lampwright")");
    if (format->text != "lampwright")
        throw wrongValue(*format, "", "must be \"lampwright\"");
    const Json* version = root.find("version");
    if (!version)
        throw Error("it has no \"version\"");
    if (version->type != Json::Type::Number || version->number < 1 || version->number != std::floor(version->number))
        throw wrongValue(*version, "", "must be a whole number from 1");
    if (version->number > projectVersion)
        throw wrongValue(*version, "",
                         QString("this Lampwright reads up to version %1; it takes a newer one").arg(projectVersion));
}

/// Names the items that have none, after `stem(item)`.
template <typename T, typename Stem>
void nameTheRest(std::vector<T>& items, const Stem& stem)
{
    UniqueNames names(namesOf(items));
    for (T& item : items)
        if (item.name.isEmpty())
            item.name = names.take(stem(item));
}

template <typename Owner>
QString choiceName(const Owner& owner, const QString& key)
{
    return capitalised(std::get<QString>(findProperty(owner, key)->get(owner)));
}

/// Fills in whichever of position and target the file left out, so that the scene is in view.
void frameScene(Scene& scene, const Json* json)
{
    const bool hasPosition = json && json->find("position");
    const bool hasTarget = json && json->find("target");
    if (hasPosition && hasTarget)
        return;
    Box box = boundsOf(partsOf(surfacesOf(scene)));
    if (box.isEmpty() && !scene.underlays.empty())
        box = boundsOf(scene.underlays.front());
    Camera& camera = scene.camera;
    Camera fitted = camera;
    fitted.position = Camera().position;
    fitted.target = Camera().target;
    fitted = framed(fitted, box);
    if (hasPosition)
        camera.target = fitted.target == camera.position ? camera.position - dvec3(0, 0, 1) : fitted.target;
    else if (hasTarget)
        camera.position = camera.target + fitted.position - fitted.target;
    else
        camera = fitted;
}

void checkScene(const Scene& scene, const Scene& knownGood = {})
{
    if (const std::optional<QString> problem = problemWith(scene, knownGood))
        throw Error(*problem);
}

class ProjectReader {
public:
    ProjectReader(const Json& root, const QString& path, const Progress& progress)
        : m_root(root),
          m_path(path),
          m_links(path, root.find("files"), textsOf(root.find("outside")), progress, m_warnings)
    {
    }

    LoadedScene read()
    {
        Scene scene;
        readTable(scene, m_root, "",
                  {"format", "version", "ambient", "camera", "rooms", "objects", "lights", "layouts", "meters", "cues",
                   "looks", "variants", "designName", "plans", "cameras", "accepted", "outside", "files", "haze"});
        scene.accepted = textsOf(m_root.find("accepted"));
        if (const Json* ambient = m_root.find("ambient"))
            readTable(scene.ambient, *ambient, "ambient");
        if (const Json* haze = m_root.find("haze"))
            readTable(scene.haze, *haze, "haze");
        if (const Json* camera = m_root.find("camera"))
            readTable(scene.camera, *camera, "camera");

        readDesign(scene, m_root);
        readList(scene.variants, "variant", limits::variants);
        nameTheRest(scene.variants, [](const Variant&) { return "Variant"; });
        if (const Json* name = m_root.find("designName"))
            scene.designName = std::get<QString>(valueOf(*name, {.kind = PropertyKind::Text}, ""));
        readList(scene.meters, "meter", limits::meters);
        nameTheRest(scene.meters, [](const Meter&) { return "Meter"; });
        readList(scene.cameras, "camera", limits::cameras);
        nameTheRest(scene.cameras, [](const NamedCamera&) { return "Camera"; });
        readList(scene.rooms, "room", limits::rooms);
        nameTheRest(scene.rooms, [](const Room&) { return "Room"; });
        readList(scene.underlays, "plan", limits::plans);
        nameTheRest(scene.underlays, [](const Underlay& plan) { return QFileInfo(plan.file.path).completeBaseName(); });
        readList(scene.objects, "object", limits::objects);
        nameTheRest(scene.objects, [](const Object& object) {
            return object.model.isSet() ? QFileInfo(object.model.path).completeBaseName() : choiceName(object, "shape");
        });

        for (Object& object : scene.objects)
            faceSubject(object, scene.lights);

        if (m_root.find("version")->number == 1)
            upgradeFromVersionOne(scene, m_warnings);
        if (const QByteArray files = m_links.unused(); !files.isEmpty())
            scene.unknown.emplace_back("files", files);
        const Scene geometry{.objects = scene.objects, .rooms = scene.rooms};
        checkScene(geometry); // Before framing places every mesh.
        shareMaintenance(scene);
        frameScene(scene, m_root.find("camera"));
        checkScene(scene, geometry);
        if (m_unknownCount > mostNamed)
            m_warnings << QString("%1: %2 more unknown keys are kept.").arg(m_path).arg(m_unknownCount - mostNamed);
        return {std::move(scene), m_warnings};
    }

private:
    static constexpr int mostNamed = 200;

    /// What the top level and a variant have in common.
    void readDesign(Scene& scene, const Json& json)
    {
        readList(scene.lights, "light", limits::lights, &json);
        nameTheRest(scene.lights, [](const Light& light) { return choiceName(light, "type"); });
        m_lightsByName.clear();
        for (const Light& light : scene.lights)
            m_lightsByName[light.name] = &light;
        readList(scene.layouts, "layout", limits::lights, &json);
        std::erase_if(scene.layouts, [](const Layout& layout) { return layout.lights.empty(); });
        nameTheRest(scene.layouts, [](const Layout& layout) { return choiceName(layout, "shape"); });
        readList(scene.cues, "cue", limits::cues, &json);
        nameTheRest(scene.cues, [](const Cue&) { return "Cue"; });
        readList(scene.looks, "look", limits::looks, &json);
        nameTheRest(scene.looks, [](const Look&) { return "Look"; });
    }

    Value valueOf(const Json& json, const PropertyInfo& property, const QString& place)
    {
        using enum PropertyKind;
        const bool isFile = isFileKind(property.kind);
        const auto& items = json.items;
        const bool isNumbers = json.type == Json::Type::List &&
                               std::ranges::count(items, Json::Type::Number, &Json::type) == std::ssize(items);
        Value value;
        if (isFile && (json.type == Json::Type::Text || json.type == Json::Type::Null))
            value = m_links.link(json.type == Json::Type::Text ? QString::fromUtf8(json.text) : "", property.kind);
        else if (property.kind == Names && json.type == Json::Type::List)
            value = textsOf(&json, place);
        else if (json.type == Json::Type::Bool)
            value = json.number != 0;
        else if (json.type == Json::Type::Number)
            value = json.number;
        else if (json.type == Json::Type::Text)
            value = QString::fromUtf8(json.text);
        else if (isNumbers && items.size() == 2)
            value = dvec2(items[0].number, items[1].number);
        else if (isNumbers && items.size() == 3)
            value = dvec3(items[0].number, items[1].number, items[2].number);
        else if (json.type != Json::Type::Null) // No property takes this form, so any wrong one finds the words.
            value = property.kind == Switch ? Value(0.0) : Value(false);
        if (const std::optional<QString> problem = property.problemWith(value))
            throw wrongValue(json, place, *problem);
        return value;
    }

    /// Sets the rows that `json` has, and keeps its other keys but those that the caller reads `itself`.
    template <typename Owner>
    void readTable(Owner& owner, const Json& json, const QString& place, const QStringList& itself = {})
    {
        requireMap(json, place);
        QStringList known = itself;
        for (const Property<Owner>& property : propertiesOf<Owner>()) {
            const Json* member = json.find(property.key);
            if (member && property.appliesTo(owner)) {
                property.set(owner, valueOf(*member, property, place));
                known << property.key;
            }
        }
        for (const Json& member : json.items) {
            if (known.contains(member.key))
                continue;
            owner.unknown.emplace_back(member.key, member.written());
            if (++m_unknownCount > mostNamed)
                continue;
            const bool isOthers = std::ranges::count(propertiesOf<Owner>(), member.key, &PropertyInfo::key) > 0;
            const char* form = isOthers ? "\"%1\" has no effect on this kind, and is kept as it is."
                                        : "\"%1\" is an unknown key, and is kept as it is.";
            m_warnings << m_path + ": " + located(member, place, QString(form).arg(member.key));
        }
    }

    template <typename T>
    void readList(std::vector<T>& items, const QString& noun, qint64 limit, const Json* owner = nullptr)
    {
        const Json* list = (owner ? *owner : m_root).find(noun + 's');
        if (!list)
            return;
        checkLimit(std::ssize(entriesOf(list, "")), limit, qPrintable(list->key));
        items.reserve(list->items.size());
        for (const Json& json : list->items) {
            const Json* name = json.find("name");
            const QString place = name && name->type == Json::Type::Text
                                      ? QString("%1 \"%2\"").arg(noun, QString::fromUtf8(name->text))
                                      : QString("%1 %2").arg(noun).arg(items.size() + 1);
            requireMap(json, place);
            readItem(items.emplace_back(), json, place);
        }
    }

    void readItem(Light& light, const Json& json, const QString& place)
    {
        if (!json.find("type"))
            throw Error(located(json, place, "it needs a \"type\""));
        if (json.find("type")->text == "sky") { // Its files imply the keys that make them count.
            light.byPlace = json.find("weather") != nullptr;
            light.model = json.find("image") ? SkyModel::Image : SkyModel::Cie;
        }
        readTable(light, json, place);
        faceSubject(light);
        if (const Weather* weather = light.weather.weather.get()) {
            light.latitude = json.find("latitude") ? light.latitude : weather->latitude;
            light.longitude = json.find("longitude") ? light.longitude : weather->longitude;
            light.utcOffset = json.find("utcOffset") ? light.utcOffset : weather->utcOffset;
        }
        if (light.type == LightType::Luminaire && !light.profile.isSet())
            throw Error(located(json, place, "a luminaire needs a \"profile\""));
    }

    void readItem(Object& object, const Json& json, const QString& place)
    {
        readTable(object, json, place, {"material", "materials", "parts"});
        if (!object.model.isSet() && !json.find("shape"))
            throw Error(located(json, place, R"(it needs a "shape" or a "model")"));
        if (const Json* material = json.find("material"))
            readTable(object.material.emplace(), *material, place + ": material");
        for (const Json& change : membersOf(json.find("materials"), place))
            readTable(object.materials[change.key], change, QString("%1: material \"%2\"").arg(place, change.key));
        for (const Json& state : membersOf(json.find("parts"), place)) {
            const QString name = std::get<QString>(valueOf(state, partStateProperty(), place));
            object.parts[state.key] = static_cast<PartState>(partStateProperty().choices.indexOf(name));
        }
    }

    void readItem(Meter& meter, const Json& json, const QString& place)
    {
        readTable(meter, json, place, {"target"});
        if (const Json* target = json.find("target"))
            readTable(meter.target, *target, place + ": target");
    }

    void readItem(NamedCamera& camera, const Json& json, const QString& place) { readTable(camera, json, place); }
    void readItem(Underlay& underlay, const Json& json, const QString& place) { readTable(underlay, json, place); }

    void readItem(Room& room, const Json& json, const QString& place)
    {
        readTable(room, json, place, {"outline", "reflectance", "openings", "target"});
        for (const Json& corner : entriesOf(json.find("outline"), place))
            room.outline.push_back(std::get<dvec2>(valueOf(corner, {.kind = PropertyKind::Pair}, place + ": outline")));
        // Many programs close a polygon by giving its first corner again.
        if (room.outline.size() > 1 && room.outline.front() == room.outline.back())
            room.outline.pop_back();
        if (const Json* reflectance = json.find("reflectance"))
            readTable(room.reflectance, *reflectance, place + ": reflectance");
        for (const Json& entry : entriesOf(json.find("openings"), place)) {
            Opening& opening = room.openings.emplace_back();
            readTable(opening, entry, QString("%1: opening %2").arg(place).arg(room.openings.size()));
        }
        if (const Json* target = json.find("target"))
            readTable(room.target, *target, place + ": target");
        if (const std::optional<QString> problem = shapeProblemOf(room))
            throw Error(located(json, place, *problem));
    }

    /// A program that knows nothing of layouts may have removed or renamed lights, so a missing one is no error.
    void readItem(Layout& layout, const Json& json, const QString& place)
    {
        readTable(layout, json, place, {"lights"});
        const Json* names = json.find("lights");
        if (!names)
            throw Error(located(json, place, "it needs \"lights\""));
        for (const QString& name : textsOf(names, place)) {
            const Light* light = m_lightsByName.value(name);
            if (light && m_arranged.insert(light->id).second)
                layout.lights.push_back(light->id);
        }
        if (layout.lights.size() < names->items.size())
            m_warnings << m_path + ": " +
                              located(*names, place, "lights that are missing or already in a layout are left out.");
    }

    void readItem(Variant& variant, const Json& json, const QString& place)
    {
        readTable(variant, json, place, {"lights", "layouts", "cues", "looks"});
        const auto design = std::make_shared<Scene>();
        within(place, [&] { readDesign(*design, json); });
        variant.design = design;
    }

    template <std::derived_from<Look> CueOrLook>
    void readItem(CueOrLook& cue, const Json& json, const QString& place)
    {
        readTable(cue, json, place, {"lights"});
        for (const Json& entry : membersOf(json.find("lights"), place)) {
            const Light* light = m_lightsByName.value(entry.key);
            if (!light)
                throw Error(located(entry, place,
                                    QString(R"("lights" names "%1", but no light has that name)").arg(entry.key)));
            Light changed = *light;
            changed.unknown.clear();
            readTable(changed, entry, QString("%1: light \"%2\"").arg(place, entry.key));
            CueChange& change = cue.lights[light->id];
            change.unknown = changed.unknown;
            for (const Json& member : entry.items)
                if (const Property<Light>* property = findProperty(changed, member.key))
                    change.values[member.key] = property->get(changed);
        }
    }

    const Json& m_root;
    QString m_path;
    QStringList m_warnings;
    LinkReader m_links;
    QHash<QString, const Light*> m_lightsByName;
    std::set<Id> m_arranged;
    int m_unknownCount = 0;
};

} // namespace

LoadedScene readProject(const QString& path, const Progress& progress)
{
    requireProjectFormat(path);
    return parseProject(readFile(path, limits::projectBytes), path, progress);
}

LoadedScene parseProject(const QByteArray& json, const QString& path, const Progress& progress)
{
    return within(path, [&] {
        const Json root = parseJson(json);
        checkFormat(root);
        return ProjectReader(root, path, progress).read();
    });
}

} // namespace lampwright
