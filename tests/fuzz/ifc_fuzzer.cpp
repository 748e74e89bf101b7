#include "render/formats/ifc/read.h"
#include "tests/fuzz/support.h"

void lampwright::test::tryInput(const QByteArray& bytes)
{
    const std::shared_ptr<const Model> model = ifc::read(bytes, {}).model;
    for (const Part& part : model->parts) {
        requireSound(*part.mesh);
        require(!part.name.isEmpty() && !part.material->name.isEmpty(), "parts and materials have names");
        require(std::isfinite(part.bounds().radius() + length(part.bounds().centre())), "parts lie somewhere");
        const dvec4 shares(part.material->color, part.material->transmission);
        require(shares == clamp(shares, 0.0, 1.0) && !any(isnan(shares)), "materials make no light");
    }
    for (const Space& space : model->spaces) {
        require(space.outline.size() > 2 && space.height > 0, "spaces enclose something");
        for (const dvec2& corner : space.outline)
            require(std::isfinite(length(corner) + space.floor + space.height), "spaces lie somewhere");
    }
}
