#pragma once

#include "render/formats/ifc/findings.h"
#include "render/formats/ifc/patches.h"
#include "render/scene/names.h"

namespace lampwright::ifc {

/// A patch where an element has it.
struct PlacedPatch {
    const Patch* patch;
    const Piece* piece;
};

/// Turns what a file says of its surfaces into materials, and keeps count of what it had to guess.
class Palette {
public:
    /// An element's patches with their materials, in the file's world. `transmittance` is of its whole glazing.
    std::vector<Part> dress(const Node& element, const QString& name, const Coat& coat,
                            const std::vector<PlacedPatch>& patches, std::optional<double> transmittance);

    /// Of all that has been dressed.
    std::vector<Gap> gaps() const;
    QStringList notes() const;

private:
    enum class Source { Color, Texture, NoColor, Transparency, Transmittance, GuessedGlass };

    struct Choice {
        Material material;
        Source source;
    };

    struct Entry {
        std::shared_ptr<const Material> material;
        Source source;
        double area = 0;
    };

    const Paint& paintFor(const Style& style);
    static Choice choose(const Paint& paint, const Node& element, bool isBack);
    std::shared_ptr<const Material> share(Choice choice, double area);

    std::map<std::pair<quint64, size_t>, Paint> m_paints;
    std::map<std::tuple<QString, Source, double, double, double, double>, Entry> m_entries;
    std::map<const Mesh*, std::shared_ptr<const Mesh>> m_singleSheets;
    UniqueNames m_names;
    Findings m_findings;
    double m_area = 0;
};

} // namespace lampwright::ifc
