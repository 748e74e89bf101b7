#pragma once

#include "render/scene/solids.h"
#include "tests/model/sample_files.h"
#include "tests/support/ifc_text.h"

namespace lampwright::test {

struct Measures {
    double area = 0;
    double volume = 0;
    Box bounds; ///< In the file's axes, with Z up.
    bool isWatertight = true;
};

/// Of the parts that have this name or material; of all if it is empty.
inline Measures measuresOf(const Model& model, const QString& name = {})
{
    Measures measures;
    std::optional<dvec3> origin;
    for (const Part& part : model.parts) {
        if (!name.isEmpty() && part.name != name && part.material->name != name)
            continue;
        measures.isWatertight &= std::ranges::count(solidTriangles(*part.mesh), false) == 0;
        for (const glm::uvec3& triangle : part.mesh->triangles) {
            std::array<dvec3, 3> corners{};
            for (int i = 0; i < 3; ++i) {
                corners[i] = part.transform * dvec4(part.mesh->positions[triangle[i]], 1);
                measures.bounds.include({corners[i].x, -corners[i].z, corners[i].y});
            }
            origin = origin.value_or(corners[0]);
            const dvec3 area = cross(corners[1] - corners[0], corners[2] - corners[0]) / 2.0;
            measures.area += length(area);
            measures.volume += dot(area, corners[0] - *origin) / 3 * glm::sign(determinant(part.transform));
        }
    }
    return measures;
}

inline QString gapsOf(const Model& model)
{
    QStringList sentences;
    for (const Gap& gap : model.gaps)
        sentences << gap.what;
    return sentences.join('\n');
}

} // namespace lampwright::test

#define VERIFY_BOUNDS(box, low, high, tolerance)                                                                       \
    do {                                                                                                               \
        const Box found = (box);                                                                                       \
        for (int axis = 0; axis < 3; ++axis) {                                                                         \
            VERIFY_NEAR(found.min[axis], (low)[axis], tolerance);                                                      \
            VERIFY_NEAR(found.max[axis], (high)[axis], tolerance);                                                     \
        }                                                                                                              \
    } while (false)
