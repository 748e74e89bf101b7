#include "render/formats/export.h"
#include "render/formats/files.h"
#include "render/formats/outside.h"
#include "render/formats/rig/portable_light.h"
#include "render/formats/skies/rgbe.h"
#include "render/scene/color.h"
#include "render/scene/shots.h"

#include <QDir>
#include <QRegularExpression>

// The formulas are those of the UsdLux schema of OpenUSD 25.11.

namespace lampwright {
namespace {

QString usdNumber(double value)
{
    return QString::number(value + 0.0, 'g', 9);
}

template <int N>
QString usdTuple(const glm::vec<N, double>& vector)
{
    QStringList parts;
    for (int i = 0; i < N; ++i)
        parts << usdNumber(vector[i]);
    return '(' + parts.join(", ") + ')';
}

QString usdText(const QString& text)
{
    QString quoted;
    for (const QChar letter : text) {
        if (letter < ' ' || letter == '"' || letter == '\\')
            quoted += QString("\\x%1").arg(uint{letter.unicode()}, 2, 16, QChar('0'));
        else
            quoted += letter;
    }
    return '"' + quoted + '"';
}

/// Of letters, digits and underscores, and not starting with a digit.
QString usdIdentifier(QString name)
{
    static const QRegularExpression others("[^A-Za-z0-9_]+");
    name = name.replace(others, "_").left(60);
    return name.isEmpty() || name.front().isDigit() ? '_' + name : name;
}

/// UsdLux fades by a smooth step in the angle, and glTF by a square in its cosine, which keeps a third of the flux.
double usdSoftnessOf(double inner, double outer)
{
    constexpr int steps = 200;
    const double wanted = 1 - std::cos(inner) + (std::cos(inner) - std::cos(outer)) / 3;
    dvec2 bounds(0, inner < outer ? 1 : 0);
    while (bounds.y - bounds.x > 1e-5) {
        const double softness = (bounds.x + bounds.y) / 2;
        const double band = softness * outer;
        double flux = 1 - std::cos(outer - band);
        for (int step = 0; step < steps; ++step) {
            const double part = (step + 0.5) / steps;
            flux += glm::smoothstep(0.0, 1.0, part) * std::sin(outer - part * band) * band / steps;
        }
        (flux > wanted ? bounds.x : bounds.y) = softness;
    }
    return bounds.x;
}

/// An LM-63 file of type C whose "candela" are the pattern's factors.
QByteArray iesOfPattern(const PortableLight& light)
{
    constexpr int planes = 145;
    constexpr int rings = 121;
    std::vector<double> gammas;
    gammas.reserve(rings + 2);
    for (int ring = 0; ring < rings; ++ring)
        gammas.push_back(glm::degrees(light.reach) * ring / (rings - 1));
    if (gammas.back() < 179.9)
        gammas.insert(gammas.end(), {gammas.back() + 0.01, 180});
    QByteArray text = "IESNA:LM-63-2002\n[MANUFAC] Lampwright\nTILT=NONE\n1 -1 1 " +
                      QByteArray::number(std::ssize(gammas)) + ' ' + QByteArray::number(planes) + " 1 2 0 0 0\n1 1 0\n";
    const auto addRow = [&](int count, const std::function<double(int)>& valueAt) {
        for (int i = 0; i < count; ++i)
            text += QByteArray::number(valueAt(i), 'g', 6) + (i % 10 == 9 || i == count - 1 ? '\n' : ' ');
    };
    const auto planeAt = [](int plane) { return 360.0 * plane / (planes - 1); };
    addRow(static_cast<int>(gammas.size()), [&](int ring) { return gammas[ring]; });
    addRow(planes, planeAt);
    for (int plane = 0; plane < planes; ++plane) {
        const dvec2 way(std::cos(glm::radians(planeAt(plane))), std::sin(glm::radians(planeAt(plane))));
        addRow(static_cast<int>(gammas.size()), [&](int ring) {
            const double gamma = std::min(glm::radians(gammas[ring]), 0.998 * light.reach);
            return ring < rings ? luminance(light.pattern->factor(dvec3(std::sin(gamma) * way, std::cos(gamma)))) : 0;
        });
    }
    return text;
}

class UsdWriter {
public:
    std::map<QString, QByteArray> files; ///< By their paths from the layer's folder.
    QStringList notes;

    explicit UsdWriter(const QString& path) : m_folder(usdIdentifier(QFileInfo(path).completeBaseName()) + "_files") {}

    QByteArray layer() const
    {
        return ("#usda 1.0\n(\n    defaultPrim = \"Rig\"\n    metersPerUnit = 1\n    upAxis = \"Y\"\n)\n\n"
                "def Xform \"Rig\"\n{" +
                m_prims + "}\n")
            .toUtf8();
    }

    void addLight(const PortableLight& light)
    {
        m_lines.clear();
        dmat3 axes = light.aim.axes();
        double intensity = light.strength;
        const QString type = addBody(light, axes, intensity);
        set("float inputs:intensity", intensity);
        set("color3f inputs:color", usdTuple(light.color));
        const bool isShaped = addShaping(light);
        set("bool inputs:shadow:enable", light.castsShadows ? 1 : 0);
        if (!light.isOn)
            set("token visibility", "\"invisible\"");
        if (light.range)
            notes << "A light's range is left out.";
        addPrim(type, light.name, isShaped ? R"("ShapingAPI", "ShadowAPI")" : R"("ShadowAPI")", light.position, axes);
    }

    void addCamera(const NamedCamera& camera)
    {
        constexpr double tenthsOfAMetre = 0.01; // For each millimetre: USD gives lenses in tenths of its unit.
        m_lines.clear();
        set("float focalLength", camera.focalLength * tenthsOfAMetre);
        set("float horizontalAperture", camera.sensor.x * tenthsOfAMetre);
        set("float verticalAperture", camera.sensor.y * tenthsOfAMetre);
        set("float2 clippingRange", "(0.01, 100000)");
        if (camera.focus) {
            set("float fStop", camera.fNumber);
            set("float focusDistance", *camera.focus);
        }
        if (camera.shutter) {
            set("float exposure:fStop", camera.fNumber);
            set("float exposure:time", *camera.shutter);
            set("float exposure:iso", camera.iso);
            set("float exposure:responsivity", exposureFactor(0));
        }
        addPrim("Camera", camera.name, {}, camera.position, aimOf(camera).axes());
    }

private:
    void set(const QString& attribute, const QString& value) { m_lines << attribute + " = " + value; }
    void set(const QString& attribute, double value) { set(attribute, usdNumber(value)); }

    /// Returns the prim's type. `intensity` becomes cd/m², where it is not a distant light's lux.
    QString addBody(const PortableLight& light, dmat3& axes, double& intensity)
    {
        using enum PortableLight::Form;
        if (light.image && (light.form == Disc || light.form == Tube))
            notes << "Only a rectangle has an image on its face, so discs and tubes glow evenly.";
        switch (light.form) {
        case Distant:
            set("float inputs:angle", light.size.x);
            set("bool inputs:normalize", 1);
            return "DistantLight";
        case Dome:
            addImage(light, false);
            set("token inputs:texture:format", "\"latlong\"");
            axes = {-axes[0], axes[1], -axes[2]}; // The middle of its image is +Z.
            return "DomeLight";
        case Sphere: {
            const double radius = light.size.x > 0 ? light.size.x / 2 : 0.005;
            set("float inputs:radius", radius);
            set("bool treatAsPoint", light.size.x > 0 ? 0 : 1);
            intensity /= pi * radius * radius;
            return "SphereLight";
        }
        case Rectangle:
            set("float inputs:width", light.size.x);
            set("float inputs:height", light.size.y);
            addImage(light, true);
            return "RectLight";
        case Disc:
            set("float inputs:radius", light.size.x / 2);
            axes[1] *= light.size.y / light.size.x;
            return "DiskLight";
        case Tube:
            set("float inputs:length", light.size.x);
            set("float inputs:radius", light.size.y / 2);
            return "CylinderLight";
        }
        return {};
    }

    bool addShaping(const PortableLight& light)
    {
        const bool isFace = light.form == PortableLight::Form::Rectangle || light.form == PortableLight::Form::Disc;
        if (!light.pattern && light.reach >= (isFace ? pi / 2 : pi))
            return false;
        set("float inputs:shaping:cone:angle", glm::degrees(light.reach));
        if (light.softEdge)
            set("float inputs:shaping:cone:softness", usdSoftnessOf(*light.softEdge, light.reach));
        if (light.pattern)
            setFile("asset inputs:shaping:ies:file", light.pattern, light.name, "ies",
                    [&] { return iesOfPattern(light); });
        return true;
    }

    void addImage(const PortableLight& light, bool isFace)
    {
        if (light.image)
            setFile("asset inputs:texture:file", light.image, light.name + (isFace ? " face" : ""), "hdr",
                    [&] { return encodeRgbe(*light.image); });
    }

    void setFile(const QString& attribute, const std::shared_ptr<const void>& source, const QString& name,
                 const QString& suffix, const std::function<QByteArray()>& encode)
    {
        QString& path = m_paths[source];
        if (path.isEmpty()) {
            path = QString("%1/%2_%3.%4").arg(m_folder).arg(files.size() + 1).arg(usdIdentifier(name), suffix);
            files[path] = encode();
        }
        set(attribute, "@./" + path + '@');
    }

    void addPrim(const QString& type, const QString& name, const QString& schemas, const dvec3& position,
                 const dmat3& axes)
    {
        QStringList rows;
        for (int axis = 0; axis < 3; ++axis)
            rows << usdTuple(dvec4(axes[axis], 0));
        rows << usdTuple(dvec4(position, 1));
        set("matrix4d xformOp:transform", '(' + rows.join(", ") + ')');
        set("uniform token[] xformOpOrder", R"(["xformOp:transform"])");

        const QString wanted = usdIdentifier(name);
        QString identifier = wanted;
        while (m_taken.contains(identifier))
            identifier = wanted + '_' + QString::number(++m_taken[wanted]);
        m_taken[identifier] = 1;
        m_prims += "\n    def " + type + " \"" + identifier + "\" (\n        displayName = " + usdText(name) +
                   (schemas.isEmpty() ? "" : "\n        prepend apiSchemas = [" + schemas + ']') +
                   "\n    )\n    {\n        " + m_lines.join("\n        ") + "\n    }\n";
    }

    QString m_folder;
    QString m_prims;
    QStringList m_lines;         ///< Of the prim that is being written.
    QHash<QString, int> m_taken; ///< Identifiers, each with the last number that it has been given.
    std::map<std::shared_ptr<const void>, QString> m_paths;
};

} // namespace

QStringList exportUsd(const Scene& scene, const QString& path)
{
    requireUnused(scene, path);
    requireAgreement(scene, Taking::Rig);
    UsdWriter writer(path);
    for (const PortableLight& light : portableLightsOf(scene))
        writer.addLight(light);
    for (const NamedCamera& camera : portableCamerasOf(scene))
        writer.addCamera(camera);

    QStringList notes = writer.notes;
    for (const Light& light : scene.lights) {
        if (light.type == LightType::Spot && light.gobo.isSet())
            notes << "A gobo becomes an IES profile, which is coarser and has no colours.";
        if (light.only)
            notes << "A light that is limited to some objects lights all.";
    }
    const QDir folder = QFileInfo(path).absoluteDir();
    for (const auto& [name, bytes] : writer.files)
        requireUnused(scene, folder.filePath(name));
    for (const auto& [name, bytes] : writer.files) {
        folder.mkdir(QFileInfo(name).path());
        writeFile(folder.filePath(name), bytes);
        notes << QString("Keep the folder \"%1\" beside the file: it has the profiles and images.")
                     .arg(QFileInfo(name).path());
    }
    writeFile(path, writer.layer());
    notes.removeDuplicates();
    return notes;
}

} // namespace lampwright
