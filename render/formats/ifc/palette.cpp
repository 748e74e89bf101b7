#include "render/formats/ifc/palette.h"

#include "render/formats/ifc/effort.h"
#include "render/formats/ifc/glazing.h"
#include "render/scene/color.h"

#include <QRegularExpression>
#include <glm/ext.hpp>

#include <ranges>

namespace lampwright::ifc {
namespace {

constexpr double clearestPane = 0.92; // Two faces of plain glass reflect the rest.
constexpr double guessedPane = 0.7;   // Double glazing with a coating.

QString percentText(double fraction)
{
    return QString::number(std::lround(100 * fraction)) + '%';
}

bool namesGlass(const QString& name)
{
    static const QRegularExpression glass("glas|glaz|verre|vitr|vidr|vetr|szkł|стекл|玻璃|ガラス|유리",
                                          QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression other(
        "douglas|fib|faser|wool|woll|bead|leiste|lat\\b|bar\\b|frame|rahmen|spandrel|opaque",
        QRegularExpression::CaseInsensitiveOption);
    return name.contains(glass) && !name.contains(other);
}

/// Passes `transmittance` head-on. Screen colours overstate a tint, so the clearer it is, the less it keeps of its own.
Material glassOf(const QString& name, const dvec3& tint, double transmittance)
{
    const dvec3 color = mix(tint, dvec3(1), transmittance);
    Material glass{.name = name, .color = color * (transmittance / luminance(color)), .roughness = 0};
    glass.transmission = 1;
    return glass;
}

} // namespace

const Paint& Palette::paintFor(const Style& style)
{
    const auto [entry, isNew] = m_paints.try_emplace(style.key());
    if (isNew)
        entry->second = paintOf(style);
    return entry->second;
}

Palette::Choice Palette::choose(const Paint& paint, const Node& element, bool isBack)
{
    const QString kind = enclosureKindOf(element);
    const bool mayBeGlazed = kind == "Window" || kind == "Door" || kind == "Plate" || kind == "Curtain wall";
    const dvec3 color = paint.color.value_or(dvec3(1));
    const auto nameOr = [&](const QString& other) { return paint.name.isEmpty() ? other : paint.name; };
    const bool isPlate = kind == "Plate" && !paint.color;
    if (paint.transparency < 0.05 && mayBeGlazed && namesGlass(nameOr(isPlate ? element[2].text() : QString())))
        return {glassOf(nameOr("Glazing"), dvec3(1), guessedPane), Source::GuessedGlass};
    if (paint.transparency >= 0.5 || (paint.transparency >= 0.05 && mayBeGlazed))
        return {
            glassOf(nameOr("Glass " + screenColorOf(color).name()), color, std::min(paint.transparency, clearestPane)),
            Source::Transparency};
    if (paint.color) {
        Material material{.name = nameOr("Colour " + screenColorOf(color).name()), .color = color};
        if (paint.transparency > 0) {
            material.color = mix(color, dvec3(1), paint.transparency);
            material.transmission = std::min(paint.transparency / luminance(material.color), 1.0);
        }
        return {material, paint.isTextured     ? Source::Texture
                          : material.isGlass() ? Source::Transparency
                                               : Source::Color};
    }
    // The reflectances that lighting standards assume of a room.
    if (isDeck(element))
        return {{.name = nameOr(kind) + (isBack ? ", underside" : ", top"), .color = dvec3(isBack ? 0.7 : 0.2)},
                Source::NoColor};
    if (element.is("IFCSITE", "IFCGEOGRAPHICELEMENT"))
        return {{.name = nameOr("Ground"), .color = dvec3(0.2)}, Source::NoColor};
    const bool isFurniture = element.type().find("FURNI") != std::string_view::npos;
    return {{.name = nameOr(isFurniture      ? "Furniture"
                            : kind.isEmpty() ? "Other elements"
                                             : kind),
             .color = dvec3(0.5)},
            Source::NoColor};
}

std::shared_ptr<const Material> Palette::share(Choice choice, double area)
{
    Material& material = choice.material;
    const dvec3 color = material.color;
    Entry& entry = m_entries[{material.name, choice.source, color.r, color.g, color.b, material.transmission}];
    if (!entry.material) {
        material.name = m_names.take(material.name);
        entry = {std::make_shared<const Material>(std::move(material)), choice.source};
    }
    entry.area += area;
    m_area += area;
    return entry.material;
}

std::vector<Part> Palette::dress(const Node& element, const QString& name, const Coat& coat,
                                 const std::vector<PlacedPatch>& patches, std::optional<double> transmittance)
{
    std::vector<Choice> choices;
    for (const auto& [patch, piece] : patches) {
        spend(1000);
        const Paint& coated = patch->isBack ? coat.back : coat.front;
        const Style style = patch->style.source ? patch->style : Style{piece->style};
        const bool isStyled = style.source && (paintFor(style).color || !coated.color);
        choices.push_back(choose(isStyled ? paintFor(style) : coated, element, patch->isBack));
    }

    const auto isGlazing = [](const Choice& choice) { return choice.material.transmission == 1; };
    if (isWindow(element) && std::ranges::none_of(choices, isGlazing)) {
        for (size_t i = 0; i < patches.size(); ++i)
            if (patches[i].patch->isPane)
                choices[i] = {glassOf("Glazing", dvec3(1), guessedPane), Source::GuessedGlass};
        if (std::ranges::none_of(choices, isGlazing))
            m_findings.add("No glass is found in the window %1, so each part of it either blocks light or is open.",
                           name);
    }

    std::vector<Part> parts;
    std::vector<Part> glass;
    for (const auto& [patch, piece] : patches) {
        const Choice& choice = choices[parts.size()];
        Part& part = parts.emplace_back(Part{patch->mesh, nullptr, translate(piece->transform, patch->origin), name});
        if (!isGlazing(choice))
            continue;
        const auto [single, isNew] = m_singleSheets.try_emplace(patch->mesh.get());
        if (isNew)
            single->second = withSingleSheets(patch->mesh);
        if (single->second)
            part.mesh = single->second;
        else
            m_findings.add("The glass of %1 is not a closed solid, so a pane may dim light twice.", name);
        glass.push_back(part);
    }
    const auto isGuess = [](const Choice& choice) { return choice.source == Source::GuessedGlass; };
    const bool isOfWhole = !glass.empty() && (transmittance || std::ranges::any_of(choices, isGuess));
    const double ofPane = isOfWhole ? std::pow(transmittance.value_or(guessedPane), 1.0 / panesAmong(glass)) : 0;

    for (size_t i = 0; i < patches.size(); ++i) {
        Choice& choice = choices[i];
        if (isGlazing(choice) && transmittance)
            choice = {glassOf(choice.material.name + ' ' + percentText(ofPane), dvec3(1), ofPane),
                      Source::Transmittance};
        else if (isGuess(choice))
            choice.material.color = dvec3(ofPane);
        const double scale = std::cbrt(determinant(dmat3(patches[i].piece->transform)));
        parts[i].material = share(std::move(choice), patches[i].patch->area * scale * scale);
    }
    return parts;
}

std::vector<Gap> Palette::gaps() const
{
    std::vector<Gap> gaps;
    for (const auto& [material, source, area] : std::views::values(m_entries)) {
        const bool isLarge = area > 20 || (area > 2 && area > 0.01 * m_area);
        const char* what =
            source == Source::GuessedGlass
                ? "The material \"%1\" has no transparency, but seems to be glass. It is taken to pass %2."
            : !isLarge                  ? nullptr
            : source == Source::NoColor ? "The material \"%1\" has no colour. It is taken to reflect %2."
            : source == Source::Texture ? "The texture of \"%1\" is left out. Its plain colour reflects %2."
                                        : nullptr;
        if (what)
            gaps.push_back(
                {QString(what).arg(material->name, percentText(luminance(material->color))), material->name});
    }
    for (const QString& sentence : m_findings.sentences())
        gaps.push_back({sentence});
    return gaps;
}

QStringList Palette::notes() const
{
    Findings glass;
    bool hasColors = false;
    for (const Entry& entry : std::views::values(m_entries)) {
        hasColors |= entry.source == Source::Color;
        if (entry.source == Source::Transparency)
            glass.add("The transparency of %1 is taken as light transmittance; check it against the data sheet.",
                      entry.material->name);
    }
    QStringList notes = glass.sentences();
    if (hasColors)
        notes << "Reflectances are taken from the model's colours, which were chosen for a screen; check the large "
                 "surfaces.";
    return notes;
}

} // namespace lampwright::ifc
