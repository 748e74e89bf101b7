#include "render/translator/mtl.h"

#include "render/scene/color.h"
#include "render/translator/words.h"

namespace lampwright {
namespace {

enum class MtlAuthor { SketchUp, Blender, Max, Maya, MeshLab, Other };

MtlAuthor mtlAuthorOf(const QByteArray& comments)
{
    using enum MtlAuthor;
    const QByteArray text = comments.toLower();
    for (const auto& [sign, author] : {std::pair("sketchup", SketchUp),
                                       {"blender", Blender},
                                       {"3ds max", Max},
                                       {"units for non-parametric coordinates", Maya},
                                       {"meshlab", MeshLab}})
        if (text.contains(sign))
            return author;
    return Other;
}

/// What follows each keyword of one material, by the keyword in lower case.
class MtlEntry {
public:
    void add(QByteArrayView keyword, QByteArrayView rest) { m_lines[keyword.toByteArray().toLower()] = rest; }
    bool has(const char* keyword) const { return m_lines.contains(keyword); }

    std::optional<double> number(const char* keyword) const
    {
        Words words = wordsOf(keyword);
        if (Words ahead = words; ahead.next() == "-halo")
            words = ahead;
        return words.number();
    }

    std::optional<dvec3> color(const char* keyword) const
    {
        Words words = wordsOf(keyword);
        const std::optional<double> red = words.number();
        if (!red)
            return {};
        const double green = words.number().value_or(*red);
        return dvec3(*red, green, words.number().value_or(*red));
    }

    ClassicTexture texture(const char* keyword) const
    {
        static const QByteArrayList optionsWithWord{"-blendu",  "-blendv", "-cc",        "-clamp",
                                                    "-imfchan", "-type",   "-colorspace"};
        static const QByteArrayList optionsWithNumbers{"-o", "-s", "-t", "-mm", "-bm", "-boost", "-texres"};
        ClassicTexture texture;
        Words words = wordsOf(keyword);
        for (Words ahead = words;; words = ahead) {
            const QByteArray option = ahead.next().toByteArray().toLower();
            if (optionsWithWord.contains(option)) {
                if (isWord(ahead.next(), "on") && option == "-clamp")
                    texture.wrapU = texture.wrapV = Wrap::Clamp;
            } else if (optionsWithNumbers.contains(option)) {
                dvec3 values(option == "-s" ? 1 : 0);
                for (int i = 0; i < 3; ++i)
                    values[i] = ahead.number().value_or(values[i]);
                if (option == "-s" || option == "-o")
                    (option == "-s" ? texture.scale : texture.offset) = values;
            } else {
                break;
            }
        }
        texture.path = nameIn(words.rest()).remove('"');
        if (texture.path == ".") // Blender, for an image that has no file.
            texture.path.clear();
        return texture;
    }

private:
    Words wordsOf(const char* keyword) const
    {
        const auto line = m_lines.find(keyword);
        return Words(line == m_lines.end() ? QByteArrayView() : line->second);
    }

    std::map<QByteArray, QByteArrayView> m_lines;
};

void readMtlColor(const MtlEntry& entry, MtlAuthor author, ClassicMaterial& material)
{
    using enum MtlAuthor;
    const std::optional<dvec3> diffuse = entry.color("kd");
    material.colorMap = entry.texture("map_kd");
    material.color = diffuse.value_or(material.color);
    if (author == SketchUp && diffuse)
        material.color = fromSrgb(*diffuse);
    // The format multiplies the two. But these write Kd only for viewers without textures, and Maya writes black.
    const bool isPreview = author == SketchUp || author == Blender || author == Max || author == MeshLab;
    if (material.colorMap && (isPreview || !diffuse || *diffuse == dvec3(0)))
        material.color = dvec3(1);
    if (!diffuse && entry.has("kd") && !material.colorMap)
        material.gaps.push_back(
            {QString("The colour of \"%1\" is not given as RGB, so it is mid grey.").arg(material.name)});

    const double model = entry.number("illum").value_or(2);
    const dvec3 specular = entry.color("ks").value_or(dvec3(0));
    if ((model == 3 || model == 5 || model == 8) && author != Blender && !material.colorMap &&
        luminance(specular) > 2 * luminance(material.color)) { // A mirror.
        material.color = min(material.color + specular, 1.0);
        material.metallic = 1;
    }
}

void readMtlOpacity(const MtlEntry& entry, MtlAuthor author, ClassicMaterial& material)
{
    material.isMaskInverted = !entry.has("map_d") && entry.has("map_tr");
    material.mask = entry.texture(material.isMaskInverted ? "map_tr" : "map_d");
    if (!material.mask && author == MtlAuthor::SketchUp)
        material.mask = material.colorMap;
    const double transparency = entry.number("tr").value_or(0);
    const bool isReversed = author == MtlAuthor::MeshLab && entry.has("tr");
    material.opacity = entry.number("d").value_or(isReversed ? transparency : 1 - transparency);

    const std::optional<dvec3> filter = entry.color("tf");
    const double model = entry.number("illum").value_or(2);
    if (!filter || material.opacity < 1 || material.mask)
        return;
    const double passed = std::clamp(luminance(*filter), 0.0, 1.0);
    if (author == MtlAuthor::Maya) { // It writes 1 less its transparency, and lighting model 4 for everything.
        material.opacity = passed > 0.9999 ? 1 : passed;
        return;
    }
    const bool refracts = model == 6 || model == 7 || model == 9;
    if (passed <= 0 || (passed > 0.9999 && !refracts) || (!refracts && model != 4 && entry.has("illum")))
        return;
    material.transmission = 1;
    material.color = *filter;
    material.colorMap = {};
    material.gaps.push_back(
        {QString("\"%1\" is glass by its Tf alone, and is taken to pass %2%. Some programs mean %3% by that.")
             .arg(material.name, QString::number(std::round(100 * passed)),
                  QString::number(100 - std::round(100 * passed)))});
}

ClassicMaterial materialOfEntry(const QString& name, const MtlEntry& entry, MtlAuthor author)
{
    ClassicMaterial material{.name = name};
    material.roughness = entry.number("pr").value_or(roughnessOfExponent(entry.number("ns").value_or(0)));
    material.metallic = entry.number("pm").value_or(0);
    material.metalMap = entry.texture("map_pm");
    material.normalMap = entry.texture(entry.has("norm") ? "norm" : "map_kn");
    material.glow = entry.color("ke").value_or(dvec3(0));
    material.glowMap = entry.texture("map_ke");
    readMtlColor(entry, author, material);
    readMtlOpacity(entry, author, material);
    return material;
}

} // namespace

QByteArray openingComments(const QByteArray& text)
{
    QByteArray comments;
    for (Words lines(QByteArrayView(text).first(std::min<qsizetype>(text.size(), 4000))); !lines.atEnd();) {
        const QByteArrayView line = lines.line().trimmed();
        if (!line.isEmpty() && !line.startsWith('#'))
            break;
        comments.append(line).append('\n');
    }
    return comments;
}

std::map<QString, ClassicMaterial> readMtl(const QByteArray& text, const QByteArray& comments)
{
    std::map<QString, MtlEntry> entries;
    MtlEntry* entry = nullptr;
    for (Words lines(text); !lines.atEnd();) {
        Words words(lines.line());
        const QByteArrayView keyword = words.next();
        if (isWord(keyword, "newmtl"))
            entry = &entries[nameIn(words.rest())];
        else if (entry)
            entry->add(keyword, words.rest());
    }
    const MtlAuthor author = mtlAuthorOf(comments + openingComments(text));
    std::map<QString, ClassicMaterial> materials;
    for (const auto& [name, lines] : entries)
        materials[name] = materialOfEntry(name, lines, author);
    return materials;
}

} // namespace lampwright
