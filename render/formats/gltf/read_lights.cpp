#include "render/formats/files.h"
#include "render/formats/gltf/read.h"
#include "render/formats/links.h"
#include "render/formats/project.h"
#include "render/scene/limits.h"
#include "render/scene/names.h"
#include "render/scene/property.h"
#include "render/scene/validation.h"
#include "render/scene/words.h"

#include <QDir>
#include <QJsonDocument>
#include <QRegularExpression>

namespace lampwright::gltf {
namespace {

/// A light as other tools see it, with its exact form if we exported it.
struct NodeLight {
    Light light;
    QJsonObject extras;
};

class LightReader {
public:
    LightReader(const Asset& asset, ModelSource& source, QStringList& notes)
        : m_asset(asset), m_source(source), m_notes(notes)
    {
    }

    /// A punctual light beside one of the other kinds is only its fallback.
    std::optional<NodeLight> read(const PlacedNode& node)
    {
        for (const char* kind : {"EXT_lights_ies", "EXT_lights_area", "KHR_lights_punctual"}) {
            const QJsonObject reference = extension(node.json, kind);
            if (reference.isEmpty())
                continue;
            const QJsonArray list = extension(m_asset.root(), kind).value(u"lights").toArray();
            const qsizetype index = checkedIndex(reference[u"light"], list.size(), "lights");
            const QJsonObject json = list[index].toObject();

            Light light;
            // Older Blenders hang each light on a child node, to turn it from Z up.
            light.name = node.json[u"name"].toString().remove("_Orientation");
            if (light.name.isEmpty())
                light.name = json[u"name"].toString();
            light.enabled = node.isVisible;
            light.position = node.transform[3];
            const Aim aim = aimOfNode(node.transform);
            light.direction = aim.direction;
            light.across = aim.across;
            light.color = max(toVector(json[u"color"], dvec3(1)), 0.0);
            const bool isRead = QByteArrayView(kind).endsWith("ies")    ? readProfile(light, json, reference, index)
                                : QByteArrayView(kind).endsWith("area") ? readArea(light, json, node.transform)
                                                                        : readPunctual(light, json);
            if (!isRead)
                continue;
            if (light.name.isEmpty())
                light.name = capitalised(typeName(light.type));
            return NodeLight{light, node.json[u"extras"][extrasKey].toObject()};
        }
        return {};
    }

private:
    double brightness(const Light& light, const QJsonValue& value, double fallback)
    {
        if (value.toDouble() < 0)
            m_notes << QString("The light \"%1\" has a negative intensity, taken as 0.").arg(light.name);
        return std::max(value.toDouble(fallback), 0.0);
    }

    bool readPunctual(Light& light, const QJsonObject& json)
    {
        const QString type = json[u"type"].toString();
        if (type != "directional" && type != "point" && type != "spot") {
            m_notes << QString(R"(The light "%1" has the unknown type "%2", and is left out.)").arg(light.name, type);
            return false;
        }
        const double intensity = brightness(light, json[u"intensity"], 1);
        if (type == "directional") {
            light.type = LightType::Sun;
            light.illuminance = intensity;
            return true;
        }
        light.intensity = intensity;
        if (const double range = json[u"range"].toDouble(); range > 0 && range <= 1e9) // 0 and huge both mean none.
            light.range = range;
        if (type == "spot") {
            light.type = LightType::Spot;
            const double stated = json[u"spot"][u"outerConeAngle"].toDouble(pi / 4);
            const double outer = std::clamp(stated, 1e-4, pi / 2);
            if (std::abs(stated - outer) > 1e-5)
                m_notes << QString("The cone of \"%1\" is beyond what glTF allows, and is limited.").arg(light.name);
            light.cone = glm::degrees(outer);
            light.softness = std::clamp(1 - json[u"spot"][u"innerConeAngle"].toDouble() / outer, 0.0, 1.0);
        }
        return true;
    }

    /// The draft gives the luminance in cd/m², and scales by the node's largest factor.
    bool readArea(Light& light, const QJsonObject& json, const dmat4& transform)
    {
        const double side = json[u"size"].toDouble(1) *
                            largestOf(dvec3(length(transform[0]), length(transform[1]), length(transform[2])));
        const bool isDisc = json[u"type"] == "disk";
        const dvec2 size(isDisc ? side : side * json[u"rect"][u"aspect"].toDouble(1), side);
        if (size.x <= 0 || size.y <= 0) {
            m_notes << QString("The area light \"%1\" has no area, and is left out.").arg(light.name);
            return false;
        }
        light.type = LightType::Area;
        light.shape = isDisc ? AreaShape::Disc : AreaShape::Rectangle;
        light.size = size;
        light.flux = pi * (isDisc ? pi / 4 : 1) * size.x * size.y * brightness(light, json[u"intensity"], 1000);
        return true;
    }

    bool readProfile(Light& light, const QJsonObject& json, const QJsonObject& reference, qsizetype index)
    {
        FileLink& profile = m_profiles[index];
        try {
            if (!profile.isSet()) {
                const ImageFile file = m_asset.fileOf(json, [&](const QString& name) {
                    return ImageFile{QFileInfo(name).completeBaseName(), m_source.dataFile(name)};
                });
                checkLimit(file.bytes.size(), limits::profileBytes, "bytes");
                const QString name =
                    file.name.isEmpty() ? QString("profile %1").arg(index + 1) : QFileInfo(file.name).fileName();
                profile = withProfile({QFileInfo(m_source.path()).absoluteDir().filePath(name + ".ies"),
                                       std::make_shared<const QByteArray>(file.bytes)});
            }
        } catch (const Error& error) {
            m_notes << QString("The profile of \"%1\" is left out: %2.").arg(light.name, error.message());
            return false;
        }
        light.type = LightType::Luminaire;
        light.profile = profile;
        light.size = dvec2(0); // The extension's lights are points.
        light.dimmer = brightness(light, reference[u"multiplier"], 1);
        light.color = clamp(toVector(reference[u"color"], dvec3(1)), 0.0, 1.0);
        return true;
    }

    const Asset& m_asset;
    ModelSource& m_source;
    QStringList& m_notes;
    std::map<qsizetype, FileLink> m_profiles;
};

/// Blender keeps `extras`, but turns their true and false into 1 and 0. And a model may use only the `files` that it
/// carries, never name the user's.
template <typename Owner>
QJsonObject cleaned(QJsonObject json, const QJsonObject& files)
{
    for (const Property<Owner>& property : propertiesOf<Owner>()) {
        const QJsonValue value = json.value(property.key);
        if (property.kind == PropertyKind::Switch && value.isDouble())
            json[property.key] = value.toDouble() != 0;
        else if (isFileKind(property.kind) && value.isString() && !files.contains(value.toString()))
            json.remove(property.key);
    }
    return json;
}

/// Carries over to `exact` whatever another tool has done to its stand-in since the export.
void followStandIn(Light& exact, const NodeLight& node)
{
    const Light& standIn = node.light;
    const auto differs = [](const dvec3& a, const dvec3& b) {
        return distance(a, b) > 1e-5 * std::max(1.0, length(a));
    };
    if (!isDaylight(exact) && differs(exact.position, standIn.position))
        exact.position = standIn.position;
    const Aim aim = aimOf(directionOf(exact), exact.across);
    if (exact.type != LightType::Point &&
        (differs(aim.direction, standIn.direction) || differs(aim.across, *standIn.across))) {
        exact.direction = standIn.direction;
        exact.byPlace = false;
        if (!isDaylight(exact))
            exact.across = standIn.across;
    }
    if (exact.subject && differs(aimOf(*exact.subject - exact.position).direction, aimOf(exact.direction).direction))
        exact.subject.reset();
    const double written = node.extras[u"intensity"].toDouble();
    const double gain =
        written > 0 ? (standIn.type == LightType::Sun ? standIn.illuminance : standIn.intensity) / written : 1;
    const auto isNear = [&](double factor) { return std::abs(gain / factor - 1) < 1e-4; };
    if (!isNear(1) && !isNear(lumensPerWatt) && !isNear(1 / lumensPerWatt)) // Those two are a change of units.
        exact.dimmer *= gain;
}

/// Rebuilds the project that we exported from the scene's and the nodes' `extras`, and swaps its lights in.
void restoreExact(std::vector<NodeLight>& nodes, QJsonObject project, const ModelSource& source, ModelFile& file)
{
    QJsonArray lights;
    QSet<QString> names;
    const QJsonObject files = project.value(u"files").toObject();
    for (NodeLight& node : nodes) {
        QJsonObject light = cleaned<Light>(node.extras.value(u"light").toObject(), files);
        if (light.value(u"type") == "luminaire" && !light.contains(u"profile")) {
            file.notes << QString("The profile of \"%1\" is gone, so its stand-in is used.").arg(node.light.name);
            node.extras = {};
        }
        if (node.extras.isEmpty())
            continue;
        const QString name = light.value(u"name").toString();
        if (names.contains(name)) // Duplicated elsewhere; it is named below.
            light.remove(u"name");
        names.insert(name);
        lights << light;
    }
    if (lights.isEmpty() && project.isEmpty())
        return;
    const bool hasSettings = !project.isEmpty();
    for (const QStringView list : {u"cues", u"looks"}) {
        QJsonArray cues;
        for (const QJsonValue entry : project.value(list).toArray()) {
            QJsonObject cue = entry.toObject();
            QJsonObject changes;
            for (const QString& name : entry[u"lights"].toObject().keys())
                if (names.contains(name))
                    changes[name] = cleaned<Light>(entry[u"lights"][name].toObject(), files);
            cue[u"lights"] = changes;
            cues << cue;
        }
        project[list] = cues;
    }
    project.remove(u"variants"); // No export has any, and their lights could name files on this computer.
    project[u"format"] = "lampwright";
    project[u"version"] = project.value(u"version").toInt(projectVersion);
    project[u"lights"] = lights;
    project[u"camera"] = cleaned<Camera>(project.value(u"camera").toObject(), files);
    project.remove(u"objects"); // A model never gets to name other models.
    try {
        LoadedScene loaded = parseProject(QJsonDocument(project).toJson(QJsonDocument::Compact), source.path());
        file.notes << loaded.warnings;
        auto exact = loaded.scene.lights.begin();
        for (NodeLight& node : nodes) {
            if (node.extras.isEmpty())
                continue;
            followStandIn(*exact, node);
            node.light = *exact++;
        }
        if (hasSettings)
            file.extras = std::move(loaded.scene);
    } catch (const Error& error) {
        file.notes << QString("The exact lights in its extras cannot be read, so their stand-ins are used (%1).")
                          .arg(error.message());
    }
}

} // namespace

void readLights(const Asset& asset, const std::vector<PlacedNode>& nodes, const QJsonObject& scene, ModelSource& source,
                ModelFile& file)
{
    LightReader reader(asset, source, file.notes);
    std::vector<NodeLight> lights;
    for (const PlacedNode& node : nodes) {
        if (std::optional<NodeLight> light = reader.read(node))
            lights.push_back(*std::move(light));
        checkLimit(std::ssize(lights), limits::lights, "lights");
    }
    restoreExact(lights, scene[u"extras"][extrasKey].toObject(), source, file);

    Scene check;
    UniqueNames names;
    for (NodeLight& node : lights) {
        node.light.name = names.take(node.light.name);
        check.lights.push_back(node.light);
    }
    if (const std::optional<QString> problem = problemWith(check))
        throw Error(*problem);
    file.lights = std::move(check.lights);

    static const QRegularExpression oldBlender(R"(Blender I/O v([0-2]\.|3\.[0-3]\.))");
    if (!lights.empty() && asset.root()[u"asset"][u"generator"].toString().contains(oldBlender))
        file.notes << "Blender before 3.4 wrote watts where glTF has candela and lux. The numbers are kept, so check "
                      "the lights' brightness.";
}

} // namespace lampwright::gltf
