#pragma once

#include "render/scene/file_link.h"
#include "render/scene/material_change.h"
#include "render/scene/shapes.h"

namespace lampwright {

/// A hidden part is not seen, yet blocks and reflects light. One that is off does neither.
enum class PartState { Hidden, Off };

/// What an object is for in a studio. It changes no light.
enum class Board { None, Reflector, Flag, Scrim };

/// A shape or, where `model` is set, a model file, placed in the scene.
struct Object : Item {
    bool enabled = true;
    Shape shape = Shape::Box;
    FileLink model;
    dvec3 size{1}; ///< Of a shape. A plane uses x and z.
    dvec3 position{0};
    dvec3 rotation{0}; ///< Degrees about the fixed X, Y and Z axes, in that order.
    dvec3 scale{1};
    std::optional<Material> material;            ///< Absent: the default for a shape, a model's own for a model.
    std::map<QString, MaterialChange> materials; ///< By the names of the model's materials.
    std::map<QString, PartState> parts;          ///< By the names of its parts; any other is shown.
    bool visible = true;                         ///< Otherwise all its parts are hidden.
    Board board = Board::None;
    std::optional<dvec3> subject; ///< See subject.h, for this and the next two.
    QString follows;
    QString catches;

    bool operator==(const Object&) const = default;
};

/// Scale, then rotation, then position; without a shape's size.
dmat4 transformOf(const Object& object);

/// In world space, whether or not the object is enabled. A missing model has none.
std::vector<Part> partsOf(const Object& object);

/// Of the enabled objects.
std::vector<Part> partsOf(const std::vector<Object>& objects);

/// In degrees clockwise from -Z, by the first model that states it; else 0.
double statedNorthOf(const std::vector<Object>& objects);

/// Whether both lists put the same surfaces in the same places, whatever their names.
bool sameSurfaces(const std::vector<Object>& a, const std::vector<Object>& b);

} // namespace lampwright
