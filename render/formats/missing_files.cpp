#include "render/formats/missing_files.h"

#include "render/scene/error.h"
#include "render/scene/item_kinds.h"
#include "render/scene/open_gaps.h"

#include <QFileInfo>

namespace lampwright {

void requireFiles(const Scene& scene, const QString& path, MissingFiles missing)
{
    if (missing == MissingFiles::Warn)
        return;
    for (const OpenGap& gap : openGapsOf(scene)) {
        const Object* object = findById(scene.objects, gap.user);
        // A model that is there and yet missing is damaged.
        const bool isExcused = missing == MissingFiles::AllowModels && object &&
                               !(gap.isWholeFile && (object->model.bytes || QFileInfo::exists(gap.path)));
        if (!gap.isMissingFile || isExcused)
            continue;
        QString user;
        visitItems(scene, {gap.user}, [&](const Item& item) { user = item.name; });
        throw Error(
            gap.isWholeFile
                ? QString("%1: \"%2\" needs %3, without which the result would be wrong").arg(path, user, gap.path)
                : QString("%1: the result would be wrong, for \"%2\" lacks a file. %3").arg(path, user, gap.text()));
    }
}

} // namespace lampwright
