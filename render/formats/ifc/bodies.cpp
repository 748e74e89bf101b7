#include "render/formats/ifc/bodies.h"

#include "render/formats/ifc/effort.h"
#include "render/formats/ifc/items.h"
#include "render/formats/ifc/placement.h"

namespace lampwright::ifc {
namespace {

std::vector<Node> representationsOf(const Node& product)
{
    return product[6] ? product[6][2].items() : std::vector<Node>();
}

/// How well a representation serves as the product's body. 0 is not at all.
int rankAsBody(const Node& representation)
{
    static const QStringList others{"axis",         "box",     "boundingbox", "footprint", "plan",
                                    "annotation",   "profile", "clearance",   "lighting",  "lightsource",
                                    "surveypoints", "cog",     "outline"};
    const QString name = representation[1].text().toLower();
    const Node context = representation[0];
    if (representation.is("IFCTOPOLOGYREPRESENTATION") || others.contains(name))
        return 0;
    if (context.is("IFCGEOMETRICREPRESENTATIONSUBCONTEXT") &&
        (context[8].says("PLAN_VIEW") || context[8].says("ELEVATION_VIEW") || context[8].says("REFLECTED_PLAN_VIEW")))
        return 1;
    return name == "body" ? 4 : name == "body-fallback" || name == "facetation" ? 3 : 2;
}

void addPieces(std::vector<Piece>& pieces, const Node& representation, const dmat4& transform, const Node& style,
               const Relations& relations)
{
    const Descent descent;
    spend(1000);
    const double scale = std::abs(determinant(dmat3(transform)));
    const double reach = length(transform[0]) + length(transform[1]) + length(transform[2]) + length(transform[3]);
    if (scale < 1e-24 || !(reach < 1e10))
        throw Error("its placement is out of range");
    Piece piece{representation.id(), {}, transform, style};
    for (const Node& item : representation[3].items()) {
        if (item.is("IFCMAPPEDITEM")) {
            const Node own = relations.styleOf(item);
            addPieces(pieces, item[0][1], transform * transformOf(item[1]) * transformOf(item[0][0]), own ? own : style,
                      relations);
            continue;
        }
        for (const Node& member : item.is("IFCGEOMETRICSET") ? item[0].items() : std::vector{item})
            if (!isDrawing(member))
                piece.items.push_back(member);
    }
    spend(100 * piece.items.size());
    if (!piece.items.empty())
        pieces.push_back(std::move(piece));
}

dmat4 placeInWorld(const Node& placement, const Relations& relations)
{
    const Descent descent;
    if (placement.is("IFCLOCALPLACEMENT"))
        return placeInWorld(placement[0], relations) * transformOf(placement[1]);
    if (placement.is("IFCLINEARPLACEMENT") && placement[2].is("IFCAXIS2PLACEMENT3D"))
        return placeInWorld(placement[0], relations) * transformOf(placement[2]);
    if (!placement.is("IFCGRIDPLACEMENT"))
        return transformOf(placement);
    const size_t first = placement[0].is("IFCVIRTUALGRIDINTERSECTION") ? 0 : 1; // IFC 4.3 puts an attribute before it.
    const Node crossing = placement[first];
    return placeInWorld(relations.gridOf(crossing[0][0])[5], relations) *
           transformOnGrid(crossing, placement[first + 1]);
}

} // namespace

bool isVirtual(const Node& product, const Relations& relations)
{
    return relations.isOpening(product) || product.type().starts_with("IFCSTRUCTURAL") ||
           product.type().starts_with("IFCALIGNMENT") ||
           product.is("IFCSPACE", "IFCSPATIALZONE", "IFCEXTERNALSPATIALELEMENT", "IFCOPENINGELEMENT",
                      "IFCOPENINGSTANDARDCASE", "IFCVOIDINGFEATURE", "IFCANNOTATION", "IFCGRID", "IFCVIRTUALELEMENT",
                      "IFCDISTRIBUTIONPORT", "IFCREFERENT") ||
           (product.is("IFCBUILDINGELEMENTPROXY") &&
            (product[8].says("PROVISIONFORVOID") || product[8].says("PROVISIONFORSPACE") ||
             product[4].text().compare("ProvisionForVoid", Qt::CaseInsensitive) == 0));
}

bool isAlreadyCut(const Node& opening)
{
    const std::vector<Node> all = representationsOf(opening);
    return !all.empty() && std::ranges::all_of(all, [](const Node& one) { return one[1].text() == "Reference"; });
}

bool needsBody(const Node& product)
{
    const auto isOutline = [](const Node& one) { return one[1].text() == "Box" || one[1].text() == "Axis"; };
    return !enclosureKindOf(product).isEmpty() || (!product.is("IFCSITE", "IFCBUILDING", "IFCBUILDINGSTOREY") &&
                                                   std::ranges::any_of(representationsOf(product), isOutline));
}

dmat4 placementOf(const Node& product, const Relations& relations)
{
    return placeInWorld(product[5], relations);
}

std::vector<Piece> piecesOf(const Node& product, const Relations& relations)
{
    std::vector<Node> all = representationsOf(product);
    std::ranges::stable_sort(all, std::greater(), rankAsBody);
    std::vector<Piece> pieces;
    Node chosen;
    for (const Node& representation : all) {
        // A body can come in several representations, but the same in another context is a second view of it.
        const int rank = rankAsBody(representation);
        if (rank == 0 || (!pieces.empty() && (rank < rankAsBody(chosen) || representation[0].id() != chosen[0].id())))
            continue;
        chosen = representation;
        addPieces(pieces, representation, placementOf(product, relations), {}, relations);
    }
    return pieces;
}

} // namespace lampwright::ifc
