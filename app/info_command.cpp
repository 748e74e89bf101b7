#include "app/console.h"
#include "app/scene_input.h"
#include "render/formats/files.h"
#include "render/formats/import.h"
#include "render/formats/links.h"
#include "render/formats/profiles/profile.h"
#include "render/scene/surfaces.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace lampwright {
namespace {

constexpr int factLabelWidth = 11;

struct Fact {
    QString key;
    QString label;
    QJsonValue value;
    QString unit;
};

std::vector<Fact> profileFacts(const FileLink& link)
{
    const Photometry& profile = *link.photometry;
    for (const Gap& gap : profile.gaps)
        printWarnings({link.path + ": " + gap.what});
    std::vector<Fact> facts{{"maker", "Maker", profile.maker},
                            {"product", "Product", profile.product},
                            {"flux_lm", "Flux", profile.flux, "lm"},
                            {"peak_cd", "Peak", profile.peak(), "cd"},
                            {"watts", "Power", profile.watts, "W"},
                            {"size_m", "Opening", QJsonArray{profile.size.x, profile.size.y}, "m"}};
    if (profile.temperature > 0)
        facts.push_back({"temperature_k", "Colour", profile.temperature, "K"});
    if (profile.cri > 0)
        facts.push_back({"cri", "CRI", profile.cri});
    if (!profile.variants.isEmpty()) {
        facts.push_back({"variant", "Variant", link.variant});
        facts.push_back({"variants", "Variants", QJsonArray::fromStringList(profile.variants)});
    }
    return facts;
}

std::vector<Fact> sceneFacts(const Scene& scene)
{
    const std::vector<Part> parts = partsOf(surfacesOf(scene));
    const dvec3 size = boundsOf(parts).size();
    return {{"triangles", "Triangles", qint64(triangleCount(parts))},
            {"objects", "Objects", qint64(scene.objects.size())},
            {"rooms", "Rooms", qint64(scene.rooms.size())},
            {"lights", "Lights", qint64(scene.lights.size())},
            {"meters", "Meters", qint64(scene.meters.size())},
            {"cues", "Cues", qint64(scene.cues.size())},
            {"size_m", "Size", QJsonArray{size.x, size.y, size.z}, "m"}};
}

std::vector<Fact> factsOf(const QString& path)
{
    if (profileSuffixes().contains(suffixOf(splitVariant(path).file))) {
        const QString readable = readableVariantOf(path);
        if (readable != path)
            printWarnings({path + ": its first variant cannot be read, so this is the first that can."});
        return profileFacts(linkProfile(readable));
    }
    if (!modelSuffixes().contains(suffixOf(path)))
        return sceneFacts(loadScene(path, MissingFiles::Warn));
    const ImportedModel model = importModel(path, ProgressBar("Reading").progress());
    printWarnings(model.warnings);
    warnAboutGaps({.objects = {model.object}});
    return sceneFacts(sceneOf(model));
}

QString factText(const QJsonValue& value)
{
    if (value.isString())
        return printable(value.toString());
    if (!value.isArray())
        return value.toInteger(-1) >= 0 ? QString::number(value.toInteger()) : QString::number(value.toDouble());
    QStringList parts;
    for (const QJsonValue part : value.toArray())
        parts << factText(part);
    return parts.join(value[0].isString() ? '\n' + QString(factLabelWidth, ' ') : " × ");
}

void runInfo(const Arguments& arguments)
{
    const bool isJson = arguments.choice("format", {"table", "json"}) == 1;
    QJsonObject json;
    QString table;
    for (const Fact& fact : factsOf(arguments.file())) {
        json[fact.key] = fact.value;
        table += (fact.label.leftJustified(factLabelWidth) + factText(fact.value) + ' ' + fact.unit).trimmed() + '\n';
    }
    printResult(isJson ? QString::fromUtf8(QJsonDocument(json).toJson()) : table);
}

} // namespace

Command infoCommand()
{
    return {"info",
            {"FILE"},
            "Sums up a project, a model, or a profile: IES, EULUMDAT, GLDF or zip. FILE#VARIANT picks a variant.",
            {{"format", "How to print it (table).", "table|json", "table"}},
            runInfo};
}

} // namespace lampwright
